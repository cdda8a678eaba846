"""When a fight is over, the offer to carry wounds and ammunition into the roster."""

from PySide6.QtWidgets import QFrame

from desktop.desk import Desk
from desktop.people.keeper import Keeper, some
from desktop.widgets import button, column, label, row, watch
from rules.encounter import Combatant
from rules.party.watching import party
from rules.roster.kept import fight_is_over


class Aftermath(QFrame):
    def __init__(self, desk: Desk, keeper: Keeper) -> None:
        super().__init__()
        self._desk, self._keeper = desk, keeper
        self._declined = False
        self._text = label(wrap=True)
        accept = button("Update the roster", lambda: keeper.keep(self._offered()), "account-heart", "primary")
        buttons = row(accept, button("Not now", self._decline))
        self.setProperty("role", "card")
        self.setLayout(column(label("After the fight", "heading"), self._text, buttons, margin=10))
        watch(self, desk.changed, self._refresh)
        keeper.changed.connect(self._refresh)

    def _offered(self) -> list[Combatant]:
        """Those whom the fight has changed, and players' living characters who are not yet kept."""
        encounter = self._desk.encounter
        known = {each.name for each in self._keeper.roster.under(encounter.system)}
        alive = (each for each in party(encounter) if self._desk.system.status(encounter, each).harm != "dead")
        return [*self._keeper.changed_here(), *(each for each in alive if each.name not in known)]

    def _decline(self) -> None:
        self._declined = True
        self.hide()

    def _refresh(self) -> None:
        over = fight_is_over(self._desk.encounter)
        self._declined &= over
        names = [each.name for each in self._offered()] if over and not self._declined else []
        if names:
            self._text.setText(
                f"Keep {some(names)} for the next encounter, with wounds and ammunition as they are now?"
            )
        self.setVisible(bool(names))
