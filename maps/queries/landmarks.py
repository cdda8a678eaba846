"""Doors, windows and corners: the places where someone may step into view."""

import math
from dataclasses import dataclass

import numpy as np

from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import HIDES, Panels, around, distance_to, nearest_on
from maps.geometry.walls import WELD
from maps.model.map import Point, Wall

_NARROW = 2.0
"""An opening up to this wide is known by its middle."""
_STRAIGHT = math.cos(math.radians(15))


@dataclass(frozen=True)
class Landmark:
    """A door, a window or a corner, and where it is."""

    name: str
    at: Point


def landmark_near(geometry: FloorGeometry, at: Point, within: float) -> Landmark | None:
    """The nearest door or window within so many metres, or else the nearest corner. A secret door is only a wall."""
    panels = geometry.panels[geometry.panels.meet(around(at, within + WELD))]
    for index in np.argsort(apart := distance_to(panels.ends, *at), kind="stable").tolist():
        wall = panels.things[index]
        if apart[index] <= within and isinstance(wall, Wall) and (name := _opening(wall)):
            if math.dist(wall.a, wall.b) <= _NARROW:
                return Landmark(name, ((wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2))
            x, y = nearest_on(panels.ends[:, index], *at)
            return Landmark(name, (float(x), float(y)))

    solid = panels[panels.have(HIDES)]
    ends = sorted({(x, y) for x, y in solid.ends.T.reshape(-1, 2).tolist()}, key=lambda end: (math.dist(end, at), end))
    corners = (end for end in ends if math.dist(end, at) <= within and not _runs_straight_through(solid, end))
    return next((Landmark("corner", end) for end in corners), None)


def _opening(wall: Wall) -> str:
    if wall.door and (wall.door == "open" or not wall.secret):
        return "door"
    return "window" if wall.window else ""


def _runs_straight_through(panels: Panels, point: Point) -> bool:
    """Whether a wall goes on to both sides of a point, which is then a joint and no corner."""
    arms = panels.from_eye(point)[:, distance_to(panels.ends, *point) <= WELD].T.reshape(-1, 2)
    arms = arms[np.hypot(*arms.T) > 2 * WELD]
    directions = arms / np.hypot(*arms.T)[:, None]
    return bool((directions @ directions.T < -_STRAIGHT).any())
