"""What an eye sees of a floor, as shapes.

Between an eye and points at one height, a panel's shadow runs between two copies of the panel, scaled away from the
eye. A shadow without end is the same as a solid wall at the nearer copy, so it goes into the sweep. The few that end
(low things seen from above) are cut out afterwards.
"""

import math
from functools import lru_cache
from itertools import compress

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Objects
from maps.geometry.eye_level import eye_level
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import HIDES, LIMITED, WALL, Panels, around
from maps.geometry.plates import unshaded
from maps.geometry.solids import Solid, Solids
from maps.geometry.sweep import sight_outline
from maps.geometry.viewpoint import Viewpoint, viewpoint
from maps.model.body import EYE
from maps.model.grid import towards
from maps.model.map import Area, Bounds, Point
from maps.model.shapes import SEAM, Shape, ground, widened

WALL_SHOWN = 0.12
"""How much of a seen wall's thickness the table shows."""

_LEAST_RADIUS = 1e-3


@cached_per_floor(64)
def sight(
    geometry: FloorGeometry,
    at: Point,
    eye: float = EYE["standing"],
    height: float = EYE["standing"],
    facing: float | None = None,
) -> Shape:
    """Where on the map an eye that far above the ground at `at` sees a point `height` above the ground."""
    return _in_bounds(geometry, _all_round(geometry, viewpoint(geometry, at, eye), height), at, facing)


@cached_per_floor(512)
def sight_within(
    geometry: FloorGeometry, at: Point, radius: float, eye: float = EYE["standing"], height: float = EYE["standing"]
) -> Shape:
    """The part of `sight` within a radius, such as the ground that a lamp lights. Far walls cost next to nothing."""
    if radius < _LEAST_RADIUS:
        return shapely.Polygon()
    return _in_bounds(geometry, _all_round(geometry, viewpoint(geometry, at, eye), height, radius), at, None)


@cached_per_floor(64)
def view(geometry: FloorGeometry, at: Point, eye: float, facing: float | None = None) -> Shape:
    """What the table shows for a viewer: its sight at its own eye height, and the things that end that sight."""
    shown, blockers = _shown(geometry, at, eye, facing)
    return _in_bounds(geometry, ground(shapely.union_all([shown, *blockers])) if blockers else shown, at, None)


@cached_per_floor(128)
def view_in_parts(geometry: FloorGeometry, at: Point, eye: float, facing: float | None = None) -> tuple[Shape, ...]:
    """The same ground as `view`, as shapes that overlap, which is far quicker than uniting them.

    A thing that is seen whole is the very same shape from every point.
    """
    shown, blockers = _shown(geometry, at, eye, facing)
    parts = [shown, *blockers]
    x0, y0, x1, y1 = shapely.bounds(parts).T
    for index in ((np.minimum(x0, y0) < 0) | (x1 > geometry.width) | (y1 > geometry.height)).nonzero()[0]:
        parts[index] = _in_bounds(geometry, parts[index], at, None)
    return tuple(parts)


def with_walls(seen: Shape) -> Shape:
    """The ground and the near side of the walls round it."""
    return widened(seen, WALL_SHOWN, mitre=1.5)


def clear_of(panels: Panels, at: Point, bounds: Bounds) -> Shape:
    """What a point sees within these bounds if all these panels are solid. It may reach beyond the bounds."""
    return sight_outline(panels.from_eye(at), panels.have(LIMITED), frame(at, bounds)).shape(at)


def frame(at: Point, bounds: Bounds) -> Bounds:
    """The bounds from an eye, widened where that is needed to hold the eye."""
    x0, y0, x1, y1 = bounds[0] - at[0], bounds[1] - at[1], bounds[2] - at[0], bounds[3] - at[1]
    return (min(x0, -1e-3), min(y0, -1e-3), max(x1, 1e-3), max(y1, 1e-3))


