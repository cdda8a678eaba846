"""Gaps between walls that are too wide to be welded and too narrow to be meant."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from maps import edits
from maps.library import MATERIALS
from maps.model import Floor, Point, Wall
from maps.panels import segments
from maps.survey import Survey, per_survey
from maps.survey_walls import WELD, cracks, ends_of

WIDEST = 0.3


@dataclass(frozen=True)
class Gap:
    wall: Wall
    end: Point
    """The loose end of that wall."""
    to: Point
    """The nearest point of the wall that it falls short of."""

    @property
    def at(self) -> Point:
        return ((self.end[0] + self.to[0]) / 2, (self.end[1] + self.to[1]) / 2)


def gaps(survey: Survey) -> list[Gap]:
    """Each loose end of a wall that hides, if it stops just short of another such wall."""
    return list(_gaps(survey))


def close(floor: Floor, gaps: Iterable[Gap]) -> Floor:
    """Lengthens a plain wall that points at its gap. Other gaps get a short new wall, so that nothing is moved."""
    walls = {wall.id: wall for wall in floor.walls}
    longer: dict[int, Wall] = {}
    new = []
    for gap in gaps:
        wall = walls.get(gap.wall.id)
        if wall is None or gap.end not in (wall.a, wall.b):
            continue
        end, other = ("a", wall.b) if gap.end == wall.a else ("b", wall.a)
        in_line = math.dist(other, gap.end) + math.dist(gap.end, gap.to) - math.dist(other, gap.to) < 1e-9
        if in_line and not wall.door and not wall.window:
            longer[wall.id] = longer.get(wall.id, wall).but(**{end: gap.to})
        else:
            new.append(wall.but(a=gap.end, b=gap.to, door=None, secret=False, window=None, one_way=0, damage=0))
    return edits.add(edits.replace(floor, longer.values()), new)


@per_survey(1)
def _gaps(survey: Survey) -> tuple[Gap, ...]:
    walls = [wall for wall in survey.floor.walls if MATERIALS[wall.material].hides or wall.top is None]
    ends = ends_of(walls)
    tree = shapely.STRtree(segments(ends))
    ending, _, across = cracks(ends, WIDEST)
    found: dict[frozenset[Point], Gap] = {}
    seen: set[tuple[int, Point]] = set()
    nearest_first = sorted(zip(ending.tolist(), across.T.tolist(), strict=True), key=lambda crack: _width(crack[1]))
    for index, (x, y, to_x, to_y) in nearest_first:
        if (index, (x, y)) in seen:
            continue
        seen.add((index, (x, y)))
        joined = tree.query(shapely.Point(x, y), "dwithin", WELD + 1e-9).tolist()
        if all({walls[other].a, walls[other].b} == {walls[index].a, walls[index].b} for other in joined):
            found.setdefault(frozenset(((x, y), (to_x, to_y))), Gap(walls[index], (x, y), (to_x, to_y)))
    return tuple(found.values())


def _width(across: list[float]) -> float:
    return math.dist(across[:2], across[2:])
