"""A check on the card: every modifier, each of which the GM can switch off, and room for the GM's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QSizePolicy, QWidget

from desktop.base.keyboard import ENTER
from desktop.widgets import Number, button, column, grown, label, row, take_numbers, tick, tip
from rules.dice.modifiers import Check, Extra, Overrides


def check_rows(check: Check, overrides: Overrides, overrule: Callable[[Overrides], object], brief: bool) -> QLayout:
    """The rows of one check, or if `brief` just its total. `overrule` is given the GM's changes to the modifiers."""
    add: QWidget = button(
        "", lambda: _ask_for_extra(add, check, overrides, overrule), "plus-circle-outline", "flat", "Add a modifier"
    )
    add.setFixedSize(24, 20)
    total = tip(label(check.total_shown, "heading"), check.reasons())
    lines = [grown(row(label(check.label, "heading", wrap=True), add, total, spacing=4), 0)]
    for modifier in () if brief else check.modifiers:
        toggled = overrides.toggled(check.key, modifier.key)
        box = tick(modifier.label, modifier.on, partial(_switch, overrule, toggled))
        box.setProperty("role", "modifier")
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tip(box, f"{modifier.label}. Click to switch it {'off' if modifier.on else 'on'}.")
        value = label(modifier.written, "muted")
        value.setEnabled(modifier.on)
        lines.append(grown(row(box, value, spacing=4), 0))
    return column(*lines, spacing=1)


def _switch(overrule: Callable[[Overrides], object], overrides: Overrides, _on: bool) -> None:
    overrule(overrides)


class _ExtraForm(QFrame):
    """Asks for a modifier and its reason. It is not a menu, because a menu keeps Tab for itself."""

    def __init__(self, under: QWidget, added: Callable[[int, str], object]) -> None:
        super().__init__(under.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "card")
        self._added = added
        self._value, self._why = Number("Modifier", 1, -30, 30), QLineEdit(placeholderText="Why?", maxLength=60)
        self.setLayout(row(self._value, self._why, button("Add", self._add, role="primary"), margin=8))
        self.adjustSize()
        corner, room = under.mapToGlobal(under.rect().bottomLeft()), under.window().geometry()
        self.move(min(corner.x(), room.right() - self.width()), min(corner.y(), room.bottom() - self.height()))
        self.show()
        self._value.setFocus()
        self._value.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._add()
        else:
            super().keyPressEvent(event)

    def _add(self) -> None:
        if not take_numbers(self):
            self.close()
            self._added(int(self._value.value()), self._why.text().strip() or "GM's call")


def _ask_for_extra(under: QWidget, check: Check, overrides: Overrides, overrule: Callable[[Overrides], object]) -> None:
    def add(value: int, reason: str) -> None:
        overrule(overrides.but(extra=(*overrides.extra, Extra(check=check.key, value=value, label=reason))))

    _ExtraForm(under, add)
