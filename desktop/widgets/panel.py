"""A panel of labelled values. Each is read through one function and changed through another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from desktop import widgets
from desktop.widgets.fields import MIXED, ChoiceField, FlagField, TextField
from desktop.widgets.typed_numbers import number_within
from maps.base.errors import Refusal

When: TypeAlias = Callable[[], object]
Options: TypeAlias = Mapping[str, str]

_NAME_WIDTH = 80
_UNIT_WIDTH = 12
_LONGEST_TEXT = 500


@dataclass(frozen=True)
class Value:
    """The two functions by which a row of a panel reads its value and changes it."""

    get: Callable[[], Any]
    put: Callable[[Any], object]
    """A `Refusal` that it raises is shown beside the value."""


def attribute(holder: object, name: str) -> Value:
    """Returns the `Value` that reads and sets one attribute of an object."""
    return Value(lambda: getattr(holder, name), lambda value: setattr(holder, name, value))


class Panel(QWidget):
    """A column of labelled fields, each joined to a `Value`."""

    changed = Signal()

    def __init__(self, home: QWidget | None = None, margin: int = 0) -> None:
        """Makes an empty panel. `home` gets the keyboard back after Enter or Escape."""
        super().__init__()
        self._home = home
        self._rows = widgets.column(spacing=7)
        self.setLayout(widgets.column(self._rows, None, margin=margin, spacing=0))
        self._shows: list[Callable[[], object]] = []
        self._text_fields: list[TextField] = []
        self.when: When | None = None
        """Rows added from now on show only while this holds."""

    def refresh(self) -> None:
        """Shows every row's present value."""
        for show in self._shows:
            show()

    def follow(self, *signals: SignalInstance) -> None:
        """Refreshes the panel on each of these signals while it is in sight. It also refreshes when shown."""
        for signal in signals:
            signal.connect(self._refresh_if_seen)

    def take_typed(self) -> bool:
        """Submits what is typed but not yet entered. Returns False if some of it is refused."""
        return all(field.take_typed() for field in self._text_fields)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def add(self, content: QWidget | QLayout, show: Callable[[], object] | None = None) -> None:
        """Adds a row of any content. `show` is called at each refresh to bring it up to date."""
        row, when = widgets.frame(content) if isinstance(content, QLayout) else content, self.when
        self._rows.addWidget(row)

        def refresh() -> None:
            wanted = when is None or bool(when())
            row.setVisible(wanted)
            if wanted and show:
                show()

        self._shows.append(refresh)

    def note(self, text: str | Callable[[], str], role: widgets.TextRole = "muted") -> None:
        """Adds a line of text. A function is asked for the text afresh at each refresh."""
        made = widgets.label(text if isinstance(text, str) else "", role, wrap=True)
        made.setContentsMargins(0, 6 if role == "heading" else 0, 0, 0)
        self.add(made, None if isinstance(text, str) else lambda: made.setText(text()))

    def choice(self, name: str, options: Options | Callable[[], Options], value: Value) -> None:
        """Adds a drop-down list. A function is asked for the options afresh at each refresh."""
        made = ChoiceField([], lambda key: put(key), narrow=True)
        made.setPlaceholderText("Mixed")

        def show() -> None:
            offered = options() if callable(options) else options
            current = value.get()
            made.offer(list(offered.items()), "")
            made.show_value(current if current is MIXED else str(current))

        put = self._row(name, made, value, show)

    def segments(self, name: str, options: Options, value: Value) -> QWidget:
        """Adds a row of buttons of which one is on, and returns it."""
        made = widgets.Segments(list(options.items()), "", lambda key: put(key))
        put = self._row(name, made, value, lambda: made.show_value(value.get()))
        return made

    def strip(self, heading: str, options: Options, value: Value) -> None:
        """Adds segments that take the panel's whole width, under a heading."""
        self.note(heading, "heading")
        self.segments("", options, value).setAccessibleName(heading)

    def flag(self, text: str, value: Value, hint: str = "") -> None:
        """Adds a tick box."""
        made = widgets.tip(FlagField(text, lambda on: put(on)), hint)
        made.setAccessibleName(text)
        put = self._row("", made, value, lambda: made.show_value(value.get()))

    def number(
        self, name: str, value: Value, low: float, high: float, unit: str = "m", blank: str = "", whole: bool = False
    ) -> None:
        """Adds a line for a number from `low` to `high`.

        If it may be left empty, `blank` says what that means, and the value is then None.
        """

        def get() -> object:
            current = value.get()
            return current if current is MIXED or current is None else round(current, 3)

        def put(text: str) -> None:
            empty = blank and text.strip().lower() in ("", blank.lower())
            value.put(None if empty else number_within(text, low, high, unit, whole))

        self.text(name, Value(get, put), unit, blank)

    def text(self, name: str, value: Value, unit: str = "", blank: str = "") -> None:
        """Adds a line of text. `blank` is shown in it while it is empty."""
        made = TextField(lambda typed: put(typed), _LONGEST_TEXT, blank, self._leave_field)
        self._text_fields.append(made)
        put: Callable[[object], bool] = self._row(name, made, value, lambda: made.show_value(value.get()), unit)

    def _leave_field(self) -> None:
        self.refresh()
        (self._home or self).setFocus()

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def _row(
        self, name: str, field: QWidget, value: Value, show: Callable[[], object], unit: str = ""
    ) -> Callable[[object], bool]:
        """Adds a field's row, and returns the function that changes its value or says beneath it why not."""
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
                if isinstance(field, TextField):
                    widgets.styled(field, "refused" if text else "")

        def put(new: object) -> bool:
            try:
                value.put(new)
            except Refusal as refusal:
                if not isinstance(field, TextField):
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
