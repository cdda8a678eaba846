"""The outline of what the origin sees among segments.

The ends of the segments cut the circle into sectors, and in each sector the nearest segment wins. Along a line,
nearness (one over the distance) is linear in the direction, so a sector is decided by its two edges. Segments are taken
in batches from the nearest outwards, and those behind the outline so far are never looked at closely.
"""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Ints, runs
from maps.model.map import Bounds, Point
from maps.model.shapes import Shape, mended

_SAME_ANGLE = 1e-9
_SAME_CORNER = 1e-7
_CLEARLY = 1 + 1e-8
"""One nearness is clearly above another if it is this many times as great."""
_FEWEST, _MOST = 100, 1200
"""The limits on the number of segments in the first batch."""
_LAYERS = 2.5
"""How many of the first batch a ray should meet, on average."""
_GROWTH = 3
_BINS = 4096
"""The directions in which far segments are tested against the outline so far."""

_CORNERS = np.exp(2j * np.pi * (np.arange(64) + 0.5) / 64)
_CIRCLE = np.array((_CORNERS.real, _CORNERS.imag, np.roll(_CORNERS.real, -1), np.roll(_CORNERS.imag, -1)))
"""The sides of a polygon that stands for a circle of radius 1. It falls short by 0.12% at the most."""


@dataclass(frozen=True)
class SightOutline:
    """The outline of what the origin sees, as sectors from -pi to pi, each closed by one straight piece."""

    angles: Floats
    start: Floats
    """How far one sees along the first edge of each sector."""
    end: Floats

    def shape(self, at: Point) -> Shape:
        """The ground inside the outline, with the origin moved to this point."""
        cos, sin = np.cos(self.angles), np.sin(self.angles)
        x, y = np.empty((2, 2 * len(self.start) + 1))
        x[1::2], y[1::2] = self.start * cos[:-1], self.start * sin[:-1]
        x[2::2], y[2::2] = self.end * cos[1:], self.end * sin[1:]
        x[0], y[0] = x[-1], y[-1]

        # Two pieces that meet give the same corner twice, a rounding error apart, which could knot the outline.
        distinct = (np.maximum(np.abs(x[1:] - x[:-1]), np.abs(y[1:] - y[:-1])) > _SAME_CORNER).nonzero()[0] + 1
        corners = np.empty((len(distinct) + 1, 2))
        corners[:-1, 0], corners[:-1, 1] = x[distinct] + at[0], y[distinct] + at[1]
        corners[-1] = corners[0]
        shape = cast(shapely.Polygon, shapely.polygons(corners))

        # Each piece keeps to its own sector, so the outline can touch itself only where a sector is hair-thin.
        widths = (self.angles[1:] - self.angles[:-1]) * np.minimum(self.start, self.end)
        return shape if widths.min() > 10 * _SAME_CORNER else mended(shape)

    def farthest(self, angle: Floats, either_side: Floats) -> Floats:
        """An upper bound on how far one sees within each of these fans."""
        edges = np.concatenate([self.angles[:-1] + turn for turn in (-2 * np.pi, 0, 2 * np.pi)])
        depths = np.tile(np.maximum(self.start, self.end), 3)
        first, last = (np.searchsorted(edges, angle + side) - 1 for side in (-either_side, either_side))
        within = np.maximum.reduceat(depths, np.stack((first, last), axis=1).ravel())[::2]
        return np.asarray(np.maximum(within, depths[last]))


def sight_outline(ends: Floats, limited: Bools, frame: Bounds, radius: float = math.inf) -> SightOutline:
    """Sweeps out what the origin sees among segments, no farther than the frame and the radius.

    Sight passes the first limited segment that it meets. The frame must hold the origin.
    """
    rim = _rim(frame, radius)

    def with_rim(ends: Floats, limited: Bools) -> _Sectors:
        limited = np.concatenate((np.zeros(rim.shape[1], bool), limited))
        return _Sectors.between(_arcs(np.concatenate((rim, ends), axis=1), limited))

    if len(limited) <= 2 * _FEWEST:
        return _outline(with_rim(ends, limited))

    # A circle round each segment says how near it can come, and in which directions it can lie.
    ax, ay, bx, by = ends
    x, y, half = (ax + bx) * 0.5, (ay + by) * 0.5, np.sqrt((bx - ax) ** 2 + (by - ay) ** 2) * 0.5
    apart = np.sqrt(x * x + y * y)

    # Segments that hide little of each other are taken all at once.
    if len(limited) <= _MOST and (half / (apart + half + 1e-9)).sum() * 2 / np.pi**2 < _LAYERS:
        return _outline(with_rim(ends, limited))

    near = apart - half
    count = _first_batch(near, half)
    reached = _limit(near, count)
    batch = (near <= reached).nonzero()[0]
    found = with_rim(ends.take(batch, axis=1), limited[batch])
    waiting = ((near > reached) & (near < found.farthest().max())).nonzero()[0]
    while len(waiting):
        spread = np.minimum(half[waiting] / near[waiting], np.pi)
        waiting = waiting[found.sees_past(reached, np.arctan2(y[waiting], x[waiting]), spread)]
        if not len(waiting):
            break
        count = min(count * _GROWTH, max(count, _MOST))
        reached = _limit(distances := near[waiting], count)
        batch, waiting = waiting[distances <= reached], waiting[distances > reached]
        arcs = _arcs(ends.take(batch, axis=1), limited[batch])
        found = _Sectors.between(np.concatenate((found.contenders(), arcs), axis=1))
    return _outline(found)


