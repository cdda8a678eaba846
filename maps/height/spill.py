"""Light that falls on one floor from the lamps of another, through windows and over edges."""

from collections.abc import Sequence

import numpy as np
import shapely

from maps.height.levels import level_of, open_levels
from maps.height.slabs import open_air
from maps.height.stack import between
from maps.model.map import Lamp, Map, Point
from maps.queries.light import LIT_AT, Pool, pool_of

_ROUNDING = 1e-3


def spilling(on: Map, lamps: Sequence[Lamp], own_floor: int, floor_id: int, spot: Point | None = None) -> list[Pool]:
    """The pools that these lamps cast on another floor, which must be open to their own.

    If only one `spot` is of interest, pools that cannot fall on it may be left out.
    """
    if not (near := _near_the_openings(on, lamps, own_floor, floor_id, spot)):
        return []
    geometry = between(on, own_floor, floor_id)
    return [pool for lamp in near if not (pool := pool_of(geometry, lamp)).ground.is_empty]


def _near_the_openings(on: Map, lamps: Sequence[Lamp], own_floor: int, floor_id: int, spot: Point | None) -> list[Lamp]:
    """The lamps whose light could pass each slab on the way. Most are far from any opening, and cost nothing more."""
    if not lamps:
        return []
    own, lit = level_of(on, own_floor), level_of(on, floor_id)
    places, reach = np.array([lamp.at for lamp in lamps]), np.array([lamp.reach for lamp in lamps])
    start, end = own.elevation + np.array([lamp.height for lamp in lamps]), lit.elevation + LIT_AT

    # Raised ground changes both heights from place to place, so then every lamp is worked out.
    if any(area.kind == "raised" for level in (own, lit) for area in level.floor.areas):
        return list(lamps)

    passes = np.ones(len(lamps), bool)
    for slab in open_levels(on, floor_id):
        if min(own.elevation, lit.elevation) < slab.elevation <= max(own.elevation, lit.elevation):
            # A ray comes to the slab's height after this share of its way. A lamp on a mast may be above it already.
            crosses = (start - slab.elevation) * (slab.elevation - end) > 0
            share = np.abs(start - slab.elevation) / np.maximum(np.abs(start - end), 1e-9)
            middles = places if spot is None else places + (spot - places) * share[:, None]
            radii = reach * share if spot is None else _ROUNDING
            passes &= ~crosses | shapely.dwithin(open_air(on, slab.id), shapely.points(middles), radii)
    return [lamp for lamp, passing in zip(lamps, passes, strict=True) if passing]
