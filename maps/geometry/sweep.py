"""The outline of what the origin sees among segments.

The ends of the segments cut the circle into sectors, and in each sector the nearest segment wins. Along a line,
nearness (one over the distance) is linear in the direction, so a sector is decided by its two edges. Segments are taken
in growing rings, and those behind the outline so far are never looked at closely.
"""

from dataclasses import dataclass

import numpy as np

from maps.arrays import Bools, Floats, Ints, runs
from maps.geometry.panels import Bounds, nearest_on

_SAME_ANGLE = 1e-9
_FIRST_RING = 100
_GROWTH = 6
_SOLID = np.zeros(4, bool)
"""No side of the frame is limited."""


@dataclass(frozen=True)
class Horizon:
    """Sectors from -pi to pi, each closed by one straight piece."""

    angles: Floats
    start: Floats
    """How far one sees along the first edge of each sector."""
    end: Floats
    winner: Ints

    def ring(self) -> Floats:
        """The corners of the outline."""
        turns = np.flatnonzero(self.winner[1:] != self.winner[:-1])
        first, last = np.append(0, turns + 1), np.append(turns, len(self.winner) - 1)
        angle = np.stack((self.angles[first], self.angles[last + 1]), axis=1).ravel()
        depth = np.stack((self.start[first], self.end[last]), axis=1).ravel()
        corners = depth * np.array((np.cos(angle), np.sin(angle)))
        gaps = np.abs(corners - np.concatenate((corners[:, -1:], corners[:, :-1]), axis=1))
        # Two pieces that meet give the same corner twice, a rounding error apart, which could knot the outline.
        return np.asarray(corners.T[np.maximum(*gaps) > 1e-7])

    def farthest(self, angle: Floats, either_side: Floats) -> Floats:
        """No less than the farthest that one sees within each of these fans."""
        edges = np.concatenate([self.angles[:-1] + turn for turn in (-2 * np.pi, 0, 2 * np.pi)])
        depths = np.tile(np.maximum(self.start, self.end), 3)
        first, last = (np.searchsorted(edges, angle + side) - 1 for side in (-either_side, either_side))
        within = np.maximum.reduceat(depths, np.stack((first, last), axis=1).ravel())[::2]
        return np.asarray(np.maximum(within, depths[last]))


def horizon(ends: Floats, limited: Bools, frame: Bounds) -> Horizon:
    """Sight passes the first limited segment that it meets. The frame must hold the origin."""
    x0, y0, x1, y1 = frame
    box = np.array([(x0, x1, x1, x0), (y0, y0, y1, y1), (x1, x1, x0, x0), (y0, y1, y1, y0)], dtype=float)
    x, y = nearest_on(ends, 0.0, 0.0)
    near = x * x + y * y
    arcs, found = np.empty((6, 0)), None
    inner, count = 0.0, _FIRST_RING
    while True:
        outer = float(np.partition(near, count)[count]) if 2 * count < len(near) else np.inf
        ring = ((near >= inner) & (near < outer)).nonzero()[0]
        if found is None:
            new = _arcs(np.concatenate((box, ends.take(ring, axis=1)), axis=1), np.concatenate((_SOLID, limited[ring])))
        else:
            new = _arcs(ends.take(ring, axis=1), limited[ring])
            new = new[:, found.may_show(new, inner**0.5)]
        found = _Sectors(np.concatenate((arcs, new), axis=1), np.empty(0))
        arcs = found.contenders()
        if found.farthest.max() ** 2 <= outer:
            return _settle(found, arcs)
        inner, count = outer, count * _GROWTH


def _arcs(ends: Floats, limited: Bools) -> Floats:
    """Rows: from and to in angle; p and q, where nearness is p cos + q sin; the least nearness; whether limited."""
    ax, ay, bx, by = ends
    cross = ax * by - ay * bx
    a, b = np.arctan2(ay, ax), np.arctan2(by, bx)
    least = np.maximum(np.maximum(ax * ax + ay * ay, bx * bx + by * by), 1e-18) ** -0.5
    broadside = np.abs(cross) * least * least > 1e-13
    forwards, cross = cross > 0, np.where(broadside, cross, 1)
    arcs = np.array(
        (np.where(forwards, a, b), np.where(forwards, b, a), (by - ay) / cross, (ax - bx) / cross, least, limited)
    )
    if not broadside.all():
        arcs = arcs[:, broadside]
    wraps = (arcs[0] > arcs[1]).nonzero()[0]
    rest = arcs[:, wraps]
    arcs[1, wraps], rest[0] = np.pi, -np.pi
    return np.concatenate((arcs, rest), axis=1)


