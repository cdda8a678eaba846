"""Places on and beside walls and props: where one is struck, the section that breaks, the way in and out."""

import math

import shapely
from shapely.ops import nearest_points

from maps.grid import bearing, towards
from maps.model import Point, Prop, Wall

_CLEAR = 0.45
"""Enough for a figure to stand beside a thing."""
_SLIVER = 0.1


def _nearest(shape: shapely.Geometry, to: Point) -> Point:
    found = nearest_points(shape, shapely.Point(to))[0]
    return found.x, found.y


def face(thing: Wall | Prop, seen_from: Point, near: Point | None = None) -> tuple[Point, Point]:
    """Where a thing is struck from a point, and a spot just short of that. On a wall it is as `near` as can be."""
    if isinstance(thing, Wall):
        at = _nearest(shapely.LineString([thing.a, thing.b]), near or seen_from)
    else:
        at = _nearest(shapely.Polygon(thing.outline), seen_from)
    return at, towards(at, bearing(at, seen_from), min(_CLEAR, math.dist(at, seen_from)))


def section(wall: Wall, at: Point, length: float) -> tuple[Wall, list[Wall]]:
    """That length of a wall round a point, which keeps the wall's id, and what is left on either side."""
    whole, angle = math.dist(wall.a, wall.b), bearing(wall.a, wall.b)
    if whole <= length + _SLIVER:
        return wall, []
    middle = math.dist(wall.a, _nearest(shapely.LineString([wall.a, wall.b]), at))
    start = min(max(middle - length / 2, 0.0), whole - length)
    a = towards(wall.a, angle, start) if start > _SLIVER / 2 else wall.a
    b = towards(wall.a, angle, start + length) if whole - start - length > _SLIVER / 2 else wall.b
    return wall.but(a=a, b=b), [wall.but(a=one, b=other) for one, other in ((wall.a, a), (b, wall.b)) if one != other]


def unglazed(wall: Wall) -> list[Wall]:
    """What stands below and above a window once its pane is gone."""
    if wall.window is None:
        return [wall]
    below, above = wall.but(window=None, top=wall.window.sill), wall.but(window=None, bottom=wall.window.head)
    return [part for part in (below, above) if part.top is None or part.top > part.bottom]


def seats(vehicle: Prop) -> list[Point]:
    """Two in front and two behind, the driver's first."""
    shape = shapely.Polygon(vehicle.outline)
    centre = (shape.centroid.x, shape.centroid.y)
    rows = (towards(centre, vehicle.facing, along) for along in (_CLEAR, -_CLEAR))
    places = [towards(row, vehicle.facing + turn, _CLEAR) for row in rows for turn in (-90, 90)]
    inside = shape.representative_point()
    return [place for place in places if shape.contains(shapely.Point(place))] or [(inside.x, inside.y)]


def outside(prop: Prop, at: Point) -> Point:
    """The nearest place to stand clear of a prop."""
    return _nearest(shapely.Polygon(prop.outline).convex_hull.buffer(_CLEAR).boundary, at)


def roomiest(places: list[Point], taken: list[Point]) -> Point:
    """The first of the places that nobody is in, or else the one with the most room."""
    return max(places, key=lambda place: min([_CLEAR, *(math.dist(place, other) for other in taken)]))
