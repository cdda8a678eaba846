"""When a fight is over, the offer to carry wounds and ammunition into the roster."""

from PySide6.QtWidgets import QFrame

from desktop.context.gm_context import GmContext
from desktop.people.roster_store import RosterStore, some
from desktop.widgets import button, column, label, row, watch
from rules.model.encounter import Combatant
from rules.party.sight import party
from rules.roster.store import fight_is_over


class RosterUpdatePrompt(QFrame):
    """The card that offers to update the roster after a fight."""

    def __init__(self, context: GmContext, store: RosterStore) -> None:
        super().__init__()
        self._context, self._store = context, store
        self._declined = False
        self._text = label(wrap=True)
        accept = button("Update the roster", lambda: store.keep_from_map(self._offered()), "account-heart", "primary")
        buttons = row(accept, button("Not now", self._decline))
        self.setProperty("role", "card")
        self.setLayout(column(label("After the fight", "heading"), self._text, buttons, margin=10))
        watch(self, context.encounter_changed, self._refresh)
        store.changed.connect(self._refresh)

    def _offered(self) -> list[Combatant]:
        """Those whom the fight has changed, and players' living characters who are not yet kept."""
        encounter = self._context.encounter
        known = {member.name for member in self._store.roster.under(encounter.system)}
        alive = (who for who in party(encounter) if self._context.system.condition(encounter, who).harm != "dead")
        return [*self._store.changed_here(), *(who for who in alive if who.name not in known)]

    def _decline(self) -> None:
        self._declined = True
        self.hide()

    def _refresh(self) -> None:
        # In a campaign the party's sheets follow it by themselves.
        over = fight_is_over(self._context.encounter) and not self._context.document.campaign.others
        self._declined &= over
        names = [who.name for who in self._offered()] if over and not self._declined else []
        if names:
            self._text.setText(
                f"Keep {some(names)} for the next encounter, with wounds and ammunition as they are now?"
            )
        self.setVisible(bool(names))
