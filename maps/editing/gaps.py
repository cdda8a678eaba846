"""Gaps between walls that are too wide to be welded and too narrow to be meant."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from maps.editing import edits
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import segments
from maps.geometry.walls import WELD, cracks, ends_of
from maps.model.library import MATERIALS
from maps.model.map import Floor, Point, Wall

WIDEST = 0.3


@dataclass(frozen=True)
class Gap:
    """The opening between a wall's loose end and the wall that it nearly meets."""

    wall: Wall
    end: Point
    """The loose end of that wall."""
    to: Point
    """The nearest point of the wall that it falls short of."""

    @property
    def width(self) -> float:
        return math.dist(self.end, self.to)

    @property
    def at(self) -> Point:
        return ((self.end[0] + self.to[0]) / 2, (self.end[1] + self.to[1]) / 2)


def gaps(geometry: FloorGeometry) -> list[Gap]:
    """Each loose end of a wall that hides, if it stops just short of another such wall."""
    return list(_gaps(geometry))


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


@cached_per_floor(1)
def _gaps(geometry: FloorGeometry) -> tuple[Gap, ...]:
    walls = [wall for wall in geometry.floor.walls if MATERIALS[wall.material].hides or wall.top is None]
    ends = ends_of(walls)
    tree = shapely.STRtree(segments(ends))
    ending, _, across = cracks(ends, WIDEST)
    near = [Gap(walls[i], (x, y), (u, v)) for i, (x, y, u, v) in zip(ending.tolist(), across.T.tolist(), strict=True)]
    nearest: dict[Point, Gap] = {}
    loose: dict[tuple[int, Point], bool] = {}
    for gap in sorted(near, key=lambda gap: gap.width):
        if (key := (gap.wall.id, gap.end)) not in loose:
            joined = (walls[index] for index in tree.query(shapely.Point(gap.end), "dwithin", WELD + 1e-9))
            loose[key] = all({wall.a, wall.b} == {gap.wall.a, gap.wall.b} for wall in joined)
        # The end of a curve of short walls is near the last few of them, with no opening between.
        if loose[key] and not len(tree.query(shapely.Point(gap.at), "dwithin", gap.width / 4)):
            nearest.setdefault(gap.end, gap)
    return tuple({frozenset((gap.end, gap.to)): gap for gap in nearest.values()}.values())
