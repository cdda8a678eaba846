"""Floors one above another: the slabs of imported storeys, and a map's file as one more floor."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import shapely

from maps.base import limits
from maps.base.errors import Refusal
from maps.editing.heights import with_slab
from maps.formats.pixels import opaque_part
from maps.geometry.floor import floor_geometry
from maps.height.levels import STOREY, level_of, levels
from maps.height.roofs import walled_ground
from maps.model.map import Floor, Map
from maps.model.shapes import Shape, polygon

_MOST_WALLS = 0.6
"""Walls that enclose less than this share of their own length have a gap in the outer ones."""
_A_STEP = 0.3


def with_imported_slab(on: Map, floor_id: int, pictures: Mapping[str, bytes]) -> Map:
    """Gives an upper floor its slab: the opaque part of its picture, else what its outer walls enclose.

    A shape from which its stairs could not be reached is passed over. With no better one the slab stays whole.
    """
    stairs = [polygon(stairs.outline) for stairs in on.floor(floor_id).stairs]
    for shape in _likely_slabs(on, on.floor(floor_id), pictures):
        if not shape.is_empty and all(shape.distance(way) <= _A_STEP for way in stairs):
            with suppress(Refusal):  # Past the limit on open floors, this one stays whole.
                return with_slab(on, floor_id, shape)
    return on


def _likely_slabs(on: Map, floor: Floor, pictures: Mapping[str, bytes]) -> Iterator[Shape]:
    picture = floor.picture
    if picture and picture.name in pictures and (opaque := opaque_part(pictures[picture.name], picture)):
        yield opaque
    if floor.walls:
        enclosed = walled_ground(floor_geometry(on, floor.id))
        lines = shapely.MultiLineString([(wall.a, wall.b) for wall in floor.walls])
        if (lines & enclosed.buffer(_A_STEP)).length >= _MOST_WALLS * lines.length:
            yield enclosed
    elif not picture:
        # With neither walls nor a picture, it is the flat roof of the building beneath.
        under = [level.floor for level in levels(on) if level.elevation < level_of(on, floor.id).elevation]
        yield from _likely_slabs(on, under[-1].but(picture=None), pictures) if under else ()
    if picture:
        yield shapely.box(*picture.at, picture.at[0] + picture.width, picture.at[1] + picture.height)


def with_storeys(
    on: Map, more: Map, name: str, pictures: Mapping[str, bytes], *, below: bool = False, shaped: bool = True
) -> Map:
    """The map with another's floors on top of it, or under it, corner to corner. It grows to hold them.

    A single floor takes the `name`. The new floors come last in the map's list.
    """
    if len(on.floors) + len(more.floors) > limits.FLOORS:
        raise Refusal(f"A map has at most {limits.FLOORS} floors.")
    old, new = levels(on), levels(more)
    if below:
        rise = old[0].elevation - STOREY - new[-1].elevation
    else:
        rise = max(old[-1].top, old[-1].elevation + STOREY) - new[0].elevation
    ids = {level.id: number for number, level in enumerate(new, max(floor.id for floor in on.floors) + 1)}
    floors = list(on.floors)
    for level in new:
        stairs = tuple(way.but(to_floor=ids[way.to_floor]) for way in level.floor.stairs if way.to_floor in ids)
        own_name = free_name(level.floor.name if len(new) > 1 else name, [floor.name for floor in floors])
        floors.append(level.floor.but(id=ids[level.id], name=own_name, elevation=level.elevation + rise, stairs=stairs))
    stacked = on.but(width=max(on.width, more.width), height=max(on.height, more.height), floors=tuple(floors))
    return with_imported_slab(stacked, ids[new[0].id], pictures) if shaped and not below else stacked


def free_name(name: str, taken: list[str]) -> str:
    """The name, with a number after it if another floor has it."""
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)


def misfit(on: Map, more: Map) -> str:
    """A notice for a storey that may not line up with the map, or nothing."""
    if abs(on.width - more.width) + abs(on.height - more.height) < 0.01:
        return ""
    sizes = f"It is {more.width:g} by {more.height:g} m and the map is {on.width:g} by {on.height:g} m"
    return f"{sizes}, so their top-left corners are put together."
