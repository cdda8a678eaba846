"""The widget for one entry of a form."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from desktop.widgets import label, styled, tip
from desktop.widgets.fields import ChoiceField, FlagField, TextField, as_text
from desktop.widgets.typed_numbers import read_number
from maps.base.errors import Refusal
from rules.pages.forms import Entry

_LONGEST_TEXT = 200
_NUMBER_WIDTH = 54
_IN_METRES = re.compile(r", m$|\bmetres\b", re.IGNORECASE)
"""How an entry names its unit: "Range, m", "Radius, in metres"."""


class Field:
    """Joins an entry of a rule system's page to the field widget for its kind, and marks it when it is changed."""

    def __init__(self, entry: Entry, submit: Callable[["Field", object], bool]) -> None:
        self.entry, self._submit = entry, submit
        self.widget: QLabel | FlagField | ChoiceField | TextField
        if entry.kind == "note":
            self.widget = label(role="muted")
        elif entry.kind == "flag":
            self.widget = FlagField("", lambda on: submit(self, on))
        elif entry.kind == "choice":
            options = [(option.value, option.label) for option in entry.options]
            self.widget = ChoiceField(options, lambda value: submit(self, value))
            self.widget.ensurePolished()
            self.widget.setMinimumWidth(self.widget.sizeHint().width())
        else:
            self.widget = TextField(self._submit_text, _LONGEST_TEXT)
            if entry.kind == "number":
                self.widget.setFixedWidth(_NUMBER_WIDTH)
                self.widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.widget.setAccessibleName(entry.label)

    def show(self, entry: Entry, value: Any, default: Any) -> None:
        """Shows the value, and marks it if it differs from `default`, which is None where there is none."""
        self.entry, widget = entry, self.widget
        if isinstance(widget, QLabel):
            widget.setText(entry.label)
            return

        widget.show_value(value)
        if isinstance(widget, TextField) and not widget.being_typed_in:
            widget.setCursorPosition(0)
            if entry.kind == "text":
                widget.setMinimumWidth(min(190, max(70, widget.fontMetrics().horizontalAdvance(widget.text()) + 22)))

        changed = default is not None and default != value
        if (role := "changed" if changed else "") != (widget.property("role") or ""):
            styled(widget, role)
        source = entry.source and f"From: {entry.source}"
        was = f"Changed from {as_text(default)}" if changed else ""
        tip(widget, "\n".join(filter(None, (entry.hint, source, was))))

    def _submit_text(self, text: str) -> bool:
        if self._submit(self, self._in_figures(text) if self.entry.kind == "number" else text.strip()):
            return True
        if isinstance(self.widget, TextField):  # The form has put the old value back.
            self.widget.setText(text)
        return False

    def _in_figures(self, text: str) -> str | Refusal:
        """A typed number as the model reads it, or why it cannot be read. The model judges text with no figure."""
        if not any(map(str.isdigit, text)):
            return text.strip()
        named = (self.entry.label, *map(str, self.entry.path[-1:]))
        try:
            number = read_number(text, "m" if any(map(_IN_METRES.search, named)) else "")
        except Refusal as refusal:
            return refusal
        return f"{number:.15g}"
