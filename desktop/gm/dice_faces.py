"""Dice as they fell."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.widgets import tip
from rules.dice import Rolled, Tint

_TINTS: dict[Tint, tuple[str, str]] = {
    "plain": ("#e8ebf0", ""),
    "ammo": (theme.ACCENT, "Ammo Dice"),
    "volley": ("#6cc4ff", "volley dice"),
}
_SIDE, _GAP, _MOST = 19, 2, 8


def faces_of(rolled: Rolled) -> list[str]:
    if rolled.sides == "F":
        return ["−0+"[face + 1] for face in rolled.faces]
    return [str(face) for face in rolled.faces]


class DiceFaces(QWidget):
    def __init__(self, faces: list[str], tints: tuple[Tint, ...] = ()) -> None:
        super().__init__()
        self._dice = [(face, tints[index] if index < len(tints) else "plain") for index, face in enumerate(faces)]
        self._side = max(_SIDE, 8 * max(map(len, faces), default=0) + 3)
        self.setFixedSize(len(faces) * (self._side + _GAP), _SIDE)
        tip(
            self,
            ", ".join(f"{tints.count(tint)} {name}" for tint, (_, name) in _TINTS.items() if name and tint in tints),
        )

    @classmethod
    def of(cls, rolled: Rolled) -> "DiceFaces":
        faces = faces_of(rolled)
        return cls(faces, rolled.tints) if 0 < len(faces) <= _MOST else cls([str(rolled.total)])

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
