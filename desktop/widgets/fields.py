"""The widgets that show one value and hand back a new one. Panels and forms are both built from them.

Each has `show_value`, which submits nothing, and calls its `submit` when the GM changes it.
"""

from collections.abc import Callable

from desktop.widgets.controls import Options, Picker, Tick
from desktop.widgets.line_edit import LineEdit
from desktop.widgets.text import literal

MIXED = object()
"""The value of several things that differ."""


def as_text(value: object) -> str:
    """Writes a value as a field shows it: a number has no needless zeros, and None is empty."""
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


class FlagField(Tick):
    """A tick box for a value that is true or false."""

    def __init__(self, text: str, submit: Callable[[bool], object]) -> None:
        super().__init__(text, False, submit)
        self._text = text

    def show_value(self, value: object) -> None:
        """Ticks the box if the value is true. A mixed value leaves it empty, and adds "(some)" to its text."""
        self.setChecked(value is not MIXED and bool(value))
        self.setText(literal(f"{self._text} (some)" if value is MIXED else self._text))


class ChoiceField(Picker):
    """A drop-down list for a value that is one of several options."""

    def __init__(self, options: Options, submit: Callable[[str], object], narrow: bool = False) -> None:
        super().__init__(options, "", submit, narrow)

    def show_value(self, value: object) -> None:
        """Selects the option that has this value. A mixed value selects none."""
        self.setCurrentIndex(-1 if value is MIXED else self.findData(as_text(value)))


class TextField(LineEdit):
    """A line for words or a number, which submits what was typed when the GM presses Enter or goes elsewhere.

    `submit` returns False to leave the text there for the GM to correct. `blank` says what an empty line means.
    A field that is given `leave` calls it after Enter or Escape. Any other lets those keys go on to its dialog.
    """

    def __init__(
        self, submit: Callable[[str], bool], longest: int, blank: str = "", leave: Callable[[], object] | None = None
    ) -> None:
        super().__init__(keeps_keys=leave is not None)
        self._submit, self._blank, self._leave = submit, blank, leave
        self.setMaxLength(longest)
        if leave:
            self.clicked_away.connect(self.take_typed)
            self.entered.connect(self._enter)
            self.escaped.connect(self._drop_typing)
        else:
            self.editingFinished.connect(self.take_typed)

    @property
    def being_typed_in(self) -> bool:
        """Whether the GM is in the middle of typing here."""
        return self.hasFocus() and self.isModified()

    def show_value(self, value: object) -> None:
        """Shows the value, unless the GM is in the middle of typing another."""
        if not self.being_typed_in:
            self.setText("" if value is MIXED else as_text(value))
            self.setPlaceholderText("Mixed" if value is MIXED else self._blank)

    def take_typed(self) -> bool:
        """Submits whatever has been typed but not yet entered. Returns False if it is refused."""
        typed = self.isModified()
        self.setModified(False)
        if typed and not self._submit(self.text()):
            self.setModified(True)
            return False
        return True

    def _enter(self) -> None:
        if self.take_typed():
            self._drop_typing()

    def _drop_typing(self) -> None:
        self.setModified(False)
        if self._leave:
            self._leave()
