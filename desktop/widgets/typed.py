"""A line of text that keeps Enter and Escape from the window's shortcuts."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from desktop.keyboard import ENTER

_KEPT_KEYS = (*ENTER, Qt.Key.Key_Escape)


class Typed(QLineEdit):
    entered = Signal()
    escaped = Signal()
    forsaken = Signal()
    """The GM has clicked elsewhere in the window."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.forsaken.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _KEPT_KEYS:
            if event.type() == QEvent.Type.KeyPress:
                (self.escaped if event.key() == Qt.Key.Key_Escape else self.entered).emit()
            event.accept()
            return True
        return super().event(event)
