"""The light of a muzzle flash or a blast on the ground.

It is made from the picture on the display, fog and all, so it brightens what the players know and shows them no more.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.clouds import from_middle
from desktop.canvas.art.fields import blurred, whiteness
from desktop.canvas.frame import Frame, blank, channels, kept, painting, path_of
from maps.model.map import Point
from maps.queries.fog import polygons_in

_CELLS = 128
_FIRELIGHT = ((0.05, 1.2, 0.34), (0.12, 2.8, 0.64), (0.24, 6.0, 1.0))


@dataclass(frozen=True)
class Flash:
    """Light that is ready to be added to the ground."""

    box: QRect
    image: QImage

    @classmethod
    def on(cls, ground: QImage, frame: Frame, at: Point, lit: BaseGeometry) -> "Flash | None":
        """The light from a point on this much of the ground, or None if none of that is on the display."""
        if lit.is_empty:
            return None
        x0, y0, x1, y1 = lit.bounds
        radius = max(at[0] - x0, x1 - at[0], at[1] - y0, y1 - at[1], 3.0)
        box = frame.transform.mapRect(QRectF(x0, y0, x1 - x0, y1 - y0)).toAlignedRect() & frame.rect
        if box.isEmpty():
            return None
        image = brightened(ground.copy(box), _FIRELIGHT)
        (x, y), reach = frame.pixel(at), radius * frame.scale
        with painting(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            square = QRectF(x - reach - box.left(), y - reach - box.top(), 2 * reach, 2 * reach).adjusted(-2, -2, 2, 2)
            painter.drawImage(square, _falling_off(frame, at, radius, lit))
        return cls(box, image)

    def draw(self, painter: QPainter, strength: float) -> None:
        """Adds the light. Above a strength of 1 it is added again."""
        with kept(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            for times in range(math.ceil(strength - 0.02)):
                painter.setOpacity(min(strength - times, 1.0))
                painter.drawImage(self.box.topLeft(), self.image)


def brightened(ground: QImage, light: Sequence[tuple[float, float, float]], kept_too: bool = False) -> QImage:
    """Turns a picture of the ground into what a light adds to it, with the ground `kept_too` if asked. Dark gains most.

    For each of blue, green and red the light has a haze that even black gains, a gain, and the most that it adds.
    """
    from PIL import Image  # It is slow to import, and the window opens without it.

    level = np.arange(256) / 255
    tables = [np.minimum(haze + gain * level, most) * (1 - level) ** 2 + kept_too * level for haze, gain, most in light]
    # Pillow looks colours up several times faster than numpy does. Opacity stays as it is.
    table = [*(255 * np.concatenate(tables)).astype(int).tolist(), *range(256)]
    channels(ground)[:] = np.asarray(Image.fromarray(channels(ground)).point(table))
    return ground


def _falling_off(frame: Frame, at: Point, radius: float, lit: BaseGeometry) -> QImage:
    image = blank(_CELLS, _CELLS)
    with painting(image) as painter:
        painter.translate(_CELLS / 2, _CELLS / 2)
        painter.rotate(90 * frame.turns)
        painter.scale(_CELLS / 2 / radius, _CELLS / 2 / radius)
        painter.translate(-at[0], -at[1])
        for part in polygons_in([lit]):
            painter.fillPath(path_of(part), Qt.GlobalColor.white)
    # The blur's outer tail is dropped, or the light would seep through walls.
    reached = np.maximum(blurred(whiteness(image), 1) * 2 - 1, 0)
    channels(image)[..., :3] = (255 * reached * (1 - from_middle(_CELLS)).clip(0, 1) ** 1.3)[..., None]
    channels(image)[..., 3] = 255
    return image
