"""Rows, columns and the frames that hold them."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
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
    """Lays items out from left to right."""
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    """Lays items out from top to bottom."""
    return _filled(QVBoxLayout(), items, spacing, margin)


def grown(layout: L, index: int) -> L:
    """Gives the spare room to one item."""
    layout.setStretch(index, 1)
    return layout


def frame(layout: QLayout, role: Literal["bare", "card", "bar"] = "bare") -> QFrame:
    """Wraps a layout in a widget, which the theme draws according to its role."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    """Wraps a widget in an area that scrolls up and down, and sideways if asked."""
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

    filled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self._content: QWidget | None = None
        self._built_for: tuple[object] | None = None

    def hold_for(self, facts: object, build: Callable[[], QWidget | QLayout | None]) -> None:
        """Builds the content again only if these facts, which are all that it shows, have changed."""
        if (facts,) != self._built_for:
            self.hold(build())
            self._built_for = (facts,)

    def hold(self, content: QWidget | QLayout | None) -> None:
        """Shows this content, and deletes what was there before. The keyboard keeps its place in it."""
        self._built_for = None
        focus = self.window().focusWidget()
        place = stops.index(focus) if focus and self.isAncestorOf(focus) and focus in (stops := self._stops()) else None
        if self._content:
            self._layout.removeWidget(self._content)
            self._content.hide()
            self._content.deleteLater()
        self._content = frame(content) if isinstance(content, QLayout) else content
        if self._content:
            self._layout.addWidget(self._content)
            # A layout would show it only on the next turn of the event loop, which flickers.
            self._content.show()
            if place is not None and (stops := self._stops()):
                stops[min(place, len(stops) - 1)].setFocus()
        self.filled.emit()

    @property
    def is_empty(self) -> bool:
        return self._content is None

    def _stops(self) -> list[QWidget]:
        """The widgets of the content that Tab can come to."""
        inside = self._content.findChildren(QWidget) if self._content else []
        return [each for each in inside if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()]


class FloatingPanel(QFrame):
    """A panel that floats over a view. A subclass says in `place` where it goes, whenever either changes size."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setProperty("role", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        view.installEventFilter(self)

    def place(self) -> None:
        """Gives it its size and its place on the view."""
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # Only now does the layout know the height of a line that has just been added.
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return handled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.parent():
            self.place()
        return False
