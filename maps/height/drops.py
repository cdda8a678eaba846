"""What is underfoot on an upper floor, and where whatever goes over its edge comes down."""

from itertools import pairwise

import shapely

from maps.geometry.floor import floor_geometry
from maps.geometry.movement import no_footing
from maps.height.levels import level_of, open_levels, open_to
from maps.height.roofs import roof_of
from maps.model.map import Map, Point


def has_footing(on: Map, floor_id: int, at: Point) -> bool:
    """Whether a floor has something to stand on at a point: its slab, or stairs."""
    if on.floor(floor_id).slab.rings is None:
        return True
    return not shapely.intersects_xy(no_footing(floor_geometry(on, floor_id)), *at)


def floor_under(on: Map, floor_id: int, at: Point, roofs_hold: bool = False) -> int:
    """The id of the floor on which something let go at a point of this floor comes down.

    A person goes through a roof. With `roofs_hold`, a light thing stays on it, and counts as on the floor above it.
    """
    if not open_to(on, floor_id):
        return floor_id
    start = level_of(on, floor_id).elevation
    downwards = [level.id for level in reversed(open_levels(on, floor_id)) if level.elevation <= start]
    for here, below in pairwise(downwards):
        if has_footing(on, here, at) or (roofs_hold and shapely.intersects_xy(roof_of(on, below), *at)):
            return here
    return downwards[-1]


def height_at(on: Map, floor_id: int, at: Point) -> float:
    """How far the ground at a point of a floor is above the map's zero."""
    return level_of(on, floor_id).elevation + floor_geometry(on, floor_id).elevation(at)
