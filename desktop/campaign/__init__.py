"""The campaign in the window: its list of encounters, its party and the GM's own templates.

- commands: going to, adding, copying and removing encounters
- dialog, encounter_row, party_panel: the list of encounters, with the party beside it
- between_fights, after_fight: resting and reloading, and the card that leads on from a fight
- button: the list as a menu in the top bar
- thumbnails: the small picture of each encounter
"""

from collections.abc import Callable

from desktop.campaign.after_fight import AfterFight
from desktop.campaign.between_fights import BetweenFightsDialog
from desktop.campaign.button import EncountersButton
from desktop.campaign.commands import CampaignCommands
from desktop.campaign.dialog import EncountersDialog
from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.files.commands import FileCommands


def feature(context: GmContext, files: FileCommands, report: Callable[[], object]) -> Feature:
    """The commands and the button through which the GM reaches a campaign."""
    campaign = CampaignCommands(context, files)

    def show() -> None:
        EncountersDialog(campaign).open()

    def selected() -> bool:
        return context.selected is not None

    return Feature(
        [
            Command("File", "Encounters…", show, ("Ctrl+E",), "view-list-outline", group="campaign"),
            Command(
                "People", "Rest and reload…", lambda: BetweenFightsDialog(context).open(), icon="bed", group="roster"
            ),
            Command("People", "Keep as a template", campaign.keep_template, enabled=selected, group="roster"),
        ],
        play_panels=[AfterFight(campaign, report)],
        top_bar=EncountersButton(campaign, show),
    )
