"""Walls that lie in one place. Authors draw over their own lines, and lay doors on walls that they never cut."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely

from maps.editing.snapping import along, point_along
from maps.model.library import MATERIALS
from maps.model.map import Wall

_BESIDE = 0.08
"""A door this near a wall's line, in metres, is set in that wall."""
_SLIVER = 0.002


def merged(walls: Sequence[Wall]) -> tuple[Wall, ...]:
    """The walls, numbered from 1, with none lying on its like or across a door or a window."""
    return tuple(wall.but(id=number) for number, wall in enumerate(_opened(_without_repeats(walls)), 1))


def _without_repeats(walls: Sequence[Wall]) -> list[Wall]:
    """Walls that only meet end to end stay as they were drawn."""
    lines: dict[object, list[tuple[float, float, int]]] = defaultdict(list)
    for index, wall in enumerate(walls):
        (ax, ay), (bx, by) = sorted((wall.a, wall.b))
        length = math.hypot(bx - ax, by - ay)
        dx, dy = (bx - ax) / length, (by - ay) / length
        start = ax * dx + ay * dy
        line = round(dx, 4), round(dy, 4), round(ay * dx - ax * dy, 3)
        traits = wall.bottom, wall.top, wall.material, bool(wall.door), wall.secret, wall.window
        # Two limited walls hide what one does not, and one-way walls may face apart.
        lines[index if wall.limited or wall.one_way else (line, traits)].append((start, -length, index))

    kept: dict[int, Wall] = {}
    for stretches in lines.values():
        reached = -math.inf
        for start, less_length, index in sorted(stretches):
            wall, stop = walls[index], start - less_length
            if reached <= start + _SLIVER:
                kept[index] = wall
            elif stop > reached + _SLIVER:
                # What is left of it begins where the walls before it end.
                first = "a" if wall.a < wall.b else "b"
                kept[index] = wall.but(
                    **{first: point_along(wall, reached - start if first == "a" else stop - reached)}
                )
            reached = max(reached, stop)
    return [kept[index] for index in sorted(kept)]


def _opened(walls: list[Wall]) -> list[Wall]:
    """Cuts each door and window out of the plain walls that run through it."""
    openings = [wall for wall in walls if wall.door or wall.window]
    if not openings:
        return walls
    tree = shapely.STRtree(np.asarray(shapely.linestrings(np.array([(wall.a, wall.b) for wall in walls]))))
    gaps: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for opening in openings:
        for index in tree.query(shapely.LineString([opening.a, opening.b]), "dwithin", _BESIDE).tolist():
            if gap := _gap_in(walls[index], opening):
                gaps[index].append(gap)
    return [piece for index, wall in enumerate(walls) for piece in _less(wall, gaps.get(index, []))]


def _gap_in(wall: Wall, opening: Wall) -> tuple[float, float] | None:
    """The stretch of a wall that an opening takes, in metres along the wall."""
    if wall.door or wall.window or not MATERIALS[wall.material].hides:
        return None
    if wall.bottom >= (opening.top or math.inf) or opening.bottom >= (wall.top or math.inf):
        return None
    ends = [(along(wall, end), end) for end in (opening.a, opening.b)]
    if any(math.dist(point_along(wall, metres), end) > _BESIDE for metres, end in ends):
        return None
    start, stop = max(min(ends)[0], 0), min(max(ends)[0], math.dist(wall.a, wall.b))
    # A wall that only laps the edge of a door seals the joint.
    return (start, stop) if stop - start > _BESIDE else None


def _less(wall: Wall, gaps: list[tuple[float, float]]) -> list[Wall]:
    if not gaps:
        return [wall]
    pieces, reached, length = [], 0.0, math.dist(wall.a, wall.b)
    for start, stop in [*sorted(gaps), (length, length)]:
        if start - reached > _SLIVER:
            pieces.append(wall.but(a=point_along(wall, reached), b=point_along(wall, start, within=True)))
        reached = max(reached, stop)
    return pieces
