"""Buttons, ticks and lists to pick from."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal, Protocol, TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
)

from desktop.base import theme
from desktop.base.keyboard import ENTER, with_local_keys
from desktop.widgets.layout import row
from desktop.widgets.text import literal, tip

Options: TypeAlias = Sequence[tuple[str, str]]

_LIST_PADDING = 24


class _Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


def by_id(named: Iterable[_Named]) -> Options:
    """Turns floors, sides or combatants into options to pick from."""
    return [(str(thing.id), thing.name) for thing in named]


class _Button(QPushButton):
    """A button that Enter presses once the GM has reached it with Tab, in place of the dialog's default button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str,
    run: Callable[[], object],
    icon: str = "",
    role: Literal["plain", "primary", "flat", "danger"] = "plain",
    hint: str = "",
) -> QPushButton:
    """Makes a button. It takes no focus from a click, so that the keys stay with the map."""
    made = _Button(literal(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    made.setAccessibleName(text or hint)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if icon:
        made.setIcon(theme.icon(icon, theme.BACKDROP if role == "primary" else theme.TEXT))
        made.setIconSize(QSize(18, 18))
    made.clicked.connect(lambda: run())
    return tip(made, with_local_keys(hint))


class Tick(QCheckBox):
    """A tick box whose text ends in "…" where it does not fit."""

    def __init__(self, text: str, on: bool, changed: Callable[[bool], object]) -> None:
        super().__init__(literal(text))
        self.setChecked(on)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: changed(self.isChecked()))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.width() < self.sizeHint().width():
            room = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, self).width()
            option.text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_CheckBox, option, painter, self)


def tick(text: str, on: bool, changed: Callable[[bool], object]) -> QCheckBox:
    """Makes a tick box, which calls `changed` when the GM clicks it."""
    return Tick(text, on, changed)


class Picker(QComboBox):
    """A drop-down list of (value, label). A `narrow` one takes the room that it is given, however long its labels."""

    def __init__(self, options: Options, value: str, picked: Callable[[str], object], narrow: bool = False) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if narrow else policy.AdjustToContents)
        self.setMinimumWidth(60)
        self.setMaxVisibleItems(20)
        self.offer(options, value)
        self.activated.connect(lambda: picked(self.currentData()))

    def showPopup(self) -> None:
        # In a narrow panel the list may need more room than the box has.
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + _LIST_PADDING)
        super().showPopup()

    def offer(self, options: Options, value: str) -> None:
        """Replaces the options, and selects the one with this value."""
        self.clear()
        for key, text in options:
            self.addItem(text, key)
        self.show_value(value)

    def show_value(self, value: str) -> None:
        """Selects the option with this value, or none, without calling `picked`."""
        self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change a value on the way past.
        event.ignore()


class Segments(QFrame):
    """A row of buttons, one for each (value, label), of which one is on."""

    def __init__(self, options: Options, value: str, picked: Callable[[str], object]) -> None:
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
        """Switches on the button for this value, if there is one, without calling `picked`."""
        if value in self.buttons:
            self.buttons[value].setChecked(True)
