"""Cuts and punches, the spray of a hit, and the pieces of what breaks."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QConicalGradient, QPainter

from desktop.canvas.art.materials import LOOKS
from desktop.canvas.effects.strokes import glow, metre_of, puff, scatter, slowing, smoothed, streak
from desktop.canvas.frame import Frame, kept, pen, shape_of, tint
from maps.model.grid import bearing
from rules.model.cues import Blow, Hit, Shatter

_ARC = 75
"""A blade sweeps from so many degrees on one side of its target to as many on the other."""
_BLOOD = "#c4161c"


def draw_blow(painter: QPainter, frame: Frame, cue: Blow, time: float) -> None:
    """A blade leaves a bright crescent, and a fist or a club the lines of its rush."""
    if not 0 < (share := cue.share(time)) < 1:
        return
    metre = metre_of(frame)
    reach = min(max(math.dist(cue.origin, cue.aim) * frame.scale / metre + 0.3, 1.2), 2.6)
    with kept(painter):
        painter.translate(*frame.pixel(cue.origin))
        painter.rotate(bearing(cue.origin, cue.aim) + 90 * frame.turns)
        painter.scale(metre, metre)
        (_cut if cue.blade else _punch)(painter, reach, share)


def _cut(painter: QPainter, reach: float, share: float) -> None:
    head, tail = (_ARC * (1 - 2 * smoothed((share - late) / 0.58)) for late in (0.05, 0.42))
    if tail - head < 2:
        return
    for colour, deepest, opacity in (("#7fb8ff", 0.5, 0.5), ("#ffffff", 0.24, 1.0)):
        depth = deepest * min((tail - head) / 100, 1.0)
        steps = [(math.radians(tail + (head - tail) * step / 16), step / 16) for step in range(17)]
        outer = [(angle, reach + 0.1 * depth) for angle, _ in steps]
        inner = [(angle, reach - depth * math.sin(math.pi * along**2.2)) for angle, along in reversed(steps)]
        fading = QConicalGradient(QPointF(0, 0), -tail)
        fading.setColorAt(0, tint(colour, 0))
        fading.setColorAt(0.7 * (tail - head) / 360, tint(colour, opacity))
        painter.setBrush(QBrush(fading))
        painter.drawPolygon(shape_of(*((far * math.cos(angle), far * math.sin(angle)) for angle, far in outer + inner)))
    turn = math.radians(head)
    glow(painter, reach * math.cos(turn), reach * math.sin(turn), 0.4, "#dcecff", math.sin(math.pi * share))


def _punch(painter: QPainter, reach: float, share: float) -> None:
    head, tail = (0.3 + (reach - 0.75) * slowing((share - late) / 0.5) for late in (0.1, 0.45))
    for aside, width in ((-0.26, 0.07), (0.0, 0.17), (0.26, 0.07)):
        streak(
            painter,
            QPointF(tail - 0.4, aside),
            QPointF(head - abs(aside), aside * 0.6),
            width,
            "#ffffff",
            1.6 * (1 - share),
        )
    if (burst := (share - 0.4) / 0.6) > 0:
        painter.setBrush(QBrush())
        painter.setPen(pen(tint("#fff3d0", 1 - burst), 0.1 * (1 - burst) + 0.01))
        painter.drawEllipse(QPointF(reach - 0.55, 0), 0.1 + 0.25 * slowing(burst), 0.15 + 0.5 * slowing(burst))


def draw_hit(painter: QPainter, frame: Frame, cue: Hit, time: float, blood: bool) -> None:
    """A hit that wounds sprays blood, and one that armour stops throws sparks. A fall raises dust."""
    if not cue.start <= time < cue.end:
        return
    metre, at, share = metre_of(frame), QPointF(*frame.pixel(cue.at)), min((time - cue.start) / 0.32, 1.0)
    heading, out = None if cue.facing is None else cue.facing + 90 * frame.turns, slowing(share)
    if cue.struck and share < 1:
        red = cue.bleeds and blood
        back = heading if red or heading is None else heading + 180
        for number, (dx, dy, big) in enumerate(scatter(cue.at, 3, back, 30) if red else ()):
            place = at + QPointF(dx, dy) * metre * out
            puff(
                painter,
                place.x(),
                place.y(),
                metre * (0.2 + (0.2 + 0.2 * big) * out),
                _BLOOD,
                0.8 * (1 - share),
                number,
            )
        for dx, dy, big in scatter((cue.at, "spray"), 13, back, 42 if red else 100):
            way = QPointF(dx, dy) * metre * (1.7 if red else 1.25)
            tail, head, width = at + way * slowing(share - 0.14), at + way * out, metre * (0.045 + 0.06 * big)
            streak(painter, tail, head, width, "#e0242a" if red else "#ffeaa8", 2.2 * (1 - share))
    if cue.falls and (landed := (cue.share(time) - 0.55) / 0.45) > 0:
        for number in range(7):
            turn = 2 * math.pi * number / 7
            place = at + QPointF(math.cos(turn), math.sin(turn)) * metre * (0.5 + 0.3 * slowing(landed))
            puff(painter, place.x(), place.y(), metre * (0.2 + 0.14 * landed), "#cfc4b0", 0.4 * (1 - landed), number)


def draw_shatter(painter: QPainter, frame: Frame, cue: Shatter, time: float) -> None:
    """Shards or chunks spin outwards. Glass glints, and all else raises dust."""
    if not 0 < (share := cue.share(time)) < 1:
        return
    metre, (x, y), out = metre_of(frame), frame.pixel(cue.at), slowing(share)
    colour, glass = QColor(LOOKS[cue.material].colour), cue.material == "glass"
    if not glass:
        puff(painter, x, y, metre * (0.5 + 0.7 * out), colour.name(), 0.6 * (1 - share))
    for dx, dy, big in scatter(cue.at, 10, None, 0):
        with kept(painter):
            painter.translate(x + 1.3 * metre * dx * out, y + 1.3 * metre * dy * out)
            painter.rotate(360 * big + 500 * out * dx)
            size = metre * (0.07 + 0.11 * big)
            glint = glass and math.sin(22 * share + 40 * big) > 0.4
            painter.setBrush(tint("#ffffff" if glint else colour, min(1.0, 2.5 * (1 - share))))
            painter.drawPolygon(shape_of((size, 0), (-size * 0.6, size * 0.5), (-size * 0.4, -size * 0.55)))
