"""Adding combatants, the roster, and spreadsheets of combatants and weapons."""

from dataclasses import replace
from pathlib import Path

from desktop.desk import Desk
from desktop.feature import Command, Feature
from desktop.people import exporting
from desktop.people.aftermath import Aftermath
from desktop.people.importing import Importer
from desktop.people.keeper import Keeper
from desktop.people.roster_dialog import open_roster
from desktop.people.stamp import Stamp
from desktop.people.stamp_panel import StampPanel
from desktop.widgets import button


def feature(desk: Desk) -> Feature:
    def panel() -> StampPanel:
        roster_button = button("Roster…", show_roster, "account-group-outline")
        return StampPanel(desk, stamp, roster_button, button("Import…", importer.choose, "table-arrow-left"))

    def show_roster() -> None:
        open_roster(desk, keeper, stamp, importer)

    def keep(whole_side: bool) -> None:
        if who := desk.selected:
            keeper.keep([each for each in desk.encounter.combatants if each.side == who.side] if whole_side else [who])

    def selected() -> bool:
        return desk.selected is not None

    keeper = Keeper(desk)
    stamp = Stamp(desk, keeper, panel)
    importer = Importer(desk, keeper, stamp)
    roster = [
        Command("People", "Roster…", show_roster, icon="account-group-outline", at_start=True),
        Command("People", "Keep in the roster", lambda: keep(False), icon="account-heart-outline", enabled=selected),
        Command("People", "Keep the whole side in the roster", lambda: keep(True), enabled=selected),
        Command("People", "Update the roster", keeper.update, icon="sync", enabled=lambda: bool(keeper.changed_here())),
    ]
    sheets = [
        Command("People", "Import a spreadsheet…", importer.choose, icon="table-arrow-left", at_start=True),
        Command("People", "Paste cells", importer.paste, ("Ctrl+Shift+V",), "content-paste", at_start=True),
        Command("People", "Export combatants…", lambda: exporting.combatants(desk), icon="table-arrow-right"),
        Command("People", "Export weapons…", lambda: exporting.weapons(desk)),
    ]
    commands = [
        *(replace(each, group="roster") for each in roster),
        *(replace(each, group="sheets") for each in sheets),
    ]
    return Feature(commands, [stamp], play_panels=[Aftermath(desk, keeper)])


def import_sheet(desk: Desk, path: Path) -> None:
    """Shows the preview of a spreadsheet that was opened or dropped."""
    for importer in desk.findChildren(Importer):
        importer.open(path)
