"""Rows, columns and the frames that hold them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

L = TypeVar("L", bound=QBoxLayout)
Item: TypeAlias = QWidget | QLayout | None
"""None is a stretch."""


def _filled(layout: L, items: Sequence[Item], spacing: int, margin: int) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def grown(layout: L, index: int) -> L:
    """Gives the spare room to one item."""
    layout.setStretch(index, 1)
    return layout


def frame(layout: QLayout, role: Literal["bare", "card", "bar"] = "bare") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    made = QScrollArea()
    made.setWidgetResizable(True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if not sideways:
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWidget(content)
    return made


class Holder(QWidget):
    """A place whose whole content is built again when what it shows changes."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self._content: QWidget | None = None

    def hold(self, content: QWidget | QLayout | None) -> None:
        if self._content:
            self._layout.removeWidget(self._content)
            self._content.hide()
            self._content.deleteLater()
        self._content = frame(content) if isinstance(content, QLayout) else content
        if self._content:
            self._layout.addWidget(self._content)
            # A layout would show it only on the next turn of the event loop, which flickers.
            self._content.show()
