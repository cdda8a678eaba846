"""Along the bottom: what the tool does next, and the last result."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from desktop.desk import Desk
from desktop.widgets import Elided, button, loading_strip, row, soon, tip
from rules.results import in_brief


class StatusLine(QFrame):
    def __init__(self, desk: Desk, toggle_log: Callable[[], None], open_dice_box: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._desk = desk
        self.hint, self.last = Elided(), Elided(role="muted")
        self.last.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        stop = button("", desk.document.decoded.cancel, "close", "flat", "Stop loading the picture")
        self._pictures = loading_strip(stop)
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
        desk.performer.happened.connect(lambda events: self.last.setText(in_brief(events)))
        desk.document.decoded.failed.connect(lambda _name, problem: desk.warn(problem))

    def _refresh(self) -> None:
        desk = self._desk
        self.hint.setText(desk.tool.hint())
        self._pictures.setVisible(desk.document.decoded.busy)
        for each in (self.hint, self.last):
            tip(each, each.text())
