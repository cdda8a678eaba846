"""Cuts a shape down to the ground that the party knows, so that no outline strays into the dark."""

from dataclasses import replace
from functools import lru_cache
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Ints
from maps.model.map import Bounds
from maps.model.shapes import Shape, ground, mended, widened
from maps.queries import fog
from rules.model.view import FogView, Heat

_SAMPLES = 150
"""Along the longer side of the shape."""


def within_known(shape: BaseGeometry, fog_view: FogView, bridging: float = 0.0) -> Shape:
    """The part of a shape that lies on known ground.

    Dark gaps up to twice `bridging` wide, such as a pillar's shadow, count as known.
    """
    if shape.is_empty:
        return ground(shape)
    near = shapely.box(*shape.bounds).buffer(2 * bridging, join_style="mitre")
    out_of_view = _out_of_view((fog_view.remembered, fog_view.revealed), near.bounds)
    known = shapely.union_all([*(ground(view & near) for view in fog_view.visible), out_of_view])
    return ground(shape & mended(known.buffer(bridging, 2).buffer(-bridging, 2) if bridging else known))


def shaded_within_known(heat: Heat, fog_view: FogView) -> Heat:
    """The shading, with none left on ground that the party does not know."""
    rows, columns = np.indices(heat.values.shape)
    points = (np.column_stack((columns.ravel(), rows.ravel())) + 0.5) * heat.step + heat.corner
    known = fog.contains_each(fog_view.remembered, points) | fog.contains_each(fog_view.revealed, points)
    for shape in fog_view.visible:
        known |= shapely.intersects_xy(shape, points)
    return replace(heat, values=np.where(known.reshape(rows.shape), heat.values, np.nan))


@lru_cache(8)
def _out_of_view(bitmaps: tuple[fog.GroundBitmap, fog.GroundBitmap], bounds: Bounds) -> BaseGeometry:
    """The remembered and revealed ground, as sampled squares."""
    left, top, right, bottom = bounds
    step = max(right - left, bottom - top) / _SAMPLES
    x, y = np.arange(left, right, step) + step / 2, np.arange(top, bottom, step) + step / 2
    remembered, revealed = (
        fog.cutting(bitmap, np.floor(x / bitmap.pixel).astype(np.int64), np.floor(y / bitmap.pixel).astype(np.int64))
        for bitmap in bitmaps
    )
    table = np.pad(remembered | revealed, 1).astype(np.int8)
    sides = np.concatenate((_sides(table), _sides(table.T)[..., ::-1]))
    if not len(sides):
        return shapely.Polygon()
    lines = np.asarray(shapely.linestrings(sides * step + (left, top)))
    squares = shapely.build_area(cast(BaseGeometry, shapely.multilinestrings(lines)))
    # Shrunk and smoothed, so that its steps do not show beyond the exact edge of what is in view.
    return widened(mended(squares.simplify(step)), -step)


def _sides(inside: NDArray[np.int8]) -> Ints:
    """The level stretches of the outline of the squares that are 1, in a table with a rim of 0."""
    facing = np.diff(inside, axis=0)
    rows, columns = np.nonzero(np.diff(facing, axis=1))
    starts = np.flatnonzero(facing[rows, columns + 1])
    corners = np.stack((columns, rows), axis=1)
    return np.stack((corners[starts], corners[starts + 1]), axis=1)
