"""A shot as it looks from the side, for the card to draw."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import HIDES, STOPS, WALL
from maps.geometry.plates import Plate
from maps.geometry.viewpoint import viewpoint
from maps.model.body import EYE, HEIGHT, OUTLINE, Body, Location
from maps.model.facts import LineOfFire
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.model.shapes import Shape
from maps.queries.cover import label_of, line_of_fire

MARGIN = 1.5
"""The view runs this many metres past the shooter and the target."""
_HEADROOM = 1.0
_UPWARDS: tuple[tuple[Location, ...], ...] = (("left_leg", "right_leg"), ("torso", "left_arm", "right_arm"), ("head",))


@dataclass(frozen=True)
class CutThing:
    """Something that the plane of the shot cuts. A wall has no length in it, and a slab or a roof no thickness."""

    kind: Literal["wall", "solid", "slab", "roof"]
    label: str
    start: float
    end: float
    bottom: float
    top: float
    hides: bool


@dataclass(frozen=True)
class SideView:
    """The upright plane through a shot, in metres along the plan from the shooter and up from the target's floor."""

    length: float
    """Where the target stands."""
    shooter_feet: float
    shooter_head: float
    eye: float
    target_feet: float
    target_head: float
    ground: float
    """The height of the lowest floor."""
    things: tuple[CutThing, ...]
    """Nearest the shooter first."""
    showing: tuple[float, float] | None
    """The lowest and the highest of the target that the shooter sees, or None if he sees nothing of it."""


def side_view(geometry: FloorGeometry, shooter: Body, target: Body) -> SideView:
    """Cuts the map along a shot. The geometry is one floor's, or that `between` two."""
    eye, feet = viewpoint(geometry, shooter.at, EYE[shooter.stance]), geometry.elevation(target.at)
    length, angle = math.dist(shooter.at, target.at), bearing(shooter.at, target.at)
    start = towards(eye.at, angle, -MARGIN)
    plane = shapely.LineString([start, towards(eye.at, angle, length + MARGIN)])
    floors = list(geometry.others.floors.values()) if geometry.others else [(geometry, 0.0)]
    lowest, sky = min(rise for _, rise in floors), max(eye.z, feet + HEIGHT[target.stance]) + _HEADROOM

    things = []
    walls = geometry.panels[geometry.panels.meet(plane.bounds) & geometry.panels.have(WALL)]
    walls = walls[(walls.flags & (HIDES | STOPS) != 0) & (walls.bottom < sky)]
    for index in np.flatnonzero(shapely.intersects(plane, walls.lines)).tolist():
        along, flags = plane.intersection(walls.lines[index]).distance(shapely.Point(start)), int(walls.flags[index])
        heights = max(float(walls.bottom[index]), lowest), min(float(walls.top[index]), sky)
        label = label_of(walls.things[index], flags)
        things.append(CutThing("wall", label, along - MARGIN, along - MARGIN, *heights, bool(flags & HIDES)))

    for floor, rise in floors:
        for solid in (*floor.raised.all, *floor.standing.all) if rise < sky else ():
            label, top = label_of(solid.thing, solid.flags), min(rise + solid.top, sky)
            for span in _spans(plane, start, solid.shape):
                things.append(CutThing("solid", label, *span, rise, top, bool(solid.flags & HIDES)))

    plates: tuple[Plate, ...] = geometry.others.plates if geometry.others else ()
    for plate in (plate for plate in plates if plate.z < sky):
        for span in _spans(plane, start, plate.shape):
            things.append(CutThing(plate.kind, label_of(plate, 0), *span, plate.z, plate.z, True))

    in_order = sorted(set(things), key=lambda thing: (thing.start, thing.bottom, thing.label))
    heads = eye.ground + HEIGHT[shooter.stance], feet + HEIGHT[target.stance]
    showing = _showing(line_of_fire(geometry, shooter, target), feet, heads[1])
    return SideView(length, eye.ground, heads[0], eye.z, feet, heads[1], lowest, tuple(in_order), showing)


def _showing(line: LineOfFire, feet: float, head: float) -> tuple[float, float] | None:
    bands = [(*OUTLINE[band[0]][2:], max(line.exposed[part] for part in band)) for band in _UPWARDS]
    if not (shown := [band for band in bands if band[2] > 0]):
        return None
    (low, low_top, low_share), (high_bottom, high, high_share) = shown[0], shown[-1]
    if not line.around_corner:
        # A sill or an edge hides a body from below, and a lintel from above.
        if shown == bands[:1] or (len(shown) > 1 and high_share < 1):
            high = high_bottom + high_share * (high - high_bottom)
        if shown != bands[:1]:
            low = low_top - low_share * (low_top - low)
    squeeze = (head - feet) / HEIGHT["standing"]
    return feet + low * squeeze, feet + high * squeeze


def _spans(plane: shapely.LineString, start: Point, shape: Shape) -> Iterator[tuple[float, float]]:
    for part in shapely.get_parts(plane & shape) if plane.intersects(shape) else ():
        along = np.hypot(*(shapely.get_coordinates(part) - start).T) - MARGIN
        yield float(along.min()), float(along.max())
