"""A body of troops seen from above, facing along x. Its ranks thin as its morale goes."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.art.tokens.person import HAIR, Person, draw_person
from desktop.canvas.art.tokens.strokes import dome, plate, thread
from desktop.canvas.art.tokens.weapons import STEEL
from desktop.canvas.frame import INK, kept, pen
from rules.model.view import Harm, WeaponShape

_TRAY = QRectF(-0.62, -0.85, 1.24, 1.7)
_LOST: dict[Harm, int] = {"unhurt": 0, "light": 1, "serious": 2, "grave": 3, "out": 5, "dead": 6}
"""Sixths of the troops who are gone."""


class Army(NamedTuple):
    """All that an army's picture depends on."""

    weapon: WeaponShape
    colour: str
    harm: Harm
    small: bool
    """Drawn so small that a few large soldiers read better than many."""


def draw_army(painter: QPainter, army: Army) -> None:
    """Draws ranks on a tray that keeps within one unit of the origin."""
    colour = QColor(army.colour)
    painter.setPen(pen(INK, 0.05))
    painter.setBrush(colour)
    painter.drawRoundedRect(_TRAY, 0.2, 0.2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.darker(135 if army.small else 260))
    painter.drawRoundedRect(_TRAY.adjusted(0.09, 0.09, -0.09, -0.09), 0.12, 0.12)
    if army.harm not in ("out", "dead"):
        plate(painter, "#ffffff", (0.62, -0.4), (0.98, 0), (0.62, 0.4))

    ranks, files = (2, 3) if army.small else (3, 4)
    spacing = 1.5 / files
    places = [(rank, file) for rank in range(ranks) for file in range(files)]
    # The rear rank goes first, and its middle before its ends.
    lost = sorted(places, key=lambda place: (place[0], abs(place[1] - files / 2 + 0.4)))
    lost = lost[: _LOST[army.harm] * len(places) // 6]
    soldier = Person("standing", army.weapon, colour.lighter(115).name(), HAIR[0], shield=True, helmet=True)
    for rank, file in places:
        with kept(painter):
            painter.translate((rank - (ranks - 1) / 2) * spacing, (file - (files - 1) / 2) * spacing)
            painter.scale(0.82 * spacing, 0.82 * spacing)
            if (rank, file) not in lost:
                (_from_far_off if army.small else draw_person)(painter, soldier)
            elif (rank + file) % 2:
                painter.setOpacity(0.6)
                painter.rotate(130 * file + 70 * rank)
                draw_person(painter, soldier._replace(pose="dead"))


def _from_far_off(painter: QPainter, soldier: Person) -> None:
    """Shoulders, a helmet and the glint of a weapon. Any more would blur into mud."""
    thread(painter, STEEL, 0.13, (0, 0.36), (0.75, 0.36))
    dome(painter, QColor(soldier.colour).darker(330), (-0.1, 0), 0.34, 0.54)
    dome(painter, STEEL, (-0.06, 0), 0.25, 0.25)
