"""What the tactics would do with the go of one of the GM's characters."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QFrame

from desktop.base import settings
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from desktop.widgets import button, column, grown, label, row
from maps.base.frozen import Frozen
from rules.model.encounter import Combatant
from rules.model.view import Figure
from rules.planning.suggestion import Suggestion, suggest_in_steps

_KEY = "planning"


class _Preference(Frozen):
    suggest: bool = True


class Suggestions(QFrame):
    """The panel that suggests a go for the GM's selected character, and plays it when accepted."""

    def __init__(self, context: GmContext, play_all: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.on = settings.recall(_KEY, _Preference()).suggest
        self._context = context
        self._shown: Suggestion | None = None
        self._text = label(wrap=True)
        self._why = label("", "muted", wrap=True)
        off = button("", self.toggle, "close", "flat", "Stop suggesting. The Plan menu brings it back.")
        accept = button("Accept (G)", self.accept, hint="Do all of this, as one step of Undo.")
        on = button("", play_all, "fast-forward", "flat", "Play all your goes, up to a player's (Shift+G).")
        top = grown(row(label("Suggestion", "heading"), accept, on, off, spacing=4), 0)
        self.setLayout(column(top, self._text, self._why, spacing=2, margin=8))
        self._stages = context.document.stages
        context.any_of(context.encounter_changed, context.selection_changed, context.mode_changed).connect(self._forget)
        self.hide()

    def wanted_for(self) -> Combatant | None:
        """Returns the character to suggest a go for: the selected one, if it is the GM's and is up."""
        context, who = self._context, self._context.selected
        if self.on and context.mode == "play" and who and who.id in context.acting:
            return None if context.encounter.side_of(who).players else who
        return None

    def figures(self) -> tuple[Figure, ...]:
        """Returns what the suggestion draws on the map, which is nothing while the GM aims or drags."""
        context, who = self._context, self._context.selected
        idle = who and who.floor == context.floor.id and not context.draft and not context.dragging
        return self._shown.figures if self._shown and idle else ()

    def toggle(self) -> None:
        """Switches suggestions on or off, and remembers the choice."""
        self.on = not self.on
        settings.remember(_KEY, _Preference(suggest=self.on))
        self._forget()
        self._context.sketched.emit()

    def accept(self) -> None:
        """Plays the suggested go, working it out first if it is not ready."""
        if self._stages.is_pending(Stage.ADVICE):
            self._stages.drop(Stage.ADVICE)
            list(self._suggesting())
        if self._shown and not self._context.runner.waiting:
            self._context.perform(self._shown.go)

    def _forget(self) -> None:
        self._shown = None
        if self.wanted_for():
            self._stages.start(Stage.ADVICE, self._suggesting())
        else:
            self._stages.drop(Stage.ADVICE)
            self.hide()

    def _suggesting(self) -> Iterator[object]:
        who = self.wanted_for()
        for found in suggest_in_steps(self._context.document.game.caught_up(), who) if who else ():
            if found:
                self._shown = found
            else:
                yield found
        if who and self._shown:
            self._text.setText(self._shown.text)
            self._why.setText(self._shown.why)
            self._why.setVisible(bool(self._shown.why))
        self.setVisible(self._shown is not None)
        self._context.sketched.emit()
