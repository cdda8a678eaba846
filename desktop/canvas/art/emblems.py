"""The shapes that tell the sides apart without colour."""

import math
from functools import cache

from PySide6.QtGui import QColor, QIcon, QPainter, QPolygonF

from desktop.canvas.art.drawings import icon_from
from desktop.canvas.frame import INK, pen, shape_of
from rules.model.view import Emblem

_SHAPES: dict[Emblem, tuple[int, float, tuple[float, ...]]] = {
    "circle": (32, 0, (0.85,)),
    "diamond": (4, 0, (1.05,)),
    "square": (4, 45, (1.05,)),
    "triangle": (3, 0, (1.15,)),
    "hexagon": (6, 30, (0.95,)),
    "star": (10, 0, (1.15, 0.55)),
}
"""Corners, the turn of the first from straight up, and their distances, chosen so that all look as large."""


def emblem_shape(emblem: Emblem, radius: float) -> QPolygonF:
    corners, first, reaches = _SHAPES[emblem]
    points = []
    for corner in range(corners):
        angle, reach = math.radians(first + 360 * corner / corners), radius * reaches[corner % len(reaches)]
        points.append((reach * math.sin(angle), -reach * math.cos(angle)))
    shape = shape_of(*points)
    return shape.translated(-shape.boundingRect().center())


@cache
def emblem_icon(emblem: Emblem, colour: str) -> QIcon:
    def draw(painter: QPainter, side: int) -> None:
        painter.translate(side / 2, side / 2)
        painter.setPen(pen(INK, side / 20))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(emblem_shape(emblem, side * 0.43))

    return icon_from(draw)
