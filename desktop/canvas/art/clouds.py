"""Square fields of noise, from which smoke, fire, soot and stains are made."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from desktop.canvas.art.fields import Field
from desktop.canvas.frame import blank, channels


@lru_cache(maxsize=8)
def from_middle(side: int) -> Field:
    """How far each cell is from the middle, where the middle of an edge is 1."""
    across = np.linspace(-1, 1, side, dtype=np.float32)
    return np.asarray(np.hypot(across, across[:, None]), np.float32)


@lru_cache(maxsize=16)
def billows(side: int, seed: int, coarsest: int = 5) -> Field:
    """Round lumps upon lumps, like a cloud from above. It runs from 0 in the deepest crease to 1."""
    luck, field = np.random.default_rng(seed), np.zeros((side, side), np.float32)
    for octave, weight in enumerate((1.0, 0.5, 0.22)):
        count = round(coarsest * 2.2**octave)
        field += weight * (1 - _to_nearest(side, luck.random((2, count + 2, count + 2), np.float32), count) ** 2)
    return np.asarray((field - field.min()) / np.ptp(field), np.float32)


def _to_nearest(side: int, offsets: Field, count: int) -> Field:
    """The distance to the nearest of some points, which lie one to each square of a grid."""
    along = np.linspace(1, count + 1, side, endpoint=False, dtype=np.float32)
    square, least = along.astype(np.intp), np.full((side, side), 9, np.float32)
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            rows, columns = (square + down)[:, None], square + across
            x, y = columns + offsets[0][rows, columns] - along, rows + offsets[1][rows, columns] - along[:, None]
            np.minimum(least, x * x + y * y, out=least, casting="same_kind")
    return np.sqrt(least)


def coloured(colour: QColor, opacity: Field) -> QImage:
    """A picture in one colour, as opaque as the field says."""
    image = blank(opacity.shape[1], opacity.shape[0])
    channels(image)[:] = opacity[..., None] * np.array((colour.blue(), colour.green(), colour.red(), 255), np.float32)
    return image
