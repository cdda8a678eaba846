"""Arrows at the table's edge for the combatants who are beyond it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.camera import Camera
from desktop.canvas.captions import Caption, Captions
from desktop.canvas.frame import INK, Frame, kept, pen, shape_of
from rules.view import Token

_MOST = 16
_INSET = 20
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Arrow:
    token: Token
    x: float
    y: float
    angle: float
    metres: float
    """How far beyond the edge it is."""


def edge_arrows(tokens: Sequence[Token], camera: Camera, size: QSize, inset: float = 0.0) -> list[Arrow]:
    """Whoever's go it is comes first, then the nearest."""

    def held(x: float, y: float, margin: float) -> tuple[float, float]:
        return min(max(x, margin), size.width() - margin), min(max(y, margin), size.height() - margin)

    arrows = []
    for token in tokens:
        point = camera.to_screen(token.at, size)
        at = point.x(), point.y()
        if beyond := math.dist(at, held(*at, 0)):
            x, y = held(*at, inset)
            arrows.append(Arrow(token, x, y, math.degrees(math.atan2(at[1] - y, at[0] - x)), beyond / camera.scale))
    return sorted(arrows, key=lambda arrow: (not arrow.token.acting, arrow.metres))[:_MOST]


def draw_edge_arrows(
    painter: QPainter, tokens: Sequence[Token], camera: Camera, size: QSize, label_turns: int, dot: float
) -> None:
    captions = Captions(Frame.seen_by(camera, size, 1.0, label_turns, dot))
    for arrow in edge_arrows(tokens, camera, size, _INSET * dot):
        with kept(painter):
            painter.translate(arrow.x, arrow.y)
            painter.rotate(arrow.angle)
            painter.scale(dot, dot)
            painter.setPen(pen(INK, 2))
            painter.setBrush(QColor(arrow.token.colour))
            painter.drawPolygon(shape_of((16, 0), (-11, -13), (-5, 0), (-11, 13)))
        text = f"{arrow.token.name[:_LONGEST_NAME]} · {max(1, round(arrow.metres)):,} m"
        captions.keep_clear(arrow.x, arrow.y, 12 * dot)
        captions.add((Caption(text, arrow.token.colour, 13),), arrow.x, arrow.y, 18 * dot)
    captions.draw(painter)
