"""Dice as they fell."""

import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from desktop.base import theme
from desktop.widgets import Elided, column, grown, label, row, tip
from maps.base.limits import DIE_SIDES
from rules.dice.notation import Rolled, Tint

_TINTS: dict[Tint, tuple[str, str]] = {
    "plain": ("#e8ebf0", ""),
    "ammo": (theme.ACCENT, "Ammo Dice"),
    "volley": ("#6cc4ff", "volley dice"),
}
_SIDE, _GAP, _MOST = 19, 2, 8


def faces_of(rolled: Rolled) -> list[str]:
    """What each die of a roll shows, or the total if that is all that was typed."""
    if rolled.sides == "F":
        return ["−0+"[face + 1] for face in rolled.faces] or [f"{rolled.total:+}".replace("-", "−")]
    return [str(face) for face in rolled.faces] or [str(rolled.total)]


def in_figures(rolled: Rolled) -> str:
    """A roll and its sum as text: "Damage: 6 6 5 + 3 = 20"."""
    working = f"({rolled.in_words})" if rolled.in_words else rolled.working
    return f"{rolled.label}: {' '.join(faces_of(rolled))} {working}".rstrip()


def dice_row(rolled: Rolled) -> QLayout:
    """What a roll was for, its dice, and their sum. Too many dice to show are drawn as one."""
    if len(rolled.faces) > _MOST:
        rolled = rolled.but(faces=(sum(rolled.faces),), sides=DIE_SIDES, tints=())
    dice = DiceFaces(faces_of(rolled), rolled.tints if rolled.faces else ())
    working = [label(rolled.working)] if rolled.working else []
    name = label(re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", rolled.label), "muted", wrap=True)
    # A sum in words is too long to go beside the dice.
    heading = column(name, Elided(rolled.in_words), spacing=0) if rolled.in_words else name
    return grown(row(heading, dice, *working, spacing=3), 0)


class DiceFaces(QWidget):
    """A row of dice, each showing its face."""

    def __init__(self, faces: list[str], tints: tuple[Tint, ...] = ()) -> None:
        super().__init__()
        self._dice = [(face, tints[index] if index < len(tints) else "plain") for index, face in enumerate(faces)]
        self._side = max(_SIDE, 8 * max(map(len, faces), default=0) + 3)
        self.setFixedSize(len(faces) * (self._side + _GAP), _SIDE)
        tip(
            self,
            ", ".join(f"{tints.count(tint)} {name}" for tint, (_, name) in _TINTS.items() if name and tint in tints),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12, bold=True))
            for index, (face, tint) in enumerate(self._dice):
                box = QRectF(index * (self._side + _GAP), 0, self._side, _SIDE)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(_TINTS[tint][0]))
                # Each kind has its own corners, for those who cannot tell the colours apart.
                radius = {"plain": 4, "ammo": 0, "volley": _SIDE / 2}[tint]
                painter.drawRoundedRect(box, radius, radius)
                painter.setPen(QColor(theme.BACKDROP))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "" if face == "0" else face)
