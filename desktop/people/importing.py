"""Bringing in a spreadsheet: nothing changes until the GM has seen what was understood."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from desktop import background
from desktop.desk import Desk
from desktop.files import choosers
from desktop.people.cells import Cells
from desktop.people.keeper import Keeper, some
from desktop.people.stamp import Stamp
from desktop.widgets import ask, button, column, dialog, grown, label, styled
from maps.errors import FileProblem, Refusal
from maps.formats import sheets
from maps.words import plural, sentence
from rules.actions.prep import SetRules
from rules.roster.columns import columns_named, name_of
from rules.roster.reading import BadCells, Understood, read_sheet, understand
from rules.roster.writing import table_of
from rules.systems import NAMES

_PASTED = "The pasted cells"
_MOST_LINES = 6


def _first_few(lines: list[str]) -> str:
    more = len(lines) - _MOST_LINES
    return "\n".join(lines[:_MOST_LINES] + [f"…and {more} more."] * (more > 0))


class Importer(QObject):
    placing = Signal()
    """The next click is on the map, so nothing may stand before it."""

    def __init__(self, desk: Desk, keeper: Keeper, stamp: Stamp) -> None:
        super().__init__(desk)
        self._desk, self._keeper, self._stamp = desk, keeper, stamp

    def choose(self) -> None:
        kinds = [choosers.kind("Spreadsheets", sheets.SUFFIXES)]
        choosers.choose_to_open(self._desk.window, "Import combatants or weapons", "sheets", kinds, self.open)

    def open(self, path: Path) -> None:
        encounter = self._desk.encounter
        self._read(path.name, lambda: read_sheet(path, encounter))

    def paste(self) -> None:
        text, encounter = QGuiApplication.clipboard().text(), self._desk.encounter
        if text.strip():
            self._read(_PASTED, lambda: understand(sheets.parse_cells(text, _PASTED), _PASTED, encounter))
        else:
            ask(self._desk.window, "Nothing to paste", "Copy some rows from a spreadsheet first, with their headers.")

    def _read(self, source: str, read: Callable[[], Understood]) -> None:
        preview, refuse = partial(self._preview, source), partial(self._refuse, source)
        background.run(self._desk.window, "Reading the spreadsheet", lambda _: read(), preview, refuse)

    def _refuse(self, source: str, refusal: Refusal) -> None:
        cause = refusal.cause if isinstance(refusal, FileProblem) else str(refusal)
        faults = refusal.faults if isinstance(refusal, BadCells) else [cause]
        lines = _first_few([sentence(fault) for fault in faults])
        ask(self._desk.window, "Nothing was imported", f"{source}\n\n{lines}")

    def _preview(self, source: str, read: Understood) -> None:
        def offer(text: str, run: Callable[[Understood], object], enabled: bool = True) -> QPushButton:
            made = button(text, lambda: box.accept() if run(read) else None)
            made.setEnabled(enabled)
            return made

        hindrance = self._hindrance(read)
        if read.kind == "weapons":
            offers = [offer("Add to the rules", self._list_weapons, not hindrance)]
        else:
            offers = [offer("Add to the roster", self._keep), offer("Place on the map", self._place, not hindrance)]
        styled(offers[0 if hindrance else -1], "primary").setDefault(True)
        cells = Cells("Preview")
        titles, *rows = table_of(read.system, read.kind, read.things, ("", "0", "no"))
        cells.fill(titles, rows)
        what = f"{plural(len(rows), read.kind.removesuffix('s'))} for {NAMES[read.system]}"
        notes = label(_first_few([*hindrance, *self._replaced(read), *read.notices]), "heading", wrap=True)
        body = grown(column(label(f"{source}: {what}", wrap=True), cells, notes), 1)
        box = dialog(self._desk.window, f"Import {read.kind}", body, button("Cancel", lambda: box.reject()), *offers)
        box.resize(1200, 480)
        box.open()

    def _hindrance(self, read: Understood) -> list[str]:
        """Why it cannot go into the encounter, if it cannot."""
        if not self._desk.map_on_show:
            return ["Open a map first, to use them on it."]
        if read.system != self._desk.encounter.system:
            return [f"This encounter is under {NAMES[self._desk.encounter.system]}. Fight › Rules can switch it."]
        return []

    def _replaced(self, read: Understood) -> list[str]:
        if read.kind == "combatants":
            place, known = "roster", [each.name for each in self._keeper.roster.under(read.system)]
        else:
            listed = () if self._hindrance(read) else columns_named(read.system).weapons_in(self._desk.encounter.rules)
            place, known = "rules", [name_of(each) for each in listed]
        names = [each.name for each in read.things if each.name in known]
        return [f"Adding to the {place} replaces {some(names)}."] if names else []

    def _keep(self, read: Understood) -> bool:
        return self._keeper.keep(read.things, read.system)

    def _place(self, read: Understood) -> bool:
        self.placing.emit()
        self._stamp.hold(read.things)
        self._desk.say(f"Click the map to place them. They join {self._stamp.side.name}, unless you pick another side.")
        return True

    def _list_weapons(self, read: Understood) -> bool:
        desk = self._desk
        rules = columns_named(read.system).with_weapons(desk.encounter.rules, read.things)
        names = some([each.name for each in read.things])
        return desk.perform(SetRules(rules), then=lambda: desk.say(f"The rules now list {names}."))
