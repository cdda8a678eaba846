"""Shots, arrows and throws: the flame at the muzzle, each round in flight, and what it kicks up where it lands."""

import math
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QRadialGradient

from desktop.canvas.art.materials import LOOKS
from desktop.canvas.effects.strokes import glow, metre_of, puff, scatter, slowing, streak
from desktop.canvas.frame import INK, Frame, kept, pen, shape_of, tint
from rules.model.cues import Fire, Round

AFTERMATH = 0.3
"""The seconds for which dust and smoke hang after a round has landed."""
_FLASH = 0.075
_MUZZLE = 0.52
"""How far the muzzle is from the middle of a token, in metres."""
_FLAMES = {"shot": (1.1, 0.32), "burst": (1.45, 0.36), "suppression": (1.5, 0.38), "shotgun": (2.0, 0.75)}
"""The length and the width of each gun's flame."""
_TRACER = 3.4
_DUST = "#cfc4b0"
_SOFT = ("wood", "heavy_wood", "tree", "curtain", "plasterboard", "clutter")
"""These throw no sparks."""


def flash_strength(cue: Fire, time: float) -> float:
    """How strongly the muzzle lights the ground. In a volley it never goes out, so that it does not strobe."""
    since = [time - cue.flight_of(number).start for number in range(len(cue.rounds))]
    newest = min((past for past in since if past >= 0), default=math.inf)
    return math.pow(max(0.0, 1 - newest / 0.2), 1.3) * (1.3 if cue.form == "shotgun" else 1.0)


def draw_fire(painter: QPainter, frame: Frame, cue: Fire, time: float) -> None:
    """Draws an attack as it is at this time."""
    metre = metre_of(frame)
    for number, shot in enumerate(cue.rounds):
        flight, end = cue.flight_of(number), QPointF(*frame.pixel(shot.end))
        if time < flight.start:
            continue
        heading = None
        if cue.origin:
            start = QPointF(*frame.pixel(cue.origin))
            heading = math.degrees(math.atan2(end.y() - start.y(), end.x() - start.x()))
            length = math.hypot(end.x() - start.x(), end.y() - start.y())
            with kept(painter):
                painter.translate(start)
                painter.rotate(heading)
                painter.scale(metre, metre)
                share = (time - flight.start) / (flight.end - flight.start)
                if cue.form in _FLAMES:
                    _bullet(painter, length / metre, share, cue.form == "shotgun", shot.lands_in == "nothing")
                    if cue.form != "shotgun" or number == len(cue.rounds) // 2:
                        _muzzle(painter, cue.form, time - flight.start, Random(f"{shot.end}{number}"))
                elif share < 1:
                    _missile(painter, cue.form, length / metre, share)
        if 0 <= (share := (time - flight.end) / AFTERMATH) < 1 and shot.lands_in in ("thing", "ground"):
            size = metre * (0.65 if cue.form == "shotgun" or cue.form not in _FLAMES else 1)
            _impact(painter, end, size, shot, heading, share, sparks=cue.form in _FLAMES)


def _bullet(painter: QPainter, length: float, share: float, pellet: bool, fades: bool) -> None:
    """Along the x axis, in metres."""
    way = max(length - _MUZZLE, 0.0)
    head, tail = (_MUZZLE + min(max(way * share - back, 0.0), way) for back in (0.0, _TRACER * (0.5 if pellet else 1)))
    left = min(1.0, max(0.0, 3.3 - 3 * share)) if fades else 1.0
    # A thread of smoke hangs along the way that it went.
    if not pellet and share < 3:
        streak(
            painter,
            QPointF(_MUZZLE, 0),
            QPointF(head, 0),
            0.05,
            "#e8e0d0",
            0.3 * (1 - share / 3) * (left if fades else 1),
        )
    if head > tail and left and share < 1.6:
        width = 0.065 if pellet else 0.1
        streak(painter, QPointF(tail, 0), QPointF(head, 0), 2.6 * width, "#ff8a1f", 0.55 * left)
        streak(painter, QPointF(tail, 0), QPointF(head, 0), width, "#fff6d8", left)
        if share < 1:
            glow(painter, head, 0, 4.5 * width, "#ffb347", 0.8 * left)