def _in_bounds(geometry: FloorGeometry, shape: Shape, at: Point, facing: float | None) -> Shape:
    if facing is not None:
        far = math.hypot(geometry.width, geometry.height) + math.hypot(*at)
        left, right = towards(at, facing - 90, far), towards(at, facing + 90, far)
        shape = ground(shape & shapely.Polygon([left, towards(left, facing, far), towards(right, facing, far), right]))
    x0, y0, x1, y1 = shape.bounds
    if min(x0, y0, geometry.width - x1, geometry.height - y1) < -1e-9:
        return ground(shape & shapely.box(0, 0, geometry.width, geometry.height))
    return shape


def _shown(geometry: FloorGeometry, at: Point, eye: float, facing: float | None) -> tuple[Shape, list[Shape]]:
    """A viewer's sight with the walls round it, and the other things that end it."""
    viewer = viewpoint(geometry, at, eye)
    seen = _in_bounds(geometry, _all_round(geometry, viewer, eye), at, facing)
    return with_walls(seen), [] if seen.is_empty else _blockers(geometry, viewer, seen, eye)


def _all_round(geometry: FloorGeometry, viewer: Viewpoint, height: float, radius: float = math.inf) -> Shape:
    """Where the eye sees points this far above the floor, or above the raised ground where there is some."""
    seen = _at_level(geometry, viewer, height, None, radius)
    if not geometry.raised.all:
        return seen

    # Ground that stands above both ends of a line of sight has stopped it already.
    if geometry.raised.tops.min() <= max(viewer.z, height) and _prepared(geometry.raised.footprint).intersects(seen):
        seen = ground(seen - geometry.raised.footprint)
    levels = [_at_level(geometry, viewer, top + height, level, radius) for top, level in geometry.raised.levels]
    levels = [level for level in levels if not level.is_empty]
    return ground(shapely.union_all([seen, *levels])) if levels else seen


def _prepared(shape: Shape) -> Shape:
    shapely.prepare(shape)
    return shape


def _at_level(geometry: FloorGeometry, viewer: Viewpoint, z: float, level: Shape | None, radius: float) -> Shape:
    """Where the eye sees points at height `z` above the floor: on one level of raised ground, or anywhere."""
    (x, y), reach = viewer.at, around(viewer.at, radius)
    if geometry.others:
        within_map = shapely.box(0, 0, geometry.width, geometry.height) if level is None else level
        if (level := unshaded(geometry.others.plates, viewer.at, viewer.z, z, within_map)).is_empty:
            return level
    x0, y0, x1, y1 = within = (0, 0, geometry.width, geometry.height) if level is None else level.bounds
    if x0 > reach[2] or y0 > reach[3] or x1 < reach[0] or y1 < reach[1]:
        return shapely.Polygon()
    bounds = frame(viewer.at, within)
    nearby = (
        max(min(x0, x), reach[0]),
        max(min(y0, y), reach[1]),
        min(max(x1, x), reach[2]),
        min(max(y1, y), reach[3]),
    )

    def swept(ends: Floats, limited: Bools) -> Shape:
        seen = sight_outline(ends, limited, bounds, radius).shape(viewer.at)
        if level is None:
            return seen
        return ground(seen & level) if _prepared(level).intersects(seen) else shapely.Polygon()

    low, high = sorted((viewer.z, z))
    if high - low < 1e-9 and not viewer.inside:
        whole_map = level is None and radius == math.inf
        return swept(*eye_level(geometry, z).facing(viewer.at, None if whole_map else nearby))
    panels = viewer.panels(geometry, nearby)
    index = (panels.have(HIDES) & viewer.facing_it(panels) & (panels.top > low) & (panels.bottom <= high)).nonzero()[0]
    ends, limited = panels.from_eye(viewer.at).take(index, axis=1), panels.have(LIMITED)[index]
    if high - low < 1e-9:
        return swept(ends, limited)

    # The shares of the way to a point between which the line to it is level with each panel.
    shares = (np.array((panels.bottom[index], panels.top[index])) - viewer.z) / (z - viewer.z)
    finishes, begins = 1 / np.minimum(np.maximum(shares if z > viewer.z else shares[::-1], 1e-6), 1)
    endless = finishes >= 1 / 1e-6
    seen = swept((ends * begins).compress(endless, axis=1), limited[endless])
    if seen.is_empty or (z > viewer.z and endless.all()):
        return seen
    cut = ~endless | (limited & (limited & ~endless).any())
    shadows, limited = _shadows(viewer.at, ends[:, cut], begins[cut], finishes[cut]), limited[cut]
    shapely.prepare(seen)
    matter = shapely.intersects(seen, shadows) & shapely.is_valid(shadows)
    hidden = [*shadows[matter & ~limited], *_overlaps(shadows[matter & limited])]
    below = (solid for solid in geometry.standing.meeting(seen) if z < solid.top <= viewer.z) if z < viewer.z else ()
    hidden += [solid.shape for solid in below if solid.flags & HIDES and solid not in viewer.inside]
    if not hidden:
        return seen
    return ground(seen - shapely.union_all([widened(shadow, SEAM) for shadow in hidden]))


