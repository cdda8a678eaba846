"""Where a walker can get to, by which way, and at what cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from maps.arrays import Bools, Floats
from maps.geometry.going import CLEARANCE, Costs, Terrain, barriers, crossed, fenders, terrain
from maps.geometry.lattice import Lattice
from maps.geometry.panels import Bounds
from maps.geometry.vantage import off_walls
from maps.grid import snap_centre
from maps.model import Point
from maps.shapes import Shape, ground
from maps.sight import clear_of
from maps.survey import Survey, per_survey

_SLACK = 1e-6
_FIRST_SEARCH = 16.0


@dataclass(frozen=True)
class Route:
    points: tuple[Point, ...]
    cost: float
    length: float


class Reach:
    """The ground within an allowance of a start. Nothing is searched until a straight line will not do."""

    def __init__(self, survey: Survey, start: Point, allowance: float, radius: float, going: Terrain) -> None:
        self.start = start
        self.allowance = allowance
        self._survey = survey
        self._terrain = going
        self._from = off_walls(survey, start)
        x, y = start
        # A walker that was put down off the map may walk back onto it.
        self._bounds = (
            max(x - radius, min(0, x)) - 0.01,
            max(y - radius, min(0, y)) - 0.01,
            min(x + radius, max(survey.width, x)) + 0.01,
            min(y + radius, max(survey.height, y)) + 0.01,
        )
        self._barriers = barriers(survey, start, self._bounds)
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
        if least > self.allowance + _SLACK or not self._survey.holds(to):
            return None
        way = np.array([self._from, off_walls(self._survey, to)])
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
        return Lattice(self._from, self._bounds, self._barriers, self._terrain, self.allowance * 1.1 + 1)

    def _outline(self, limit: float) -> Shape:
        shape = self._lattice.outline(limit)
        if not self._terrain.rates:
            # What lies in a straight line is known exactly, which makes a true circle in the open.
            radius = min(limit, math.dist(self._bounds[:2], self._bounds[2:]))
            facing = self._barriers[self._barriers.act_on(self._from)]
            circle = shapely.Point(self.start).buffer(radius, quad_segs=32)
            shape = ground(shape | ground(circle & clear_of(facing, self._from, self._bounds)))
        return ground(shape & shapely.box(0, 0, self._survey.width, self._survey.height))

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


def reach(survey: Survey, start: Point, allowance: float, costs: Costs) -> Reach:
    going, allowance = terrain(survey, costs), max(allowance, 0.0)
    return _reach(survey, start, allowance, allowance / going.cheapest + 1, going)


def route(survey: Survey, start: Point, to: Point, costs: Costs) -> Route | None:
    """The cheapest way at any cost. A detour of many times the distance is not looked for."""
    # Searches come in few sizes, so that one serves a whole drag.
    radius = _FIRST_SEARCH * 2 ** math.ceil(math.log2(max(1.25 * math.dist(start, to) / _FIRST_SEARCH, 1)))
    for _ in range(3):
        found = _reach(survey, start, math.inf, radius, terrain(survey, costs)).route(to)
        if found or radius >= max(survey.width, survey.height):
            break
        radius *= 2
    return found


def cut(survey: Survey, route: Route, cost: float, costs: Costs) -> Route:
    """As much of a route as this cost pays for."""
    going, points, left = terrain(survey, costs), [route.points[0]], max(cost, 0.0)
    for a, b in pairwise(route.points):
        whole = _route((a, b), going).cost
        if whole > left + _SLACK:
            return _route((*points, _as_far_as(a, b, left, going)), going)
        points.append(b)
        left -= whole
    return route


def price(survey: Survey, points: Sequence[Point], costs: Costs) -> float:
    """What it costs to walk through these points, whatever stands in the way."""
    return _route(points, terrain(survey, costs)).cost if len(points) > 1 else 0.0


def blocked(survey: Survey, points: Sequence[Point]) -> bool:
    """Whether a walk through these points meets a wall, a prop or a cliff."""
    if len(points) < 2:
        return False
    way = np.array([off_walls(survey, point) for point in points], dtype=float)
    near = barriers(survey, points[0], _bounds(way, _SLACK))
    return bool(crossed(near.ends, way[:-1], way[1:], near.side).any())


def standing_place(survey: Survey, point: Point, snapped: bool) -> Point:
    """The nearest point on the map or, if `snapped` and nothing is in the way, the middle of its cell."""
    at = min(max(point[0], 0.0), survey.width), min(max(point[1], 0.0), survey.height)
    middle = snap_centre(survey.grid, at)
    return middle if snapped and survey.holds(middle) and not blocked(survey, (at, middle)) else at


@per_survey(8)
def _reach(survey: Survey, start: Point, allowance: float, radius: float, going: Terrain) -> Reach:
    return Reach(survey, start, allowance, radius, going)


def _route(points: Sequence[Point], going: Terrain) -> Route:
    length = sum(math.dist(a, b) for a, b in pairwise(points))
    way = np.array(points, dtype=float)
    return Route(tuple(points), float(going.prices(way[:-1], way[1:]).sum()) if going.rates else length, length)


def _as_far_as(a: Point, b: Point, cost: float, going: Terrain) -> Point:
    """The cost rises evenly between the borders of terrains, so it is enough to know it at each of them."""
    leg, start, along = shapely.LineString([a, b]), np.array(a, dtype=float), np.subtract(b, a)
    borders = shapely.get_coordinates([leg & shape for _, shape in going.rates])
    shares = np.unique([0.0, 1.0, *(np.hypot(*(borders - start).T) / leg.length)])
    spent = np.minimum(going.prices(start, start + shares[:, None] * along), 1e15)
    x, y = (start + np.interp(cost, spent, shares) * along).tolist()
    return (x, y)


def _bounds(points: Floats, margin: float) -> Bounds:
    (x0, y0), (x1, y1) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return (x0 - margin, y0 - margin, x1 + margin, y1 + margin)
