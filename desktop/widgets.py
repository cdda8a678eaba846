"""The small parts from which panels and dialogs are built. Their look is in assets/theme.qss, by role."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import QObject, QSize, Qt, QTimer, SignalInstance
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from desktop import theme

W = TypeVar("W", bound=QWidget)
Tipped = TypeVar("Tipped", bound=QWidget | QAction)
L = TypeVar("L", bound=QBoxLayout)
TextRole: TypeAlias = Literal["body", "title", "name", "heading", "muted", "warning", "figure", "tag", "brand"]
Item: TypeAlias = QWidget | QLayout | None
"""None is a stretch."""

_LIST_PADDING = 24


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    return widget


def plain_tip(text: str) -> str:
    """Qt takes a tooltip for HTML whenever it looks like it, so it is always made HTML."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def tip(widget: Tipped, text: str) -> Tipped:
    widget.setToolTip(plain_tip(text))
    return widget


def literal(text: str) -> str:
    """Text for a button, tab or menu, where one & would underline the next letter."""
    return text.replace("&", "&&")


def label(text: str = "", role: TextRole = "body", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if role == "tag" and not wrap:
        made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    made.setProperty("role", role)
    return made


def button(
    text: str,
    run: Callable[[], object],
    icon: str = "",
    role: Literal["plain", "primary", "flat", "danger"] = "plain",
    hint: str = "",
) -> QPushButton:
    """It takes no focus from a click, so that the keys stay with the map."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    made.setAccessibleName(text or hint)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if icon:
        made.setIcon(theme.icon(icon, theme.BACKDROP if role == "primary" else theme.TEXT))
        made.setIconSize(QSize(18, 18))
    made.clicked.connect(lambda: run())
    return tip(made, hint)


def tick(text: str, on: bool, changed: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(on)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: changed(made.isChecked()))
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


def soon(parent: QObject, run: Callable[[], object], milliseconds: int = 0) -> Callable[..., None]:
    """A slot that runs this once, a moment later, however often it is called meanwhile."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(run)
    return lambda *_: None if timer.isActive() else timer.start()


def watch(parent: QObject, signal: SignalInstance, refresh: Callable[[], object]) -> None:
    """Refreshes now and soon after each signal, for as long as the parent lives."""
    timer = QTimer(parent, singleShot=True)
    timer.timeout.connect(refresh)
    signal.connect(timer.start)
    refresh()


class Picker(QComboBox):
    """A drop-down list of (value, label)."""

    def __init__(self, options: Sequence[tuple[str, str]], value: str, picked: Callable[[str], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(60)
        self.setMaxVisibleItems(20)
        self.offer(options, value)
        self.activated.connect(lambda: picked(self.currentData()))

    def showPopup(self) -> None:
        # In a narrow panel the list may need more room than the box has.
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + _LIST_PADDING)
        super().showPopup()

    def offer(self, options: Sequence[tuple[str, str]], value: str) -> None:
        self.clear()
        for key, text in options:
            self.addItem(text, key)
        self.show_value(value)

    def show_value(self, value: str) -> None:
        self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change a value on the way past.
        event.ignore()


class Segments(QFrame):
    """A few (value, label) side by side, of which one is on."""

    def __init__(self, options: Sequence[tuple[str, str]], value: str, picked: Callable[[str], object]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons: dict[str, QPushButton] = {}
        group = QButtonGroup(self)
        for key, text in options:
            self.buttons[key] = made = button(text, partial(picked, key))
            made.setCheckable(True)
            group.addButton(made)
        self.setLayout(row(*self.buttons.values(), spacing=2, margin=2))
        self.show_value(value)

    def show_value(self, value: str) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)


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


def frame(layout: QLayout, role: Literal["bare", "card", "bar", "panel", "prompt", "page"] = "bare") -> QFrame:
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


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def drop_down(menu: QMenu, under: QWidget) -> None:
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def add_item(menu: QMenu, text: str, run: Callable[[], object], icon: str = "", on: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: run())
    if icon:
        action.setIcon(theme.icon(icon))
    if on is not None:
        action.setCheckable(True)
        action.setChecked(on)
    return action


def dialog(parent: QWidget, title: str, body: QWidget | QLayout, *buttons: Item) -> QDialog:
    """Show it with `open` or `show`, never `exec`. It deletes itself when closed."""
    made = QDialog(parent)
    made.setWindowTitle(title)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    made.setLayout(grown(column(label(title, "title"), body, row(None, *buttons), spacing=12, margin=18), 1))
    return made


def ask(parent: QWidget, title: str, text: str, *answers: tuple[str, Callable[[], object] | None]) -> QDialog:
    """A short question or notice. The last answer is the likely one; each closes it and then runs."""

    def answered(run: Callable[[], object] | None) -> Callable[[], None]:
        def close_and_run() -> None:
            box.accept()
            if run:
                run()

        return close_and_run

    buttons = [button(name, answered(run)) for name, run in answers or [("OK", None)]]
    message = label(text, wrap=True)
    message.setMinimumWidth(420)
    box = dialog(parent, title, message, *buttons)
    styled(buttons[-1], "primary").setDefault(True)
    box.open()
    return box
