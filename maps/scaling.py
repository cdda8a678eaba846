"""A map stretched about its top-left corner. Heights and the grid stay as they are."""

from maps.edits import LAYERS
from maps.model import Floor, Map, Point, Thing
from maps.picking import points_of
from maps.transforms import with_points


def scaled_point(point: Point, factors: Point) -> Point:
    return point[0] * factors[0], point[1] * factors[1]


def scaled(map_: Map, factors: Point) -> Map:
    width, height = scaled_point((map_.width, map_.height), factors)
    return map_.but(width=width, height=height, floors=tuple(_floor(floor, factors) for floor in map_.floors))


def _floor(floor: Floor, factors: Point) -> Floor:
    if picture := floor.picture:
        width, height = scaled_point((picture.width, picture.height), factors)
        picture = picture.but(at=scaled_point(picture.at, factors), width=width, height=height)
    layers = {layer: tuple(_thing(thing, factors) for thing in getattr(floor, layer)) for layer in LAYERS.values()}
    return floor.but(picture=picture, **layers)


def _thing(thing: Thing, factors: Point) -> Thing:
    return with_points(thing, (scaled_point(point, factors) for point in points_of(thing)))
