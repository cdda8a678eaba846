"""The positions on a floor among which the tactics choose, with the ways between them and what each shows.

Every answer is kept, and depends on nothing but its question, so a run is the same whichever runs came before it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.base.arrays import Bools, Floats, Ints
from maps.base.caching import RecentItems, by_identity
from maps.geometry.blockers import Blocker, keep_clear
from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.geometry.movement import barriers, crossed, fenders, terrain
from maps.geometry.panels import around, segments
from maps.model.body import LOCATIONS, Body
from maps.model.facts import EYES_SHOW, share_of_body
from maps.model.map import Floor, Map, Point, Prop, Wall
from maps.model.shapes import Shape, polygon
from maps.queries import paths
from maps.queries.cover import standing_and_crouching
from maps.queries.light import Lighting

Rates: TypeAlias = frozenset[tuple[str, float]]
"""What each terrain costs, in a form that can be a key."""
Blockers: TypeAlias = tuple[Blocker, ...]
"""The foes to go round."""
Avoided: TypeAlias = tuple[Shape, ...]
"""The ground under fire."""
Breakable = TypeVar("Breakable", Wall, Prop)

_OPEN_GROUND = 350
_MOST = 2500
_SPACING = 1.5
_BESIDE = 0.5
_ELBOW_ROOM = 0.3
_NEIGHBOURS = 20
_ROWS_AT_ONCE = 64
_KEPT = 2_000_000
"""How many figures about single positions each kind of answer may keep."""
_DETOUR = 40.0
"""The metres that anyone would go round rather than enter ground that is under fire."""
_OFF_THE_MAP = (-1e7, -1e7)
_HEAD = LOCATIONS.index("head")


@dataclass(frozen=True, eq=False)
class PathCosts:
    """The cheapest way from one point to every position."""

    cost: Floats
    previous: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Exposure:
    """What one eye makes of a figure on each of some spots."""

    shown: Floats
    """The share of the body, in a row for standing and a row for crouching."""
    eye_to_eye: Bools
    distance: Floats


def can_open(wall: Wall) -> bool:
    return wall.door == "closed" and not wall.secret


class TacticalPositions:
    """The places worth standing on a floor, with the ways between them and what shows on each."""

    def __init__(self, ground: FloorGeometry) -> None:
        self.geometry = ground
        fences = barriers(self.geometry, _OFF_THE_MAP, (0, 0, ground.width, ground.height))
        self._fences, self._fenders = _tree(fences.ends), _tree(fenders(fences))
        self.points = _spots(self.geometry, self._fences)
        self._index = {(x, y): index for index, (x, y) in enumerate(self.points.tolist())}
        self._as_shapes = shapely.points(self.points)
        self._links = self._linked()
        self.neighbours = self.among_neighbours(np.ones(len(self.points), bool))
        self._graph = lru_cache(8)(self._priced)
        kept = _KEPT // max(len(self.points), _OPEN_GROUND)
        self.ways = lru_cache(kept)(self._ways)
        self.steps_from = lru_cache(kept)(self._steps_from)
        self.exposure = lru_cache(kept)(self._exposure)
        self.shut_off = lru_cache(kept)(self._shut_off)
        self.nearest = lru_cache(4 * kept)(self._nearest)
        self.inside = lru_cache(32)(self._inside)
        self.light = lru_cache(32)(self._light)
        self.straightened = lru_cache(kept)(self._straightened)

    def at(self, index: int) -> Point:
        x, y = self.points[index].tolist()
        return x, y

    def way(self, ways: PathCosts, to: int) -> list[int]:
        """The positions passed on the way to one that can be reached, ending with that one."""
        passed = [to]
        while ways.previous[passed[-1]] != len(self.points):
            passed.append(int(ways.previous[passed[-1]]))
        return passed[::-1]

    def among_neighbours(self, chosen: Bools | Floats) -> Floats:
        """For each position, how many of those that are linked to it are chosen, or the sum of their figures."""
        one, other = self._links.T
        size = len(self.points)
        return np.asarray(np.bincount(one, chosen[other], size) + np.bincount(other, chosen[one], size), float)

    def _nearest(self, at: Point) -> int | None:
        """The position that stands for a point. Few points are asked about twice, but these are, again and again."""
        if at in self._index:
            return self._index[at]
        near, _ = self.steps_from(at, frozenset())
        return int(near[0]) if len(near) else None

    def _inside(self, shape: Shape) -> Bools:
        return np.asarray(shapely.dwithin(shape, self._as_shapes, _ELBOW_ROOM))

    def _light(self, lighting: Lighting) -> Ints:
        return lighting.levels_at(self.points)

    def _exposure(self, eye: Point, across: FloorGeometry | None = None) -> Exposure:
        """What someone standing at `eye` sees. For an eye on another floor, `across` is the geometry between."""
        distance, exposed = standing_and_crouching(across or self.geometry, Body(eye), self.points)
        shown = share_of_body(dict(zip(LOCATIONS, np.moveaxis(exposed, -1, 0), strict=True)))
        return Exposure(np.asarray(shown), exposed[..., _HEAD] > EYES_SHOW, distance)

    def _shut_off(self, at: Point, doors: tuple[tuple[Point, Point], ...]) -> Bools:
        """The positions that lie beyond one of these doors."""
        return crossed(np.array(doors, float).reshape(-1, 4).T, np.array([at], float), self.points)

    def _linked(self) -> Ints:
        """Pairs of positions, the lower number first, with a clear walk between them."""
        count = min(_NEIGHBOURS, len(self.points) - 1)
        if count < 1:
            return np.empty((0, 2), np.int64)
        pairs = _nearest_pairs(self.points, count)
        pairs = np.unique(np.sort(pairs, axis=1), axis=0)
        return np.asarray(pairs[self._clear(self.points[pairs])])

    def _clear(self, legs: Floats) -> Bools:
        lines, clear = shapely.linestrings(legs), np.ones(len(legs), bool)
        for tree in (self._fences, self._fenders):
            clear[tree.query(lines, predicate="intersects")[0]] = False
        return clear

    def _priced(self, rates: Rates) -> tuple[Floats, Ints, Ints]:
        """The links both ways, as the three arrays of a sparse matrix."""
        ground_costs = terrain(self.geometry, dict(rates))
        prices = ground_costs.prices(*self.points[self._links.T])
        links, prices = self._links[np.isfinite(prices)], prices[np.isfinite(prices)]
        back = ground_costs.prices(*self.points[links.T[::-1]]) if ground_costs.currents else prices
        starts, ends = np.concatenate((links, links[:, ::-1])).T
        order = np.argsort(starts, kind="stable")
        prices = np.concatenate((prices, back))
        return prices[order], ends[order], np.searchsorted(starts[order], np.arange(len(self.points) + 1))

    def _steps_from(self, at: Point, rates: Rates) -> tuple[Ints, Floats]:
        """The positions near a point that are in a clear line with it, and what each line costs."""
        apart = np.hypot(*(self.points - at).T)
        near = np.argsort(apart, kind="stable")[:_NEIGHBOURS]
        fences, here = barriers(self.geometry, at, around(at, apart[near].max(initial=0) + 1)), np.array([at], float)
        near = near[~crossed(fences.ends, here, self.points[near], fences.side)]
        if not len(near):
            return near, np.empty(0)
        prices = terrain(self.geometry, dict(rates)).prices(here, self.points[near])
        return near[np.isfinite(prices)], prices[np.isfinite(prices)]

    def _ways(self, start: Point, rates: Rates, blockers: Blockers, avoided: Avoided) -> PathCosts:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        (prices, ends, starts), (first, first_prices) = self._graph(rates), self.steps_from(start, rates)
        size = len(self.points)
        if blockers:
            links = np.vstack((np.repeat(self.points, np.diff(starts), axis=0).T, self.points[ends].T))
            steps = np.vstack((np.tile(start, (len(first), 1)).T, self.points[first].T))
            prices = np.where(keep_clear(links, blockers), prices, np.inf)
            first_prices = np.where(keep_clear(steps, blockers), first_prices, np.inf)
        for inside in map(self.inside, avoided):
            prices = prices + _DETOUR * (inside[ends] & ~np.repeat(inside, np.diff(starts)))
            if len(first) and not inside[first[0]]:
                first_prices = first_prices + _DETOUR * inside[first]
        arrays = (
            np.concatenate((prices, first_prices + 1e-9)),
            np.concatenate((ends, first)).astype(np.int32),
            np.append(starts, len(ends) + len(first)).astype(np.int32),
        )
        cost, previous = dijkstra(csr_array(arrays, shape=(size + 1, size + 1)), True, [size], True)
        return PathCosts(cost[0, :size], previous[0])

    def _straightened(self, points: tuple[Point, ...], rates: Rates, blockers: Blockers) -> paths.Route:
        """Each corner goes straight to the furthest that it can at no more cost."""
        way, ground_costs = np.array(points, float), terrain(self.geometry, dict(rates))
        spent = np.concatenate(((0,), np.cumsum(ground_costs.prices(way[:-1], way[1:]))))
        corners, cost = [0], 0.0
        while (here := corners[-1]) < len(way) - 1:
            ahead = way[here + 1 :]
            prices = ground_costs.prices(way[here : here + 1], ahead)
            short = prices <= spent[here + 1 :] - spent[here] + 1e-6
            if len(ahead) > 1:
                legs = np.stack(np.broadcast_arrays(way[here], ahead), axis=1)
                short &= self._clear(legs) & keep_clear(legs.reshape(-1, 4).T, blockers)
            furthest = int(np.flatnonzero(short).max(initial=0))
            corners.append(here + 1 + furthest)
            cost += float(prices[furthest])
        length = float(np.hypot(*np.diff(way[corners], axis=0).T).sum())
        return paths.Route(tuple(points[corner] for corner in corners), cost, length)


_recent: RecentItems[TacticalPositions] = RecentItems(4)


@by_identity(32)
def positions_on(on: Map, floor_id: int) -> TacticalPositions:
    """The tactical positions on a floor.

    Doors that can be opened count as open, and all that still stands as whole, so the same positions serve for most
    of a fight.
    """
    floor = on.floor(floor_id)
    floor = floor.but(walls=tuple(map(_as_planned_for, floor.walls)), props=tuple(map(_undamaged, floor.props)))
    for known in _recent.items:
        ground = known.geometry
        if (ground.width, ground.height, ground.floor) == (on.width, on.height, floor):
            return _recent.use(known)
    return _recent.use(TacticalPositions(floor_geometry(on.with_floor(floor), floor_id)))


def _as_planned_for(wall: Wall) -> Wall:
    if wall.window and wall.window.broken:
        wall = wall.but(window=wall.window.but(broken=False))
    return _undamaged(wall.but(door="open") if can_open(wall) else wall)


def _undamaged(thing: Breakable) -> Breakable:
    return thing.but(damage=0) if thing.damage else thing


def _tree(ends: Floats) -> shapely.STRtree:
    return shapely.STRtree(segments(ends))


def _spots(ground: FloorGeometry, fences: shapely.STRtree) -> Floats:
    """Doorways and stairs come first, then cover, then open ground; of two close together, the first is kept."""
    spacing = max(_SPACING, math.sqrt(ground.width * ground.height / _OPEN_GROUND))
    counts = [max(1, min(_OPEN_GROUND, round(side / spacing))) for side in (ground.width, ground.height)]
    lines = ((np.arange(n) + 0.5) * side / n for n, side in zip(counts, (ground.width, ground.height), strict=True))
    lattice = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
    spots = np.vstack((*_passages(ground.floor), *_cover(ground.floor, spacing), lattice)).round(3)
    spots = spots[((spots > 0) & (spots < (ground.width, ground.height))).all(axis=1)]
    spots = np.delete(spots, fences.query(shapely.points(spots), "dwithin", _ELBOW_ROOM)[0], axis=0)
    cell = _BESIDE
    while len(kept := np.unique(np.floor(spots / cell), axis=0, return_index=True)[1]) > _MOST:
        cell *= 1.3
    return np.asarray(spots[np.sort(kept)])


def _either_side(wall: Wall, shares: Floats) -> Floats:
    along = np.subtract(wall.b, wall.a)
    aside = along[::-1] * (1, -1) * _BESIDE / max(math.dist(wall.a, wall.b), 1e-9)
    on = wall.a + shares[:, None] * along
    return np.vstack((on + aside, on - aside))


def _round(shape: shapely.Geometry, spacing: float) -> Floats:
    return shapely.get_coordinates(shapely.segmentize(shapely.buffer(shape, _BESIDE, join_style="mitre"), spacing))


def _passages(floor: Floor) -> Iterator[Floats]:
    yield from (_either_side(wall, np.array([0.5])) for wall in floor.walls if wall.door)
    for stairs in floor.stairs:
        shape = polygon(stairs.outline)
        yield shapely.get_coordinates(shape.point_on_surface())
        yield _round(shape, _BESIDE * 2)


def _cover(floor: Floor, spacing: float) -> Iterator[Floats]:
    """Round props, along walls that can be fired over or through, at corners, and where the terrain changes."""
    yield from (_round(polygon(prop.outline).simplify(0.2), spacing) for prop in floor.props)
    for wall in floor.walls:
        length = max(math.dist(wall.a, wall.b), 1e-9)
        yield _either_side(wall, np.array([-_BESIDE / length, 1 + _BESIDE / length]))
        if wall.top is not None or wall.window:
            count = math.ceil(length / spacing)
            yield _either_side(wall, (np.arange(count) + 0.5) / count)
    for area in floor.areas:
        if area.kind in ("terrain", "raised"):
            shape = polygon(area.outline).simplify(spacing / 8)
            yield shapely.get_coordinates(shape.point_on_surface())
            yield _round(shape, 2 * spacing)


def _nearest_pairs(points: Floats, count: int) -> Ints:
    """A row for each point and each of its `count` nearest others. Any that tie with the last are taken too."""
    x, y = points.T
    pairs = []
    for first in range(0, len(points), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        squared = (x[rows, None] - x) ** 2 + (y[rows, None] - y) ** 2
        limit = np.partition(squared, count, axis=1)[:, count, None]
        pairs.append(np.argwhere(squared <= limit + 1e-9) + np.array((first, 0)))
    found = np.concatenate(pairs)
    return np.asarray(found[found[:, 0] != found[:, 1]])
