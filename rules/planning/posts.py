"""The positions on a floor among which the tactics choose, with the ways between them and what each shows.

Every answer is kept, and depends on nothing but its question, so a run is the same whichever runs came before it.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from maps import paths
from maps.arrays import Bools, Floats, Ints
from maps.body import LOCATIONS, Body, Stance
from maps.caching import by_identity
from maps.cover import field_of_fire
from maps.facts import EYES_SHOW, share_of_body
from maps.geometry.going import barriers, crossed, fenders, terrain
from maps.geometry.panels import around, segments
from maps.model import Floor, Map, Point, Wall
from maps.shapes import polygon
from maps.survey import Survey, survey

Rates: TypeAlias = frozenset[tuple[str, float]]
"""What each terrain costs, in a form that can be a key."""

_OPEN_GROUND = 350
_MOST = 2500
_SPACING = 1.5
_BESIDE = 0.5
_ELBOW_ROOM = 0.3
_NEIGHBOURS = 20
_KEPT = 2_000_000
"""How many figures about single posts each kind of answer may keep."""
_OFF_THE_MAP = (-1e7, -1e7)
_HEAD = LOCATIONS.index("head")


@dataclass(frozen=True, eq=False)
class Ways:
    """The cheapest way from one point to every post."""

    cost: Floats
    previous: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Outlook:
    """What one eye makes of a figure on each of some spots."""

    shown: Floats
    """The share of the body."""
    eye_to_eye: Bools
    distance: Floats


def can_open(wall: Wall) -> bool:
    return wall.door == "closed" and not wall.secret


class Posts:
    def __init__(self, ground: Survey) -> None:
        self.survey = ground
        fences = barriers(self.survey, _OFF_THE_MAP, (0, 0, ground.width, ground.height))
        self._fences, self._fenders = _tree(fences.ends), _tree(fenders(fences))
        self.points = _spots(self.survey, self._fences)
        self._index = {(x, y): index for index, (x, y) in enumerate(self.points.tolist())}
        self._links = self._linked()
        self._graph = lru_cache(8)(self._priced)
        kept = _KEPT // max(len(self.points), _OPEN_GROUND)
        self.ways = lru_cache(kept)(self._ways)
        self.steps_from = lru_cache(kept)(self._steps_from)
        self.outlook = lru_cache(kept)(self._outlook)
        self.shut_off = lru_cache(kept)(self._shut_off)
        self.straightened = lru_cache(kept)(self._straightened)

    def at(self, index: int) -> Point:
        x, y = self.points[index].tolist()
        return x, y

    def way(self, start: Point, rates: Rates, to: int) -> list[int]:
        """The posts passed on the way to one that can be reached, ending with that one."""
        previous, passed = self.ways(start, rates).previous, [to]
        while previous[passed[-1]] != len(self.points):
            passed.append(int(previous[passed[-1]]))
        return passed[::-1]

    def shown_at(self, eye: Body, stance: Stance, at: Point) -> float:
        """The share of a figure that shows, on a post or off one."""
        if at in self._index:
            return float(self.outlook(eye, stance).shown[self._index[at]])
        return float(self.outlook(eye, stance, at).shown[0])

    def _outlook(self, eye: Body, stance: Stance, only: Point | None = None) -> Outlook:
        field = field_of_fire(self.survey, eye, self.points if only is None else np.array([only]), stance)
        shown = share_of_body(dict(zip(LOCATIONS, field.exposed.T, strict=True)))
        return Outlook(np.asarray(shown), field.exposed[:, _HEAD] > EYES_SHOW, field.distance)

    def _shut_off(self, at: Point, doors: tuple[tuple[Point, Point], ...]) -> Bools:
        """The posts that lie beyond one of these doors."""
        return crossed(np.array(doors, float).reshape(-1, 4).T, np.array([at], float), self.points)

    def _linked(self) -> Ints:
        """Pairs of posts, the lower number first, with a clear walk between them."""
        from scipy.spatial import KDTree  # Importing scipy takes as long as the rest of starting up.

        count = min(_NEIGHBOURS + 1, len(self.points))
        if count < 2:
            return np.empty((0, 2), np.int64)
        nearest = np.asarray(KDTree(self.points).query(self.points, count)[1])[:, 1:]
        pairs = np.stack((np.repeat(np.arange(len(self.points)), count - 1), nearest.ravel()), axis=1)
        pairs = np.unique(np.sort(pairs, axis=1), axis=0)
        return np.asarray(pairs[self._clear(self.points[pairs])])

    def _clear(self, legs: Floats) -> Bools:
        lines, clear = shapely.linestrings(legs), np.ones(len(legs), bool)
        for tree in (self._fences, self._fenders):
            clear[tree.query(lines, predicate="intersects")[0]] = False
        return clear

    def _priced(self, rates: Rates) -> tuple[Floats, Ints, Ints]:
        """The links both ways, as the three arrays of a sparse matrix."""
        prices = terrain(self.survey, dict(rates)).prices(*self.points[self._links.T])
        links, prices = self._links[np.isfinite(prices)], prices[np.isfinite(prices)]
        starts, ends = np.concatenate((links, links[:, ::-1])).T
        order = np.argsort(starts, kind="stable")
        return np.tile(prices, 2)[order], ends[order], np.searchsorted(starts[order], np.arange(len(self.points) + 1))

    def _steps_from(self, at: Point, rates: Rates) -> tuple[Ints, Floats]:
        """The posts near a point that are in a clear line with it, and what each line costs."""
        apart = np.hypot(*(self.points - at).T)
        near = np.argsort(apart, kind="stable")[:_NEIGHBOURS]
        fences, here = barriers(self.survey, at, around(at, apart[near].max(initial=0) + 1)), np.array([at], float)
        near = near[~crossed(fences.ends, here, self.points[near], fences.side)]
        if not len(near):
            return near, np.empty(0)
        prices = terrain(self.survey, dict(rates)).prices(here, self.points[near])
        return near[np.isfinite(prices)], prices[np.isfinite(prices)]

    def _ways(self, start: Point, rates: Rates) -> Ways:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        (prices, ends, starts), (first, first_prices) = self._graph(rates), self.steps_from(start, rates)
        size = len(self.points)
        arrays = (
            np.concatenate((prices, first_prices + 1e-9)),
            np.concatenate((ends, first)).astype(np.int32),
            np.append(starts, len(ends) + len(first)).astype(np.int32),
        )
        cost, previous = dijkstra(csr_array(arrays, shape=(size + 1, size + 1)), True, [size], True)
        return Ways(cost[0, :size], previous[0])

    def _straightened(self, points: tuple[Point, ...], rates: Rates) -> paths.Route:
        """Each corner goes straight to the furthest that it can at no more cost."""
        way, going = np.array(points, float), terrain(self.survey, dict(rates))
        spent = np.concatenate(((0,), np.cumsum(going.prices(way[:-1], way[1:]))))
        corners, cost = [0], 0.0
        while (here := corners[-1]) < len(way) - 1:
            ahead = way[here + 1 :]
            prices = going.prices(way[here : here + 1], ahead)
            short = prices <= spent[here + 1 :] - spent[here] + 1e-6
            if len(ahead) > 1:
                short &= self._clear(np.stack(np.broadcast_arrays(way[here], ahead), axis=1))
            furthest = int(np.flatnonzero(short).max(initial=0))
            corners.append(here + 1 + furthest)
            cost += float(prices[furthest])
        length = float(np.hypot(*np.diff(way[corners], axis=0).T).sum())
        return paths.Route(tuple(points[corner] for corner in corners), cost, length)


_recent: deque[Posts] = deque(maxlen=4)


@by_identity(8)
def posts_on(on: Map, floor_id: int) -> Posts:
    """Doors that can be opened count as open, so the same posts serve however they stand."""
    floor = on.floor(floor_id)
    floor = floor.but(walls=tuple(wall.but(door="open") if can_open(wall) else wall for wall in floor.walls))
    for known in tuple(_recent):
        ground = known.survey
        if (ground.width, ground.height, ground.floor) == (on.width, on.height, floor):
            return known
    _recent.append(made := Posts(survey(on.with_floor(floor), floor_id)))
    return made


def _tree(ends: Floats) -> shapely.STRtree:
    return shapely.STRtree(segments(ends))


def _spots(ground: Survey, fences: shapely.STRtree) -> Floats:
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
    """Round props, along walls that can be fired over or through, at corners, and where the going changes."""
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
