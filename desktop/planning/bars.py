"""Shares drawn as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from desktop.base import theme
from rules.model.view import Harm

HARM_COLOURS: dict[Harm, str] = {
    "unhurt": "#566174",
    "light": "#e9d66b",
    "serious": "#f5a04a",
    "grave": "#f0634f",
    "out": "#d65aa8",
    "dead": "#9a6bf0",
}


class Bar(QWidget):
    """A bar of (share, colour) parts laid end to end, with a whisker of `margin` about the end of the first."""

    def __init__(self, parts: Sequence[tuple[float, str]], height: int = 10, margin: float = 0.0) -> None:
        super().__init__()
        self._parts, self._margin = parts, margin
        self.setFixedHeight(height)
        self.setMinimumWidth(40)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, outline = self.width(), self.height(), QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 3, 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(theme.BACKDROP))
            painter.setClipPath(outline)
            left = 0.0
            for share, colour in self._parts:
                if share > 0:
                    painter.fillRect(QRectF(left, 0, max(share * width - 1, 1), height), QColor(colour))
                left += share * width
            if self._margin:
                low, high = (min(max(self._parts[0][0] + sign * self._margin, 0), 1) * (width - 2) for sign in (-1, 1))
                painter.fillRect(QRectF(low, height / 2 - 1, high - low, 2), Qt.GlobalColor.white)
                for x in (low, high):
                    painter.fillRect(QRectF(x, 2, 2, height - 4), Qt.GlobalColor.white)


def swatch(colour: str) -> QLabel:
    """Makes the small square of colour that stands beside an entry of a legend."""
    made = QLabel()
    made.setFixedSize(9, 9)
    made.setStyleSheet(f"background: {colour}; border-radius: 2px")
    return made


def figure(made: QLabel, width: int) -> QLabel:
    """Sets a label to the right of a fixed width, so that it lines up in a column of numbers."""
    made.setFixedWidth(width)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return made
