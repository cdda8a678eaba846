"""Signs of a fixed size on the screen: marks, and the ends of lines."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from desktop.canvas.art.roles import STYLES, Sign, Style
from desktop.canvas.frame import INK, Frame, kept, pen, shape_of, tint
from maps.base.arrays import Floats
from rules.model.view import Mark

_CENTRE = QPointF(0, 0)
_RINGS: dict[Sign, tuple[int, ...]] = {"rings": (18, 34), "circle": (14,)}


def draw_mark(painter: QPainter, frame: Frame, mark: Mark) -> None:
    style = STYLES[mark.role]
    _draw_sign(painter, frame, frame.pixel(mark.at), 90 * frame.label_turns, style.mark, style)


def draw_ends(painter: QPainter, frame: Frame, points: Floats, style: Style) -> None:
    steps = np.diff(points, axis=0)
    steps = steps[np.any(steps, axis=1)]
    if not len(steps):
        return
    first, last = style.ends
    for sign, (x, y), (dx, dy) in ((first, points[0], -steps[0]), (last, points[-1], steps[-1])):
        if sign != "none":
            _draw_sign(painter, frame, (x, y), math.degrees(math.atan2(dy, dx)), sign, style)


def _draw_sign(
    painter: QPainter, frame: Frame, at: tuple[float, float], angle: float, sign: Sign, style: Style
) -> None:
    solid, lines = (_pin(), QPainterPath()) if sign == "pin" else _outlines(sign)
    with kept(painter):
        painter.translate(*at)
        painter.rotate(angle)
        painter.scale(frame.dot, frame.dot)
        if not solid.isEmpty():
            painter.setPen(pen(INK, 1.3))
            painter.setBrush(QColor(style.colour))
            painter.drawPath(solid)
        if not lines.isEmpty():
            width = max(style.width, 2)
            painter.strokePath(lines, pen(tint(INK, 0.6), width + 2.4))
            painter.strokePath(lines, pen(style.colour, width))


@cache
def _pin() -> QPainterPath:
    """It stands on its point."""
    pin = QPainterPath(_CENTRE)
    pin.arcTo(QRectF(-7, -21, 14, 14), -30, 240)
    pin.closeSubpath()
    pin.addEllipse(QPointF(0, -14), 2.6, 2.6)
    return pin


@cache
def _outlines(sign: Sign) -> tuple[QPainterPath, QPainterPath]:
    """The filled part of a sign and the stroked part, in nominal pixels, pointing along x."""
    solid, lines = QPainterPath(), QPainterPath()
    match sign:
        case "dot":
            solid.addEllipse(_CENTRE, 4.5, 4.5)
        case "square":
            solid.addRoundedRect(QRectF(-5, -5, 10, 10), 2, 2)
        case "arrow":
            solid.addPolygon(shape_of((3, 0), (-12, -8), (-9, 0), (-12, 8), (3, 0)))
        case "bar":
            lines.addPolygon(shape_of((0, -7), (0, 7)))
        case "cross":
            lines.addEllipse(_CENTRE, 9, 9)
            for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                lines.addPolygon(shape_of((5 * x, 5 * y), (14 * x, 14 * y)))
        case "alert":
            solid.addPolygon(shape_of((0, -13), (13, 10), (-13, 10), (0, -13)))
            solid.addRect(QRectF(-0.7, -4.5, 1.4, 6.5))
            solid.addEllipse(QPointF(0, 6), 0.9, 0.9)
        case "rings":
            solid.addEllipse(_CENTRE, 6, 6)
        case "eye":
            solid.addEllipse(_CENTRE, 3.5, 3.5)
            lines.addEllipse(_CENTRE, 11, 6.5)
    for radius in _RINGS.get(sign, ()):
        lines.addEllipse(_CENTRE, radius, radius)
    return solid, lines
