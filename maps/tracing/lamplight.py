"""Taking out the light and shade that are painted into a picture, so that a wall looks the same all along.

Light changes a little at every step, and what it falls on changes a lot at a few. So the median change over a few
squares is that of the light, and adding those changes up gives the light itself (Land's retinex).
"""

import numpy as np
from numpy.typing import NDArray

from maps.base.arrays import Floats

_BLACK = 8
"""Added to each colour, since the noise in black says nothing of the light."""
_EDGE = 0.2
"""A change of more than about this share, in half a square, is the edge of something."""
_LEAST_SLOPE = 0.011
"""A change of less is the grain of the floor."""
_WINDOW = 5


def evenly_lit(rgb: NDArray[np.uint8], square: float) -> NDArray[np.float32]:
    """Planes of red, green and blue, from rows of pixels of which `square` make a square's side."""
    from scipy.ndimage import zoom  # Importing scipy takes as long as the rest of starting up.

    planes = np.moveaxis(rgb, 2, 0).astype(np.float32)
    side = max(2, round(square / 2))
    rows, columns = rgb.shape[0] // side, rgb.shape[1] // side
    if min(rows, columns) < _WINDOW:
        return planes
    # The paler part of each half square stands for it, because joints and outlines are dark.
    cells = planes[:, : rows * side, : columns * side].reshape(3, rows, side, columns, side)
    light = _light(np.log(np.percentile(cells, 75, axis=(2, 4)) + _BLACK))
    for plane, gain in zip(planes, np.exp(-light).astype(np.float32), strict=True):
        spread = zoom(gain, np.divide(plane.shape, gain.shape), order=1, grid_mode=True, mode="nearest")
        plane[:] = (plane + _BLACK) * spread - _BLACK
    return planes


def _light(logs: Floats) -> Floats:
    """The logarithm of the light on each cell, about a mean of 0."""
    from scipy import fft, ndimage  # Importing scipy takes as long as the rest of starting up.

    divergence = np.zeros_like(logs)
    for axis in (1, 2):
        steps = np.diff(logs, axis=axis)
        steps *= np.abs(steps).max(axis=0) < _EDGE
        steps = ndimage.median_filter(steps, (1, _WINDOW, _WINDOW), mode="mirror")
        slope = np.abs(ndimage.gaussian_filter(steps, (0, 1.5, 1.5))).max(axis=0)
        divergence += np.diff(steps * np.clip(slope / _LEAST_SLOPE - 1, 0, 1), axis=axis, prepend=0, append=0)

    # The surface whose steps are nearest to those: Poisson's equation, solved by the cosine transform.
    down, across = (2 * np.cos(np.pi * np.arange(count) / count) - 2 for count in logs.shape[1:])
    return np.asarray(fft.idctn(fft.dctn(divergence, axes=(1, 2)) / (down[:, None] + across - 1e-4), axes=(1, 2)))