def _rim(frame: Bounds, radius: float) -> Floats:
    """The segments at which sight ends if nothing else stops it."""
    x0, y0, x1, y1 = frame
    if radius <= min(-x0, -y0, x1, y1):
        return np.asarray(_CIRCLE * radius)
    box = np.array([(x0, x1, x1, x0), (y0, y0, y1, y1), (x1, x1, x0, x0), (y0, y1, y1, y0)], dtype=float)
    return box if radius == math.inf else np.concatenate((box, _CIRCLE * radius), axis=1)


def _limit(near: Floats, count: int) -> float:
    """The distance, never below zero, that takes in this many segments, or all of them if few would be left."""
    return max(float(np.partition(near, count)[count]), 0.0) if 1.5 * count < len(near) else math.inf


def _first_batch(near: Floats, half: Floats) -> int:
    """How many segments to begin with: few among rooms, and many on open ground, where the nearest hide little."""
    radius = _limit(near, _FEWEST)
    length = 2 * float(half[near <= radius].sum())
    # Segments strewn evenly over a circle lie 2 * length / (pi² * radius) deep, which grows as the root of their count.
    wanted = _LAYERS * math.pi**2 * radius / max(2 * length, 1e-9)
    return int(min(_FEWEST * max(wanted, 1) ** 2, _MOST))


def _arcs(ends: Floats, limited: Bools) -> Floats:
    """Rows: from and to in angle; p and q, where nearness is p cos + q sin; the least nearness; whether limited."""
    ax, ay, bx, by = ends
    cross, squares = ax * by - ay * bx, ends * ends
    farthest = np.maximum(squares[0] + squares[1], squares[2] + squares[3])
    broadside = np.abs(cross) > 1e-13 * farthest + 1e-31
    if not broadside.all():
        return _arcs(ends[:, broadside], limited[broadside])
    angles = np.arctan2(ends[1::2], ends[::2])
    arcs = np.empty((6, len(cross)))
    arcs[:2] = np.where(cross > 0, angles, angles[::-1])
    arcs[2], arcs[3], arcs[4], arcs[5] = (by - ay) / cross, (ax - bx) / cross, 1 / np.sqrt(farthest), limited
    wraps = (arcs[0] > arcs[1]).nonzero()[0]
    rest = arcs.take(wraps, axis=1)
    arcs[1][wraps], rest[0] = np.pi, -np.pi
    return np.concatenate((arcs, rest), axis=1)


def _directions(angles: Floats) -> Floats:
    """Rows: the angle, its cosine and its sine."""
    return np.array((angles, np.cos(angles), np.sin(angles)))


