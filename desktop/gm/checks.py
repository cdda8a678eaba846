"""A check on the card: every modifier, each of which the GM can switch off, and room for the GM's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit, QSizePolicy, QSpinBox, QWidget, QWidgetAction

from desktop.widgets import button, column, drop_down, frame, grown, label, popup_menu, row, tick, tip
from rules.modifiers import Check, Extra, Overrides


def check_rows(check: Check, overrides: Overrides, overrule: Callable[[Overrides], object]) -> QLayout:
    add: QWidget = button(
        "", lambda: _ask_for_extra(add, check, overrides, overrule), "plus-circle-outline", "flat", "Add a modifier"
    )
    add.setFixedSize(24, 20)
    lines = [
        grown(row(label(check.label, "heading", wrap=True), add, label(check.total_shown, "heading"), spacing=4), 0)
    ]
    for modifier in check.modifiers:
        toggled = overrides.toggled(check.key, modifier.key)
        box = tick(modifier.label, modifier.on, partial(_switch, overrule, toggled))
        box.setProperty("role", "modifier")
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tip(box, f"{modifier.label}. Click to switch it {'off' if modifier.on else 'on'}.")
        value = label(modifier.shown or f"{modifier.value:+}".replace("-", "−"), "muted")
        value.setEnabled(modifier.on)
        lines.append(grown(row(box, value, spacing=4), 0))
    return column(*lines, spacing=1)


def _switch(overrule: Callable[[Overrides], object], overrides: Overrides, _on: bool) -> None:
    overrule(overrides)


def _ask_for_extra(under: QWidget, check: Check, overrides: Overrides, overrule: Callable[[Overrides], object]) -> None:
    def add() -> None:
        extra = Extra(check=check.key, value=value.value(), label=why.text().strip() or "GM's call")
        menu.close()
        overrule(overrides.but(extra=(*overrides.extra, extra)))

    menu = popup_menu(under.window())
    value, why = QSpinBox(minimum=-30, maximum=30, value=1), QLineEdit(placeholderText="Why?", maxLength=60)
    for field in (why, *value.findChildren(QLineEdit)):
        field.returnPressed.connect(add)
    holder = QWidgetAction(menu)
    holder.setDefaultWidget(frame(row(value, why, button("Add", add, role="primary"), margin=4)))
    menu.addAction(holder)
    drop_down(menu, under)
    value.setFocus()
    value.selectAll()
