"""Files that the system hands to the running program, as a Mac does when one is double-clicked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from desktop.base.scheduler import call_soon


class Application(QApplication):
    """Qt's application, with a signal for such a file. An event filter would cost a call for every widget's events."""

    file_handed = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_handed.emit(event.file())
            return True
        return super().event(event)


class HandedFiles(QObject):
    """Opens the file that was handed over last, as soon as the GM is not in the middle of a dialog."""

    def __init__(self, window: QWidget, open_file: Callable[[str], object]) -> None:
        super().__init__(window)
        self._open_file = open_file
        self._waiting = ""

    def take(self, file: str) -> None:
        self._waiting = file
        self._try_soon()

    def _try_soon(self) -> None:
        call_soon(self, self._try)

    def _try(self) -> None:
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            dialog.finished.connect(self._try_soon)
        elif file := self._waiting:
            self._waiting = ""
            self._open_file(file)
