"""A line of text that keeps Enter and Escape from the window's shortcuts."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.base.keyboard import ENTER

_KEPT_KEYS = (*ENTER, Qt.Key.Key_Escape)


class LineEdit(QLineEdit):
    """A line of text that reports Enter and Escape, and keeps them from the window unless told not to."""

    entered = Signal()
    escaped = Signal()
    clicked_away = Signal()
    """The GM has clicked elsewhere in the window."""

    def __init__(self, parent: QWidget | None = None, keeps_keys: bool = True) -> None:
        super().__init__(parent)
        self._kept_keys = _KEPT_KEYS if keeps_keys else ()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.clicked_away.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in self._kept_keys:
            if event.type() == QEvent.Type.KeyPress:
                (self.escaped if event.key() == Qt.Key.Key_Escape else self.entered).emit()
            event.accept()
            return True
        return super().event(event)
