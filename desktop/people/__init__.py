"""Adding combatants, the roster, and spreadsheets of combatants and weapons.

- place_tool, place_panel, sources, giving_sheets: adding combatants, and giving them sheets
- roster_store, roster_dialog, roster_update: the roster
- importing, sheet_preview, exporting, cells: spreadsheets
"""

from dataclasses import replace
from pathlib import Path

from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.people import exporting
from desktop.people.giving_sheets import offer_sheets
from desktop.people.importing import Importer
from desktop.people.place_panel import PlaceCombatantsPanel
from desktop.people.place_tool import PlaceCombatantsTool
from desktop.people.roster_dialog import open_roster
from desktop.people.roster_store import RosterStore
from desktop.people.roster_update import RosterUpdatePrompt
from desktop.widgets import button


def feature(context: GmContext) -> Feature:
    """The People menu, the tool that adds combatants and the prompt after a fight, for the window."""

    def panel() -> PlaceCombatantsPanel:
        roster_button = button("Roster…", show_roster, "account-group-outline")
        return PlaceCombatantsPanel(
            context, place_tool, roster_button, button("Import…", importer.choose, "table-arrow-left")
        )

    def show_roster() -> None:
        open_roster(context, store, place_tool, importer)

    def keep(whole_side: bool) -> None:
        if who := context.selected:
            store.keep_from_map(
                [other for other in context.encounter.combatants if other.side == who.side] if whole_side else [who]
            )

    def selected() -> bool:
        return context.selected is not None

    store = RosterStore(context)
    place_tool = PlaceCombatantsTool(context, store, panel)
    importer = Importer(context, store, place_tool)
    roster = [
        Command("People", "Roster…", show_roster, icon="account-group-outline", at_start=True),
        Command("People", "Give a sheet…", lambda: offer_sheets(context, place_tool.sources()), enabled=selected),
        Command("People", "Keep in the roster", lambda: keep(False), icon="account-heart-outline", enabled=selected),
        Command("People", "Keep the whole side in the roster", lambda: keep(True), enabled=selected),
        Command("People", "Update the roster", store.update, icon="sync", enabled=lambda: bool(store.changed_here())),
    ]
    sheets = [
        Command("People", "Import a spreadsheet…", importer.choose, icon="table-arrow-left", at_start=True),
        Command("People", "Import a Foundry character…", importer.choose_character, at_start=True),
        Command("People", "Paste cells", importer.paste, ("Ctrl+Shift+V",), "content-paste", at_start=True),
        Command("People", "Export combatants…", lambda: exporting.combatants(context), icon="table-arrow-right"),
        Command("People", "Export weapons…", lambda: exporting.weapons(context)),
    ]
    commands = [
        *(replace(command, group="roster") for command in roster),
        *(replace(command, group="sheets") for command in sheets),
    ]
    return Feature(commands, [place_tool], play_panels=[RosterUpdatePrompt(context, store)])


def import_sheet(context: GmContext, path: Path) -> None:
    """Shows the preview of a spreadsheet that was opened or dropped."""
    for importer in context.findChildren(Importer):
        importer.open(path)
