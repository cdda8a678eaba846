"""Saving combatants or weapons as CSV."""

from collections.abc import Sequence
from pathlib import Path

from desktop.desk import Desk
from desktop.files.choosers import choose_to_save
from desktop.widgets import explaining
from maps.errors import Refusal
from maps.formats.files import write_safely
from maps.frozen import Frozen
from rules.roster.columns import Kind, columns_named
from rules.roster.writing import to_csv


def combatants(desk: Desk) -> None:
    if not desk.encounter.combatants:
        raise Refusal("There is nobody on the map to export.")
    export(desk, desk.encounter.system, "combatants", desk.encounter.combatants)


def weapons(desk: Desk) -> None:
    encounter = desk.encounter
    export(desk, encounter.system, "weapons", columns_named(encounter.system).weapons_in(encounter.rules))


def export(desk: Desk, system: str, kind: Kind, things: Sequence[Frozen]) -> None:
    def write(path: Path) -> None:
        with explaining(desk.window, "Nothing was exported"):
            write_safely(path, to_csv(system, kind, things))
            desk.say(f"Exported to {path.name}.")

    choose_to_save(desk.window, f"Export {kind}", "sheets", "CSV", Path(f"{kind}.csv"), write)
