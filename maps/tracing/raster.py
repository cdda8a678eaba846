"""A picture at the scale at which walls are looked for."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from maps.base.arrays import Floats
from maps.model.map import Grid, Picture
from maps.tracing.lamplight import evenly_lit

Colours: TypeAlias = NDArray[np.float32]
"""Three planes: lightness, red against green, and yellow against blue."""

PIXELS_A_SQUARE = 24
_HUE = 2.5
"""Light and shade vary along a wall, and its hue hardly does, so a difference of hue counts this much more."""
_OPPONENTS = np.array(
    [np.array((1, 1, 1)) / 3**0.5, _HUE * np.array((1, -1, 0)) / 2**0.5, _HUE * np.array((1, 1, -2)) / 6**0.5],
    np.float32,
)
_MOST_PIXELS = 6_000_000
_MOST_A_SIDE = 8_000


@dataclass(frozen=True, eq=False)
class Raster:
    """A picture's colours, and where it lies on the map. A pixel's coordinates are those of its centre."""

    colours: Colours
    """Three planes of rows and columns."""
    picture: Picture
    grid: Grid

    @classmethod
    def of(cls, rgb: NDArray[np.uint8], picture: Picture, grid: Grid) -> "Raster":
        """From rows of red, green and blue pixels, at the size that `raster_size` gives."""
        planes = evenly_lit(rgb, rgb.shape[1] / picture.width * grid.cell)
        return cls(np.ascontiguousarray(np.tensordot(_OPPONENTS, planes, 1)), picture, grid)

    @property
    def pixel(self) -> Floats:
        """The width and height of a pixel, in metres."""
        return np.asarray(np.divide((self.picture.width, self.picture.height), self.colours.shape[:0:-1]))

    @property
    def square(self) -> float:
        """The side of a square, in pixels."""
        return self.grid.cell / float(self.pixel.mean())

    def in_pixels(self, points: Floats) -> Floats:
        return (points - self.picture.at) / self.pixel - 0.5

    def in_metres(self, points: Floats) -> Floats:
        return (points + 0.5) * self.pixel + self.picture.at

    def colours_at(self, x: Floats, y: Floats) -> Floats:
        """The colours between pixels. The picture is mirrored at its edge, which often cuts a wall in half."""
        from scipy.ndimage import map_coordinates  # Importing scipy takes as long as the rest of starting up.

        return np.array([map_coordinates(plane, (y, x), order=1, mode="reflect") for plane in self.colours], float)


def raster_size(picture: Picture, grid: Grid) -> tuple[int, int]:
    """The width and height to scale a picture to. A map of very many squares gets fewer pixels to each."""
    width, height = (side / grid.cell * PIXELS_A_SQUARE for side in (picture.width, picture.height))
    shrink = min(1.0, math.sqrt(_MOST_PIXELS / (width * height)), _MOST_A_SIDE / max(width, height))
    return max(8, round(width * shrink)), max(8, round(height * shrink))
