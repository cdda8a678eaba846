"""Where a walker can get to, by which way, and at what cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats
from maps.geometry.blockers import CORNERS, Blocker, fences_round, ground_held
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.lattice import Lattice, searched_lattice
from maps.geometry.movement import CLEARANCE, Costs, Terrain, barriers, crossed, fenders, terrain
from maps.geometry.viewpoint import off_walls
from maps.model.grid import bearing, snap_centre, towards
from maps.model.map import Bounds, Point
from maps.model.shapes import Shape, ground
from maps.queries.sight import clear_of

_SLACK = 1e-6
_FIRST_SEARCH = 16.0


@dataclass(frozen=True)
class Route:
    """A way to walk: its corners, what it costs and its length in metres."""

    points: tuple[Point, ...]
    cost: float
    length: float


class Reach:
    """The ground within an allowance of a start. Nothing is searched until a straight line will not do."""

    def __init__(
        self,
        geometry: FloorGeometry,
        start: Point,
        allowance: float,
        radius: float,
        ground_costs: Terrain,
        blockers: Sequence[Blocker] = (),
    ) -> None:
        self.start = start
        self.allowance = allowance
        self._geometry = geometry
        self._terrain = ground_costs
        self._from = off_walls(geometry, start)
        x, y = start
        # A walker that was put down off the map may walk back onto it.
        self._bounds = (
            max(x - radius, min(0, x)) - 0.01,
            max(y - radius, min(0, y)) - 0.01,
            min(x + radius, max(geometry.width, x)) + 0.01,
            min(y + radius, max(geometry.height, y)) + 0.01,
        )
        self._barriers = barriers(geometry, start, self._bounds)
        if blockers:
            self._barriers += fences_round(geometry, blockers, start)
        self._outlines: dict[float, Shape] = {}

    def outline(self, limit: float | None = None) -> Shape:
        """The ground within this cost, which is at most the allowance."""
        limit = self.allowance if limit is None else min(limit, self.allowance)
        if limit not in self._outlines:
            self._outlines[limit] = self._outline(limit) if limit > 0 else shapely.Polygon()
        return self._outlines[limit]

    def route(self, to: Point) -> Route | None:
        """The cheapest way there, if the allowance covers it."""
        least = math.dist(self.start, to) * self._terrain.cheapest
        if least == 0:
            return Route((self.start, to), 0.0, 0.0)
        if least > self.allowance + _SLACK or not self._geometry.holds(to):
            return None
        way = np.array([self._from, off_walls(self._geometry, to)])
        found = [_route((self.start, to), self._terrain)] if self._clear(way[:1], way[1:])[0] else []
        if not found or found[0].cost > least + _SLACK:
            searched = self._lattice.way_to((way[1, 0], way[1, 1]))
            if searched is not None:
                found.append(_route((self.start, *self._straighten(searched), to), self._terrain))
        best = min(found, key=lambda route: route.cost, default=None)
        return best if best and best.cost <= self.allowance + _SLACK and best.cost < math.inf else None

    @cached_property
    def _lattice(self) -> Lattice:
        # The lattice overprices a way by a little, so it searches a little further.
        return searched_lattice(self._from, self._bounds, self._barriers, self._terrain, self.allowance * 1.1 + 1)

    def _outline(self, limit: float) -> Shape:
        shape = self._lattice.outline(limit)
        if self._terrain.is_plain:
            # What lies in a straight line is known exactly, which makes a true circle in the open.
            radius = min(limit, math.dist(self._bounds[:2], self._bounds[2:]))
            facing = self._barriers[self._barriers.act_on(self._from)]
            circle = shapely.Point(self.start).buffer(radius, quad_segs=32)
            shape = ground(shape | ground(circle & clear_of(facing, self._from, self._bounds)))
        return ground(shape & shapely.box(0, 0, self._geometry.width, self._geometry.height))

    def _clear(self, a: Floats, b: Floats) -> Bools:
        """Which legs meet no barrier and give corners a berth. The last ends at the goal.

        The start and the goal may be close beside a corner, so no berth is asked of the first and last few centimetres.
        """
        near = self._barriers[self._barriers.meet(_bounds(np.vstack((a, b)), CLEARANCE))]
        if not len(near):
            return np.ones(len(b), bool)
        spare = np.minimum(CLEARANCE / np.maximum(np.hypot(*(b - a).T), _SLACK), 0.5)[:, None] * (b - a)
        later, sooner = a + spare * (a == self._from).all(), np.vstack((b[:-1], b[-1] - spare[-1]))
        return ~(crossed(near.ends, a, b, near.side) | crossed(fenders(near), later, sooner))

    def _straighten(self, way: Floats) -> list[Point]:
        """The corners that are left when each goes straight to the furthest that it can at no more cost."""
        spent = np.concatenate(((0,), np.cumsum(np.minimum(self._terrain.prices(way[:-1], way[1:]), 1e12))))
        corners, here = [], 0
        while here < len(way) - 1:
            ahead = np.arange(here + 1, len(way))
            ahead = ahead[self._clear(way[here : here + 1], way[ahead])]
            if len(ahead):
                ahead = ahead[self._terrain.prices(way[here], way[ahead]) <= spent[ahead] - spent[here] + _SLACK]
            here = int(ahead.max(initial=here + 1))
            corners.append((float(way[here, 0]), float(way[here, 1])))
        return corners[:-1]


def reach(
    geometry: FloorGeometry, start: Point, allowance: float, costs: Costs, blockers: Sequence[Blocker] = ()
) -> Reach:
    """The ground that a walker can get to within an allowance, going round the blockers."""
    ground_costs, allowance = terrain(geometry, costs), max(allowance, 0.0)
    radius = allowance / ground_costs.cheapest + 1
    return _reach(geometry, start, allowance, radius, ground_costs, _within(blockers, start, radius))


def route(
    geometry: FloorGeometry, start: Point, to: Point, costs: Costs, blockers: Sequence[Blocker] = ()
) -> Route | None:
    """The cheapest way at any cost. A detour of many times the distance is not looked for."""
    # Searches come in few sizes, so that one serves a whole drag.
    radius = _FIRST_SEARCH * 2 ** math.ceil(math.log2(max(1.25 * math.dist(start, to) / _FIRST_SEARCH, 1)))
    for _ in range(3):
        found = _reach(
            geometry, start, math.inf, radius, terrain(geometry, costs), _within(blockers, start, radius)
        ).route(to)
        if found or radius >= max(geometry.width, geometry.height):
            break
        radius *= 2
    return found


def cut(geometry: FloorGeometry, route: Route, cost: float, costs: Costs) -> Route:
    """As much of a route as this cost pays for."""
    ground_costs, points, left = terrain(geometry, costs), [route.points[0]], max(cost, 0.0)
    for a, b in pairwise(route.points):
        whole = _route((a, b), ground_costs).cost
        if whole > left + _SLACK:
            return _route((*points, _as_far_as(a, b, left, ground_costs)), ground_costs)
        points.append(b)
        left -= whole
    return route


def price(geometry: FloorGeometry, points: Sequence[Point], costs: Costs) -> float:
    """What it costs to walk through these points, whatever stands in the way."""
    return _price(geometry, tuple(points), frozenset(costs.items())) if len(points) > 1 else 0.0


@cached_per_floor(1024)
def _price(geometry: FloorGeometry, points: tuple[Point, ...], rates: frozenset[tuple[str, float]]) -> float:
    return _route(points, terrain(geometry, dict(rates))).cost


def blocked(geometry: FloorGeometry, points: Sequence[Point]) -> bool:
    """Whether a walk through these points meets a wall, a prop or a cliff."""
    return len(points) > 1 and _is_blocked(geometry, tuple(points))


@cached_per_floor(1024)
def _is_blocked(geometry: FloorGeometry, points: tuple[Point, ...]) -> bool:
    way = np.array([off_walls(geometry, point) for point in points], dtype=float)
    near = barriers(geometry, points[0], _bounds(way, _SLACK))
    return bool(crossed(near.ends, way[:-1], way[1:], near.side).any())


def metres_to(geometry: FloorGeometry, points: Sequence[Point], blocker: Blocker) -> float | None:
    """How far a walk through these points gets before it runs into a blocker. It is None if it never does."""
    held, walked = ground_held(geometry, blocker, points[0]), 0.0
    for a, b in pairwise(points):
        inside = shapely.LineString((a, b)) & held
        if inside.length > _SLACK:
            return walked + inside.distance(shapely.Point(a))
        walked += math.dist(a, b)
    return None


def length_of(points: Sequence[Point]) -> float:
    """The metres of a walk through these points."""
    return sum(math.dist(a, b) for a, b in pairwise(points))


def nearest_approach(points: Sequence[Point], to: Point) -> float:
    """How close a walk through these points comes to a spot.

    >>> nearest_approach([(0, 0), (4, 0), (4, 4)], (2, 1))
    1.0
    """
    nearest = math.dist(points[0], to)
    for (x, y), (to_x, to_y) in pairwise(points):
        dx, dy = to_x - x, to_y - y
        along = min(max(((to[0] - x) * dx + (to[1] - y) * dy) / (dx * dx + dy * dy or 1), 0), 1)
        nearest = min(nearest, math.dist((x + along * dx, y + along * dy), to))
    return nearest


def short_of(points: tuple[Point, ...], metres: float) -> tuple[Point, ...]:
    """A path without its last so many metres."""
    while len(points) > 1:
        if (last := math.dist(*points[-2:])) > metres:
            return (*points[:-1], towards(points[-1], bearing(points[-1], points[-2]), metres))
        points, metres = points[:-1], metres - last
    return points


def standing_place(geometry: FloorGeometry, point: Point, snapped: bool) -> Point:
    """The nearest point on the map or, if `snapped` and nothing is in the way, the middle of its cell."""
    at = min(max(point[0], 0.0), geometry.width), min(max(point[1], 0.0), geometry.height)
    middle = snap_centre(geometry.grid, at)
    return middle if snapped and geometry.holds(middle) and not blocked(geometry, (at, middle)) else at


# A drag may need each size of search twice: round the blockers, and then without them.
@cached_per_floor(16)
def _reach(
    geometry: FloorGeometry,
    start: Point,
    allowance: float,
    radius: float,
    ground_costs: Terrain,
    blockers: tuple[Blocker, ...],
) -> Reach:
    return Reach(geometry, start, allowance, radius, ground_costs, blockers)


def _within(blockers: Sequence[Blocker], start: Point, radius: float) -> tuple[Blocker, ...]:
    """Those that reach into the square that is searched. Leaving out the rest lets a search be reused as they move."""
    return tuple(
        blocker
        for blocker in blockers
        if max(abs(blocker.at[0] - start[0]), abs(blocker.at[1] - start[1])) <= radius + blocker.radius * CORNERS
    )


def _route(points: Sequence[Point], ground_costs: Terrain) -> Route:
    length = length_of(points)
    way = np.array(points, dtype=float)
    return Route(
        tuple(points), length if ground_costs.is_plain else float(ground_costs.prices(way[:-1], way[1:]).sum()), length
    )


def _as_far_as(a: Point, b: Point, cost: float, ground_costs: Terrain) -> Point:
    """The cost rises evenly between the borders of terrains, so it is enough to know it at each of them."""
    leg, start, along = shapely.LineString([a, b]), np.array(a, dtype=float), np.subtract(b, a)
    shapes = [*(shape for _, shape in ground_costs.rates), *(current.shape for current in ground_costs.currents)]
    borders = shapely.get_coordinates([leg & shape for shape in shapes])
    shares = np.unique([0.0, 1.0, *(np.hypot(*(borders - start).T) / leg.length)])
    spent = np.minimum(ground_costs.prices(start, start + shares[:, None] * along), 1e15)
    x, y = (start + np.interp(cost, spent, shares) * along).tolist()
    return (x, y)


def _bounds(points: Floats, margin: float) -> Bounds:
    (x0, y0), (x1, y1) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return (x0 - margin, y0 - margin, x1 + margin, y1 + margin)
