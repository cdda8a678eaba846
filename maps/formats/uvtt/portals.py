"""Universal VTT's doors and windows. Arkenforge draws each as the four sides of a thin box."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from maps.formats.imported import Segment
from maps.model.map import Point

_THIN = 0.3
"""In squares. A wider box is a small room with four doors, unless Arkenforge drew it."""
_CROWDED = 8


@dataclass(frozen=True)
class Portal:
    """A door or a window in a Universal VTT file."""

    span: Segment
    closed: bool
    jambs: tuple[Segment, ...] = ()
    """A box's short sides stay as walls, since the walls on either hand may meet them anywhere."""


def portals_in(drawn: list[tuple[list[Point], bool]], arkenforge: bool) -> Iterator[Portal]:
    """Finds the doors and windows, given the bounds of each entry in the file and whether it is closed."""
    spans = [(bounds[0], bounds[-1]) for bounds, _ in drawn]
    meeting: dict[Point, list[int]] = defaultdict(list)
    for index, span in enumerate(spans):
        for end in span:
            meeting[_joint(end)].append(index)
    used: set[int] = set()
    for index, (bounds, closed) in enumerate(drawn):
        if index in used:
            continue
        if len({_joint(point) for point in bounds[:5]}) == 4:
            yield _boxed(bounds[:4], closed)
            continue
        sides, corners = next(_rings([index], list(spans[index]), spans, meeting, used), ([], []))
        if corners and (arkenforge or min(math.dist(*corners[:2]), math.dist(*corners[1:3])) < _THIN):
            used.update(sides)
            yield _boxed(corners, closed)
        else:
            used.add(index)
            yield Portal(spans[index], closed)


def _joint(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)


def _rings(
    sides: list[int], corners: list[Point], spans: list[Segment], meeting: dict[Point, list[int]], used: set[int]
) -> Iterator[tuple[list[int], list[Point]]]:
    """Each way to carry a chain of sides on until four of them close."""
    here = _joint(corners[-1])
    if len(sides) == 4:
        if here == _joint(corners[0]) and len(set(map(_joint, corners))) == 4:
            yield sides, corners[:4]
    elif len(meeting[here]) <= _CROWDED:
        for side in meeting[here]:
            if side not in used and side not in sides:
                a, b = spans[side]
                yield from _rings([*sides, side], [*corners, b if _joint(a) == here else a], spans, meeting, used)


def _boxed(corners: list[Point], closed: bool) -> Portal:
    a, b, c, d = corners
    jambs = ((a, b), (c, d)) if math.dist(a, b) < math.dist(b, c) else ((d, a), (b, c))
    first, second = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in jambs)
    return Portal((first, second), closed, jambs)
