"""Saving combatants or weapons as CSV."""

from collections.abc import Sequence
from pathlib import Path

from desktop.context.gm_context import GmContext
from desktop.widgets import explaining
from desktop.widgets.choosers import choose_to_save
from maps.base.errors import Refusal
from maps.base.files import write_safely
from maps.base.frozen import Frozen
from rules.engine.systems import system_named
from rules.pages.columns import Kind
from rules.roster.writing import to_csv


def combatants(context: GmContext) -> None:
    """Exports everybody on the map."""
    if not context.encounter.combatants:
        raise Refusal("There is nobody on the map to export.")
    export(context, context.encounter.system, "combatants", context.encounter.combatants)


def weapons(context: GmContext) -> None:
    """Exports the weapons that the house rules list."""
    encounter = context.encounter
    export(context, encounter.system, "weapons", system_named(encounter.system).columns.weapons_in(encounter.rules))


def export(context: GmContext, system: str, kind: Kind, things: Sequence[Frozen]) -> None:
    """Asks for a file name, and writes these things to it."""

    def write(path: Path) -> None:
        with explaining(context.window, "Nothing was exported"):
            write_safely(path, to_csv(system, kind, things))
            context.say(f"Exported to {path.name}.")

    choose_to_save(context.window, f"Export {kind}", "sheets", "CSV", Path(f"{kind}.csv"), write)
