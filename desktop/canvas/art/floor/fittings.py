"""Lamps and switches themselves. A lamp is lit, off or shot out, and its shape tells which as well as its colour."""

from functools import lru_cache
from typing import Literal, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from desktop.canvas.frame import INK, Frame, blank, painting, pen, shape_of, tint

LampState: TypeAlias = Literal["lit", "off", "broken"]

_HOUSING, _METAL, _GLASS = "#2a2e36", "#9aa3b2", "#c9d6e6"
_HALO = 5.0
"""The radius of a lit lamp's halo, in radii of the lamp."""
_SHARDS = ((20, 1.5), (95, 1.9), (150, 1.4), (215, 1.8), (290, 1.55), (335, 2.0))
"""The bearing and the distance of each piece of a broken lamp's glass."""


def fitting_radius(frame: Frame) -> int:
    """In pixels: true to scale, but never lost from far off nor as large as a token."""
    return round(min(max(0.17 * frame.scale, 3.5 * frame.dot), 14 * frame.dot))


@lru_cache(256)
def lamp_image(radius: int, colour: str, state: LampState, aim: int | None, halo: bool) -> QImage:
    """A lamp from above. One with a beam has a hood, which opens towards `aim`."""
    half = round(radius * (_HALO if halo else 2.5))
    image, edge = blank(2 * half, 2 * half), max(1.0, radius / 6)
    with painting(image) as painter:
        painter.translate(half, half)
        if halo:
            _draw_halo(painter, half, colour)
        if aim is not None:
            painter.rotate(aim)
            painter.setPen(pen(INK, edge))
            painter.setBrush(QColor(_HOUSING).lighter(150))
            hood = ((-1.3, -0.7), (1.2, -1.35), (1.2, 1.35), (-1.3, 0.7))
            painter.drawPolygon(shape_of(*((x * radius, y * radius) for x, y in hood)))
        painter.setPen(pen(tint(INK, 0.55) if state == "lit" else _METAL, edge))
        painter.setBrush(QColor({"lit": colour, "off": _HOUSING, "broken": INK}[state]))
        painter.drawEllipse(QPointF(), radius, radius)
        painter.setPen(Qt.PenStyle.NoPen)
        if state == "broken":
            _draw_shards(painter, radius, edge)
        else:
            painter.setBrush(QColor("#ffffff") if state == "lit" else tint(colour, 0.35))
            painter.drawEllipse(QPointF(), 0.62 * radius, 0.62 * radius)
    return image


def _draw_halo(painter: QPainter, radius: int, colour: str) -> None:
    glare = QRadialGradient(QPointF(), radius)
    for out, opacity in ((0.0, 0.95), (0.22, 0.6), (0.4, 0.26), (0.65, 0.08), (1.0, 0.0)):
        glare.setColorAt(out, tint(colour, opacity))
    painter.setBrush(glare)
    painter.drawEllipse(QPointF(), radius, radius)


def _draw_shards(painter: QPainter, radius: int, edge: float) -> None:
    arm = 0.55 * radius
    painter.setPen(pen(_GLASS, edge))
    painter.drawLine(QPointF(-arm, -arm), QPointF(arm, arm))
    painter.drawLine(QPointF(-arm, arm), QPointF(arm, -arm))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(_GLASS, 0.85))
    turned = 0
    for bearing, out in _SHARDS:
        painter.rotate(bearing - turned)
        turned, x = bearing, out * radius
        painter.drawPolygon(shape_of((x - 0.2 * radius, -0.18 * radius), (x + 0.35 * radius, 0), (x, 0.22 * radius)))


@lru_cache(16)
def switch_image(radius: int) -> QImage:
    """A yellow box with a bolt on it. It looks the same on and off, which would tell of lamps out of sight."""
    image = blank(3 * radius, 3 * radius)
    with painting(image) as painter:
        painter.translate(image.width() / 2, image.height() / 2)
        painter.scale(radius, radius)
        painter.setPen(pen(INK, 0.2))
        painter.setBrush(QColor("#e8c547"))
        painter.drawRoundedRect(QRectF(-1, -1.2, 2, 2.4), 0.3, 0.3)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(INK))
        painter.drawPolygon(
            shape_of((0.3, -0.95), (-0.6, 0.18), (-0.08, 0.18), (-0.3, 0.95), (0.6, -0.2), (0.08, -0.2))
        )
    return image
