"""Says who has won, once nobody who is left has an enemy. Ending the fight stays the GM's choice."""

from PySide6.QtWidgets import QFrame

from desktop.desk import Desk
from desktop.widgets import button, column, label, row, watch
from maps.words import listed
from rules.actions.fight import Finish
from rules.systems import winners


class Verdict(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._text = label(role="name", wrap=True)
        end = button("End the fight", lambda: desk.perform(Finish()), "flag-checkered", "primary")
        self.setProperty("role", "card")
        self.setLayout(column(self._text, row(end, None), margin=10))
        watch(self, desk.document.changed, self._refresh)

    def _refresh(self) -> None:
        sides = winners(self._desk.encounter)
        names = listed([side.name for side in sides]) if sides else ""
        self._text.setText(f"Still standing: {names}" if names else "Nobody is left standing")
        self.setVisible(sides is not None)