def _muzzle(painter: QPainter, form: str, since: float, luck: Random) -> None:
    """The flame, the smoke and the spent case, along the x axis."""
    length, width = (side * luck.uniform(0.85, 1.15) for side in _FLAMES[form])
    if (share := since / 0.42) < 1:
        drift, aside = slowing(share), luck.uniform(-0.25, 0.25)
        for along in (0.3, 0.75):
            x, radius = _MUZZLE + length * along * (0.6 + 0.6 * drift), width * (0.7 + 1.2 * drift) * (0.6 + along)
            puff(painter, x, aside * drift, radius, "#c9c6c0", 0.34 * (1 - share), luck.randrange(4))
        with kept(painter):
            painter.translate(0.25 - luck.uniform(0, 0.5) * drift, 0.2 + luck.uniform(0.55, 0.95) * drift)
            painter.rotate(900 * drift)
            brass = "#d8402f" if form == "shotgun" else "#f0c050"
            painter.fillRect(QRectF(-0.06, -0.025, 0.12, 0.05), tint(brass, min(1.0, 3 * (1 - share))))
    if (share := since / _FLASH) >= 1:
        return
    size = 1 - 0.45 * share
    glow(painter, _MUZZLE + 0.3 * length, 0, 1.1 * length * size, "#ff7a1e", 0.5 - 0.3 * share)
    flame = QPainterPath()
    flame.setFillRule(Qt.FillRule.WindingFill)
    tongues = ((0, 1.0, 1.0), (17, 0.7, 0.6), (-19, 0.66, 0.6), (66, 0.42, 0.42), (-62, 0.4, 0.42))
    for angle, long, wide in tongues:
        turn = math.radians(angle + luck.uniform(-5, 5))
        tip = QPointF(math.cos(turn), math.sin(turn)) * length * long * size
        across = QPointF(-math.sin(turn), math.cos(turn)) * width * wide * size
        flame.moveTo(0, 0)
        flame.quadTo(tip * 0.3 + across, tip)
        flame.quadTo(tip * 0.3 - across, QPointF(0, 0))
    heat = QRadialGradient(QPointF(0.1 * length, 0), length * size)
    for place, colour in ((0.0, "#ffffff"), (0.3, "#fff3b0"), (0.55, "#ffb52e"), (1.0, "#e8480c")):
        heat.setColorAt(place, QColor(colour))
    painter.translate(_MUZZLE, 0)
    painter.fillPath(flame, QBrush(heat))


def _missile(painter: QPainter, form: str, length: float, share: float) -> None:
    """An arrow, or something thrown, which rises towards the eye and leaves its shadow behind."""
    x = _MUZZLE + (length - _MUZZLE) * share
    streak(painter, QPointF(max(x - 2.2, _MUZZLE), 0), QPointF(x, 0), 0.12, "#ffffff", 0.4)
    painter.translate(x, 0)
    if form == "arrow":
        for colour, width in ((INK, 0.085), ("#e2c28c", 0.045)):
            painter.setPen(pen(colour, width))
            painter.drawLine(QPointF(-0.85, 0), QPointF(0, 0))
        painter.setPen(pen(INK, 0.02))
        painter.setBrush(QColor("#e9eef2"))
        painter.drawPolygon(shape_of((0.16, 0), (-0.07, 0.08), (-0.07, -0.08)))
        painter.drawPolygon(shape_of((-0.62, 0), (-0.92, 0.11), (-0.85, 0), (-0.92, -0.11)))
        return
    height = math.sin(math.pi * share)
    puff(painter, -0.25 * height, 0.45 * height, 0.24, "#000000", 0.55)
    painter.scale(1 + 0.8 * height, 1 + 0.8 * height)
    painter.rotate(760 * share)
    painter.setPen(pen(INK, 0.025))
    if form == "blast":
        painter.setBrush(QColor("#7f9450"))
        painter.drawEllipse(QPointF(0, 0), 0.15, 0.11)
        painter.setBrush(QColor("#d9dde0"))
        painter.drawRect(QRectF(0.11, -0.045, 0.11, 0.09))
    else:
        painter.setBrush(QColor("#e9eef2"))
        painter.drawPolygon(shape_of((0.3, 0), (0, 0.06), (-0.24, 0.035), (-0.24, -0.035), (0, -0.05)))


def _impact(
    painter: QPainter, at: QPointF, size: float, shot: Round, heading: float | None, share: float, sparks: bool
) -> None:
    """Dust, chips and sparks. They fly back from a wall, and onwards along the ground."""
    back = None if heading is None else heading + 180 * (shot.lands_in == "thing")
    colour, out = LOOKS[shot.material].colour if shot.material else _DUST, slowing(share)
    for number, (dx, dy, big) in enumerate(scatter(shot.end, 3, back, 50)):
        x, y = at.x() + 0.45 * size * dx * out, at.y() + 0.45 * size * dy * out
        puff(painter, x, y, size * (0.16 + (0.22 + 0.2 * big) * out), colour, 0.75 * (1 - share), number)
    if not sparks:
        return
    bright = shot.material not in _SOFT
    for dx, dy, big in scatter((shot.end, "sparks"), 7, back, 85):
        way = QPointF(dx, dy) * size * 1.15
        tail, head = at + way * slowing(share - 0.16), at + way * out
        streak(painter, tail, head, size * (0.04 + 0.035 * big), "#ffdf8a" if bright else colour, 1.6 * (1 - share))
    if bright and share < 0.35:
        glow(painter, at.x(), at.y(), size * 0.6, "#ffd98a", 1 - share / 0.35)
