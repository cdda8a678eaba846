"""Notices and warnings, which float over the map."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from desktop.desk import Desk
from desktop.widgets import label, row, styled, timer

_READING_MS = 2500
_MS_A_LETTER = 45


class Toast(QFrame):
    """Stays long enough to be read, or until it is clicked."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.view)
        self._desk = desk
        self.message = label(wrap=True)
        self.setLayout(row(self.message, margin=10))
        self._timer = timer(self, self.hide)
        self.hide()
        desk.said.connect(self._say)
        desk.document.opening.connect(self.hide)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _say(self, text: str, warning: bool) -> None:
        styled(self, "alert" if warning else "toast")
        self.message.setText(text)
        self.show()
        # The map has no size until its page has been laid out.
        QTimer.singleShot(0, self, self._place)
        self._timer.start(_READING_MS + _MS_A_LETTER * len(text))

    def _place(self) -> None:
        room = self._desk.view.width()
        width = min(self.message.fontMetrics().horizontalAdvance(self.message.text()) + 30, 560, room - 20)
        self.setGeometry((room - width) // 2, 10, width, self.heightForWidth(width))
