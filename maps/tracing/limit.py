"""How unlike the stroke a pixel may be and still count as wall, before the GM asks for more or fewer."""

import numpy as np
from numpy.typing import NDArray

from maps.base.arrays import Floats

_STEP = 1.15
_MOST_CROWDED = 0.12
"""The share of what is found that may lie in a dense mesh, as the joints of a paved floor do and walls do not."""
_MESH_WINDOW, _MESH_DENSITY = 7, 0.7
"""A mesh fills this share of a window of so many half squares."""


def usual_limit(distance: NDArray[np.float32], stroke: Floats, square: float) -> float:
    """The limit at which the length of wall that is found grows least.

    As the limit is raised the real walls come in first, then little for a while, and then floors and furniture.
    """
    valleys, own = _valleys(distance), _along(distance, stroke)
    highest = min(2 * own + 15, float(np.percentile(distance[::2, ::2], 15)))
    cells, lowest = _least_in_cells(valleys, max(1, round(square / 2))), own + 2
    while lowest > own / 2 + 1 and _crowded(cells < lowest) > _MOST_CROWDED:
        lowest /= _STEP  # Clutter under the stroke has made the wall seem more uneven than it is.
    limits = np.geomspace(lowest, max(lowest, highest), 40)
    is_sparse = np.minimum.accumulate([_crowded(cells < limit) <= _MOST_CROWDED for limit in limits])
    limits = limits[: max(1, sum(is_sparse))]

    found = np.sort(valleys[np.isfinite(valleys)])
    shorter, longer = (np.searchsorted(found, limits * factor) + 1 for factor in (1 / _STEP, _STEP))
    growth = longer / shorter
    return float(limits[np.flatnonzero(growth <= growth.min() * 1.03)[-1]])


def _along(distance: NDArray[np.float32], stroke: Floats) -> float:
    """How unlike its own mean the wall under the stroke gets."""
    rows, columns = distance.shape
    x, y = np.rint(np.linspace(stroke[0], stroke[1], 64)).astype(int).T
    near = [
        distance[np.clip(y + down, 0, rows - 1), np.clip(x + right, 0, columns - 1)]
        for right, down in ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    return float(np.percentile(np.min(near, axis=0), 60))


def _valleys(distance: NDArray[np.float32]) -> NDArray[np.float32]:
    """The distances along the middle of each likeness, so that a count of them is a length. The rest are infinite."""
    here = distance[1:-1, 1:-1]
    across = (here < distance[1:-1, :-2]) & (here <= distance[1:-1, 2:])
    down = (here < distance[:-2, 1:-1]) & (here <= distance[2:, 1:-1])
    return np.where(across | down, here, np.float32(np.inf))


def _least_in_cells(values: NDArray[np.float32], side: int) -> NDArray[np.float32]:
    bands = np.minimum.reduceat(values, np.arange(0, values.shape[0], side), axis=0)
    return np.asarray(np.minimum.reduceat(bands, np.arange(0, values.shape[1], side), axis=1))


def _crowded(found: NDArray[np.bool_]) -> float:
    from scipy.ndimage import uniform_filter  # Importing scipy takes as long as the rest of starting up.

    dense = uniform_filter(found.astype(np.float32), _MESH_WINDOW, mode="constant") > _MESH_DENSITY
    return float((dense & found).sum() / max(found.sum(), 1))
