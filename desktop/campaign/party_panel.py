"""The campaign's party and the GM's own templates, as they stand."""

from functools import partial

from PySide6.QtWidgets import QLayout

from desktop.campaign.between_fights import faring
from desktop.campaign.commands import CampaignCommands
from desktop.widgets import Elided, Item, button, column, grown, label, row, tick, tip
from maps.base.errors import Refusal
from rules.campaign.model import PartyMember
from rules.engine.system_names import NAMES
from rules.model.encounter import Encounter

_NO_PARTY = (
    "Add a second encounter, and everyone on the players' side becomes the party. Their wounds, ammunition and gear "
    "then follow them from one encounter to the next."
)


def party_panel(commands: CampaignCommands) -> QLayout:
    """A line for each member of the party and each template."""
    campaign = commands.campaign
    members: list[Item] = [_member(commands, member) for member in campaign.shared.party]
    templates: list[Item] = [
        grown(
            row(Elided(one.name), button("", partial(commands.remove_template, one), "close", "flat", "Remove it")), 0
        )
        for one in campaign.templates
    ]
    return column(
        label("The party", "heading"),
        *(members or [label(_NO_PARTY, "muted", wrap=True)]),
        *([label("Your templates", "heading"), *templates] if templates else []),
        None,
    )


def _member(commands: CampaignCommands, member: PartyMember) -> QLayout:
    def travel(on: bool) -> None:
        commands.context.document.set_campaign(commands.campaign.with_member(member.but(players=on)))

    name = tip(tick(member.name, member.players, travel), "Those who are ticked are placed together as “The party”.")
    return column(name, label(_faring(commands.context.encounter, member), "muted", wrap=True), spacing=0)


def _faring(encounter: Encounter, member: PartyMember) -> str:
    """Its wounds and weapon, which only its own rule system can put into words."""
    if member.system != encounter.system:
        return f"Under {NAMES.get(member.system, member.system)}."
    try:
        return "\n".join(filter(None, faring(encounter, member.combatant())))
    except Refusal:
        return "This sheet is damaged."
