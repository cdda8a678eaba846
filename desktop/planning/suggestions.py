"""What the tactics would do with the go of one of the GM's characters."""

from PySide6.QtWidgets import QFrame

from desktop import settings
from desktop.desk import Desk
from desktop.widgets import Elided, button, column, grown, label, row, timer
from maps.frozen import Frozen
from rules.encounter import Combatant
from rules.planning.suggestion import Suggestion, suggest
from rules.view import Figure

_KEY = "planning"
_PAUSE_MS = 60


class _Preference(Frozen):
    suggest: bool = True


class Suggestions(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.on = settings.recall(_KEY, _Preference()).suggest
        self._desk = desk
        self._shown: Suggestion | None = None
        self._heading, self._text = Elided("", "heading"), label(wrap=True)
        off = button("", self.toggle, "close", "flat", "Stop suggesting. The Plan menu brings it back.")
        accept = button("Accept (G)", self.accept, hint="Do all of this, as one step of Undo.")
        top = grown(row(self._heading, accept, off, spacing=4), 0)
        self.setLayout(column(top, self._text, spacing=2, margin=8))
        # The go is drawn first, and a GM who is quicker than this never waits for it.
        self._timer = timer(self, self._think, _PAUSE_MS)
        desk.changed.connect(self._forget)
        self.hide()

    def wanted_for(self) -> Combatant | None:
        desk, who = self._desk, self._desk.selected
        if self.on and desk.mode == "play" and who and who.id in desk.acting:
            return None if desk.encounter.side_of(who).players else who
        return None

    def figures(self) -> tuple[Figure, ...]:
        desk, who = self._desk, self._desk.selected
        idle = who and who.floor == desk.floor.id and not desk.draft and not desk.dragging
        return self._shown.figures if self._shown and idle else ()

    def toggle(self) -> None:
        self.on = not self.on
        settings.remember(_KEY, _Preference(suggest=self.on))
        self._forget()
        self._desk.sketched.emit()

    def accept(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._think()
        if self._shown and not self._desk.performer.waiting:
            self._desk.perform(self._shown.go)

    def _forget(self) -> None:
        self._shown = None
        if self.wanted_for():
            self._timer.start()
        else:
            self._timer.stop()
            self.hide()

    def _think(self) -> None:
        who = self.wanted_for()
        self._shown = suggest(self._desk.encounter, who) if who else None
        if who and self._shown:
            self._heading.setText(f"For {who.name}")
            self._text.setText(self._shown.text)
        self.setVisible(self._shown is not None)
        self._desk.sketched.emit()
