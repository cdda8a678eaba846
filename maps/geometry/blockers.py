"""Figures that a walker may not pass, and the ground that each one holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.movement import barriers, fence, sides_of
from maps.geometry.panels import LIMITED, Panels, around, distance_to, meet
from maps.geometry.sweep import sight_outline
from maps.geometry.viewpoint import off_walls
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.model.shapes import Shape, ground

CORNERS = 1.04
"""The ground held is a polygon round the circle. Its corners lie within this many radii of the centre."""
_HAIR = 1e-4
"""The polygon is this much smaller than the circle, so that a walker can stand at the very radius."""
_SMALL = 2.0


@dataclass(frozen=True)
class Blocker:
    """A figure whose centre a walker may not come within `radius` of."""

    at: Point
    radius: float


def ground_held(geometry: FloorGeometry, blocker: Blocker, start: Point | None = None) -> Shape:
    """The ground that a blocker keeps a walker from. It ends at walls, so nobody blocks the next room.

    A walker who starts on that ground may leave it, but may get no closer.
    """
    whole = _ground_held(geometry, blocker.at, blocker.radius, 0.0)
    if start is None or (apart := math.dist(start, blocker.at)) > blocker.radius * CORNERS:
        return whole
    if whole.distance(shapely.Point(start)) > _HAIR / 2:
        return whole
    if apart < 10 * _HAIR:
        return shapely.Polygon()
    return _ground_held(geometry, blocker.at, min(apart, blocker.radius), bearing(blocker.at, start))


def fences_round(geometry: FloorGeometry, blockers: Sequence[Blocker], start: Point) -> Panels:
    """The barriers that these blockers put in the way of one who walks from this start."""
    shapes = [ground_held(geometry, blocker, start) for blocker in blockers]
    return fence(sides_of(shapely.GeometryCollection(shapely.get_rings(shapely.get_parts(shapes)).tolist())))


def keep_clear(legs: Floats, blockers: Sequence[Blocker]) -> Bools:
    """Which legs, given as four rows of ends, keep well clear of every blocker. It is quick, and ignores walls."""
    clear = np.ones(legs.shape[1], bool)
    if not blockers:
        return clear
    boxes = np.concatenate((np.minimum(legs[:2], legs[2:]), np.maximum(legs[:2], legs[2:])))
    for blocker in blockers:
        berth = blocker.radius * CORNERS
        near = np.flatnonzero(meet(boxes, around(blocker.at, berth)))
        start, end = (np.hypot(*(ends.T - blocker.at).T) for ends in (legs[:2, near], legs[2:, near]))
        passes = distance_to(legs[:, near], *blocker.at) >= np.minimum(berth, np.minimum(start, end) - 1e-9)
        clear[near] &= passes & (end >= berth)
    return clear


@cached_per_floor(512)
def _ground_held(geometry: FloorGeometry, at: Point, radius: float, turn: float) -> Shape:
    """One side faces the way of `turn`, and others face each neighbouring square and hex."""
    step = 30.0 if radius < _SMALL else 7.5
    reach = (radius - _HAIR) / math.cos(math.radians(step / 2))
    shape: Shape = shapely.Polygon([towards(at, turn + step * (side + 0.5), reach) for side in range(int(360 / step))])
    walls = barriers(geometry, at, around(at, reach))
    if not len(walls):
        return shape
    centre = off_walls(geometry, at)
    outline = sight_outline(walls.from_eye(centre), walls.have(LIMITED), around((0.0, 0.0), 2 * reach))
    return ground(shape & outline.shape(centre))