class _Sectors:
    """Each sector's winner, judged in its middle. Each array of pairs has an entry for every arc in every sector."""

    def __init__(self, arcs: Floats, low: Floats, high: Floats, first: Ints, last: Ints) -> None:
        """`low` and `high` are the directions of the sectors' edges. Each arc spans from `first` up to `last`."""
        self.arcs, self.low, self.high = arcs, low, high
        self.arc, self.sector = runs(first, last)
        p, q, least = arcs[2][self.arc], arcs[3][self.arc], arcs[4][self.arc]
        self.start = np.maximum(p * low[1][self.sector] + q * low[2][self.sector], least)
        self.end = np.maximum(p * high[1][self.sector] + q * high[2][self.sector], least)
        middle = self.start + self.end
        self.any_limited = bool(np.count_nonzero(arcs[5]))
        if self.any_limited:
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

    @staticmethod
    def between(arcs: Floats) -> "_Sectors":
        """The sectors between the ends of arcs that go all the way round."""
        angles = arcs[:2].ravel()
        order = angles.argsort()
        angles, distinct, rank = angles[order], np.empty(len(order), bool), np.empty(len(order), np.int64)
        distinct[0], distinct[1:] = True, angles[1:] - angles[:-1] > _SAME_ANGLE
        rank[order] = distinct.astype(np.int64).cumsum() - 1
        edges, count = _directions(angles[distinct.nonzero()[0]]), arcs.shape[1]
        return _Sectors(arcs, edges[:, :-1], edges[:, 1:], rank[:count], rank[count:])

    def _best(self, score: Floats) -> Ints:
        most, best = np.zeros(self.low.shape[1]), np.zeros(self.low.shape[1], np.int64)
        np.maximum.at(most, self.sector, score)
        winners = (score == most[self.sector]).nonzero()[0]
        best[self.sector[winners]] = winners
        return best

    def farthest(self) -> Floats:
        """For each sector, the distance beyond which nothing can show."""
        return np.asarray(1 / np.minimum(*self.floor))

    def contenders(self) -> Floats:
        """The arcs that are not wholly behind the winners."""
        showing = np.zeros(self.arcs.shape[1], bool)
        showing[self.arc[(self.start >= self.floor[0][self.sector]) | (self.end >= self.floor[1][self.sector])]] = True
        return self.arcs.compress(showing, axis=1)

    def sees_past(self, distance: float, angle: Floats, either_side: Floats) -> Bools:
        """Which of these fans may meet a sector in which one sees so far."""
        scale, deep = _BINS / (2 * np.pi), self.farthest() >= distance
        first, last = (((edge[0][deep] + np.pi) * scale).astype(np.int64) for edge in (self.low, self.high))
        changes = np.bincount(first, minlength=_BINS + 2) - np.bincount(last + 1, minlength=_BINS + 2)
        is_open = changes[:_BINS].cumsum() > 0
        # Three turns, so that a fan may reach past -pi or pi.
        open_before = np.concatenate(((False,), is_open, is_open, is_open, (False,))).cumsum()
        middle, spread = (angle + 3 * np.pi) * scale, either_side * scale
        low, high = (middle - spread).astype(np.int64), (middle + spread).astype(np.int64)
        return np.asarray(open_before[high + 1] > open_before[low])

    def crossings(self) -> tuple[Floats, Ints]:
        """The angles at which an arc crosses a winner in mid-sector, and the sector of each."""
        won_start, won_end = self.start[self.best], self.end[self.best]
        crosses = (self.start > (won_start * _CLEARLY)[self.sector]) | (self.end > (won_end * _CLEARLY)[self.sector])
        if self.any_limited:
            # The limited arc that sight passes is before the winner at both edges, and does not cross it.
            crosses &= (self.start * _CLEARLY < won_start[self.sector]) | (self.end * _CLEARLY < won_end[self.sector])
        pair = crosses.nonzero()[0]
        if not len(pair):
            return np.empty(0), pair
        sector = self.sector[pair]
        start, end = np.abs(self.start[pair] - won_start[sector]), np.abs(self.end[pair] - won_end[sector])
        low, high = self.low.take(sector, axis=1), self.high.take(sector, axis=1)
        cos, sin = end * low[1:] + start * high[1:]
        angle = np.arctan2(sin, cos)
        inside = (angle > low[0] + 2 * _SAME_ANGLE) & (angle < high[0] - 2 * _SAME_ANGLE)
        return angle[inside], sector[inside]

    def cut(self, crossed: Bools, cuts: Floats) -> "_Sectors":
        """The crossed sectors alone, cut at these angles."""
        cuts = np.sort(cuts)
        cuts = np.concatenate((cuts[:1], cuts[1:][cuts[1:] - cuts[:-1] > _SAME_ANGLE]))
        low, high = (np.sort(np.concatenate((edge[0][crossed], cuts))) for edge in (self.low, self.high))
        pair = crossed[self.sector].nonzero()[0]
        first, last = (low.searchsorted(edge[0][self.sector[pair]]) for edge in (self.low, self.high))
        return _Sectors(self.arcs.take(self.arc[pair], axis=1), _directions(low), _directions(high), first, last)

    def pieces(self, chosen: Bools | slice) -> Floats:
        """Rows: each chosen sector's first angle, and its winner's p, q and nearness at each edge."""
        best = self.best[chosen]
        arc = self.arc[best]
        return np.array((self.low[0][chosen], self.arcs[2][arc], self.arcs[3][arc], self.start[best], self.end[best]))


def _outline(found: _Sectors) -> SightOutline:
    """Cuts sectors where walls cross, until each has one winner throughout, and joins those won by the same line."""
    settled = []
    for _ in range(32):
        cuts, sectors = found.crossings()
        if not len(cuts):
            break
        crossed = np.zeros(len(found.best), bool)
        crossed[sectors] = True
        settled.append(found.pieces(~crossed))
        found = found.cut(crossed, cuts)
    pieces = found.pieces(slice(None))
    if settled:
        pieces = np.concatenate((*settled, pieces), axis=1)
        order = pieces[0].argsort(kind="stable")
        angle, p, q, start, end = (row[order] for row in pieces)
    else:
        angle, p, q, start, end = pieces
    turns = np.ones(len(angle) + 1, bool)
    turns[1:-1] = (p[1:] != p[:-1]) | (q[1:] != q[:-1])
    changes = turns.nonzero()[0]
    first, last = changes[:-1], changes[1:] - 1
    return SightOutline(np.concatenate((angle[first], (np.pi,))), 1 / start[first], 1 / end[last])
