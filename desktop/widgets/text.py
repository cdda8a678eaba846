"""Labels and tooltips, in which what a user typed stays as typed."""

import html
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Tipped = TypeVar("Tipped", bound=QWidget | QAction)
TextRole: TypeAlias = Literal["body", "title", "name", "heading", "muted", "warning", "alarm", "figure", "tag", "brand"]


def styled(widget: W, role: str) -> W:
    """Gives a widget another role in the theme, and restyles it at once."""
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    return widget


def plain_tip(text: str) -> str:
    """Escapes text for a tooltip, which Qt would take for HTML whenever it looks like it."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def tip(widget: Tipped, text: str) -> Tipped:
    """Gives a widget or an action a tooltip of plain text, and returns it."""
    widget.setToolTip(plain_tip(text))
    return widget


def literal(text: str) -> str:
    """Escapes text for a button, tab or menu, where one & would underline the next letter."""
    return text.replace("&", "&&")


def label(text: str = "", role: TextRole = "body", wrap: bool = False) -> QLabel:
    """Makes a label that shows its text as typed, never as HTML."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if role == "tag" and not wrap:
        made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    made.setProperty("role", role)
    return made


class Elided(QLabel):
    """One line of plain text that ends in "…" where it does not fit."""

    def __init__(self, text: str = "", role: TextRole = "body") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
