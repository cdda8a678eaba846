"""A map stretched about its top-left corner. Heights stay as they are."""

from collections.abc import Iterable

from maps.base.errors import Refusal
from maps.editing.edits import LAYERS
from maps.editing.picking import points_of
from maps.editing.transforms import with_points
from maps.model.map import FARTHEST, Floor, Lamp, Map, Point, Thing


def scaled_point(point: Point, factors: Point) -> Point:
    return point[0] * factors[0], point[1] * factors[1]


def scaled_points(points: Iterable[Point], factors: Point) -> tuple[Point, ...]:
    return tuple(scaled_point(point, factors) for point in points)


def scaled(map_: Map, factors: Point) -> Map:
    width, height = scaled_point((map_.width, map_.height), factors)
    if max(width, height) > FARTHEST:
        raise Refusal(f"The map would be over {FARTHEST / 1000:,g} km across.")
    return map_.but(width=width, height=height, floors=tuple(_floor(floor, factors) for floor in map_.floors))


def with_cell(map_: Map, cell: float) -> tuple[Map, Point]:
    """The map with everything where it was on the grid, but with cells of this length; and by how much it grew."""
    factors = (cell / map_.grid.cell,) * 2
    grown = scaled(map_, factors)
    return grown.but(grid=map_.grid.but(cell=cell, offset=scaled_point(map_.grid.offset, factors))), factors


def _floor(floor: Floor, factors: Point) -> Floor:
    if picture := floor.picture:
        width, height = scaled_point((picture.width, picture.height), factors)
        picture = picture.but(at=scaled_point(picture.at, factors), width=width, height=height)
    layers = {layer: tuple(_thing(thing, factors) for thing in getattr(floor, layer)) for layer in LAYERS.values()}
    slab = floor.slab
    if slab.rings is not None:
        slab = slab.but(rings=tuple(scaled_points(ring, factors) for ring in slab.rings))
    roofs = tuple(choice.but(at=scaled_point(choice.at, factors)) for choice in floor.roofs)
    return floor.but(picture=picture, slab=slab, roofs=roofs, **layers)


def _thing(thing: Thing, factors: Point) -> Thing:
    if isinstance(thing, Lamp):
        factor = sum(factors) / 2
        thing = thing.but(bright=min(thing.bright * factor, FARTHEST), dim=min(thing.dim * factor, FARTHEST))
    return with_points(thing, scaled_points(points_of(thing), factors))
