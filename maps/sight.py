"""What an eye sees of a floor, as shapes.

Between an eye and points at one height, a panel's shadow runs between two copies of the panel, scaled away from the
eye. A shadow without end is the same as a solid wall at the nearer copy, so it goes into the sweep. The few that end
(low things seen from above) are cut out afterwards.
"""

import math
from itertools import compress

import numpy as np
import shapely

from maps.arrays import Floats, Objects
from maps.body import EYE
from maps.geometry.panels import HIDES, LIMITED, WALL, Bounds, Panels
from maps.geometry.solids import Solid
from maps.geometry.sweep import horizon
from maps.geometry.vantage import Vantage, vantage
from maps.grid import towards
from maps.model import Area, Point
from maps.shapes import SEAM, Shape, ground, polygon, widened
from maps.survey import Survey, per_survey

WALL_SHOWN = 0.12
"""How much of a seen wall's thickness the table shows."""


@per_survey(64)
def sight(
    survey: Survey,
    at: Point,
    eye: float = EYE["standing"],
    height: float = EYE["standing"],
    facing: float | None = None,
) -> Shape:
    """Where on the map an eye that far above the ground at `at` sees a point `height` above the ground."""
    return _in_bounds(survey, _all_round(survey, vantage(survey, at, eye), height), at, facing)


@per_survey(64)
def view(survey: Survey, at: Point, eye: float, facing: float | None = None) -> Shape:
    """What the table shows for a viewer: its sight at its own eye height, and the things that end that sight."""
    viewer = vantage(survey, at, eye)
    seen = _in_bounds(survey, _all_round(survey, viewer, eye), at, facing)
    shown = with_walls(seen)
    blockers = _blockers(survey, viewer, seen, eye)
    return _in_bounds(survey, ground(shapely.union_all([shown, *blockers])) if blockers else shown, at, None)


def with_walls(seen: Shape) -> Shape:
    """The ground and the near side of the walls round it."""
    return widened(seen, WALL_SHOWN, mitre=1.5)


def clear_of(panels: Panels, at: Point, bounds: Bounds) -> Shape:
    """What a point sees within these bounds if all these panels are solid. It may reach beyond the bounds."""
    return polygon(horizon(panels.from_eye(at), panels.have(LIMITED), frame(at, bounds)).ring() + at)


def frame(at: Point, bounds: Bounds) -> Bounds:
    """The bounds from an eye, widened where that is needed to hold the eye."""
    x0, y0, x1, y1 = bounds[0] - at[0], bounds[1] - at[1], bounds[2] - at[0], bounds[3] - at[1]
    return (min(x0, -1e-3), min(y0, -1e-3), max(x1, 1e-3), max(y1, 1e-3))


def _in_bounds(survey: Survey, shape: Shape, at: Point, facing: float | None) -> Shape:
    if facing is not None:
        far = math.hypot(survey.width, survey.height) + math.hypot(*at)
        left, right = towards(at, facing - 90, far), towards(at, facing + 90, far)
        shape = ground(shape & shapely.Polygon([left, towards(left, facing, far), towards(right, facing, far), right]))
    x0, y0, x1, y1 = shape.bounds
    if min(x0, y0, survey.width - x1, survey.height - y1) < -1e-9:
        return ground(shape & shapely.box(0, 0, survey.width, survey.height))
    return shape


def _all_round(survey: Survey, viewer: Vantage, height: float) -> Shape:
    seen = _at_level(survey, viewer, height, (0, 0, survey.width, survey.height))
    if not survey.raised.all:
        return seen
    parts = [seen - survey.raised.footprint]
    for top, level in survey.raised.levels:
        parts.append(_at_level(survey, viewer, top + height, level.bounds) & level)
    return ground(shapely.union_all([ground(part) for part in parts if not part.is_empty]))


