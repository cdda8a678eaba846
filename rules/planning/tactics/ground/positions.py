"""The positions on a floor among which the tactics choose, with the ways between them and what each shows.

Every answer is kept, and depends on nothing but its question, so a run is the same whichever runs came before it.
"""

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
from maps.model.map import Map, Point, Prop, Wall
from maps.model.shapes import Shape
from maps.queries import paths
from maps.queries.cover import standing_and_crouching
from maps.queries.light import Lighting
from rules.planning.tactics.ground.changes import circles_round_changes, is_much_like, pass_near
from rules.planning.tactics.ground.spots import ELBOW_ROOM, OPEN_GROUND, spots_on

Rates: TypeAlias = frozenset[tuple[str, float]]
"""What each terrain costs, in a form that can be a key."""
Blockers: TypeAlias = tuple[Blocker, ...]
"""The foes to go round."""
Avoided: TypeAlias = tuple[Shape, ...]
"""The ground under fire."""
Breakable = TypeVar("Breakable", Wall, Prop)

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

    def __init__(self, ground: FloorGeometry, original: "TacticalPositions | None" = None) -> None:
        """An `original` is of a floor that differs in a few walls and props. Its answers serve away from those."""
        self.geometry, self.original = ground, original
        fences = barriers(self.geometry, _OFF_THE_MAP, (0, 0, ground.width, ground.height))
        self._fences, self._fenders = _tree(fences.ends), _tree(fenders(fences))
        self.points = spots_on(self.geometry, self._fences)
        self._index = {(x, y): index for index, (x, y) in enumerate(self.points.tolist())}
        self._as_shapes = shapely.points(self.points)
        self._changed = circles_round_changes(original.geometry.floor, ground.floor) if original else np.empty((0, 3))
        self._in_original = np.array([original._index.get(at, -1) for at in self._index] if original else (), int)
        self._pairs, self._walkable = self._paired()
        self._links = np.stack(np.divmod(self._pairs[self._walkable], len(self.points) or 1), axis=1)
        self.neighbours = self.among_neighbours(np.ones(len(self.points), bool))
        self._graph = lru_cache(8)(self._priced)
        kept = _KEPT // max(len(self.points), OPEN_GROUND)
        self.ways = lru_cache(kept)(self._ways)
        self.steps_from = lru_cache(kept)(self._steps_from)
        self.exposure = lru_cache(kept)(self._exposure)
        self.shut_off = lru_cache(kept)(self._shut_off)
        self.nearest = lru_cache(4 * kept)(self._nearest)
        self.bearings_from = lru_cache(kept // 8)(self._bearings_from)
        self.within = lru_cache(kept)(self._within)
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

    def _bearings_from(self, at: Point) -> tuple[Floats, Floats]:
        """The offset of each position from a point, as a row of x and a row of y, and its distance."""
        offsets = np.ascontiguousarray((self.points - at).T)
        return offsets, np.hypot(*offsets)

    def _within(self, at: Point, metres: float) -> list[int]:
        """The positions that are less than so far from a point."""
        found: list[int] = np.flatnonzero(self.bearings_from(at)[1] < metres).tolist()
        return found

    def _inside(self, shape: Shape) -> Bools:
        return np.asarray(shapely.dwithin(shape, self._as_shapes, ELBOW_ROOM))

    def _light(self, lighting: Lighting) -> Ints:
        return lighting.levels_at(self.points)

    def _exposure(self, eye: Point, across: FloorGeometry | None = None) -> Exposure:
        """What someone standing at `eye` sees. For an eye on another floor, `across` is the geometry between."""
        if across or self.original is None:
            return _exposure_of(across or self.geometry, eye, self.points)
        before, place = self.original.exposure(eye, None), self._in_original
        found = Exposure(before.shown[:, place], before.eye_to_eye[:, place], before.distance[place])
        if len(stale := np.flatnonzero((place < 0) | pass_near(self._changed, np.array([eye]), self.points))):
            afresh = _exposure_of(self.geometry, eye, self.points[stale])
            found.shown[:, stale], found.eye_to_eye[:, stale] = afresh.shown, afresh.eye_to_eye
            found.distance[stale] = afresh.distance
        return found

    def _shut_off(self, at: Point, doors: tuple[tuple[Point, Point], ...]) -> Bools:
        """The positions that lie beyond one of these doors."""
        return crossed(np.array(doors, float).reshape(-1, 4).T, np.array([at], float), self.points)

    def _paired(self) -> tuple[Ints, Bools]:
        """The pairs of positions that are neighbours, and which of those have a clear walk between them.

        A pair is one number: the lower position's times the count of them all, plus the higher's.
        """
        size = len(self.points)
        if size < 2:
            return np.empty(0, np.int64), np.empty(0, bool)
        one, other = _nearest_pairs(self.points, min(_NEIGHBOURS, size - 1)).T
        pairs = np.unique(_numbered(one, other, size))
        one, other = np.divmod(pairs, size)
        known, walkable = np.zeros(len(pairs), bool), np.zeros(len(pairs), bool)
        if original := self.original:
            # A pair with a new position has a negative number, which is not found.
            before = _numbered(self._in_original[one], self._in_original[other], len(original.points))
            place = np.searchsorted(original._pairs, before).clip(max=len(original._pairs) - 1)
            known = (original._pairs[place] == before) & ~pass_near(self._changed, self.points[one], self.points[other])
            walkable = original._walkable[place]
        walkable[~known] = self._clear(np.stack((self.points[one], self.points[other]), axis=1)[~known])
        return pairs, walkable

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
        apart = self.bearings_from(at)[1]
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
    size = on.width, on.height
    same_size = [known for known in _recent.items if (known.geometry.width, known.geometry.height) == size]
    for known in same_size:
        if known.geometry.floor == floor:
            return _recent.use(known)
    originals = (known.original or known for known in same_size)
    original = next((one for one in originals if len(one.points) > 1 and is_much_like(one.geometry.floor, floor)), None)
    if original:
        _recent.use(original)
    return _recent.use(TacticalPositions(floor_geometry(on.with_floor(floor), floor_id), original))


def _exposure_of(geometry: FloorGeometry, eye: Point, points: Floats) -> Exposure:
    distance, exposed = standing_and_crouching(geometry, Body(eye), points)
    shown = share_of_body(dict(zip(LOCATIONS, np.moveaxis(exposed, -1, 0), strict=True)))
    return Exposure(np.asarray(shown), exposed[..., _HEAD] > EYES_SHOW, distance)


def _numbered(one: Ints, other: Ints, size: int) -> Ints:
    return np.asarray(np.minimum(one, other) * size + np.maximum(one, other))


def _as_planned_for(wall: Wall) -> Wall:
    if wall.window and wall.window.broken:
        wall = wall.but(window=wall.window.but(broken=False))
    return _undamaged(wall.but(door="open") if can_open(wall) else wall)


def _undamaged(thing: Breakable) -> Breakable:
    return thing.but(damage=0) if thing.damage else thing


def _tree(ends: Floats) -> shapely.STRtree:
    return shapely.STRtree(segments(ends))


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
