"""Bringing in a spreadsheet: nothing changes until the GM has seen what was understood."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from desktop.context.gm_context import GmContext
from desktop.people.place_tool import PlaceCombatantsTool
from desktop.people.roster_store import RosterStore, some
from desktop.people.sheet_preview import SheetPreview, first_few
from desktop.widgets import ask, background, button, choosers, column, dialog, grown, label, styled
from maps.base.errors import FileProblem, Refusal
from maps.base.words import plural, sentence
from rules.actions.prep import SetRules
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.pages.columns import name_of
from rules.roster import actors, sheets
from rules.roster.reading import BadCells, ImportedSheet, read_sheet, understand

_PASTED = "The pasted cells"


class Importer(QObject):
    """Reads a spreadsheet or pasted cells, previews them, and adds them where the GM says."""

    placing = Signal()
    """The next click is on the map, so nothing may stand before it."""

    def __init__(self, context: GmContext, store: RosterStore, place_tool: PlaceCombatantsTool) -> None:
        super().__init__(context)
        self._context, self._store, self._place_tool = context, store, place_tool

    def choose(self) -> None:
        kinds = [choosers.kind("Spreadsheets and Foundry characters", [*sheets.SUFFIXES, actors.SUFFIX])]
        choosers.choose_to_open(self._context.window, "Import combatants or weapons", "sheets", kinds, self.open)

    def choose_character(self) -> None:
        kinds = [choosers.kind("Foundry characters", [actors.SUFFIX])]
        choosers.choose_to_open(self._context.window, "Import a Foundry character", "sheets", kinds, self.open)

    def open(self, path: Path) -> None:
        encounter = self._context.encounter
        self._read(path.name, lambda: read_sheet(path, encounter, skip_bad_rows=True))

    def paste(self) -> None:
        text, encounter = QGuiApplication.clipboard().text(), self._context.encounter
        if text.strip():
            self._read(
                _PASTED, lambda: understand(sheets.parse_cells(text, _PASTED), _PASTED, encounter, skip_bad_rows=True)
            )
        else:
            ask(
                self._context.window, "Nothing to paste", "Copy some rows from a spreadsheet first, with their headers."
            )

    def _read(self, source: str, read: Callable[[], ImportedSheet]) -> None:
        preview, refuse = partial(self._preview, source), partial(self._refuse, source)
        background.run(self._context.window, "Reading", lambda _: read(), preview, refuse)

    def _refuse(self, source: str, refusal: Refusal) -> None:
        cause = refusal.cause if isinstance(refusal, FileProblem) else str(refusal)
        faults = refusal.faults if isinstance(refusal, BadCells) else [cause]
        lines = first_few([sentence(fault) for fault in faults])
        ask(self._context.window, "Nothing was imported", f"{source}\n\n{lines}")

    def _preview(self, source: str, read: ImportedSheet) -> None:
        def offer(text: str, run: Callable[[ImportedSheet], object], enabled: bool = True) -> QPushButton:
            made = button(text, lambda: box.accept() if run(shown.read) else None)
            made.setEnabled(enabled)
            return made

        hindrance = self._hindrance(read)
        if read.kind == "weapons":
            offers = [offer("Add to the rules", self._list_weapons, not hindrance)]
        else:
            offers = [offer("Add to the roster", self._keep), offer("Place on the map", self._place, not hindrance)]
        styled(offers[0 if hindrance else -1], "primary").setDefault(True)
        shown = SheetPreview(read, lambda sheet: [*hindrance, *self._replaced(sheet)])
        what = f"{plural(len(read.things), read.kind.removesuffix('s'))} for {NAMES[read.system]}"
        body = grown(column(label(f"{source}: {what}", wrap=True), shown), 1)
        box = dialog(self._context.window, f"Import {read.kind}", body, button("Cancel", lambda: box.reject()), *offers)
        box.resize(1200, 600)
        box.open()

    def _hindrance(self, read: ImportedSheet) -> list[str]:
        """Why it cannot go into the encounter, if it cannot."""
        if not self._context.map_on_show:
            return ["Open a map first, to use them on it."]
        if read.system != self._context.encounter.system:
            return [f"This encounter is under {NAMES[self._context.encounter.system]}. Fight › Rules can switch it."]
        return []

    def _replaced(self, read: ImportedSheet) -> list[str]:
        if read.kind == "combatants":
            names = [who.name for who in self._store.roster.newer_than(read.system, read.things)]
            return [f"The roster has another version of {some(names)}."] if names else []
        if self._hindrance(read):
            return []
        listed = system_named(read.system).columns.weapons_in(self._context.encounter.rules)
        known = {name_of(weapon).casefold() for weapon in listed}
        names = [thing.name for thing in read.things if thing.name.casefold() in known]
        return [f"Adding to the rules replaces {some(names)}."] if names else []

    def _keep(self, read: ImportedSheet) -> bool:
        return self._store.keep_from_sheet(read.things, read.system)

    def _place(self, read: ImportedSheet) -> bool:
        self.placing.emit()
        self._place_tool.hold(read.things)
        self._context.say(
            f"Click the map to place them. They join {self._place_tool.side.name}, unless you pick another side."
        )
        return True

    def _list_weapons(self, read: ImportedSheet) -> bool:
        context = self._context
        rules = system_named(read.system).columns.with_weapons(context.encounter.rules, read.things)
        names = some([weapon.name for weapon in read.things])
        return context.perform(SetRules(rules), then=lambda: context.say(f"The rules now list {names}."))
