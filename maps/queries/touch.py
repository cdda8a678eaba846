"""What stands between two figures at arm height."""

import numpy as np

from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.movement import crossed
from maps.geometry.panels import PANE, STOPS, Panels, around
from maps.geometry.viewpoint import off_walls
from maps.model.body import HEIGHT, Body
from maps.model.grid import bearing, towards
from maps.model.map import Point, Prop, Wall

ARM_HEIGHT = 1.4
"""How high a standing figure reaches across. Lower stances reach lower, in proportion."""
_ELBOW = 0.2
"""How far to either side an arm bends round a door frame or a corner."""


@cached_per_floor(256)
def barrier_between(geometry: FloorGeometry, one: Body, other: Body) -> str:
    """Names what keeps two figures from touching, such as "window". It is empty when the way is clear.

    The way is level, at the arms of whichever is higher, so whoever can be reached can reach back.
    """
    height = max(
        geometry.elevation(body.at) + ARM_HEIGHT * HEIGHT[body.stance] / HEIGHT["standing"] for body in (one, other)
    )
    start, end = off_walls(geometry, one.at), off_walls(geometry, other.at)
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    panels = geometry.panels[geometry.panels.meet(around(middle, float(np.hypot(*np.subtract(end, middle))) + _ELBOW))]
    solid = panels.have(STOPS) & (panels.bottom < height) & (panels.top > height)
    for inside in (*geometry.standing.at(one.at), *geometry.standing.at(other.at)):
        solid &= panels.owner != id(inside.thing)
    panels = panels[solid]

    elbows = (towards(middle, bearing(start, end) + turn, _ELBOW) for turn in (-90, 90))
    if not _meets(panels, start, end) or not all(_meets(panels, start, elbow, end) for elbow in elbows):
        return ""
    return _name(next(part for index in range(len(panels)) if _meets(part := panels[np.array([index])], start, end)))


def _meets(panels: Panels, *points: Point) -> bool:
    way = np.array(points, dtype=float)
    return bool(crossed(panels.ends, way[:-1], way[1:], panels.side).any())


def _name(panel: Panels) -> str:
    thing = panel.things[0]
    if panel.have(PANE)[0]:
        return "window"
    if isinstance(thing, Prop):
        return thing.noun
    if not isinstance(thing, Wall):
        return "raised ground"
    if thing.door and not thing.secret:
        return "door"
    return "glass" if thing.material == "glass" else "wall"
