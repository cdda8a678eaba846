"""Doors: shut in their frames, or standing open at the end of their swing."""

import math
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.art import draw_art
from desktop.canvas.frame import INK, Frame, kept, pen, tint
from desktop.canvas.materials import LOOKS, SECRET
from desktop.canvas.walls import edge_width
from maps.model import Wall

_WIDEST_LEAF = 1.6
_SWING = 80
_SMALLEST_DETAILED = 10
_LEAVES = {material: LOOKS[material].colour for material in ("steel", "glass", "curtain", "railing")}
_TIMBER = "#e0a050"


def draw_doors(painter: QPainter, frame: Frame, walls: Sequence[Wall], for_gm: bool) -> None:
    doors = [wall for wall in walls if wall.door and wall.a != wall.b]
    small: dict[str, list[QLineF]] = defaultdict(list)
    for door in doors:
        colour = SECRET if door.secret and for_gm else _LEAVES.get(door.material, _TIMBER)
        double = math.dist(door.a, door.b) > _WIDEST_LEAF
        line = QLineF(*frame.pixel(door.a), *frame.pixel(door.b))
        if line.length() < _SMALLEST_DETAILED:
            line.setAngle(line.angle() - _SWING * (door.door == "open"))
            small[colour].append(line)
            continue
        for end, turn, hand in ((line.p1(), 0, 1), (line.p2(), 180, -1))[: 1 + double]:
            with kept(painter):
                painter.translate(end)
                painter.rotate(turn - line.angle())
                painter.scale(1, hand)
                _draw_leaf(painter, frame, line.length() / (1 + double), QColor(colour), door.door == "open")
    for colour in sorted(small):
        painter.setPen(pen(colour, 3, cap=Qt.PenCapStyle.FlatCap))
        painter.drawLines(small[colour])
    for door in doors if for_gm else ():
        if door.secret or door.door == "locked":
            _draw_badges(painter, frame, door)


def _draw_leaf(painter: QPainter, frame: Frame, length: float, colour: QColor, swung: bool) -> None:
    """Hinged at the origin, and shut along the x axis."""
    width, edge = max(0.12 * frame.scale, 4 * frame.dot), edge_width(frame)
    if swung:
        # The threshold also hides the shut door that a picture shows.
        painter.fillRect(QRectF(0, -width * 0.8, length, width * 1.6), tint("#2b2a2b", 0.9))
        arc = QRectF(-length, -length, 2 * length, 2 * length)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(colour, 0.13))
        painter.drawPie(arc, 0, -_SWING * 16)
        painter.setPen(pen(tint(colour, 0.85), max(1, edge * 0.8), (3 * frame.dot, 4 * frame.dot)))
        painter.drawArc(arc, 0, -_SWING * 16)
        painter.rotate(_SWING)
    painter.setPen(pen(INK, edge))
    painter.setBrush(colour.darker(125))
    painter.drawRect(QRectF(0, -width / 2, length, width))
    painter.fillRect(QRectF(width, -width / 5, max(0, length - 2 * width), width / 2.5), colour)
    if width > 5 * frame.dot:
        painter.setBrush(QColor("#f6ecd0"))
        painter.setPen(pen(INK, edge / 2))
        for side in (-1, 1):
            painter.drawEllipse(QPointF(length - 1.7 * width, side * width * 0.75), width * 0.3, width * 0.3)


def _draw_badges(painter: QPainter, frame: Frame, door: Wall) -> None:
    badges = ["marks/secret"] * door.secret + ["marks/locked"] * (door.door == "locked")
    side = round(min(max(0.5 * frame.scale, 11 * frame.dot), 22 * frame.dot))
    x, y = frame.pixel(((door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2))
    for number, badge in enumerate(badges):
        left = x + (number - len(badges) / 2) * side
        draw_art(painter, badge, QRectF(round(left), round(y - side / 2), side, side))
