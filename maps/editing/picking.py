"""Finding the things of a floor by where they are."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.arrays import Floats, Objects
from maps.caching import by_identity
from maps.editing.outlines import Points, rectangle
from maps.geometry.panels import distance_to, segments
from maps.geometry.walls import ends_of
from maps.model import Area, Floor, Label, Point, Prop, Stairs, Stroke, Thing, Wall
from maps.shapes import polygon

_MOST_OUTLINED = 400
_LETTER = 0.9
_LINE = 3.5
_MOST_LETTERS = 36
"""A label keeps its size on the screen, as the pointer's reach does, so its letters are measured in reaches."""


def points_of(thing: Thing) -> Points:
    match thing:
        case Wall():
            return (thing.a, thing.b)
        case Label():
            return (thing.at,)
        case Stroke():
            return thing.points
    return thing.outline


def shape_of(thing: Thing) -> BaseGeometry:
    if isinstance(thing, Prop | Area | Stairs):
        return polygon(thing.outline)
    points = points_of(thing)
    return shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])


@dataclass(frozen=True, eq=False)
class Finder:
    floor: Floor

    @cached_property
    def ends(self) -> Floats:
        return ends_of(self.floor.walls)

    @cached_property
    def _boxes(self) -> Floats:
        return np.concatenate((np.minimum(self.ends[:2], self.ends[2:]), np.maximum(self.ends[:2], self.ends[2:])))

    @cached_property
    def _others(self) -> tuple[list[Thing], Objects]:
        things = list(self.floor.but(walls=()).things())
        return things, np.fromiter(map(shape_of, things), object, len(things))

    def walls_near(self, a: Point, b: Point, reach: float) -> list[Wall]:
        """Those whose bounds come within reach of the box that has these corners."""
        (left, top), _, (right, bottom), _ = rectangle(a, b)
        x0, y0, x1, y1 = self._boxes
        near = (x0 <= right + reach) & (x1 >= left - reach) & (y0 <= bottom + reach) & (y1 >= top - reach)
        return [self.floor.walls[index] for index in np.flatnonzero(near).tolist()]

    def wall_at(self, point: Point, reach: float, ignoring: Collection[int] = ()) -> Wall | None:
        """The nearest. Of two as near, a door or window, then the newer."""
        walls = [wall for wall in self.walls_near(point, point, reach) if wall.id not in ignoring and wall.a != wall.b]
        apart = distance_to(ends_of(walls), *point).round(6).tolist()
        near = [(metres, wall) for metres, wall in zip(apart, walls, strict=True) if metres <= reach]
        ranked = sorted(near, key=lambda each: (each[0], not (each[1].door or each[1].window), -each[1].id))
        return ranked[0][1] if ranked else None

    def thing_at(self, point: Point, reach: float) -> Thing | None:
        """What is drawn on top, except that an area inside another comes first, so that each can be reached."""
        things, shapes = self._others
        apart = shapely.distance(shapes, shapely.Point(point))
        near = [(things[index], apart[index]) for index in np.flatnonzero(apart <= reach * _MOST_LETTERS).tolist()]
        near.reverse()
        written = [thing for thing, metres in near if _is_written_at(thing, point, metres, reach)]
        standing = [thing for thing, metres in near if isinstance(thing, Prop | Stairs) and metres == 0]
        beside = [thing for thing, metres in near if isinstance(thing, Prop | Stairs) and metres <= reach / 2]
        areas = [thing for thing, metres in near if isinstance(thing, Area) and metres == 0]
        areas.sort(key=lambda area: round(shape_of(area).area, 6))
        wall = self.wall_at(point, reach / 2 if standing else reach)
        return next(iter([*written, *([wall] if wall else []), *standing, *beside, *areas]), None)

    def things_in(self, a: Point, b: Point) -> list[Thing]:
        """What a box touches. An area must lie wholly inside, or no box could be drawn on one without taking it."""
        box = shapely.MultiPoint([a, b]).envelope
        walls = self.walls_near(a, b, 0.0)
        touched = shapely.intersects(box, segments(ends_of(walls))).tolist() if walls else []
        found: list[Thing] = [wall for wall, hit in zip(walls, touched, strict=True) if hit]
        for thing, shape in zip(*self._others, strict=True):
            if box.covers(shape) if isinstance(thing, Area) else box.intersects(shape):
                found.append(thing)
        return found


def _is_written_at(thing: Thing, point: Point, metres: float, reach: float) -> bool:
    if isinstance(thing, Label):
        width = _LETTER * (min(len(thing.text), _MOST_LETTERS) + 2) * reach
        return abs(point[0] - thing.at[0]) <= width / 2 and abs(point[1] - thing.at[1]) <= _LINE * reach / 2
    return isinstance(thing, Stroke) and metres <= reach


@by_identity(1)
def finder(floor: Floor) -> Finder:
    """Cheap to call at every move of the pointer."""
    return Finder(floor)


def alike(floor: Floor, things: Iterable[Thing]) -> list[Thing]:
    """All of the same sort as any of these: brick doors, say, or crates, or water."""
    sorts = set(map(_sort_of, things))
    return [thing for thing in floor.things() if _sort_of(thing) in sorts]


def _sort_of(thing: Thing) -> tuple[object, ...]:
    match thing:
        case Wall():
            return (Wall, thing.material, thing.top, bool(thing.door), bool(thing.window), thing.limited)
        case Prop():
            return (Prop, thing.kind)
        case Area():
            return (Area, thing.kind, {"terrain": thing.terrain, "ground": thing.texture}.get(thing.kind))
        case Label():
            return (Label, thing.secret)
    return (type(thing),)


def bounds_of(things: Sequence[Thing]) -> tuple[Point, Point]:
    """The top left and the bottom right."""
    points = np.array([point for thing in things for point in points_of(thing)])
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return (left, top), (right, bottom)


def outline_of(things: Sequence[Thing]) -> BaseGeometry:
    """More than can be drawn at every move of the pointer are shown by one line round them all."""
    walls = shapely.multilinestrings(segments(ends_of([thing for thing in things if isinstance(thing, Wall)])))
    others = [shape_of(thing) for thing in things if not isinstance(thing, Wall | Label)]
    parts = [*shapely.get_parts(shapely.line_merge(walls)), *others] if walls else others
    whole = shapely.GeometryCollection(parts)
    return whole if len(parts) <= _MOST_OUTLINED else whole.convex_hull
