"""Marks on the GM's map for the doors and walls that the dark would hide."""

from functools import lru_cache

import shapely

from desktop.canvas.art.floor.doors import SWING, leaves_of
from desktop.canvas.art.floor.walls import build_of
from maps.base.caching import by_identity
from maps.model.grid import towards
from maps.model.map import Floor, Point, Wall
from rules.model.view import Figure, ShapeFigure

_HALF_A_LEAF = 0.04


@by_identity(2)
def marks_in_the_dark(floor: Floor) -> tuple[Figure, ...]:
    """The doors of a dark floor, and the walls that only its picture shows. Secret doors keep their colour."""
    if floor.ambient != "dark":
        return ()
    leaves = [leaf for wall in floor.walls if wall.door and not wall.secret for leaf in _leaves(wall)]
    # Any other build has a dashed mark of its own colour, which a line would cover.
    full = (wall for wall in floor.walls if not wall.door and build_of(wall) == "full")
    walls = tuple((wall.a, wall.b) for wall in full) if floor.picture else ()
    marks: list[Figure] = [_wall_marks(walls)] if walls else []
    if leaves:
        marks.append(ShapeFigure("door", shapely.MultiLineString(leaves).buffer(_HALF_A_LEAF, cap_style="flat")))
    return tuple(marks)


def _leaves(door: Wall) -> list[tuple[Point, Point]]:
    if door.door != "open":
        return [(door.a, door.b)]
    return [(hinge, towards(hinge, heading + hand * SWING, length)) for hinge, heading, hand, length in leaves_of(door)]


@lru_cache(maxsize=2)
def _wall_marks(walls: tuple[tuple[Point, Point], ...]) -> Figure:
    """The same figure while only doors change, so that it is not drawn again."""
    return ShapeFigure("wall", shapely.MultiLineString(walls))