def _at_level(survey: Survey, viewer: Vantage, z: float, within: Bounds) -> Shape:
    """Where the eye sees points at height `z` above the floor. It is right only within these bounds."""
    bounds, (x, y) = frame(viewer.at, within), viewer.at
    panels = viewer.panels(
        survey, None if z == viewer.z else (bounds[0] + x, bounds[1] + y, bounds[2] + x, bounds[3] + y)
    )
    low, high = sorted((viewer.z, z))
    index = np.flatnonzero(
        panels.have(HIDES) & viewer.facing_it(panels) & (panels.top > low) & (panels.bottom <= high),
    )
    ends, limited = panels.from_eye(viewer.at).take(index, axis=1), panels.have(LIMITED)[index]
    if high - low < 1e-9:
        return polygon(horizon(ends, limited, bounds).ring() + viewer.at)
    # The shares of the way to a point between which the line to it is level with each panel.
    shares = (np.stack((panels.bottom[index], panels.top[index])) - viewer.z) / (z - viewer.z)
    begins, finishes = 1 / np.clip(shares.max(axis=0), 1e-6, 1), 1 / np.clip(shares.min(axis=0), 1e-6, 1)
    endless = shares.min(axis=0) <= 1e-6
    seen = polygon(horizon((ends * begins)[:, endless], limited[endless], bounds).ring() + viewer.at)
    seen = ground(seen & shapely.box(*within)) if survey.raised.all else seen
    if seen.is_empty:
        return seen
    cut = ~endless | (limited & (limited & ~endless).any())
    shadows, limited = _shadows(viewer.at, ends[:, cut], begins[cut], finishes[cut]), limited[cut]
    shapely.prepare(seen)
    matter = shapely.intersects(seen, shadows) & shapely.is_valid(shadows)
    hidden = [*shadows[matter & ~limited], *_overlaps(shadows[matter & limited])]
    below = (solid for solid in survey.standing.meeting(seen) if z < solid.top <= viewer.z) if z < viewer.z else ()
    hidden += [solid.shape for solid in below if solid.flags & HIDES and solid not in viewer.inside]
    if not hidden:
        return seen
    return ground(seen - shapely.union_all([widened(each, SEAM) for each in hidden]))


def _shadows(at: Point, ends: Floats, begins: Floats, finishes: Floats) -> Objects:
    a, b = ends[:2], ends[2:]
    corners = np.stack((a * begins, b * begins, b * finishes, a * finishes)).transpose(2, 0, 1)
    return np.asarray(shapely.polygons(corners + at))


def _overlaps(shadows: Objects) -> list[Shape]:
    """Where a limited wall's shadow falls on another's."""
    first, second = shapely.STRtree(shadows).query(shadows)
    both = shapely.intersection(shadows[first[first < second]], shadows[second[first < second]])
    return [ground(shape) for shape in both if shape.area > SEAM]


def _blockers(survey: Survey, viewer: Vantage, seen: Shape, eye: float) -> list[Shape]:
    """The props, smoke and raised ground that the eye sees and may not see over, as far as no wall cuts them off."""
    solids = [
        solid
        for solids in (survey.standing, survey.raised)
        for solid in solids.all
        if solid.flags & HIDES and solid.top > eye and solid.top != viewer.ground
        if not (isinstance(solid.thing, Area) and solid in viewer.inside)
    ]
    if not solids:
        return []
    shapely.prepare(seen)
    touched = shapely.dwithin(seen, np.fromiter((solid.shape for solid in solids), object, len(solids)), 1e-4)
    blockers = _footprint(survey, tuple(compress(solids, touched)))
    if blockers.is_empty:
        return []
    walls = survey.panels
    walls = walls[walls.have(WALL | HIDES) & walls.meet(blockers.bounds) & walls.act_on(viewer.at)]
    walls = walls[(walls.top > viewer.z) & (walls.bottom < viewer.z)]
    walls = walls[shapely.intersects(blockers, walls.lines)]
    return [ground(blockers & clear_of(walls, viewer.at, blockers.bounds)) if len(walls) else blockers]


@per_survey(16)
def _footprint(survey: Survey, solids: tuple[Solid, ...]) -> Shape:
    """A walker sees the same things from one stride to the next."""
    shape = ground(shapely.union_all([solid.shape for solid in solids]))
    shapely.prepare(shape)
    return shape
