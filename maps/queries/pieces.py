"""Places on and beside walls and props: where one is struck, the section that breaks, the way in and out."""

import math
from itertools import pairwise

import numpy as np
import shapely
from shapely.ops import nearest_points

from maps.geometry.panels import distance_to
from maps.geometry.walls import ends_of, ends_of_floor
from maps.model.grid import bearing, towards
from maps.model.map import Point, Prop, Wall

_CLEAR = 0.45
"""Enough for a figure to stand beside a thing."""
_SLIVER = 0.1
_ON_THE_LINE = 1e-4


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


def crossing(wall: Wall, start: Point, end: Point) -> Point:
    """The point of a wall at which a line crosses it, or comes nearest to it."""
    found = nearest_points(shapely.LineString([wall.a, wall.b]), shapely.LineString([start, end]))[0]
    return found.x, found.y


def sections(wall: Wall, near: Point, radius: float, length: float) -> list[Wall]:
    """A wall cut, from end to end, into pieces of about this length wherever it is within a radius of a point."""
    whole, angle = math.dist(wall.a, wall.b), bearing(wall.a, wall.b)
    count = max(round(whole / length), 1)
    middle = math.dist(wall.a, _nearest(shapely.LineString([wall.a, wall.b]), near)) / length
    cuts = range(max(math.floor(middle - radius / length) - 1, 1), min(math.ceil(middle + radius / length) + 2, count))
    ends = [wall.a, *(towards(wall.a, angle, whole * cut / count) for cut in cuts), wall.b]
    return [wall.but(a=a, b=b) for a, b in pairwise(ends)]


def remains_of(wall: Wall, walls: tuple[Wall, ...]) -> list[Wall]:
    """Those of these walls that lie along this one, as its pieces do once it has been holed."""
    if not walls:
        return []
    (ax, ay, bx, by), line = ends_of_floor(walls), ends_of([wall])
    on_it = (distance_to(line, ax, ay) < _ON_THE_LINE) & (distance_to(line, bx, by) < _ON_THE_LINE)
    return [walls[index] for index in np.flatnonzero(on_it)]


def changed_stretches(wall: Wall, remains: list[Wall]) -> tuple[Wall, ...]:
    """The stretches of a wall that are gone, or in any way different, in what remains of it."""
    same = [piece for piece in remains if piece.but(id=wall.id, a=wall.a, b=wall.b) == wall]
    intact = shapely.union_all([shapely.LineString([piece.a, piece.b]).buffer(_ON_THE_LINE) for piece in same])
    parts = shapely.get_parts(shapely.LineString([wall.a, wall.b]).difference(intact))
    return tuple(wall.but(a=part.coords[0], b=part.coords[-1]) for part in parts if not part.is_empty)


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
