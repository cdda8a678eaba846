"""Finding the things of a floor by where they are."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Floats, Objects
from maps.base.caching import by_identity
from maps.editing.outlines import Points, rectangle
from maps.geometry.panels import distance_to, segments
from maps.geometry.walls import ends_of, ends_of_floor
from maps.model.map import Area, Floor, Label, Lamp, Point, Prop, Stairs, Stroke, Switch, Thing, Wall
from maps.model.shapes import polygon

_MOST_OUTLINED = 400
_SIGN = 1.5
"""The radius of a lamp's or a switch's sign, in reaches."""
_LETTER = 0.9
_LINE = 3.5
_MOST_LETTERS = 36
"""A label keeps its size on the screen, as the pointer's reach does, so its letters are measured in reaches."""


def points_of(thing: Thing) -> Points:
    match thing:
        case Wall():
            return (thing.a, thing.b)
        case Label() | Lamp() | Switch():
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
class ThingIndex:
    """An index of a floor's things by where they are."""

    floor: Floor

    @cached_property
    def ends(self) -> Floats:
        return ends_of_floor(self.floor.walls)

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
        ranked = sorted(near, key=lambda pair: (pair[0], not (pair[1].door or pair[1].window), -pair[1].id))
        return ranked[0][1] if ranked else None

    def thing_at(self, point: Point, reach: float) -> Thing | None:
        """What is drawn on top, except that an area inside another comes first, so that each can be reached."""
        if light := self.light_at(point, reach):
            return light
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

    def light_at(self, point: Point, reach: float) -> Lamp | Switch | None:
        """The nearest lamp or switch whose sign is at a point, even under a label."""
        lights: list[Lamp | Switch] = [*self.floor.lamps, *self.floor.switches]
        nearest = min(reversed(lights), key=lambda light: math.dist(light.at, point), default=None)
        return nearest if nearest and math.dist(nearest.at, point) <= _SIGN * reach else None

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
def thing_index(floor: Floor) -> ThingIndex:
    """The index of a floor's things. It is cheap to call at every move of the pointer."""
    return ThingIndex(floor)


def with_whole_lifts(floor: Floor, things: Sequence[Thing]) -> list[Thing]:
    """These things, and the rest of each lift among them: on a middle floor, one is a way up and a way down."""
    shafts = {thing.outline for thing in things if isinstance(thing, Stairs) and thing.kind == "lift"}
    return [*things, *(way for way in floor.stairs if way.kind == "lift" and way.outline in shafts)]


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
            return (
                Area,
                thing.kind,
                {"terrain": thing.terrain, "ground": thing.texture, "light": thing.light}.get(thing.kind),
            )
        case Lamp():
            return (Lamp, thing.colour, thing.cone, thing.flicker)
        case Stairs():
            return (Stairs, thing.kind)
        case Label():
            return (Label, thing.secret)
    return (type(thing),)


def bounds_of(things: Sequence[Thing]) -> tuple[Point, Point]:
    """The top left and the bottom right."""
    points = np.array([point for thing in things for point in points_of(thing)])
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return (left, top), (right, bottom)


def outline_of(things: Sequence[Thing]) -> BaseGeometry:
    """The outline of some things.

    More than can be drawn at every move of the pointer are shown by one line round them all.
    """
    walls = shapely.multilinestrings(segments(ends_of([thing for thing in things if isinstance(thing, Wall)])))
    others = [shape_of(thing) for thing in things if not isinstance(thing, Wall | Label | Lamp | Switch)]
    parts = [*shapely.get_parts(shapely.line_merge(walls)), *others] if walls else others
    whole = shapely.GeometryCollection(parts)
    return whole if len(parts) <= _MOST_OUTLINED else whole.convex_hull
