"""The card that leads on from a fight that is over."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from desktop.campaign.between_fights import BetweenFightsDialog
from desktop.campaign.commands import CampaignCommands
from desktop.widgets import button, column, label, literal, row, watch
from rules.campaign.model import ListedEncounter
from rules.roster.store import fight_is_over


class AfterFight(QFrame):
    """Offers the players' report, a rest, and the next encounter that is not finished."""

    def __init__(self, commands: CampaignCommands, report: Callable[[], object]) -> None:
        super().__init__()
        self._commands, context = commands, commands.context
        self._onward = button("", self._go_on, "arrow-right", "primary")
        self._onward.setAccessibleName("Next encounter")
        buttons = row(
            button("Report…", report, "script-text-outline", hint="The fight as the party saw it, as a web page"),
            button("Rest and reload…", lambda: BetweenFightsDialog(context).open(), "bed"),
        )
        self.setProperty("role", "card")
        self.setLayout(column(label("The fight is over", "heading"), buttons, self._onward, margin=10))
        watch(self, context.encounter_changed, self._refresh)
        context.document.campaign_changed.connect(self._refresh)

    def _next(self) -> ListedEncounter | None:
        campaign = self._commands.campaign
        later = campaign.entries[campaign.entries.index(campaign.here) + 1 :]
        return next((entry for entry in later if entry.stage != "finished"), None)

    def _go_on(self) -> None:
        if entry := self._next():
            self._commands.go_to(entry.id)

    def _refresh(self) -> None:
        encounter, entry = self._commands.context.encounter, self._next()
        self.setVisible(encounter.fight is None and fight_is_over(encounter))
        self._onward.setVisible(entry is not None)
        self._onward.setText(literal(f"On to {entry.name[:28]}") if entry else "")
