"""How unlike a wall's style each pixel is, taken at the angle at which it is most alike."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from maps.tracing.raster import Colours, Raster
from maps.tracing.styles import WallStyle

_ANGLES = 16
_ALONG = 6
"""The picture is smoothed this many pixels each way along a wall, so that single stones do not count."""
_MARGIN = 24
_MOST_GAIN = 1.25
"""The same wall may be this much lighter or darker elsewhere: under a lamp, or in a badly lit scan."""
_LEAST_CONTRAST = 0.5
"""The ground beside a wall must differ from it by this share of what it does beside the stroke."""


def unlikeness(raster: Raster, style: WallStyle, progress: Callable[[float], object]) -> NDArray[np.float32]:
    """For each pixel, the root-mean-square difference in colour from the style, out of 255."""
    padded = np.pad(
        raster.colours, ((0, 0), (_MARGIN + _ALONG + 1,) * 2, (_MARGIN + _ALONG + 1,) * 2), mode="symmetric"
    )
    least = np.full(raster.colours.shape[1:], np.inf, np.float32)
    for step in range(_ANGLES):
        progress(step / _ANGLES)
        x, y = math.cos(math.pi * step / _ANGLES), math.sin(math.pi * step / _ANGLES)
        smoothed = _smoothed(padded, x, y)
        # A rim faces one way or the other.
        for side in (1,) if style.flank else (1, -1):
            np.minimum(least, _at_one_angle(smoothed, style, -y * side, x * side), out=least)
    return np.sqrt(least)


def _smoothed(padded: Colours, x: float, y: float) -> Colours:
    taps = [_whole_shift(padded, round(x * tap), round(y * tap), _ALONG + 1) for tap in range(-_ALONG, _ALONG + 1)]
    total = taps[0].copy()
    for tap in taps[1:]:
        total += tap
    return total / np.float32(len(taps))


def _at_one_angle(smoothed: Colours, style: WallStyle, x: float, y: float) -> NDArray[np.float32]:
    """The mean square difference, at the best gain within bounds."""
    shape = (smoothed.shape[1] - 2 * _MARGIN, smoothed.shape[2] - 2 * _MARGIN)
    squares, products = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    samples: list[Colours] = []
    for offset, colour, weight in zip(style.offsets, style.colours.T, style.weights / 3, strict=True):
        sample = _shift(smoothed, x * offset, y * offset)
        squares += np.float32(weight) * np.einsum("cyx,cyx->yx", sample, sample)
        products += np.einsum("c,cyx->yx", (colour * weight).astype(np.float32), sample)
        samples = [*samples[:1], sample]
    own = np.float32((style.colours**2 * style.weights / 3).sum() + 1e-3)
    gain = np.clip(products / own, 1 / _MOST_GAIN, _MOST_GAIN)
    gain = (gain + 1) / 2
    found = np.maximum(squares - 2 * gain * products + gain * gain * own, 0)

    # Ground of the wall's own colour is no wall.
    if style.flank:
        for side, inner in zip((-style.flank, style.flank), samples, strict=True):
            outer = _shift(smoothed, x * side, y * side) - inner
            contrast = np.sqrt(np.einsum("cyx,cyx->yx", outer, outer) / 3)
            found += np.maximum(np.float32(_LEAST_CONTRAST * min(style.contrast, 60)) - contrast, 0) ** 2
    return np.asarray(found, np.float32)


def _whole_shift(colours: Colours, x: int, y: int, margin: int) -> Colours:
    _, rows, columns = colours.shape
    return colours[:, margin + y : rows - margin + y, margin + x : columns - margin + x]


def _shift(colours: Colours, x: float, y: float) -> Colours:
    """The colours a fraction of a pixel away, without the margin."""
    left, top = math.floor(x), math.floor(y)
    corners = [
        (left + right, top + down, (x - left if right else 1 - x + left) * (y - top if down else 1 - y + top))
        for right in (0, 1)
        for down in (0, 1)
    ]
    corners = [corner for corner in corners if corner[2] > 0.05]
    whole = sum(share for _, _, share in corners)
    parts = (_whole_shift(colours, dx, dy, _MARGIN) * np.float32(share / whole) for dx, dy, share in corners)
    total = next(parts)
    for part in parts:
        total += part
    return total
