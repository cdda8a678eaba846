"""A decoded picture at the size and in the colours that the tracer works on."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from desktop.canvas.frame import channels
from maps.model.map import Grid, Picture
from maps.tracing.raster import Raster, raster_size


def raster_of(image: QImage, picture: Picture, grid: Grid) -> Raster:
    """What is transparent becomes white behind dark art and black behind light, so that bare lines stand out."""
    whole, smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    small = image.scaled(*raster_size(picture, grid), whole, smooth)
    small = small.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    pixels = channels(small)
    colours, opacity = pixels[..., 2::-1], pixels[..., 3:]
    is_dark = colours.mean() < opacity.mean() / 4
    return Raster.of(np.asarray(colours + (255 - opacity) if is_dark else colours, np.uint8), picture, grid)
