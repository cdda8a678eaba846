"""A wound or morale track, with its boxes crossed off as on a character sheet."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.canvas.art.wounds import WOUND_LOOKS
from desktop.canvas.frame import tint
from desktop.widgets import tip
from rules.engine.turns import Box

_HEIGHT, _NAME_HEIGHT, _LETTERS = 42, 18, 10
_SIDE, _GAP, _PADDING = 15, 2, 6


class Track(QWidget):
    """Draws a track, with a cell of boxes for each level."""

    def __init__(self, levels: Sequence[Box]) -> None:
        super().__init__()
        self._levels = levels
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName(", ".join(f"{level.label} {level.filled} of {level.size}" for level in levels))
        tip(self, self.accessibleName())

    def cells(self) -> list[QRectF]:
        """Each level's share of the width goes by its name or its boxes, whichever needs more."""
        measure = QFontMetricsF(theme.font(_LETTERS)).horizontalAdvance
        needs = [max(measure(level.label), level.size * (_SIDE + _GAP)) + _PADDING for level in self._levels]
        scale = (self.width() + _GAP) / sum(needs)
        return [QRectF(sum(needs[:index]) * scale, 0, need * scale - _GAP, _HEIGHT) for index, need in enumerate(needs)]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(_LETTERS))
            for level, cell in zip(self._levels, self.cells(), strict=True):
                _paint_level(painter, level, cell)


def _paint_level(painter: QPainter, level: Box, cell: QRectF) -> None:
    colour = QColor(WOUND_LOOKS[level.harm][0])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(colour, 0.22) if level.filled else QColor(theme.RAISED))
    painter.drawRoundedRect(cell, 5, 5)
    painter.setPen(QColor(theme.TEXT if level.filled else theme.MUTED))
    name = painter.fontMetrics().elidedText(level.label, Qt.TextElideMode.ElideRight, round(cell.width()))
    painter.drawText(QRectF(cell.left(), 2, cell.width(), _NAME_HEIGHT), Qt.AlignmentFlag.AlignCenter, name)
    stride = min(_SIDE + _GAP, (cell.width() - _GAP) / max(level.size, 1))
    left = cell.center().x() - (stride * level.size - _GAP) / 2
    for index in range(level.size):
        box = QRectF(left + index * stride, _NAME_HEIGHT + 3, max(stride - _GAP, 1), _SIDE)
        _paint_box(painter, box, colour, index < level.filled)


def _paint_box(painter: QPainter, box: QRectF, colour: QColor, crossed: bool) -> None:
    painter.setPen(QPen(colour if crossed else colour.darker(140), 1))
    painter.setBrush(colour if crossed else QColor(theme.BACKDROP))
    painter.drawRoundedRect(box, 3, 3)
    if crossed:
        cross = box.adjusted(box.width() / 4, _SIDE / 4, -box.width() / 4, -_SIDE / 4)
        painter.setPen(QPen(QColor(theme.BACKDROP), 2))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())