def _shadows(at: Point, ends: Floats, begins: Floats, finishes: Floats) -> Objects:
    a, b = ends[:2], ends[2:]
    corners = np.stack((a * begins, b * begins, b * finishes, a * finishes)).transpose(2, 0, 1)
    return np.asarray(shapely.polygons(corners + at))


def _overlaps(shadows: Objects) -> list[Shape]:
    """Where a limited wall's shadow falls on another's."""
    first, second = shapely.STRtree(shadows).query(shadows)
    both = shapely.intersection(shadows[first[first < second]], shadows[second[first < second]])
    return [ground(shape) for shape in both if shape.area > SEAM]


def _blockers(geometry: FloorGeometry, viewer: Viewpoint, seen: Shape, eye: float) -> list[Shape]:
    """The props, smoke and raised ground that the eye sees and may not see over, as far as no wall cuts them off."""
    solids = [
        solid
        for solids in (geometry.standing, geometry.raised)
        for solid in _touched(solids, seen, eye)
        if solid.top != viewer.ground and not (isinstance(solid.thing, Area) and solid in viewer.inside)
    ]
    shapes = [solid.shape for solid in solids]
    touching = {index for solid in solids for index in _walls_touching(geometry, solid)}
    if not touching:
        return shapes
    walls = geometry.panels[np.array(sorted(touching))]
    walls = walls[walls.act_on(viewer.at) & (walls.top > viewer.z) & (walls.bottom < viewer.z)]
    if not len(walls):
        return shapes
    clear = _prepared(clear_of(walls, viewer.at, tuple(shapely.total_bounds(shapes).tolist())))
    uncut = shapely.covers(clear, [_inside_of(solid) for solid in solids])
    return [shape if whole else ground(shape & clear) for shape, whole in zip(shapes, uncut, strict=True)]


def _touched(solids: Solids, seen: Shape, eye: float) -> list[Solid]:
    """The solids that hide, are taller than the eye and touch what is seen."""
    tall, margins = _taller_than(solids, eye)
    return list(compress(tall, shapely.intersects(_prepared(seen), margins).tolist())) if tall else []


@lru_cache(maxsize=16)
def _taller_than(solids: Solids, eye: float) -> tuple[list[Solid], Objects]:
    """The solids that hide and are taller than the eye, and each a hair wider, so that sight is sure to touch it."""
    tall = [solid for solid in solids.all if solid.flags & HIDES and solid.top > eye]
    shapes = np.fromiter((solid.shape for solid in tall), object, len(tall))
    return tall, np.asarray(shapely.buffer(shapes, 1e-4, quad_segs=1))


@lru_cache(maxsize=1024)
def _inside_of(solid: Solid) -> Shape:
    """A solid's footprint a hair narrower, so that a wall which it stands against does not cut it."""
    return widened(solid.shape, -SEAM)


@cached_per_floor(4096)
def _walls_touching(geometry: FloorGeometry, solid: Solid) -> list[int]:
    """The places among the floor's panels of the hiding walls that touch a solid."""
    panels = geometry.panels
    near = (panels.meet(solid.shape.bounds) & panels.have(WALL | HIDES)).nonzero()[0]
    return list(near[shapely.intersects(solid.shape, panels[near].lines)].tolist()) if len(near) else []
