"""One token's picture. A miniature stands on the base, so whatever must be read goes round it."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QRadialGradient, QTransform

from desktop import theme
from desktop.canvas.emblems import emblem_shape
from desktop.canvas.frame import INK, blank, kept, painting, pen, shape_of, tint
from maps.body import Stance
from rules.view import Emblem, Harm

DOWN: tuple[Harm, ...] = ("out", "dead")
_PIPS: dict[Harm, int] = {"light": 1, "serious": 2, "grave": 3}
_CENTRE = QPointF(0, 0)


class Face(NamedTuple):
    """All that a token's picture depends on. Lengths are in device pixels, angles on the screen."""

    radius: float
    dot: float
    turns: int
    facing: int
    initials: str
    colour: str
    emblem: Emblem
    stance: Stance
    harm: Harm
    army: bool
    acting: bool
    selected: bool
    unseen: bool


def trim(radius: float, dot: float) -> float:
    """The measure of the ring, pointer and badges round a base."""
    return min(max(radius * 0.17, 2.1 * dot), 7 * dot)


def draw_token(face: Face, portrait: QImage | None) -> QImage:
    unit = trim(face.radius, face.dot)
    half = math.ceil(face.radius + 4.8 * unit)
    image = blank(2 * half, 2 * half)
    colour = QColor(face.colour)
    if face.harm in DOWN:
        colour = QColor.fromHsv(colour.hue(), colour.saturation() // 3, colour.value() * 3 // 5)
    with painting(image) as painter:
        painter.translate(half, half)
        _halo(painter, face, unit)
        if face.harm not in DOWN:
            _pointer(painter, face, unit, colour)
        (_block if face.army else _base)(painter, face, unit, colour)
        painter.rotate(90 * face.turns)
        _identity(painter, face, portrait)
        if face.harm in DOWN:
            _struck_out(painter, face, unit)
        _badges(painter, face, unit)
        if face.unseen:
            _ghosted(painter, face, unit, half)
    return image


def _circle(painter: QPainter, radius: float) -> None:
    painter.drawEllipse(_CENTRE, radius, radius)


def _halo(painter: QPainter, face: Face, unit: float) -> None:
    outer = face.radius + (4.5 if face.acting else 2.8) * unit
    glow = QRadialGradient(_CENTRE, outer)
    colour = theme.ACCENT if face.acting else INK
    glow.setColorAt(face.radius / outer, tint(colour, 0.95 if face.acting else 0.0 if face.army else 0.6))
    glow.setColorAt(1, tint(colour, 0))
    painter.setBrush(glow)
    _circle(painter, outer)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if face.acting:
        for colour, width in ((INK, 0.95), (theme.ACCENT, 0.6)):
            painter.setPen(pen(colour, width * unit))
            _circle(painter, face.radius + 1.9 * unit)
    if face.selected:
        reach = face.radius + 3.1 * unit
        for colour, width in ((INK, 0.9), ("#ffffff", 0.5)):
            painter.setPen(pen(colour, width * unit))
            for corner in range(4):
                start = 90 * corner + 22 - face.facing
                painter.drawArc(QRectF(-reach, -reach, 2 * reach, 2 * reach), start * 16, 46 * 16)


def _pointer(painter: QPainter, face: Face, unit: float, colour: QColor) -> None:
    foot, tip = face.radius * (0.55 if face.army else 0.9), face.radius * (0.7 if face.army else 1) + 4.5 * unit
    with kept(painter):
        painter.rotate(face.facing)
        painter.setPen(pen(INK, 0.35 * unit))
        painter.setBrush(colour)
        painter.drawPolygon(shape_of((foot, -3.6 * unit), (tip, 0), (foot, 3.6 * unit)))
        painter.setBrush(QColor("#ffffff"))
        painter.drawPolygon(shape_of((tip - 2.7 * unit, -1.9 * unit), (tip, 0), (tip - 2.7 * unit, 1.9 * unit)))


def _body(face: Face, colour: QColor) -> QLinearGradient:
    body = QLinearGradient(0, -face.radius, 0, face.radius)
    body.setColorAt(0, colour.darker(160))
    body.setColorAt(1, colour.darker(300))
    return body


def _base(painter: QPainter, face: Face, unit: float, colour: QColor) -> None:
    painter.setPen(pen(INK, 0.35 * unit))
    painter.setBrush(colour)
    _circle(painter, face.radius + unit)
    painter.setPen(pen(tint(INK, 0.7), 0.25 * unit))
    painter.setBrush(_body(face, colour))
    _circle(painter, face.radius)


def _block(painter: QPainter, face: Face, unit: float, colour: QColor) -> None:
    """A body of troops: wider than it is deep, in ranks, with a bright front."""
    depth, width = 0.62 * face.radius, 0.95 * face.radius
    box = QRectF(-depth, -width, 2 * depth, 2 * width)
    with kept(painter):
        painter.rotate(face.facing)
        painter.setPen(pen(INK, 0.4 * unit))
        painter.setBrush(colour)
        painter.drawRoundedRect(box.adjusted(-unit, -unit, unit, unit), unit, unit)
        painter.fillRect(box, _body(face, colour))
        if face.radius > 14 * face.dot:
            painter.setPen(pen(tint(colour, 0.5), width / 7))
            ranks = [((rank - 1.5) * depth / 2.1, (file - 3) * width / 3.7) for rank in range(4) for file in range(7)]
            painter.drawPoints(shape_of(*ranks))


def _identity(painter: QPainter, face: Face, portrait: QImage | None) -> None:
    if portrait is None:
        painter.setFont(
            theme.font(face.radius * (0.82 if len(face.initials) < 3 else 0.64) * (0.75 if face.army else 1), bold=True)
        )
        painter.setPen(tint("#ffffff", 0.5 if face.harm in DOWN else 0.96))
        box = QRectF(-2 * face.radius, -face.radius, 4 * face.radius, 2 * face.radius)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, face.initials)
        return
    radius = face.radius * (0.6 if face.army else 1)
    scale = 2 * radius / min(portrait.width(), portrait.height())
    brush = QBrush(portrait)
    # A tall portrait keeps its top, where the face is.
    brush.setTransform(QTransform(scale, 0, 0, scale, -portrait.width() * scale / 2, -radius))
    painter.setPen(Qt.PenStyle.NoPen)
    for fill in (brush, QBrush(tint(INK, 0.55 if face.harm in DOWN else 0))):
        painter.setBrush(fill)
        _circle(painter, radius)


