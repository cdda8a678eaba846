"""The going: what stops a walker, and what each metre of ground costs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import shapely

from maps.arrays import Bools, Floats
from maps.body import HEIGHT
from maps.geometry.panels import BLOCKS, WALL, Bounds, Panels
from maps.model import Point
from maps.shapes import Shape, ground, polygon, widened
from maps.survey import Survey, per_survey

Costs: TypeAlias = Mapping[str, float]
"""What a metre of each terrain costs. Infinity is closed; a terrain that is not named costs 1."""

CLIFF = 0.6
"""A higher step than this needs stairs."""
CLEARANCE = 0.2
"""How wide a berth paths give to corners: it leaves a way through a 0.7 m door."""

_CHEAPEST = 0.01


@dataclass(frozen=True, eq=False)
class Terrain:
    """Ground that does not cost 1 a metre, in shapes that do not overlap."""

    rates: tuple[tuple[float, Shape], ...]
    shores: Panels
    """The edges of closed ground."""

    @property
    def cheapest(self) -> float:
        return min([1.0, *(rate for rate, _ in self.rates)])

    def rate_at(self, x: Floats, y: Floats) -> Floats:
        rates = np.ones(x.shape)
        for rate, shape in self.rates:
            rates[shapely.contains_xy(shape, x, y)] = rate
        return rates

    def prices(self, a: Floats, b: Floats) -> Floats:
        """The cost of each straight leg."""
        lengths = np.hypot(*(b - a).T)
        if not self.rates:
            return np.asarray(lengths)
        legs = np.asarray(shapely.linestrings(np.stack(np.broadcast_arrays(a, b), axis=1)))
        prices, plain = np.zeros(len(legs)), lengths.copy()
        # Cheapest first, so that a leg along the border of two terrains is charged once, at the lower rate.
        for rate, shape in self.rates:
            on = np.flatnonzero(shapely.intersects(shape, legs))
            metres = np.minimum(shapely.length(shapely.intersection(legs[on], shape)), plain[on])
            on, metres = on[metres > 1e-9], metres[metres > 1e-9]
            prices[on] += rate * metres
            plain[on] -= metres
        return np.asarray(prices + plain)


def terrain(survey: Survey, costs: Costs) -> Terrain:
    return _terrain(survey, frozenset(costs.items()))


def barriers(survey: Survey, start: Point, bounds: Bounds) -> Panels:
    """What stops a walker within these bounds. A prop that it starts in does not."""
    panels = survey.panels[survey.panels.meet(bounds) & survey.panels.have(BLOCKS)]
    level = survey.raised.highest((panels.ends[:2] + panels.ends[2:]).T / 2)
    in_the_way = (panels.bottom < level + HEIGHT["standing"]) & ((panels.top > level) | ~panels.have(WALL))
    for solid in survey.standing.at(start):
        in_the_way &= panels.owner != id(solid.thing)
    panels = panels[in_the_way]
    panels.flags[:] = BLOCKS  # To a walker, a limited wall is a wall like any other.
    return panels + _cliffs(survey) if survey.raised.all else panels


def fenders(panels: Panels) -> Floats:
    """A small cross on each end of each wall and each corner of each prop, to keep paths clear of them."""
    ends = panels.ends[:, panels.have(BLOCKS) & ~panels.side[:2].any(axis=0)]
    along = (ends[2:] - ends[:2]) * CLEARANCE / np.hypot(*(ends[2:] - ends[:2]))
    across = np.stack((-along[1], along[0]))
    a, b = ends[:2], ends[2:]
    arms = ((a, a - along), (b, b + along), (a - across, a + across), (b - across, b + across))
    return np.concatenate([np.concatenate(arm) for arm in arms], axis=1)


def crossed(ends: Floats, a: Floats, b: Floats, side: Floats | None = None) -> Bools:
    """Which legs from `a` to `b` (a point to a row) run into a segment. To end on one is to run into it."""
    (x, y), (dx, dy) = a.T[:, :, None], (b - a).T[:, :, None]
    ax, ay, bx, by = ends
    a_side, b_side = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
    between = (a_side > 0) != (b_side > 0)
    way = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / np.where(between, b_side - a_side, 1)
    hit = between & (way > 1e-9) & (way < 1 + 1e-9)
    if side is not None:
        hit &= side[0] * x + side[1] * y + side[2] > 0
    return np.asarray(hit.any(axis=1))


def fence(lines: Floats) -> Panels:
    """Barriers along these segments, one to a row."""
    return Panels.of([(ax, ay, bx, by, -math.inf, math.inf, 0, None) for ax, ay, bx, by in lines.tolist()])


@per_survey(16)
def _terrain(survey: Survey, costs: frozenset[tuple[str, float]]) -> Terrain:
    named = dict(costs)
    shapes: dict[float, Shape] = {}
    for area in survey.floor.areas:
        if area.kind == "terrain":
            rate, shape = max(named.get(area.terrain, 1.0), _CHEAPEST), polygon(area.outline)
            shapes = {other: ground(beneath - shape) for other, beneath in shapes.items()}
            if rate != 1:
                shapes[rate] = ground(shapes[rate] | shape) if rate in shapes else shape
    shapely.prepare(list(shapes.values()))
    shores = _sides(shapes[math.inf].boundary) if math.inf in shapes else np.empty((0, 4))
    return Terrain(tuple(sorted(shapes.items())), fence(shores))


@per_survey(1)
def _cliffs(survey: Survey) -> Panels:
    edges = shapely.union_all(shapely.boundary(survey.raised.shapes))
    stairs = shapely.union_all([polygon(stairs.outline) for stairs in survey.floor.stairs])
    sides = _sides(edges - widened(stairs, 0.05))
    middle, along = (sides[:, :2] + sides[:, 2:]) / 2, sides[:, 2:] - sides[:, :2]
    aside = 0.02 * along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    step = np.abs(survey.raised.highest(middle + aside) - survey.raised.highest(middle - aside))
    return fence(sides[step > CLIFF + 1e-9])


def _sides(lines: shapely.Geometry) -> Floats:
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    sides = np.hstack((points[:-1], points[1:]))[line[:-1] == line[1:]]
    return np.asarray(sides[(sides[:, :2] != sides[:, 2:]).any(axis=1)])
