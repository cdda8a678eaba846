"""The walls and doors that a floor still lacks, going by all that the GM has pointed out in its picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from maps.base.arrays import Objects
from maps.model.map import Point, Wall
from maps.tracing.raster import Raster
from maps.tracing.rooms import room_edge
from maps.tracing.tracer import Likeness, Traced, looks_like_floor, only_its_stroke, traced, walls_along

_SAME_PLACE = 0.3
"""Two walls within this many squares of each other are the same wall."""
_SHORTEST_LEFT = 0.4


@dataclass(frozen=True)
class WallStroke:
    """A stroke along a wall, or along something that looks like one and is none."""

    likeness: Likeness
    is_wall: bool = True
    more: float | None = None
    """How much of its style to take, once the GM has gone on to another. Until then it follows the slider."""
    alone: bool = False
    """The wall cannot be told from the floor, so the stroke stands for itself and finds no others."""

    @classmethod
    def along_a_wall(cls, raster: Raster, found: Likeness) -> "WallStroke":
        """A stroke that the GM says is along a wall."""
        return cls(only_its_stroke(raster, found), alone=True) if looks_like_floor(raster, found) else cls(found)

    def likeness_at(self, more: float) -> Likeness:
        """Its likeness, scaled so that with the slider here it takes what it was left at."""
        if self.more is None or self.more == more:
            return self.likeness
        return replace(self.likeness, distance=self.likeness.distance * np.float32(2.0 ** (more - self.more)))


@dataclass(frozen=True)
class RoomClick:
    """A click on the floor of a room or cave whose edge is to be walled."""

    at: Point


def proposed(
    raster: Raster, clues: Sequence[WallStroke | RoomClick], standing: Sequence[Wall] = (), more: float = 0.0
) -> Traced:
    """What the clues point to, less the walls that are `standing` already. `more` runs from -1 to 1."""
    strokes = [clue for clue in clues if isinstance(clue, WallStroke)]
    like, unlike = ([clue.likeness_at(more) for clue in strokes if clue.is_wall is wanted] for wanted in (True, False))
    near = _SAME_PLACE * raster.grid.cell
    found = _missing(traced(raster, like, unlike, more), standing, near)
    for click in (clue for clue in clues if isinstance(clue, RoomClick)):
        there = [*standing, *found.walls, *found.doors]
        edge = walls_along(raster, room_edge(raster, click.at, [(wall.a, wall.b) for wall in there], more))
        found = Traced(found.walls + _missing(edge, there, 2 * near).walls, found.doors)

    # Whatever else a "not a wall" stroke teaches, what lies right under it goes.
    struck = [Wall(a=other.stroke[0], b=other.stroke[1]) for other in unlike]
    return Traced(_mostly_clear(found.walls, struck, near), _mostly_clear(found.doors, struck, near))


def _missing(found: Traced, standing: Sequence[Wall], near: float) -> Traced:
    """The stretches that do not run beside a standing wall. One that only meets such a wall stays whole."""
    if not standing:
        return found
    tree, walls = shapely.STRtree(_lines(standing)), []
    for wall, line in zip(found.walls, _lines(found.walls), strict=True):
        beside = [index for index in tree.query(line, "dwithin", near) if _are_parallel(wall, standing[index])]
        left = line.difference(shapely.union_all(shapely.buffer(tree.geometries[beside], near, cap_style="flat")))
        for part in shapely.get_parts(left) if beside else [line]:
            if not beside or part.length > _SHORTEST_LEFT / _SAME_PLACE * near:
                a, b = (_joined(end, tree.geometries[beside], near) for end in shapely.get_coordinates(part)[[0, -1]])
                walls.append(wall.but(a=a, b=b))
    return Traced(tuple(wall for wall in walls if wall.a != wall.b), _mostly_clear(found.doors, standing, near))


def _joined(end: Sequence[float], lines: Objects, near: float) -> Point:
    """A cut end, moved on to the end of the standing wall that it carries on from."""
    corners = shapely.get_coordinates(lines)
    apart = np.hypot(*(corners - end).T)
    x, y = corners[apart.argmin()] if len(corners) and apart.min() <= 1.05 * near else end
    return round(float(x), 3), round(float(y), 3)


def _mostly_clear(walls: Sequence[Wall], others: Sequence[Wall], near: float) -> tuple[Wall, ...]:
    """The walls of which at least half lies away from all the others."""
    if not walls or not others:
        return tuple(walls)
    taken = shapely.union_all(shapely.buffer(_lines(others), near, cap_style="flat"))
    lines = _lines(walls)
    clear = shapely.length(shapely.difference(lines, taken)) >= shapely.length(lines) / 2
    return tuple(wall for wall, is_clear in zip(walls, clear, strict=True) if is_clear)


def _are_parallel(one: Wall, other: Wall) -> bool:
    first, second = np.subtract(one.b, one.a), np.subtract(other.b, other.a)
    return bool(abs(first @ second) > 0.8 * np.hypot(*first) * np.hypot(*second))


def _lines(walls: Sequence[Wall]) -> Objects:
    return np.asarray(shapely.linestrings(np.reshape([(wall.a, wall.b) for wall in walls], (-1, 2, 2))))
