"""The cheapest ways from one point, over a lattice whose nodes have 32 neighbours.

Links are tested exactly against the barriers, so thin walls hold however coarse the lattice grows.
"""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.base.arrays import Bools, Floats, Ints, runs
from maps.base.caching import RecentItems
from maps.geometry.movement import Terrain, crossed, fence, fenders, is_inside
from maps.geometry.panels import Panels, around
from maps.model.map import Bounds, Point
from maps.model.shapes import Shape, ground

FINEST = 0.25
_NODES = 30_000
_STRAIGHT = 1e-5
"""A turn of fewer radians than this is none."""
_MARGIN = 4
"""Nodes beyond the bounds on each side, so that no link from inside runs off the lattice."""

_FORWARDS = [(1, 0), (0, 1)] + [(x, y) for x in range(-3, 4) for y in range(1, 4) if x and math.gcd(x, y) == 1]
_LINKS = np.array(_FORWARDS + [(-x, -y) for x, y in _FORWARDS])
_HALF = len(_FORWARDS)
_RIGHT, _DOWN, _LEFT, _UP = 0, 1, _HALF, _HALF + 1
_NEXT_LINE = np.array(
    [next((u, v) for u in range(-3, 4) for v in range(-3, 4) if x * v - y * u == 1) for x, y in _FORWARDS]
)
"""For each link, a step from a line of such links to the next line."""


