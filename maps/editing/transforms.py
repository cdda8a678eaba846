"""Moving, turning and reshaping things. Each function gives the things as changed, with their ids."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely

from maps.base.errors import Refusal
from maps.editing import edits
from maps.editing.outlines import SMALLEST, Points, TurnedBox, tidy
from maps.editing.picking import bounds_of, points_of, shape_of, thing_index
from maps.geometry.walls import WELD
from maps.model.grid import bearing
from maps.model.map import Area, Floor, Label, Lamp, Map, Point, Prop, Stroke, Switch, Thing, Wall


def with_points(thing: Thing, points: Iterable[Point]) -> Thing:
    new = tuple(points)
    match thing:
        case Wall():
            return thing.but(a=new[0], b=new[1])
        case Label() | Lamp() | Switch():
            return thing.but(at=new[0])
        case Stroke():
            return thing.but(points=new)
    return thing.but(outline=new)


def _mapped(thing: Thing, move: Callable[[Point], Point]) -> Thing:
    return with_points(thing, map(move, points_of(thing)))


def moved(things: Iterable[Thing], dx: float, dy: float) -> list[Thing]:
    return [_mapped(thing, lambda point: tidy(point[0] + dx, point[1] + dy)) for thing in things]


def turned(things: Iterable[Thing], about: Point, degrees: float) -> list[Thing]:
    pivot = TurnedBox(about, 0, 0, degrees)
    swung = [_mapped(thing, lambda point: pivot.point(point[0] - about[0], point[1] - about[1])) for thing in things]
    return [_faced(thing, degrees) for thing in swung]


def _faced(thing: Thing, degrees: float) -> Thing:
    if isinstance(thing, Area) and thing.flow is not None:
        return thing.but(flow=(thing.flow + degrees) % 360)
    return thing.but(facing=(thing.facing + degrees) % 360) if isinstance(thing, Prop | Lamp) else thing


def middle_of(things: Sequence[Thing]) -> Point:
    """What they turn about. It stays put as they turn, so turning back undoes a turn."""
    hull = shapely.multipoints([point for thing in things for point in points_of(thing)]).convex_hull
    return tidy(hull.centroid.x, hull.centroid.y)


def box_of(prop: Prop) -> TurnedBox:
    return TurnedBox.around(prop.outline, prop.facing)


def refitted(prop: Prop, box: TurnedBox) -> Prop:
    """Stretched to fill another box."""
    old = box_of(prop)
    ahead, right = box.length / max(old.length, 1e-9), box.width / max(old.width, 1e-9)
    outline = tuple(box.point(x * ahead, y * right) for x, y in map(old.measure, prop.outline))
    return prop.but(outline=outline, facing=box.facing % 360)


def _keeps_its_form(thing: Thing) -> bool:
    """A drawing can be stretched but not bent."""
    return isinstance(thing, Prop) and thing.kind != "object"


def handles_of(thing: Thing) -> Points:
    """The corners by which it is reshaped."""
    if isinstance(thing, Prop) and _keeps_its_form(thing):
        return box_of(thing).corners()
    return () if isinstance(thing, Label | Stroke | Lamp | Switch) else points_of(thing)


def reshaped(floor: Floor, things: Sequence[Thing], corner: Point, to: Point) -> list[Thing]:
    """The things with one corner moved.

    With a wall's end go the walls joined to it, and the corner of any floor texture that lies there.
    """
    held = {thing.id: thing for thing in things if corner in handles_of(thing)}
    if any(isinstance(thing, Wall) for thing in held.values()):
        joined: list[Thing] = [*thing_index(floor).walls_near(corner, corner, WELD)]
        joined += [area for area in floor.areas if area.kind == "ground"]
        held |= {thing.id: thing for thing in joined if any(math.dist(p, corner) <= WELD for p in points_of(thing))}
    return [_with_corner(thing, corner, to) for thing in held.values()]


def _with_corner(thing: Thing, corner: Point, to: Point) -> Thing:
    if isinstance(thing, Prop) and _keeps_its_form(thing):
        corners = box_of(thing).corners()
        box = TurnedBox.around((corners[corners.index(corner) - 2], to), thing.facing)
        return refitted(thing, replace(box, length=max(box.length, SMALLEST), width=max(box.width, SMALLEST)))
    nearest = min(points_of(thing), key=lambda point: math.dist(point, corner))
    return _mapped(thing, lambda point: to if point == nearest else point)


def settled(floor: Floor, changed: Sequence[Thing]) -> Floor:
    """The floor with these changes. What was squeezed to nothing is gone."""
    gone = {thing.id for thing in changed if _is_nothing(thing)}
    return edits.remove(edits.replace(floor, changed), gone) if gone else edits.replace(floor, changed)


def _is_nothing(thing: Thing) -> bool:
    if isinstance(thing, Wall):
        return thing.a == thing.b
    return not isinstance(thing, Label | Stroke | Lamp | Switch) and shape_of(thing).area == 0


def with_new_corner(floor: Floor, thing: Thing, at: Point, reach: float) -> Floor:
    """Splits a wall, or gives an outline one more corner, if `at` is on it and clear of its other corners."""
    corners = handles_of(thing)
    if not corners or _keeps_its_form(thing) or any(math.dist(at, corner) < SMALLEST for corner in corners):
        return floor
    apart = [shapely.LineString(side).distance(shapely.Point(at)) for side in pairwise((*corners, corners[0]))]
    if min(apart) > reach:
        return floor
    if isinstance(thing, Wall):
        return edits.add(edits.replace(floor, [thing.but(b=at)]), [thing.but(a=at)])
    after = apart.index(min(apart)) + 1
    return edits.replace(floor, [with_points(thing, (*corners[:after], at, *corners[after:]))])


def can_turn(things: Sequence[Thing]) -> bool:
    """Whether turning them would change anything that shows."""
    if len(things) == 1 and isinstance(things[0], Lamp | Switch):
        return isinstance(things[0], Lamp) and things[0].cone < 360
    return not all(isinstance(thing, Label) for thing in things)


def turn_handle_of(things: Sequence[Thing]) -> tuple[Point, float]:
    """Where a handle to turn them is rooted, and which way it points: ahead of a lone prop or lamp, or else up."""
    if len(things) == 1 and isinstance(things[0], Prop):
        box = box_of(things[0])
        return box.point(box.length / 2, 0), box.facing
    if len(things) == 1 and isinstance(things[0], Lamp):
        return things[0].at, things[0].facing
    if len(things) == 1 and isinstance(things[0], Wall):
        return middle_of(things), bearing(things[0].a, things[0].b) - 90
    (_, top), _ = bounds_of(things)
    return (middle_of(things)[0], top), 270


def check_on_map(on: Map, things: Sequence[Thing]) -> None:
    """Refuses what would lie wholly outside, where nothing is drawn and so nothing could be found again."""
    (left, top), (right, bottom) = bounds_of(things)
    if right < 0 or bottom < 0 or left > on.width or top > on.height:
        raise Refusal("That is off the map. Make the map larger in the Map tab first.")
