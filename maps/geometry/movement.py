"""Movement: what stops a walker, and what each metre of ground costs."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Objects
from maps.base.caching import by_identity
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import BLOCKS, WALL, Panels, segments
from maps.model.body import HEIGHT
from maps.model.grid import towards
from maps.model.library import UPSTREAM
from maps.model.map import Bounds, Point
from maps.model.shapes import Shape, ground, inside_rings, polygon, widened

Costs: TypeAlias = Mapping[str, float]
"""What a metre of each terrain costs. Infinity is closed; a terrain that is not named costs 1."""

CLIFF = 0.6
"""A higher step than this needs stairs."""
CLEARANCE = 0.2
"""How wide a berth paths give to corners: it leaves a way through a 0.7 m door."""

_CHEAPEST = 0.01
_TOEHOLD = 0.01
"""One can stand on the very edge of a slab, and step over a crack between it and the stairs."""
_SILL_DEPTH, _SILL_RATE = 0.5, 5.0
"""The sill of a broken window is a strip of rough ground, so that climbing through costs 2 m more than walking."""


@dataclass(frozen=True)
class Current:
    """Water in which each metre that is gained against the flow costs extra."""

    shape: Shape
    drag: Point
    """It points upstream, and its length is the extra cost."""

    def extra(self, steps: Floats) -> Floats:
        """What each of these steps costs extra, if all of it is in the water."""
        return np.asarray(np.maximum(steps @ self.drag, 0))


@dataclass(frozen=True, eq=False)
class Terrain:
    """Ground that does not cost 1 a metre, in shapes that do not overlap."""

    rates: tuple[tuple[float, Shape], ...]
    shores: Panels
    """The edges of closed ground."""
    currents: tuple[Current, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether every metre costs 1."""
        return not (self.rates or self.currents)

    @property
    def cheapest(self) -> float:
        return min([1.0, *(rate for rate, _ in self.rates)])

    @cached_property
    def _boxes(self) -> list[Bounds]:
        shapes = [*(shape for _, shape in self.rates), *(current.shape for current in self.currents)]
        return [part.bounds for part in shapely.get_parts(shapes)]

    def _may_meet(self, points: Floats) -> bool:
        """Whether any rough ground reaches into the box round these points. Most walks are nowhere near any."""
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return any(x0 <= right and x1 >= left and y0 <= bottom and y1 >= top for x0, y0, x1, y1 in self._boxes)

    def rate_at(self, x: Floats, y: Floats) -> Floats:
        rates = np.ones(x.shape)
        for rate, shape in self.rates:
            rates[is_inside(shape, x, y)] = rate
        return rates

    def prices(self, a: Floats, b: Floats) -> Floats:
        """The cost of each straight leg."""
        lengths = np.hypot(*(b - a).T)
        if self.is_plain or not len(lengths) or not self._may_meet(np.vstack((a, b))):
            return np.asarray(lengths)
        legs = np.asarray(shapely.linestrings(np.stack(np.broadcast_arrays(a, b), axis=1)))
        prices, plain = np.zeros(len(legs)), lengths.copy()
        # Cheapest first, so that a leg along the border of two terrains is charged once, at the lower rate.
        for rate, shape in self.rates:
            metres = np.minimum(_metres_in(shape, legs), plain)
            on = metres > 1e-9
            prices[on] += rate * metres[on]
            plain[on] -= metres[on]
        for current in self.currents:
            afloat = _metres_in(current.shape, legs) / np.maximum(lengths, 1e-9)
            prices += current.extra(b - a) * afloat
        return np.asarray(prices + plain)


def is_inside(shape: Shape, x: Floats, y: Floats) -> Bools:
    """Which points are in a shape. GEOS is asked only about those in the box round it."""
    x0, y0, x1, y1 = shape.bounds
    inside = np.asarray((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1))
    inside[inside] = shapely.contains_xy(shape, x[inside], y[inside])
    return inside


def _metres_in(shape: Shape, legs: Objects) -> Floats:
    """How much of each leg lies in a shape. Cutting is slow, so only the legs that meet its edge are cut."""
    metres, meeting = np.zeros(len(legs)), np.flatnonzero(shapely.intersects(shape, legs))
    if not len(meeting):
        return metres
    metres[meeting] = shapely.length(legs[meeting])
    crossing = meeting[~shapely.contains_properly(shape, legs[meeting])]
    if len(crossing):
        metres[crossing] *= _shares_in(shape, legs[crossing])
    return metres


def _shares_in(shape: Shape, legs: Objects) -> Floats:
    """Cuts legs where they cross a shape's edge, and tries the middle of each piece. GEOS takes ten times as long."""
    sides, tree = _edge_of(shape)
    ends, (leg, side) = shapely.get_coordinates(legs), tree.query(legs)
    starts, steps = ends[::2], ends[1::2] - ends[::2]
    (dx, dy), (gap_x, gap_y) = steps[leg].T, (sides[side, :2] - starts[leg]).T
    side_x, side_y = (sides[side, 2:] - sides[side, :2]).T
    with np.errstate(divide="ignore", invalid="ignore"):
        along, across = (gap_x * side_y - gap_y * side_x, gap_x * dy - gap_y * dx) / (dx * side_y - dy * side_x)
    cuts = (along > 0) & (along < 1) & (across > -1e-9) & (across < 1 + 1e-9)
    every = np.arange(len(legs))
    leg = np.concatenate((every, leg[cuts], every))
    along = np.concatenate((np.zeros(len(legs)), along[cuts], np.ones(len(legs))))
    order = np.lexsort((along, leg))
    leg, along = leg[order][:-1], along[order]
    pieces = np.maximum(np.diff(along), 0)
    middles = starts[leg] + steps[leg] * (along[:-1] + pieces / 2)[:, None]
    return np.asarray(np.bincount(leg, pieces * shapely.intersects_xy(shape, *middles.T)), float)


