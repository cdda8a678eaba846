"""Along the bottom: what the tool does next, and the last result. Warnings float over the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from desktop.desk import Desk
from desktop.widgets import Elided, button, label, row, soon, styled, timer, tip
from rules.events import Event

_READING_MS = 2500
_MS_A_LETTER = 45


class StatusLine(QFrame):
    def __init__(self, desk: Desk, toggle_log: Callable[[], None], open_dice_box: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._desk = desk
        self.hint, self.last = Elided(), Elided(role="muted")
        self.last.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._loading = QProgressBar(minimum=0, maximum=0)
        self._loading.setFixedWidth(120)
        self._pictures = QFrame()
        stop = button("", desk.document.decoded.cancel, "close", "flat", "Stop loading the picture")
        self._pictures.setLayout(row(label("Loading the picture", "muted"), self._loading, stop))
        self._pictures.hide()
        log = button("Log", toggle_log, "script-text-outline", "flat", "L")
        dice = button("Dice", open_dice_box, "dice-multiple", "flat", "Roll anything (Ctrl+K)")
        layout = row(self.hint, self._pictures, self.last, log, dice, spacing=10)
        layout.setContentsMargins(10, 2, 8, 2)
        layout.setStretch(0, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)
        refresh = soon(self, self._refresh)
        for signal in (desk.changed, desk.sketched, desk.drafted, desk.document.decoded.progress):
            signal.connect(refresh)
        desk.document.changed.connect(self.last.clear)
        desk.performer.happened.connect(self._sum_up)
        desk.document.decoded.failed.connect(lambda _name, problem: desk.warn(problem))

    def _sum_up(self, events: Sequence[Event]) -> None:
        chief = [event for event in events if event.kind == "wound"] or events
        self.last.setText(" ".join(event.text for event in chief))

    def _refresh(self) -> None:
        desk = self._desk
        self.hint.setText(desk.tool.hint())
        self._pictures.setVisible(desk.document.decoded.busy)
        for each in (self.hint, self.last):
            tip(each, each.text())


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