def _struck_out(painter: QPainter, face: Face, unit: float) -> None:
    """One stroke for someone who is out of the fight, two for the dead."""
    reach = (face.radius + 2.4 * unit) * math.sqrt(0.5)
    dead = face.harm == "dead"
    for colour, width in ((INK, 1.5), (theme.DANGER if dead else theme.TEXT, 0.85)):
        painter.setPen(pen(colour, width * unit))
        for slant in (1, -1)[: 1 + dead]:
            painter.drawLine(QPointF(-reach, slant * reach), QPointF(reach, -slant * reach))


def _badges(painter: QPainter, face: Face, unit: float) -> None:
    """They keep their places behind the pointer, so that none ever hides it. Stance and wounds take the corners of
    the square, where they do not lie on a neighbour."""
    orbit = face.radius + 1.9 * unit

    def move_to(degrees: float, nearer: float = 0.0) -> None:
        angle = math.radians(face.facing - 90 * face.turns + degrees)
        painter.translate((orbit - nearer) * math.cos(angle), (orbit - nearer) * math.sin(angle))

    with kept(painter):
        move_to(180, 0.38 * face.radius if face.army else 0)
        painter.setPen(pen(face.colour, 0.3 * unit))
        painter.setBrush(QColor(INK))
        _circle(painter, 2.2 * unit)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(face.colour).lighter(130))
        painter.drawPolygon(emblem_shape(face.emblem, 1.5 * unit))
    if face.stance != "standing" and face.harm not in DOWN:
        with kept(painter):
            move_to(135)
            _stance(painter, face.stance, unit)
    pips = _PIPS.get(face.harm, 0)
    for pip in range(pips):
        with kept(painter):
            move_to(-135 + (pip - (pips - 1) / 2) * math.degrees(2.3 * unit / orbit))
            painter.setBrush(QColor("#e5202e"))
            for colour, width in ((INK, 0.75), ("#ffffff", 0.3)):
                painter.setPen(pen(colour, width * unit))
                _circle(painter, 0.92 * unit)


def _stance(painter: QPainter, stance: Stance, unit: float) -> None:
    """An arrow down for crouching; down to the ground for prone."""
    painter.setPen(pen(INK, 0.35 * unit))
    painter.setBrush(QColor(theme.TEXT))
    _circle(painter, 1.9 * unit)
    painter.setPen(pen(INK, 0.52 * unit))
    lift = 0.45 * unit if stance == "prone" else 0
    painter.drawPolyline(
        shape_of((-0.9 * unit, -0.35 * unit - lift), (0, 0.6 * unit - lift), (0.9 * unit, -0.35 * unit - lift))
    )
    if stance == "prone":
        painter.drawLine(QPointF(-unit, 0.9 * unit), QPointF(unit, 0.9 * unit))


def _ghosted(painter: QPainter, face: Face, unit: float, half: int) -> None:
    with kept(painter):
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(QRectF(-half, -half, 2 * half, 2 * half), tint(INK, 0.58))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(tint("#ffffff", 0.9), 0.4 * unit, (unit, 1.2 * unit)))
    _circle(painter, face.radius + unit)
