"""Along the bottom: what the tool does next, and the last result."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from desktop.base.keyboard import with_local_keys
from desktop.context.gm_context import GmContext
from desktop.widgets import Elided, button, label, loading_strip, row, soon, tip
from rules.engine.results import in_brief


class StatusLine(QFrame):
    """The bar along the bottom of the window."""

    def __init__(self, context: GmContext, toggle_log: Callable[[], None], open_dice_box: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._context = context
        self.hint, self.last = Elided(), Elided(role="muted")
        self.last.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        stop = button("", context.document.decoded.cancel, "close", "flat", "Stop loading the picture")
        self._pictures = loading_strip(stop)
        log = button("Log", toggle_log, "script-text-outline", "flat", "L")
        dice = button("Dice", open_dice_box, "dice-multiple", "flat", "Roll anything (Ctrl+K)")
        self.alarm = label("Autosave is not working: save often", "alarm")
        self.alarm.hide()
        context.document.autosave_reported.connect(self._show_autosave)
        layout = row(self.hint, self._pictures, self.last, self.alarm, log, dice, spacing=10)
        layout.setContentsMargins(10, 2, 8, 2)
        layout.setStretch(0, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)
        refresh = soon(self, self._refresh)
        context.any_of(
            context.encounter_changed,
            context.selection_changed,
            context.tool_changed,
            context.floor_changed,
            context.sketched,
            context.drafted,
            context.document.decoded.progress,
        ).connect(refresh)
        context.document.changed.connect(lambda change: self.last.setText(in_brief(change.events)))
        context.document.decoded.failed.connect(self._warn_of_picture)

    def _warn_of_picture(self, _name: str, problem: str) -> None:
        self._context.warn(problem)

    def _show_autosave(self, problem: str) -> None:
        tip(self.alarm, problem).setVisible(bool(problem))

    def _refresh(self) -> None:
        context = self._context
        self.hint.setText(with_local_keys(context.tool.hint()))
        self._pictures.setVisible(context.document.decoded.busy)
        for line in (self.hint, self.last):
            tip(line, line.text())
