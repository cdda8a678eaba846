"""The walls of a picture that look like those under some strokes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.base.arrays import Bools, Floats
from maps.model.map import Point, Wall
from maps.tracing.centre_lines import centre_lines
from maps.tracing.limit import usual_limit
from maps.tracing.matching import unlikeness
from maps.tracing.raster import Raster
from maps.tracing.straightening import Segment, straightened
from maps.tracing.styles import standing_out, style_under

TraceStroke: TypeAlias = tuple[Point, Point]

_SURE = 0.9
"""A wall must somewhere be this much nearer to the style than the least that is asked of all of it."""
_MOST_COVERED = 0.3
"""The share of a picture that is taken for wall at the most, which bounds the work when everything looks alike."""
_UNSEEN, _FAINT = 8, 22
"""Differences in colour, out of 255. A floor's joints and grain are faint, and so are some walls."""
_TANGLED = 1.8
"""So many times the length of one straight wall lies within `_AROUND` squares of a typical spot on a floor's grain."""
_AROUND = 2


@dataclass(frozen=True, eq=False)
class Likeness:
    """How like the wall under one stroke each pixel is."""

    stroke: TraceStroke
    distance: NDArray[np.float32]
    """0 is a perfect likeness, and 1 the least that is usually taken for a wall."""
    contrast: float
    """How far the ground beside the stroke differs from it in colour."""


@dataclass(frozen=True)
class Traced:
    """Walls that were found, and doors that may belong in their gaps."""

    walls: tuple[Wall, ...] = ()
    doors: tuple[Wall, ...] = ()


def likeness(raster: Raster, stroke: TraceStroke, progress: Callable[[float], object] = lambda share: None) -> Likeness:
    """Compares the whole picture with the wall under a stroke. This is the slow part."""
    style = style_under(raster, stroke)
    distance = unlikeness(raster, style, progress)

    limit = usual_limit(distance, style.middle, raster.square)
    return Likeness(stroke, distance / np.float32(limit), standing_out(raster, style))


def looks_like_floor(raster: Raster, found: Likeness) -> bool:
    """Whether nothing can be made out under a stroke, or only something faint that lies in a tangle elsewhere."""
    if found.contrast < _UNSEEN:
        return True
    if found.contrast >= _FAINT or not (walls := traced(raster, [found]).walls):
        return False
    whole, radius = shapely.MultiLineString([(wall.a, wall.b) for wall in walls]), _AROUND * raster.grid.cell
    spots = shapely.line_interpolate_point(whole, np.linspace(0, 1, 40), normalized=True)
    near = shapely.length(shapely.intersection(shapely.buffer(spots, radius, quad_segs=4), whole))
    return bool(np.median(near) > _TANGLED * 2 * radius)


def only_its_stroke(raster: Raster, found: Likeness) -> Likeness:
    """A likeness in which nothing is a wall but the stroke itself."""
    ends, distance = raster.in_pixels(np.array(found.stroke, float)), np.full_like(found.distance, np.inf)
    x, y = np.rint(np.linspace(ends[0], ends[1], 2 * math.ceil(math.dist(*ends)))).astype(int).T
    distance[np.clip(y, 0, distance.shape[0] - 1), np.clip(x, 0, distance.shape[1] - 1)] = 0
    return replace(found, distance=distance)


def traced(raster: Raster, like: Sequence[Likeness], unlike: Sequence[Likeness] = (), more: float = 0.0) -> Traced:
    """The walls that are like any of the first and less like all of the second. `more` runs from -1 to 1."""
    if not like:
        return Traced()
    distance = np.min([found.distance for found in like], axis=0)
    for found in unlike:
        distance = np.where(found.distance <= np.minimum(distance, 1), np.inf, distance)
    limit = min(2.0**more, float(np.quantile(distance[::3, ::3], _MOST_COVERED, method="lower")))
    return walls_along(raster, centre_lines(_wall_mask(distance, limit, raster.square), 0.4 * raster.square))


def walls_along(raster: Raster, lines: Sequence[Floats]) -> Traced:
    """Clean walls along lines that are given in a raster's pixels."""
    grid = raster.grid
    in_squares = [(raster.in_metres(line) - grid.offset) / grid.cell for line in lines]
    walls, doors = straightened(in_squares, snap=grid.kind == "square")

    def wall(segment: Segment) -> Wall:
        a, b = (
            (round(x * grid.cell + grid.offset[0], 3), round(y * grid.cell + grid.offset[1], 3)) for x, y in segment
        )
        return Wall(a=a, b=b)

    return Traced(tuple(map(wall, walls)), tuple(wall(door).but(door="closed", material="wood") for door in doors))


def _wall_mask(distance: NDArray[np.float32], limit: float, square: float) -> Bools:
    from scipy import ndimage  # Importing scipy takes as long as the rest of starting up.

    eight = np.ones((3, 3), bool)
    mask = ndimage.binary_dilation(distance < limit, eight)
    patches, count = ndimage.label(mask, eight)
    sure = np.bincount(patches[distance < limit * _SURE], minlength=count + 1) >= square / 6
    sure[0] = False
    mask = sure[patches]

    # Pinholes would each become a tiny loop of wall.
    holes, _ = ndimage.label(~mask)
    return np.asarray(mask | (np.bincount(holes.ravel()) < math.pi * (square / 6) ** 2)[holes])
