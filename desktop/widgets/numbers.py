"""Numbers as people type them: with a point or a comma, and either minus sign."""

import re

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

from maps.formats import loose


def plain_number(typed: str) -> str:
    """As Python would write it."""
    return typed.strip().replace("−", "-").replace(",", ".")


class Number(QDoubleSpinBox):
    """Shows no needless zeros. `edited` follows each key or, where it is `patient`, waits until the GM has finished."""

    edited = Signal()

    def __init__(
        self, name: str, value: float, low: float, high: float, decimals: int = 0, unit: str = "", patient: bool = False
    ) -> None:
        super().__init__(suffix=f" {unit}" if unit else "")
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setValue(value)
        self.setMinimumWidth(70)
        self.setKeyboardTracking(not patient)
        if not patient:
            self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.valueChanged.connect(self.edited)

    def show_value(self, value: float) -> None:
        """Without `edited`."""
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def valueFromText(self, text: str) -> float:
        return loose.number(self._digits(text), self.value())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        digits = self._digits(text)
        if not re.fullmatch(r"[0-9]{0,7}\.?[0-9]{0,9}" if self.decimals() else r"[0-9]{0,7}", digits):
            return QValidator.State.Invalid, text, position
        fits = self.minimum() <= loose.number(digits, -1) <= self.maximum()
        return QValidator.State.Acceptable if fits else QValidator.State.Intermediate, text, position

    def _digits(self, text: str) -> str:
        return plain_number(text.removeprefix(self.prefix()).removesuffix(self.suffix()))
