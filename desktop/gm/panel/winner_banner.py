"""Says who has won, by its goal or by having no enemy left. Ending the fight stays the GM's choice."""

from PySide6.QtWidgets import QFrame

from desktop.context.gm_context import GmContext
from desktop.widgets import button, column, label, row, watch
from maps.base.words import listed
from rules.actions.fight import Finish
from rules.engine.systems import foes_who_may_recover, goals_met, winners


class WinnerBanner(QFrame):
    """Names the sides left standing, and offers to end the fight."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self._text = label(role="name", wrap=True)
        self._end = button("End the fight", lambda: context.perform(Finish()), "flag-checkered", "primary")
        self._undecided = label(wrap=True)
        self.setProperty("role", "card")
        self.setLayout(column(self._text, self._undecided, row(self._end, None), margin=10))
        watch(self, context.encounter_changed, self._refresh)

    def _refresh(self) -> None:
        sides = winners(self._context.encounter)
        names = listed([side.name for side in sides]) if sides else ""
        how = "Goal met" if goals_met(self._context.encounter) else "Still standing"
        self._text.setText(f"{how}: {names}" if names else "Nobody is left standing")
        down = [who.name for who in foes_who_may_recover(self._context.encounter)] if sides is None else []
        if down:
            self._undecided.setText(f"{listed(down)} may yet recover. To stop here, choose Fight > End the fight.")
        self._undecided.setVisible(bool(down))
        for part in (self._text, self._end):
            part.setVisible(not down)
        self.setVisible(sides is not None or bool(down))
