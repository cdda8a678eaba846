"""The widget for one entry of a form."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QWidget

from desktop.widgets import Picker, label, plain_number, styled, tick, tip
from rules.forms import Entry


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


class Field:
    def __init__(self, entry: Entry, submit: Callable[["Field", object], None]) -> None:
        self.entry = entry
        self.widget: QWidget
        if entry.kind == "note":
            self.widget = label(role="muted")
        elif entry.kind == "flag":
            self.widget = tick("", False, lambda on: submit(self, on))
        elif entry.kind == "choice":
            options = [(option.value, option.label) for option in entry.options]
            self.widget = Picker(options, "", lambda value: submit(self, value))
            self.widget.ensurePolished()
            self.widget.setMinimumWidth(self.widget.sizeHint().width())
        else:
            self.widget = line = QLineEdit(maxLength=200)
            line.editingFinished.connect(lambda: submit(self, self._typed(line)) if line.isModified() else None)
            if entry.kind == "number":
                line.setFixedWidth(54)
                line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.widget.setAccessibleName(entry.label)

    def _typed(self, line: QLineEdit) -> str:
        line.setModified(False)
        text = line.text().strip()
        return plain_number(text) if self.entry.kind == "number" else text

    def show(self, entry: Entry, value: Any, default: Any) -> None:
        """`default` is None where there is nothing to compare with."""
        self.entry, widget = entry, self.widget
        if isinstance(widget, QLabel):
            widget.setText(entry.label)
            return
        if isinstance(widget, QCheckBox):
            widget.setChecked(bool(value))
        elif isinstance(widget, Picker):
            widget.show_value(_text(value))
        elif isinstance(widget, QLineEdit) and not widget.isModified():
            widget.setText(_text(value))
            widget.setCursorPosition(0)
            if entry.kind == "text":
                widget.setMinimumWidth(min(190, max(70, widget.fontMetrics().horizontalAdvance(widget.text()) + 22)))
        changed = default is not None and default != value
        if (role := "changed" if changed else "") != (widget.property("role") or ""):
            styled(widget, role)
        source = entry.source and f"From: {entry.source}"
        was = f"Changed from {_text(default)}" if changed else ""
        tip(widget, "\n".join(filter(None, (entry.hint, source, was))))