@by_identity(32)
def _edge_of(shape: Shape) -> tuple[Floats, shapely.STRtree]:
    sides = sides_of(shape.boundary)
    return sides, shapely.STRtree(segments(sides.T))


def terrain(geometry: FloorGeometry, costs: Costs) -> Terrain:
    """A floor's rough ground at these costs."""
    return _terrain(geometry, frozenset(costs.items()))


@cached_per_floor(1)
def no_footing(geometry: FloorGeometry) -> Shape:
    """Where a floor has nothing to stand on: neither its slab nor stairs. To a walker it is closed ground."""
    if geometry.floor.slab.rings is None:
        return shapely.Polygon()
    footing = [inside_rings(geometry.floor.slab.rings), *(polygon(stairs.outline) for stairs in geometry.floor.stairs)]
    whole = shapely.box(0, 0, geometry.width, geometry.height)
    return ground(whole - widened(shapely.union_all(footing), _TOEHOLD))


def barriers(geometry: FloorGeometry, start: Point, bounds: Bounds) -> Panels:
    """What stops a walker within these bounds. A prop that it starts in does not."""
    panels = geometry.panels[geometry.panels.meet(bounds) & geometry.panels.have(BLOCKS)]
    level = geometry.raised.highest((panels.ends[:2] + panels.ends[2:]).T / 2)
    in_the_way = (panels.bottom < level + HEIGHT["standing"]) & ((panels.top > level) | ~panels.have(WALL))
    for solid in geometry.standing.at(start):
        in_the_way &= panels.owner != id(solid.thing)
    panels = panels[in_the_way]
    panels.flags[:] = BLOCKS  # To a walker, a limited wall is a wall like any other.
    return panels + _cliffs(geometry) if geometry.raised.all else panels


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


@cached_per_floor(16)
def _terrain(geometry: FloorGeometry, costs: frozenset[tuple[str, float]]) -> Terrain:
    named = dict(costs)
    shapes: dict[float, Shape] = {}
    for area in geometry.floor.areas:
        if area.kind == "terrain":
            rate, shape = max(named.get(area.terrain, 1.0), _CHEAPEST), polygon(area.outline)
            shapes = {other: ground(beneath - shape) for other, beneath in shapes.items()}
            if rate != 1:
                shapes[rate] = ground(shapes[rate] | shape) if rate in shapes else shape
    if sills := [shapely.LineString([wall.a, wall.b]) for wall in geometry.floor.walls if wall.can_be_climbed]:
        strips = shapely.union_all(shapely.buffer(sills, _SILL_DEPTH / 2, cap_style="flat"))
        strips = shapely.difference(strips, shapely.union_all([shapes[rate] for rate in shapes if rate > _SILL_RATE]))
        shapes = {rate: ground(beneath - strips) for rate, beneath in shapes.items()}
        shapes[_SILL_RATE] = ground(strips | shapes.get(_SILL_RATE, strips))
    if not (air := no_footing(geometry)).is_empty:
        shapes = {rate: ground(beneath - air) for rate, beneath in shapes.items()}
        shapes[math.inf] = ground(air | shapes.get(math.inf, air))
    shapely.prepare(list(shapes.values()))
    shores = sides_of(shapes[math.inf].boundary) if math.inf in shapes else np.empty((0, 4))
    return Terrain(tuple(sorted(shapes.items())), fence(shores), tuple(_currents(geometry, named)))


def _currents(geometry: FloorGeometry, costs: Costs) -> Iterator[Current]:
    """The rivers that have a flow, less any bridge or other terrain that lies over them."""
    river = costs.get("river", 1.0)
    if not (extra := costs.get(UPSTREAM, river) - river) > 0:
        return
    areas = [area for area in geometry.floor.areas if area.kind == "terrain"]
    for number, area in enumerate(areas, 1):
        if area.is_river and area.flow is not None:
            over = shapely.union_all([polygon(other.outline) for other in areas[number:]])
            water = ground(polygon(area.outline).difference(over))
            shapely.prepare(water)
            yield Current(water, towards((0, 0), area.flow + 180, extra))


@cached_per_floor(1)
def _cliffs(geometry: FloorGeometry) -> Panels:
    edges = shapely.union_all(shapely.boundary(geometry.raised.shapes))
    stairs = shapely.union_all([polygon(stairs.outline) for stairs in geometry.floor.stairs])
    sides = sides_of(edges - widened(stairs, 0.05))
    middle, along = (sides[:, :2] + sides[:, 2:]) / 2, sides[:, 2:] - sides[:, :2]
    aside = 0.02 * along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    step = np.abs(geometry.raised.highest(middle + aside) - geometry.raised.highest(middle - aside))
    return fence(sides[step > CLIFF + 1e-9])


def sides_of(lines: shapely.Geometry) -> Floats:
    """The segments of some lines, one to a row."""
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    sides = np.hstack((points[:-1], points[1:]))[line[:-1] == line[1:]]
    return np.asarray(sides[(sides[:, :2] != sides[:, 2:]).any(axis=1)])