class Lattice:
    """The cost of walking from one start to each node of a fine grid."""

    def __init__(self, start: Point, bounds: Bounds, barriers: Panels, terrain: Terrain, limit: float) -> None:
        x0, y0, x1, y1 = bounds
        self.step = max(FINEST, math.sqrt((x1 - x0) * (y1 - y0) / _NODES), max(x1 - x0, y1 - y0) / 2000)
        # Odd fractions, so that no node lies on a wall that was drawn on the grid.
        self.origin = (np.floor(np.array((x0, y0)) / self.step) - _MARGIN + (0.5137, 0.4791)) * self.step
        self.columns, self.rows = (math.ceil(side / self.step) + 2 * _MARGIN + 1 for side in (x1 - x0, y1 - y0))
        self.size = self.columns * self.rows
        self.start = start
        frame = np.array([(x0, y0, x1, y0), (x1, y0, x1, y1), (x1, y1, x0, y1), (x0, y1, x0, y0)])
        self.barriers = barriers + terrain.shores[terrain.shores.meet(bounds)] + fence(frame)
        self.fenders = fenders(barriers)
        self.terrain = terrain
        self.rate = terrain.rate_at(*self.points(np.arange(self.size)).T)
        self.room = np.ones((4, self.size), np.float32)
        """Right, down, left and up: how much of each node's link is clear of barriers."""
        self.cost, self.previous = self._search(limit)

    def points(self, nodes: Ints) -> Floats:
        return np.asarray(np.stack(np.divmod(nodes, self.columns)[::-1], axis=1) * self.step + self.origin)

    def way_to(self, point: Point) -> Floats | None:
        """The corners of the cheapest way found, from the start to the point."""
        nodes, costs = self._links(point, inward=True)
        costs = costs + self.cost[nodes]
        if not np.isfinite(costs).any():
            return None
        way = [int(nodes[costs.argmin()])]
        while self.previous[way[-1]] != self.size:
            way.append(int(self.previous[way[-1]]))
        return np.vstack((self.start, self.points(np.array(way[::-1])), point))

    def outline(self, limit: float) -> Shape:
        """Marching squares, with each crossing put where the allowance runs out or the link meets a barrier."""
        inside = (self.cost[: self.size] <= limit).reshape(self.rows, self.columns)
        count = inside[:-1, :-1].astype(np.int8) + inside[1:, :-1] + inside[:-1, 1:] + inside[1:, 1:]
        row, column = np.nonzero(count % 4)
        if not len(row):
            return shapely.Polygon()
        corners = (row * self.columns + column)[:, None] + (0, 1, self.columns + 1, self.columns)
        within = inside.ravel()[corners]
        cell, side = np.nonzero(within != np.roll(within, -1, axis=1))
        leaving = within[cell, side]
        node, way = corners[cell, np.where(leaving, side, (side + 1) % 4)], np.where(leaving, side, (side + 2) % 4)
        share = np.minimum((limit - self.cost[node]) / (self.rate[node] * self.step), self.room[way, node])
        steps = _LINKS[[_RIGHT, _DOWN, _LEFT, _UP]][way] * self.step
        crossings = self.points(node) + steps * np.clip(share, 0.001, 0.999)[:, None]
        rings = _joined(crossings, 4 * node + way, leaving)
        return ground(shapely.make_valid(shapely.build_area(rings).simplify(self.step / 16)))

    def _search(self, limit: float) -> tuple[Floats, NDArray[np.int32]]:
        from scipy.sparse import csr_array  # Importing scipy takes as long as the rest of starting up.
        from scipy.sparse.csgraph import dijkstra

        first, first_costs = self._links(self.start, inward=False)
        neighbours = _neighbours(self.columns, self.size)
        weights = np.empty(neighbours.size + len(first))
        weights[neighbours.size :] = first_costs
        links = weights[: neighbours.size].reshape(neighbours.shape)
        np.multiply(np.hypot(*_LINKS.T) * self.step, self._mean_rates().T if self.terrain.rates else 1, out=links)
        for current in self.terrain.currents:
            afloat = is_inside(current.shape, *self.points(np.arange(self.size)).T)
            links[afloat] += current.extra(_LINKS * self.step)
        self._cut(links, self.barriers.ends, self.barriers.side)
        self._cut(links, self.fenders, None)
        starts = np.append(np.arange(0, neighbours.size + 1, len(_LINKS)), len(weights)).astype(np.int32)
        ends = np.concatenate((neighbours.ravel(), first.astype(np.int32)))
        graph = csr_array((weights, ends, starts), shape=(self.size + 1, self.size + 1))
        cost, previous = dijkstra(graph, True, [self.size], True, limit=min(limit, 1e300))
        return cost[0], previous[0]

    def _mean_rates(self) -> Floats:
        """A row for each link. A long link counts the ground between its ends, or ways would hop across borders."""
        rates, means = np.tile(self.rate, 3), np.empty((len(_LINKS), self.size))
        for mean, (x, y) in zip(means, _LINKS.tolist(), strict=True):
            steps = max(abs(x), abs(y))
            passed = (round(y * step / steps) * self.columns + round(x * step / steps) for step in range(1, steps + 1))
            *between, last = (rates[self.size + offset : 2 * self.size + offset] for offset in passed)
            np.add(self.rate, last, out=mean)
            mean *= 0.5
            for rate in between:
                mean += rate
            mean /= steps
        return means

    def _cut(self, links: Floats, ends: Floats, side: Floats | None) -> None:
        """Closes the links that cross segments. Links of one direction lie on numbered lines, end to end."""
        segment, ends = self._on_lattice(ends)
        ax, ay, bx, by = ends
        (x, y), (next_x, next_y) = _LINKS[:_HALF].T[..., None], _NEXT_LINE.T[..., None]
        # Each of these has a row for each direction, laid end to end.
        a, b = (x * ay - y * ax).ravel(), (x * by - y * bx).ravel()
        a_along, b_along = (ax * next_y - ay * next_x).ravel(), (bx * next_y - by * next_x).ravel()
        which, line = runs(*np.ceil((np.minimum(a, b), np.maximum(a, b))).astype(np.int64))
        along = a_along[which] + (line - a[which]) * ((b_along - a_along) / np.where(a == b, 1, b - a))[which]
        link, whole = which // max(len(segment), 1), np.floor(along).astype(np.int64)
        stride = (y * self.columns + x).ravel()[link]
        node = line * (next_y * self.columns + next_x).ravel()[link] + whole * stride
        for back, nodes, clear in ((0, node, along - whole), (1, node + stride, whole + 1 - along)):
            acts = (nodes >= 0) & (nodes < self.size)
            if side is not None and side[:2].any():
                facing = side[:, segment[which % len(segment)]]
                acts &= (facing[:2] * self.points(nodes).T).sum(axis=0) + facing[2] > 0
            np.put(links, (nodes * len(_LINKS) + link + back * _HALF)[acts], np.inf)
            if side is not None:
                acts &= link <= _DOWN
                places = (link[acts] + 2 * back) * self.size + nodes[acts]
                np.minimum.at(self.room.reshape(-1), places, clear[acts].astype(np.float32))

    def _on_lattice(self, ends: Floats) -> tuple[Ints, Floats]:
        """The segments that meet the lattice, cut down to it, in steps from its origin."""
        a, b = ((end - self.origin[:, None]) / self.step for end in (ends[:2], ends[2:]))
        along = np.where(a == b, 1e-12, b - a)
        edges = np.stack(((_MARGIN - 1 - a) / along, (np.array([[self.columns], [self.rows]]) - _MARGIN - a) / along))
        enters, leaves = edges.min(axis=0).max(axis=0), edges.max(axis=0).min(axis=0)
        cut = np.concatenate((np.where(enters > 0, a + enters * along, a), np.where(leaves < 1, a + leaves * along, b)))
        meeting = np.flatnonzero(np.maximum(enters, 0) < np.minimum(leaves, 1))
        return meeting, cut[:, meeting]

    def _links(self, point: Point, inward: bool) -> tuple[Ints, Floats]:
        """The nodes near a point that are in a clear line with it, and what each line costs."""
        column, row = np.floor((point - self.origin) / self.step).astype(int).tolist()
        columns, rows = np.arange(column - 2, column + 4), np.arange(row - 2, row + 4)
        columns, rows = columns[(columns >= 0) & (columns < self.columns)], rows[(rows >= 0) & (rows < self.rows)]
        nodes = (rows[:, None] * self.columns + columns).ravel()
        there, here = self.points(nodes), np.array([point])
        near = self.barriers[self.barriers.meet(around(point, 4 * self.step))]
        a, b = (there, here) if inward else (here, there)
        clear = ~crossed(near.ends, a, b, near.side)
        return nodes[clear], self.terrain.prices(here, there[clear]) if clear.any() else np.empty(0)


