"""The box for a number, which converts a typed unit and keeps what it refuses."""

from PySide6.QtCore import QEvent, QSignalBlocker, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QToolTip, QWidget

from desktop.base.keyboard import ENTER
from desktop.widgets.text import styled, tip
from desktop.widgets.typed_numbers import number_within
from maps.base.errors import Refusal


class Number(QDoubleSpinBox):
    """A box for a number, which shows no needless zeros.

    `edited` follows each key or, in a `patient` box, waits until the GM has finished typing.
    Text that cannot be read stays in the box, in red, for the GM to correct.
    """

    edited = Signal()

    def __init__(
        self, name: str, value: float, low: float, high: float, decimals: int = 0, unit: str = "", patient: bool = False
    ) -> None:
        super().__init__()
        self.unit = unit
        self.unit_was_typed = False
        self.setSuffix(f" {unit}" if unit else "")
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setValue(value)
        self.setMinimumWidth(70)
        self.setKeyboardTracking(not patient)
        self.valueChanged.connect(self.edited)
        self.valueChanged.connect(self._unmark)
        self.lineEdit().textEdited.connect(self._note_typing)

    @property
    def problem(self) -> str:
        """Why the text in the box cannot be taken. It is empty if it can."""
        try:
            self._read(self.text())
        except Refusal as refusal:
            return f"{self.accessibleName()}: {refusal}"
        return ""

    def show_value(self, value: float) -> None:
        """Shows a value without emitting `edited`."""
        if round(value, self.decimals()) != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
            self._unmark()

    def take_typed(self) -> bool:
        """Takes what has been typed. If it is refused, this says why beneath the box and returns False."""
        if problem := self.problem:
            tip(styled(self, "refused"), problem)
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)
        elif self.lineEdit().isModified():
            self.interpretText()
        return not problem

    def event(self, event: QEvent) -> bool:
        # Enter on refused text must reach neither the window's shortcuts nor a dialog's default button.
        if isinstance(event, QKeyEvent) and event.key() in ENTER and self.problem:
            self.take_typed()
            event.accept()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        typed, refused = self.text(), bool(self.problem)
        super().focusOutEvent(event)
        if refused:  # Qt has put the last good value back.
            self.lineEdit().setText(typed)
            self.take_typed()

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def valueFromText(self, text: str) -> float:
        try:
            return round(self._read(text), self.decimals())
        except Refusal:
            return self.value()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        # No key is ever dropped: without its point, "12.5" would be 125.
        try:
            self._read(text)
        except Refusal:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def fixup(self, text: str) -> str:
        """Leaves the text alone, where Qt would take out its commas."""
        return text

    def _bare(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()

    def _read(self, text: str) -> float:
        if self.specialValueText() and self._bare(text) in ("", self.specialValueText()):
            return self.minimum()
        return number_within(self._bare(text), self.minimum(), self.maximum(), self.unit, not self.decimals())

    def _note_typing(self, text: str) -> None:
        self.unit_was_typed = bool(self._bare(text).strip("0123456789.,+- "))
        self._unmark()

    def _unmark(self) -> None:
        if self.property("role") == "refused":
            tip(styled(self, ""), "")
            QToolTip.hideText()


def take_numbers(form: QWidget) -> str:
    """Takes what is typed in a form's number boxes. It returns why one is refused, if so, and puts the keys there."""
    for box in form.findChildren(Number):
        if box.isVisible() and not box.take_typed():
            box.setFocus()
            return box.problem
    return ""
