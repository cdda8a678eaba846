"""Cuts a shape down to the ground that the party knows, so that no outline strays into the dark."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps import fog
from maps.shapes import Shape, ground
from rules.view import Veil

_SAMPLES = 150
"""Along the longer side of the shape."""


def within_known(shape: BaseGeometry, veil: Veil, bridging: float = 0.0) -> Shape:
    """Dark gaps up to twice `bridging` wide, such as a pillar's shadow, count as known."""
    if shape.is_empty:
        return ground(shape)
    near = shapely.box(*shape.bounds).buffer(2 * bridging, join_style="mitre")
    known = shapely.union_all([*(ground(each & near) for each in veil.visible), _out_of_view(veil, near.bounds)])
    return ground(shape & known.buffer(bridging, 2).buffer(-bridging, 2))


def _out_of_view(veil: Veil, bounds: tuple[float, float, float, float]) -> BaseGeometry:
    """The remembered and revealed ground, as strips of sampled squares."""
    left, top, right, bottom = bounds
    step = max(right - left, bottom - top) / _SAMPLES
    x, y = np.meshgrid(np.arange(left, right, step), np.arange(top, bottom, step))
    points = np.stack((x, y), axis=-1) + step / 2
    inside = fog.contains_each(veil.remembered, points) | fog.contains_each(veil.revealed, points)
    edges = np.diff(inside.reshape(x.shape), axis=1, prepend=False, append=False)
    rows, columns = np.nonzero(edges)
    rows, first, beyond = rows[::2], columns[::2], columns[1::2]
    strips = shapely.box(left + first * step, top + rows * step, left + beyond * step, top + (rows + 1) * step)
    # Shrunk and smoothed, so that its steps do not show beyond the exact edge of what is in view.
    return shapely.union_all(strips).simplify(step).buffer(-step, join_style="mitre")
