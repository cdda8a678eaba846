"""Marks on the GM's map for the doors and walls that the dark would hide."""

from functools import lru_cache
from itertools import groupby

import shapely

from desktop.canvas.art.floor.doors import SWING, leaves_of
from desktop.canvas.art.floor.walls import Build, build_of
from maps.base.caching import by_identity
from maps.model.grid import towards
from maps.model.map import Floor, Point, Wall
from rules.model.view import Figure, Role, ShapeFigure

_HALF_A_LEAF = 0.04
_ROLES: dict[Build, Role] = {"full": "wall", "window": "window", "glass": "window"}
_SQUARE = 15
"""Doors are marked in squares of so many metres, so that opening one does not draw them all again."""


@by_identity(2)
def marks_in_the_dark(floor: Floor) -> tuple[Figure, ...]:
    """The doors of a dark floor, and the walls and windows that only its picture shows."""
    if floor.ambient != "dark":
        return ()
    # A secret door keeps its own colour.
    doors = sorted((wall for wall in floor.walls if wall.door and not wall.secret), key=_square_of)
    lines: dict[Role, list[tuple[Point, Point]]] = {"wall": [], "window": []}
    for wall in floor.walls if floor.picture else ():
        if not wall.door and (role := _ROLES.get(build_of(wall))):
            lines[role].append((wall.a, wall.b))
    marks = [_line_marks(role, tuple(ends)) for role, ends in lines.items() if ends]
    for _, near in groupby(doors, _square_of):
        marks.append(_door_marks(tuple(leaf for door in near for leaf in _leaves(door))))
    return tuple(marks)


def _square_of(door: Wall) -> Point:
    return door.a[0] // _SQUARE, door.a[1] // _SQUARE


@lru_cache(maxsize=256)
def _door_marks(leaves: tuple[tuple[Point, Point], ...]) -> Figure:
    return ShapeFigure("door", shapely.MultiLineString(leaves).buffer(_HALF_A_LEAF, cap_style="flat"))


def _leaves(door: Wall) -> list[tuple[Point, Point]]:
    if door.door != "open":
        return [(door.a, door.b)]
    return [(hinge, towards(hinge, heading + hand * SWING, length)) for hinge, heading, hand, length in leaves_of(door)]


@lru_cache(maxsize=4)
def _line_marks(role: Role, walls: tuple[tuple[Point, Point], ...]) -> Figure:
    """The same figure while only doors change, so that it is not drawn again."""
    return ShapeFigure(role, shapely.MultiLineString(walls))
