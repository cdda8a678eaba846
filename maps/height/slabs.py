"""The shapes of a floor's slab and of the open air round it."""

from functools import lru_cache

import shapely

from maps.base.caching import by_identity
from maps.height.levels import level_of
from maps.model.map import Map, Outline, Slab
from maps.model.shapes import Shape, ground, inside_rings, polygon


def slab_of(on: Map, floor_id: int) -> Shape:
    """What stops sight and fire between a floor and the one below: its slab, less the stairwells."""
    level = level_of(on, floor_id)
    return _slab(painted(on, level.floor.slab), tuple(stairs.outline for stairs in level.stairwells))


def open_air(on: Map, floor_id: int) -> Shape:
    """The part of a floor through which the one below shows, stairwells included. It is empty for a whole slab."""
    if not level_of(on, floor_id).is_open:
        return shapely.Polygon()
    return _rest(_whole(on.width, on.height), slab_of(on, floor_id))


def painted(on: Map, slab: Slab) -> Shape:
    """A slab as the GM painted it, before stairs cut it."""
    return _whole(on.width, on.height) if slab.rings is None else _inside(slab.rings)


_inside = by_identity(32)(inside_rings)


@lru_cache(4)
def _whole(width: float, height: float) -> Shape:
    return shapely.box(0, 0, width, height)


@lru_cache(32)
def _slab(whole: Shape, wells: tuple[Outline, ...]) -> Shape:
    return ground(whole - shapely.union_all([polygon(well) for well in wells])) if wells else whole


@by_identity(16)
def _rest(whole: Shape, slab: Shape) -> Shape:
    return ground(whole - slab)
