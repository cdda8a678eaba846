"""A person seen from above, facing along x: on their feet, on one knee, on their front, or fallen."""

from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from desktop.canvas.art.tokens.strokes import dome, rod, thread
from desktop.canvas.art.tokens.weapons import HOLDS, STEEL, WOOD, Hold
from desktop.canvas.frame import INK, kept, pen, tint
from maps.model.body import Stance
from maps.model.map import Point
from rules.model.view import WeaponShape

Pose: TypeAlias = Stance | Literal["out", "dead"]

HAIR = ("#80522e", "#4d4644", "#a8562a", "#d9b56a", "#9a6f45", "#b9b6b0")
_SKIN, _BOOT, _HELMET = "#e2b088", "#59524d", "#bcc6d4"
_SHOULDER = 0.42


class Person(NamedTuple):
    """All that a figure's picture depends on."""

    pose: Pose
    weapon: WeaponShape
    colour: str
    hair: str
    shield: bool = False
    helmet: bool = False


def draw_person(painter: QPainter, person: Person) -> None:
    """Draws a figure that keeps within one unit of the origin."""
    poses = {"standing": _standing, "crouching": _crouching, "prone": _prone, "out": _curled_up, "dead": _sprawled}
    with kept(painter):
        poses[person.pose](painter, person)


def _standing(painter: QPainter, person: Person) -> None:
    painter.translate(-0.22, 0)
    dome(painter, _BOOT, (0.26, -0.2), 0.19, 0.1, -6)
    dome(painter, _BOOT, (-0.24, 0.2), 0.19, 0.1, 24)
    _above_the_waist(painter, person, HOLDS[person.weapon])


def _crouching(painter: QPainter, person: Person) -> None:
    painter.scale(0.84, 0.84)
    _leg(painter, person, (-0.36, 0.14), (-0.3, 0.44), (-0.8, 0.36))
    _leg(painter, person, (-0.4, -0.14), (0.12, -0.62), (-0.3, -0.6))
    dome(painter, QColor(person.colour).darker(118), (-0.3, 0), 0.36, 0.36)
    painter.translate(-0.04, 0)
    _above_the_waist(painter, person, HOLDS[person.weapon])


def _prone(painter: QPainter, person: Person) -> None:
    painter.translate(0.24, 0)
    painter.scale(0.62, 0.62)
    _leg(painter, person, (-0.75, -0.16), (-1.25, -0.28), (-1.68, -0.36))
    _leg(painter, person, (-0.75, 0.16), (-1.15, 0.52), (-1.62, 0.48))
    _trunk(painter, person, (-0.44, 0))
    _above_the_waist(painter, person, HOLDS[person.weapon]._replace(twist=0), back=0.14)


def _curled_up(painter: QPainter, person: Person) -> None:
    painter.scale(0.7, 0.7)
    _dropped(painter, person, (-0.3, -0.72), 12)
    _leg(painter, person, (-0.3, -0.05), (-0.66, 0.42), (-1.08, 0.2))
    _leg(painter, person, (-0.3, 0.05), (-0.3, 0.62), (-0.78, 0.78))
    _arm(painter, person, (0.42, 0), (0.6, 0.5), (0.95, 0.62))
    dome(painter, person.colour, (0.1, -0.08), 0.56, 0.31, 6)
    _arm(painter, person, (0.38, -0.08), (0.16, 0.36), (0.36, 0.72))
    _head(painter, person, (0.8, 0.08), 80)


def _sprawled(painter: QPainter, person: Person) -> None:
    painter.scale(0.64, 0.64)
    _dropped(painter, person, (-0.5, 1.0), -8)
    _leg(painter, person, (-0.3, -0.14), (-0.76, -0.42), (-1.16, -0.56))
    _leg(painter, person, (-0.3, 0.14), (-0.8, 0.24), (-1.2, 0.48))
    _arm(painter, person, (0.46, -0.3), (0.56, -0.76), (0.95, -0.92))
    _arm(painter, person, (0.46, 0.3), (0.34, 0.72), (-0.04, 0.74))
    _trunk(painter, person, (0.12, 0))
    _head(painter, person, (0.84, 0.04), -55)


def _above_the_waist(painter: QPainter, person: Person, hold: Hold, back: float = 0.04) -> None:
    """The shoulders lie `back` from the head."""
    twisted = QTransform().translate(-back, 0).rotate(hold.twist)
    for side, (elbow, hand) in ((-1, hold.left), (1, hold.right)):
        shoulder = twisted.map(QPointF(0, side * _SHOULDER))
        _arm(painter, person, (shoulder.x(), shoulder.y()), elbow, hand)
    dome(painter, person.colour, (-back, 0), 0.28, 0.55, hold.twist)
    with kept(painter):
        painter.setTransform(twisted, combine=True)
        for strap in (-0.33, 0.33):
            thread(painter, tint(INK, 0.4), 0.05, (-0.2, strap), (0.2, strap))
    with kept(painter):
        painter.translate(*hold.right[1])
        painter.rotate(hold.slant)
        hold.draw(painter)
    if hold.one_handed:
        dome(painter, _SKIN, hold.right[1], 0.09, 0.09)
        if person.shield:
            dome(painter, WOOD, (0.44, -0.5), 0.15, 0.36, -38)
            dome(painter, STEEL, (0.48, -0.53), 0.07, 0.1, -38)
    _head(painter, person, (0, 0))


def _trunk(painter: QPainter, person: Person, at: Point) -> None:
    dome(painter, person.colour, at, 0.52, 0.38)
    thread(painter, tint(INK, 0.6), 0.08, (at[0] - 0.32, at[1] - 0.27), (at[0] - 0.32, at[1] + 0.27))


def _arm(painter: QPainter, person: Person, shoulder: Point, elbow: Point, hand: Point) -> None:
    rod(painter, person.colour, 0.19, shoulder, elbow, hand)
    dome(painter, _SKIN, hand, 0.1, 0.1)


def _leg(painter: QPainter, person: Person, hip: Point, knee: Point, foot: Point) -> None:
    rod(painter, QColor(person.colour).darker(135), 0.25, hip, knee, foot)
    dome(painter, _BOOT, foot, 0.15, 0.13)


def _head(painter: QPainter, person: Person, at: Point, turn: float = 0) -> None:
    with kept(painter):
        painter.translate(*at)
        painter.rotate(turn)
        dome(painter, _SKIN, (0.07, 0), 0.21, 0.19)
        if person.helmet:
            dome(painter, QColor(_HELMET).darker(125), (0.01, 0), 0.26, 0.235)
            dome(painter, _HELMET, (-0.03, 0), 0.19, 0.185)
        else:
            dome(painter, person.hair, (-0.03, 0), 0.225, 0.225)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(tint("#ffffff", 0.3), 0.04))
            painter.drawArc(QRectF(-0.17, -0.14, 0.28, 0.28), 40 * 16, 110 * 16)


def _dropped(painter: QPainter, person: Person, at: Point, turn: float) -> None:
    with kept(painter):
        painter.translate(*at)
        painter.rotate(turn)
        painter.scale(0.8, 0.8)
        HOLDS[person.weapon].draw(painter)
