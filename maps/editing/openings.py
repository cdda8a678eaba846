"""Walls that share a line: building along them, and cutting doors and windows into them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from maps.editing import edits
from maps.editing.outlines import SMALLEST
from maps.editing.picking import thing_index
from maps.editing.snapping import along, point_along
from maps.geometry.walls import WELD
from maps.model.map import Floor, Point, Thing, Wall


@dataclass(frozen=True)
class _Stretch:
    """A wall that lies in another's line, measured along that other."""

    start: float
    stop: float
    wall: Wall


def _in_line(floor: Floor, line: Wall, start: float, stop: float) -> list[_Stretch]:
    found = []
    for wall in thing_index(floor).walls_near(point_along(line, start), point_along(line, stop), WELD):
        ends = [(along(line, end), end) for end in (wall.a, wall.b)]
        if wall.a != wall.b and all(math.dist(point_along(line, metres), end) <= WELD for metres, end in ends):
            found.append(_Stretch(min(ends)[0], max(ends)[0], wall))
    return sorted(found, key=lambda stretch: stretch.start)


def _top(wall: Wall) -> float:
    return math.inf if wall.top is None else wall.top


def build(floor: Floor, pattern: Wall, corners: Sequence[Point]) -> Floor:
    """Walls from corner to corner, except where one as tall stands: a second would shut the doors of the first."""
    new = []
    for a, b in pairwise(corners):
        if a == b:
            continue
        line, reached, length = pattern.but(a=a, b=b), 0.0, math.dist(a, b)
        there = [stretch for stretch in _in_line(floor, line, 0, length) if _stands_for(stretch.wall, pattern)]
        for start, stop in [*((stretch.start, stretch.stop) for stretch in there), (length, length)]:
            if min(start, length) - reached > WELD:
                new.append(line.but(a=point_along(line, reached), b=point_along(line, start, within=True)))
            reached = max(reached, stop)
    return edits.add(floor, new) if new else floor


def _stands_for(wall: Wall, new: Wall) -> bool:
    return wall.door is not None or (wall.bottom <= new.bottom and _top(wall) >= _top(new))


def run_of(floor: Floor, wall: Wall, beyond: float) -> tuple[float, float]:
    """How far an opening may reach along a wall and the plain ones that continue it, looking so far beyond its ends."""
    start, stop = 0.0, math.dist(wall.a, wall.b)
    plain = [stretch for stretch in _in_line(floor, wall, -beyond, stop + beyond) if _is_plain(stretch.wall)]
    for stretch in plain:
        if stretch.start <= stop + WELD:
            stop = max(stop, stretch.stop)
    for stretch in sorted(plain, key=lambda stretch: -stretch.stop):
        if stretch.stop >= start - WELD:
            start = min(start, stretch.start)
    return start, stop


def _is_plain(wall: Wall) -> bool:
    return wall.door is None and wall.window is None


def span_at(floor: Floor, wall: Wall, middle: float, width: float) -> tuple[float, float]:
    """An opening of that width, moved or narrowed to fit. A door or window that is there already is taken whole."""
    if not _is_plain(wall):
        return 0.0, math.dist(wall.a, wall.b)
    first, last = run_of(floor, wall, width)
    start = max(first, min(middle - width / 2, last - width))
    return _without_slivers(start, min(start + width, last), first, last)


def span_between(floor: Floor, wall: Wall, one: float, other: float) -> tuple[float, float]:
    """An opening between two places along a wall, cut down to fit."""
    first, last = run_of(floor, wall, abs(other - one))
    start, stop = (min(max(metres, first), last) for metres in sorted((one, other)))
    return _without_slivers(start, stop, first, last)


def _without_slivers(start: float, stop: float, first: float, last: float) -> tuple[float, float]:
    return first if start - first < SMALLEST else start, last if last - stop < SMALLEST else stop


def cut(floor: Floor, wall: Wall, span: tuple[float, float], **traits: Any) -> Floor:
    """Makes that span of a wall a door or a window, cutting every wall that runs through it at its height."""
    start, stop = span
    a, b = point_along(wall, start), point_along(wall, stop)
    gone, kept = set(), []
    for stretch in _in_line(floor, wall, start, stop):
        level = stretch.wall is wall or (stretch.wall.bottom < _top(wall) and _top(stretch.wall) > wall.bottom)
        if level and stretch.start < stop - 1e-5 and stretch.stop > start + 1e-5:
            gone.add(stretch.wall.id)
            first, last = ("a", "b") if along(wall, stretch.wall.a) < along(wall, stretch.wall.b) else ("b", "a")
            if stretch.start < start - 1e-5:
                kept.append(stretch.wall.but(**{last: a}))
            if stretch.stop > stop + 1e-5:
                kept.append(stretch.wall.but(**{first: b}))
    plain: dict[str, Any] = {"a": a, "b": b, "door": None, "secret": False, "window": None, "damage": 0}
    # Added before the others go, so that no id passes to another wall.
    return edits.remove(edits.add(floor, [*kept, wall.but(**(plain | traits))]), gone)


def slid(floor: Floor, opening: Wall, metres: float) -> list[Thing] | None:
    """A door or window moved along its wall, with the walls on either side. None if it is not set in a wall."""
    if _is_plain(opening) or opening.a == opening.b:
        return None
    length = math.dist(opening.a, opening.b)
    plain = [stretch for stretch in _in_line(floor, opening, 0, length) if _is_plain(stretch.wall)]
    before = next((stretch for stretch in plain if abs(stretch.stop) <= WELD), None)
    after = next((stretch for stretch in plain if abs(stretch.start - length) <= WELD), None)
    if before is None or after is None:
        return None
    # A stub stays on each side, so that the opening can be slid back.
    metres = min(max(metres, min(before.start + SMALLEST, 0)), max(after.stop - length - SMALLEST, 0))
    a, b = point_along(opening, metres), point_along(opening, metres + length)
    return [opening.but(a=a, b=b), _ending_at(before.wall, opening.a, a), _ending_at(after.wall, opening.b, b)]


def _ending_at(wall: Wall, old: Point, new: Point) -> Wall:
    return wall.but(a=new) if math.dist(wall.a, old) < math.dist(wall.b, old) else wall.but(b=new)


def census(walls: Iterable[Wall]) -> dict[str, int]:
    """How many are each of "wall", "door" and "window"."""
    sorts = [sort_of(wall) for wall in walls]
    return {sort: sorts.count(sort) for sort in ("wall", "door", "window")}


def sort_of(wall: Wall) -> str:
    """Whether a wall is a "door", a "window" or a plain "wall". A door with a window in it is a door."""
    return "door" if wall.door else "window" if wall.window else "wall"