def _joined(crossings: Floats, links: Ints, leaving: Bools) -> shapely.MultiLineString:
    """Joins pairs of crossings into rings. The link by which one pair leaves its square is that of the next pair."""
    leaves, enters = np.flatnonzero(leaving), np.flatnonzero(~leaving)
    following = np.empty(len(leaves), np.int64)
    following[np.argsort(links[leaves])] = np.argsort(links[enters])
    unjoined, points, rings = dict(enumerate(following.tolist())), crossings[leaves], []
    while unjoined:
        ring = list(unjoined.popitem())
        while ring[-1] != ring[0]:
            ring.append(unjoined.pop(ring[-1]))
        rings.append(_without_straight_runs(points[ring]))
    return shapely.MultiLineString(rings)


def _without_straight_runs(ring: Floats) -> Floats:
    """Most crossings lie in a row along a wall, and GEOS is slow to find that out."""
    x, y = np.diff(ring, axis=0).T
    turns = np.abs(x[:-1] * y[1:] - y[:-1] * x[1:]) > _STRAIGHT * (x[:-1] * x[1:] + y[:-1] * y[1:])
    return np.asarray(ring[np.concatenate(((True,), turns, (True,)))])


@lru_cache(2)
def _neighbours(columns: int, size: int) -> NDArray[np.int32]:
    offsets = (_LINKS[:, 1] * columns + _LINKS[:, 0]).astype(np.int32)
    neighbours = np.arange(size, dtype=np.int32)[:, None] + offsets
    edge = _MARGIN * columns
    for rows in (neighbours[:edge], neighbours[-edge:]):
        rows %= size
    return np.asarray(neighbours)


_recent: RecentItems[tuple[object, Lattice]] = RecentItems(4)


def searched_lattice(start: Point, bounds: Bounds, barriers: Panels, terrain: Terrain, limit: float) -> Lattice:
    """The lattice for a search, which is a recent one if all that goes into it is equal.

    So the GM's map and the table share a search where they agree, and a door that is out of reach costs none.
    """
    ground_costs = [(rate, shape.wkb) for rate, shape in terrain.rates], terrain.currents
    key = start, bounds, limit, barriers.numbers.tobytes(), barriers.flags.tobytes(), ground_costs
    found = next((item for item in _recent.items if item[0] == key), None)
    return _recent.use(found or (key, Lattice(start, bounds, barriers, terrain, limit)))[1]
