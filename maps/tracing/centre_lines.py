"""The lines down the middle of a mask of pixels."""

from collections import Counter
from functools import cache

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats

_ROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""The rows and columns of a pixel's neighbours, clockwise from above."""


def centre_lines(mask: Bools, shortest_spur: float) -> list[Floats]:
    """Lines in pixels, each from one end or fork to the next. Short side branches are left out."""
    rows, columns = np.nonzero(skeleton := np.pad(thinned(mask), 1))
    links = []
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        linked = skeleton[rows + down, columns + right]
        if down and right:
            # Round a corner, the two straight links make the diagonal needless.
            linked &= ~skeleton[rows + down, columns] & ~skeleton[rows, columns + right]
        start = np.column_stack((columns[linked], rows[linked])) - 1.0
        links.append(np.stack((start, np.add(start, (right, down))), axis=1))
    lines = _merged(list(np.concatenate(links)))
    for _ in range(2):
        lines = _merged(_without_spurs(lines, shortest_spur))
    return lines


def thinned(mask: Bools) -> Bools:
    """A mask worn down to lines one pixel wide, by Zhang and Suen's method."""
    left = np.pad(mask, 1)
    rows, columns = np.nonzero(left)
    idle, turn = 0, 0
    while idle < 2:
        code = sum(left[rows + down, columns + right] * (1 << bit) for bit, (down, right) in enumerate(_ROUND))
        gone = _removable(turn % 2)[code]
        left[rows[gone], columns[gone]] = False
        rows, columns, idle, turn = rows[~gone], columns[~gone], 0 if gone.any() else idle + 1, turn + 1
    return left[1:-1, 1:-1]


@cache
def _removable(turn: int) -> Bools:
    """For each pattern of neighbours, whether the pixel can go without parting or shortening a line."""
    bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    count, rises = bits.sum(axis=1), (~bits & np.roll(bits, -1, axis=1)).sum(axis=1)
    up, right, down, left = bits[:, ::2].T
    inside = (up & left & (right | down)) if turn else (right & down & (up | left))
    return np.asarray((count >= 3) & (count <= 6) & (rises == 1) & ~inside)


def _merged(lines: list[Floats]) -> list[Floats]:
    if not lines:
        return []
    owner = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    whole = shapely.multilinestrings(np.asarray(shapely.linestrings(np.concatenate(lines), indices=owner)))
    return [shapely.get_coordinates(part) for part in shapely.get_parts(shapely.line_merge(whole))]


def _without_spurs(lines: list[Floats], shortest: float) -> list[Floats]:
    meeting = Counter(tuple(line[end]) for line in lines for end in (0, -1))

    def is_spur(line: Floats) -> bool:
        first, last = sorted(meeting[tuple(line[end])] for end in (0, -1))
        return first == 1 and last > 2 and len(line) < shortest

    return [line for line in lines if not is_spur(line)]
