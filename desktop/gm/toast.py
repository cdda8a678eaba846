"""Notices and warnings, which float over the map."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from desktop.base.scheduler import Timer, call_soon
from desktop.context.gm_context import GmContext
from desktop.widgets import label, row, styled

_READING_MS = 2500
_MS_A_LETTER = 45


class Toast(QFrame):
    """A message over the map. It stays long enough to be read, or until it is clicked."""

    def __init__(self, context: GmContext) -> None:
        super().__init__(context.view)
        self._context = context
        self.message = label(wrap=True)
        self.setLayout(row(self.message, margin=10))
        self._timer = Timer(self, self.hide)
        self.hide()
        context.said.connect(self._say)
        context.document.opening.connect(self.hide)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _say(self, text: str, warning: bool) -> None:
        styled(self, "alert" if warning else "toast")
        self.message.setText(text)
        self.show()
        # The map has no size until its page has been laid out.
        call_soon(self, self._place)
        self._timer.start(_READING_MS + _MS_A_LETTER * len(text))

    def _place(self) -> None:
        room = self._context.view.width()
        width = min(self.message.fontMetrics().horizontalAdvance(self.message.text()) + 30, 560, room - 20)
        self.setGeometry((room - width) // 2, 10, width, self.heightForWidth(width))
