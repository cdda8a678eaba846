"""A panel of labelled values. Each is read through one function and changed through another."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from desktop import widgets
from desktop.widgets import Typed
from maps.errors import Refusal
from maps.formats import loose

When: TypeAlias = Callable[[], object]
Options: TypeAlias = Mapping[str, str]

MIXED = object()
"""The value of several things that differ."""

_NAME_WIDTH = 80
_UNIT_WIDTH = 12
_LONGEST_TEXT = 500


@dataclass(frozen=True)
class Value:
    get: Callable[[], Any]
    put: Callable[[Any], object]
    """A `Refusal` that it raises is shown beside the value."""


def attribute(holder: object, name: str) -> Value:
    return Value(lambda: getattr(holder, name), lambda value: setattr(holder, name, value))


def _number(text: str, low: float, high: float, unit: str) -> float:
    number = loose.number(widgets.plain_number(text).removesuffix(unit), math.nan)
    if not low <= number <= high:
        raise Refusal(f"It must be a number from {low:,.10g} to {high:,.10g}.")
    return number


class Panel(QWidget):
    changed = Signal()

    def __init__(self, home: QWidget | None = None, margin: int = 0) -> None:
        """`home` gets the keyboard back after Enter or Escape."""
        super().__init__()
        self._home = home
        self._rows = widgets.column(spacing=7)
        self.setLayout(widgets.column(self._rows, None, margin=margin, spacing=0))
        self._shows: list[Callable[[], object]] = []
        self._finishes: list[Callable[[], bool]] = []
        self.when: When | None = None
        """Rows added from now on show only while this holds."""

    def refresh(self) -> None:
        for show in self._shows:
            show()

    def follow(self, *signals: SignalInstance) -> None:
        """Out of sight it waits, since it refreshes whenever it is shown."""
        for signal in signals:
            signal.connect(self._refresh_if_seen)

    def take_typed(self) -> bool:
        """Takes what is typed but not yet entered. False if some of it is refused."""
        return all(finish() for finish in self._finishes)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def add(self, content: QWidget | QLayout, show: Callable[[], object] | None = None) -> None:
        row, when = widgets.frame(content) if isinstance(content, QLayout) else content, self.when
        self._rows.addWidget(row)

        def refresh() -> None:
            wanted = when is None or bool(when())
            row.setVisible(wanted)
            if wanted and show:
                show()

        self._shows.append(refresh)

    def note(self, text: str | Callable[[], str], role: widgets.TextRole = "muted") -> None:
        made = widgets.label(text if isinstance(text, str) else "", role, wrap=True)
        made.setContentsMargins(0, 6 if role == "heading" else 0, 0, 0)
        self.add(made, None if isinstance(text, str) else lambda: made.setText(text()))

    def choice(self, name: str, options: Options | Callable[[], Options], value: Value) -> None:
        made = widgets.Picker([], "", lambda key: put(key), narrow=True)
        made.setPlaceholderText("Mixed")

        def show() -> None:
            offered = options() if callable(options) else options
            made.offer(list(offered.items()), "?" if (now := value.get()) is MIXED else str(now))

        put = self._row(name, made, value, show)

    def segments(self, name: str, options: Options, value: Value) -> QWidget:
        made = widgets.Segments(list(options.items()), "", lambda key: put(key))
        put = self._row(name, made, value, lambda: made.show_value(value.get()))
        return made

    def strip(self, heading: str, options: Options, value: Value) -> None:
        """Segments that need the panel's whole width."""
        self.note(heading, "heading")
        self.segments("", options, value).setAccessibleName(heading)

    def flag(self, text: str, value: Value, hint: str = "") -> None:
        made = widgets.tip(widgets.tick(text, False, lambda _: put(value.get() is not True)), hint)

        def show() -> None:
            now = value.get()
            made.setChecked(now is True)
            made.setText(widgets.literal(f"{text} (some)" if now is MIXED else text))

        made.setAccessibleName(text)
        put = self._row("", made, value, show)

    def number(self, name: str, value: Value, low: float, high: float, unit: str = "m", blank: str = "") -> None:
        """If it may be left empty, `blank` says what that means, and the value is then None."""

        def get() -> object:
            now = value.get()
            return now if now is MIXED else "" if now is None else f"{round(now, 3):.10g}"

        def put(text: str) -> None:
            empty = blank and text.strip().lower() in ("", blank.lower())
            value.put(None if empty else _number(text, low, high, unit))

        self.text(name, Value(get, put), unit, blank)

    def text(self, name: str, value: Value, unit: str = "", blank: str = "") -> None:
        made = Typed()
        made.setMaxLength(_LONGEST_TEXT)

        def show() -> None:
            if not (made.hasFocus() and made.isModified()):
                now = value.get()
                made.setText("" if now is MIXED else now)
                made.setPlaceholderText("Mixed" if now is MIXED else blank)

        def finish() -> bool:
            typed = made.isModified()
            made.setModified(False)
            if typed and not put(made.text()):
                made.setModified(True)
                return False
            return True

        def leave() -> None:
            made.setModified(False)
            self.refresh()
            (self._home or self).setFocus()

        made.forsaken.connect(finish)
        made.entered.connect(lambda: leave() if finish() else None)
        self._finishes.append(finish)
        made.escaped.connect(leave)
        put = self._row(name, made, value, show, unit)

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def _row(
        self, name: str, field: QWidget, value: Value, show: Callable[[], object], unit: str = ""
    ) -> Callable[[object], bool]:
        """Gives the function by which the field changes its value, or says beneath itself why not."""
        line = widgets.row(spacing=6)
        if name:
            field.setAccessibleName(name)
            caption = widgets.label(name)
            caption.setFixedWidth(_NAME_WIDTH)
            line.addWidget(caption)
        line.addWidget(field, 1)
        if unit:
            after = widgets.label(unit, "muted")
            after.setMinimumWidth(_UNIT_WIDTH)
            line.addWidget(after)
        problem = widgets.label("", "warning", wrap=True)
        problem.hide()

        def say(text: str) -> None:
            if text != problem.text():
                problem.setText(text)
                problem.setVisible(bool(text))
                if isinstance(field, Typed):
                    widgets.styled(field, "refused" if text else "")

        def put(new: object) -> bool:
            try:
                value.put(new)
            except Refusal as refusal:
                if not isinstance(field, Typed):
                    show()
                say(str(refusal))
                return False
            self.refresh()
            self.changed.emit()
            return True

        def show_afresh() -> None:
            say("")
            show()

        self.add(widgets.column(line, problem, spacing=2), show_afresh)
        return put
