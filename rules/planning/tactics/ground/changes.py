"""Where two states of one floor differ, so that what was worked out for one can serve for the other."""

import math

import numpy as np

from maps.base.arrays import Bools, Floats
from maps.geometry.panels import distance_to
from maps.model.body import WIDTH
from maps.model.map import Floor, Prop, Wall

_FEW = 24


def is_much_like(one: Floor, other: Floor) -> bool:
    """Whether two floors have the same ground, and the same walls and props but for a few."""
    same_ground = (one.id, one.areas, one.stairs, one.slab) == (other.id, other.areas, other.stairs, other.slab)
    return same_ground and len(_changed(one, other)) <= _FEW


def circles_round_changes(one: Floor, other: Floor) -> Floats:
    """A row of x, y and radius for each wall and prop that only one of the floors has."""
    circles = []
    for thing in _changed(one, other):
        x, y = zip(*((thing.a, thing.b) if isinstance(thing, Wall) else thing.outline), strict=True)
        circles.append(((min(x) + max(x)) / 2, (min(y) + max(y)) / 2, math.hypot(max(x) - min(x), max(y) - min(y)) / 2))
    return np.array(circles).reshape(-1, 3)


def pass_near(circles: Floats, a: Floats, b: Floats) -> Bools:
    """Which lines from `a` to `b` (a point to a row) come near enough a circle for it to hide or stop a figure."""
    x, y, radius = circles.T[:, :, None]
    ends = np.hstack(np.broadcast_arrays(a, b)).T
    return np.asarray((distance_to(ends, x, y) < radius + WIDTH).any(axis=0))


def _changed(one: Floor, other: Floor) -> list[Wall | Prop]:
    before, changed = {thing.id: thing for thing in _walls_and_props(one)}, []
    for thing in _walls_and_props(other):
        if (old := before.pop(thing.id, None)) is not thing and old != thing:
            changed += [thing, old] if old else [thing]
    return [*changed, *before.values()]


def _walls_and_props(floor: Floor) -> list[Wall | Prop]:
    return [*floor.walls, *floor.props]
