"""Doors: shut in their frames, or standing open at the end of their swing."""

import math
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.art.drawings import draw_art
from desktop.canvas.art.floor.walls import edge_width
from desktop.canvas.art.materials import LOOKS, SECRET
from desktop.canvas.frame import INK, Frame, kept, pen, tint
from maps.model.grid import bearing, towards
from maps.model.map import Point, Wall

_WIDEST_LEAF = 1.6
SWING = 80
"""The degrees by which an open door stands open."""
_SMALLEST_DETAILED = 18
"""A door of fewer pixels is a plain stroke. A map that is seen from so far off may show hundreds."""
_LEAVES = {material: LOOKS[material].colour for material in ("steel", "glass", "curtain", "railing")}
_TIMBER = "#e0a050"


def draw_doors(painter: QPainter, frame: Frame, walls: Sequence[Wall], for_gm: bool) -> None:
    doors = [wall for wall in walls if wall.door and wall.a != wall.b]
    small: dict[str, list[QLineF]] = defaultdict(list)
    for door in doors:
        colour = SECRET if door.secret and for_gm else _LEAVES.get(door.material, _TIMBER)
        line = QLineF(*frame.pixel(door.a), *frame.pixel(door.b))
        if line.length() < _SMALLEST_DETAILED:
            line.setAngle(line.angle() - SWING * (door.door == "open"))
            small[colour].append(line)
            continue
        _draw_leaves(painter, frame, door, QColor(colour), door.door == "open")
    for colour in sorted(small):
        for ink, width in ((INK, 4.5), (colour, 3)):
            painter.setPen(pen(ink, width, cap=Qt.PenCapStyle.FlatCap))
            painter.drawLines(small[colour])
    for door in doors if for_gm else ():
        if door.secret or door.door == "locked":
            _draw_badges(painter, frame, door)


def draw_swinging(painter: QPainter, frame: Frame, door: Wall, share: float, light: float) -> None:
    """Draws only the leaves of a door, so far from shut to open, and in so much of the daylight."""
    colour = QColor(_LEAVES.get(door.material, _TIMBER)).darker(round(100 / light))
    _draw_leaves(painter, frame, door, colour, False, SWING * share)


def leaves_of(door: Wall) -> list[tuple[Point, float, int, float]]:
    """Each leaf's hinge, its heading when shut, the way that it turns, and its length."""
    length, heading = math.dist(door.a, door.b), bearing(door.a, door.b)
    if length <= _WIDEST_LEAF:
        return [(door.a, heading, 1, length)]
    return [(door.a, heading, 1, length / 2), (door.b, heading + 180, -1, length / 2)]


def corners_of_door(door: Wall) -> tuple[Point, ...]:
    """Points whose box holds a door, with its swing if it stands open."""
    if door.door != "open":
        return door.a, door.b
    _, heading, _, length = leaves_of(door)[0]
    return door.a, door.b, towards(door.a, heading + 90, length), towards(door.b, heading + 90, length)


def leaf_width(frame: Frame) -> float:
    """The thickness of a leaf, in pixels."""
    return max(0.12 * frame.scale, 4 * frame.dot)


def _draw_leaves(painter: QPainter, frame: Frame, door: Wall, colour: QColor, swung: bool, ajar: float = 0.0) -> None:
    for hinge, heading, hand, length in leaves_of(door):
        with kept(painter):
            painter.translate(*frame.pixel(hinge))
            painter.rotate(heading + hand * ajar + 90 * frame.turns)
            painter.scale(1, hand)
            _draw_leaf(painter, frame, length * frame.scale, colour, swung)


def _draw_leaf(painter: QPainter, frame: Frame, length: float, colour: QColor, swung: bool) -> None:
    """Hinged at the origin, and shut along the x axis."""
    width, edge = leaf_width(frame), edge_width(frame)
    if swung:
        # The threshold also hides the shut door that a picture shows.
        painter.fillRect(QRectF(0, -width * 0.8, length, width * 1.6), tint("#2b2a2b", 0.9))
        arc = QRectF(-length, -length, 2 * length, 2 * length)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(colour, 0.13))
        painter.drawPie(arc, 0, -SWING * 16)
        painter.setPen(pen(tint(colour, 0.85), max(1, edge * 0.8), (3 * frame.dot, 4 * frame.dot)))
        painter.drawArc(arc, 0, -SWING * 16)
        painter.rotate(SWING)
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
    badges = ["marks/secret"] if door.secret else []
    if door.door == "locked":
        badges.append("marks/locked")
    side = round(min(max(0.5 * frame.scale, 11 * frame.dot), 22 * frame.dot))
    x, y = frame.pixel(((door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2))
    for number, badge in enumerate(badges):
        left = x + (number - len(badges) / 2) * side
        draw_art(painter, badge, QRectF(round(left), round(y - side / 2), side, side))