class _Sectors:
    """Each sector's winner, judged in its middle. Each array of pairs has an entry for every arc in every sector."""

    def __init__(self, arcs: Floats, cuts: Floats) -> None:
        self.arcs = arcs
        angles = np.sort(np.concatenate((arcs[0], arcs[1], cuts)))
        self.angles = angles[np.concatenate(((True,), angles[1:] - angles[:-1] > _SAME_ANGLE))]
        first, last = np.searchsorted(self.angles, arcs[:2], "right") - 1
        self.arc, self.sector = runs(first, last)
        cos, sin = np.cos(self.angles), np.sin(self.angles)
        p, q, least = arcs[2:5].take(self.arc, axis=1)
        self.start = np.maximum(p * cos[self.sector] + q * sin[self.sector], least)
        self.end = np.maximum(p * cos[1:][self.sector] + q * sin[1:][self.sector], least)
        middle = self.start + self.end
        if arcs[5].any():
            limited = arcs[5][self.arc] > 0
            passed = self._best(middle * limited)
            middle[passed[limited[passed]]] = 0
            self.best = self._best(middle)
            # Nothing shows behind both the winner and the limited arc in front of it.
            backing = np.where(limited[self.best], passed, self.best)
            self.floor = [np.minimum(edge[self.best], edge[backing]) for edge in (self.start, self.end)]
        else:
            self.best = self._best(middle)
            self.floor = [self.start[self.best], self.end[self.best]]
        self.farthest = 1 / np.minimum(*self.floor)

    def _best(self, score: Floats) -> Ints:
        most, best = np.zeros(len(self.angles) - 1), np.zeros(len(self.angles) - 1, np.int64)
        np.maximum.at(most, self.sector, score)
        winners = np.flatnonzero(score == most[self.sector])
        best[self.sector[winners]] = winners
        return best

    def contenders(self) -> Floats:
        """The arcs that are not wholly behind the winners."""
        showing = np.zeros(self.arcs.shape[1], bool)
        showing[self.arc[(self.start >= self.floor[0][self.sector]) | (self.end >= self.floor[1][self.sector])]] = True
        return self.arcs[:, showing]

    def may_show(self, arcs: Floats, beyond: float) -> Bools:
        """Which of these arcs, all that far off, meet a sector in which one sees so far."""
        open_before = np.concatenate(((0,), np.cumsum(self.farthest >= beyond)))
        first, last = np.searchsorted(self.angles[:-1], arcs[:2], "right")
        return np.asarray(open_before[last] > open_before[np.maximum(first - 1, 0)])

    def crossings(self) -> Floats:
        """The angles at which an arc crosses a winner in mid-sector."""
        winner = self.best[self.sector]
        start, end = self.start / self.start[winner] - 1, self.end / self.end[winner] - 1
        pair = np.flatnonzero((np.minimum(start, end) < -1e-8) & (np.maximum(start, end) > 1e-8))
        if not len(pair):
            return np.empty(0)
        winner = winner[pair]
        start, end = np.abs(self.start[pair] - self.start[winner]), np.abs(self.end[pair] - self.end[winner])
        a, b = self.angles[self.sector[pair]], self.angles[self.sector[pair] + 1]
        angle: Floats = np.arctan2(end * np.sin(a) + start * np.sin(b), end * np.cos(a) + start * np.cos(b))
        return angle[(angle > a + 2 * _SAME_ANGLE) & (angle < b - 2 * _SAME_ANGLE)]


def _settle(found: _Sectors, arcs: Floats) -> Horizon:
    """Cuts sectors where walls cross, until each has one winner throughout."""
    cuts = np.empty(0)
    for _ in range(32):
        crossings = found.crossings()
        if not len(crossings):
            break
        cuts = np.concatenate((cuts, crossings))
        found = _Sectors(arcs, cuts)
    return Horizon(found.angles, 1 / found.start[found.best], 1 / found.end[found.best], found.arc[found.best])
