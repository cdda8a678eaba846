"""Marks on the GM's map for the doors and walls that the dark would hide."""

from functools import lru_cache

import shapely

from desktop.canvas.art.floor.doors import SWING, leaves_of
from desktop.canvas.art.floor.walls import Build, build_of
from maps.base.caching import by_identity
from maps.model.grid import towards
from maps.model.map import Floor, Point, Wall
from rules.model.view import Figure, Role, ShapeFigure

_HALF_A_LEAF = 0.04
_ROLES: dict[Build, Role] = {"full": "wall", "window": "window", "glass": "window"}


@by_identity(2)
def marks_in_the_dark(floor: Floor) -> tuple[Figure, ...]:
    """The doors of a dark floor, and the walls and windows that only its picture shows."""
    if floor.ambient != "dark":
        return ()
    # A secret door keeps its own colour.
    leaves = [leaf for wall in floor.walls if wall.door and not wall.secret for leaf in _leaves(wall)]
    lines: dict[Role, list[tuple[Point, Point]]] = {"wall": [], "window": []}
    for wall in floor.walls if floor.picture else ():
        if not wall.door and (role := _ROLES.get(build_of(wall))):
            lines[role].append((wall.a, wall.b))
    marks = [_line_marks(role, tuple(ends)) for role, ends in lines.items() if ends]
    if leaves:
        marks.append(ShapeFigure("door", shapely.MultiLineString(leaves).buffer(_HALF_A_LEAF, cap_style="flat")))
    return tuple(marks)


def _leaves(door: Wall) -> list[tuple[Point, Point]]:
    if door.door != "open":
        return [(door.a, door.b)]
    return [(hinge, towards(hinge, heading + hand * SWING, length)) for hinge, heading, hand, length in leaves_of(door)]


@lru_cache(maxsize=4)
def _line_marks(role: Role, walls: tuple[tuple[Point, Point], ...]) -> Figure:
    """The same figure while only doors change, so that it is not drawn again."""
    return ShapeFigure(role, shapely.MultiLineString(walls))
