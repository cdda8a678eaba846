"""Grids of values from 0 to 1, in which the light and the fog are softened."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from desktop.canvas.frame import channels

Field: TypeAlias = NDArray[np.float32]


def whiteness(image: QImage) -> Field:
    """How white each pixel of a grey image is."""
    return channels(image)[..., 0].astype(np.float32) / np.float32(255)


def blurred(values: Field, times: int) -> Field:
    """Spreads each value a cell each way, so many times over. Beyond the edge all is 0."""
    for _ in range(2 * times):
        spread = values + values
        spread[1:] += values[:-1]
        spread[:-1] += values[1:]
        values = spread.T
    return values * np.float32(0.25 ** (2 * times))


def eased(share: NDArray[np.floating]) -> Field:
    """Runs from 0 to 1 as `share` does, with no corner at either end."""
    held = share.clip(0, 1)
    return np.asarray(held * held * (3 - 2 * held), np.float32)
