"""Combatants or weapons from a spreadsheet's cells, with the place of each bad cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from maps.base import limits
from maps.base.errors import FileProblem, Refusal
from maps.base.frozen import Frozen
from maps.base.words import sentence
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.model.encounter import Combatant, Encounter
from rules.pages.columns import BadCell, Column, Kind, SheetRow, Value, bare, split_unit
from rules.pages.forms import plain_reason
from rules.roster import actors, details
from rules.roster.headers import DETAILS, NAME, Header, cell_at, laid_out, name_at
from rules.roster.placing import numbered
from rules.roster.sheets import Rows, read_sheets
from rules.roster.store import portable, restored

TOTAL = re.compile(r"((grand|sub)[ -]?)?(totals?|sum|average|avg|mean)( ?\(.*\))?[:.]?", re.IGNORECASE)

_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")
_LONGEST_NAME = 120


class BadCells(FileProblem):
    """A spreadsheet cannot be imported. It lists the fault in each bad row, and counts the good ones."""

    def __init__(self, file: Path | str, faults: Sequence[str], good: int = 0) -> None:
        more = f" Bad rows after it: {len(faults) - 1}." if len(faults) > 1 else ""
        super().__init__(file, faults[0] + more)
        self.faults, self.good = faults, good


@dataclass(frozen=True)
class ImportedSheet:
    """The combatants or weapons that a spreadsheet holds, and what the GM should know of the reading."""

    system: str
    kind: Kind
    things: tuple[Any, ...]
    """Combatants, or the rule system's weapons."""
    lines: tuple[SheetRow, ...]
    """The row that each was read from."""
    rules: Frozen
    remarks: tuple[str, ...] = ()
    """On the sheet as a whole."""
    faults: tuple[str, ...] = ()
    """What is wrong with each row that was left out."""

    @property
    def notices(self) -> tuple[str, ...]:
        of_rows = (notice for line in self.lines if DETAILS.title not in line.cells for notice in line.notices)
        return tuple(dict.fromkeys((*self.remarks, *of_rows)))

    @property
    def changeable(self) -> list[Column]:
        """The columns in which the GM may pick another value."""
        return [column for column in system_named(self.system).columns.layouts[self.kind].columns if column.choices]

    def choosing(self, index: int, title: str, choice: str) -> "ImportedSheet":
        """The sheet with one row read again, given the GM's choice for one of its cells."""
        old = self.lines[index]
        line = SheetRow({**old.cells, title: choice}, old.others, chosen={*old.chosen, title})
        try:
            thing = thing_from(self.system, self.kind, line, self.rules).but(name=self.things[index].name)
        except BadCell as bad:
            raise Refusal(bad.reason) from bad
        things, lines = list(self.things), list(self.lines)
        things[index], lines[index] = thing, line
        return replace(self, things=tuple(things), lines=tuple(lines))

    @property
    def rows(self) -> list[dict[str, Value]]:
        return [_keyed(cells_of(self.system, self.kind, thing)) for thing in self.things]


def cells_of(system: str, kind: Kind, thing: Any) -> dict[str, Value]:
    """A combatant or a weapon under the titles of its plain columns."""
    model = thing.character if kind == "combatants" else thing
    return {NAME: thing.name, **system_named(system).columns.layouts[kind].write(model)}


def understood_row(system: str, combatant: Combatant) -> dict[str, Value]:
    """A combatant's plain columns, under keys that suit JSON."""
    return _keyed(cells_of(system, "combatants", combatant))


def _keyed(cells: dict[str, Value]) -> dict[str, Value]:
    return {re.sub(r"\W+", "_", title.casefold()).strip("_"): value for title, value in cells.items()}


def read_sheet(path: Path, encounter: Encounter | None = None, skip_bad_rows: bool = False) -> ImportedSheet:
    """The first worksheet that has a header. Weapons are looked up in the encounter's rules, if it is given.

    A JSON file is read as characters from Foundry.
    """
    if path.suffix.lower() == actors.SUFFIX:
        system, people, lines, faults = actors.read_actors(path, encounter)
        if faults and not skip_bad_rows:
            raise BadCells(path, faults, len(people))
        rules = system_named(system).default_rules()
        return ImportedSheet(system, "combatants", tuple(people), tuple(lines), rules, faults=tuple(faults))
    sheets = {name: laid_out(rows, encounter.system if encounter else None) for name, rows in read_sheets(path).items()}
    usable = [name for name, (headers, _) in sheets.items() if any(header.fit[0] for header in headers)]
    read = _read_by_best(*sheets[usable[0] if usable else next(iter(sheets))], path, encounter, skip_bad_rows)
    unread = tuple(f"The worksheet “{name}” was not read: copy its cells and paste them." for name in usable[1:])
    return replace(read, remarks=read.remarks + unread)


def understand(
    rows: Rows, file: Path | str, encounter: Encounter | None = None, skip_bad_rows: bool = False
) -> ImportedSheet:
    """Reads rows of cells as combatants or weapons.

    Where the headers fit two rule systems alike, the cells decide, and then the encounter.
    """
    return _read_by_best(*laid_out(rows, encounter.system if encounter else None), file, encounter, skip_bad_rows)


def _read_by_best(
    headers: Sequence[Header], rows: Rows, file: Path | str, encounter: Encounter | None, skip_bad_rows: bool
) -> ImportedSheet:
    readings, failures = [], []
    in_force = encounter.system if encounter else None
    for header in sorted(headers, key=lambda header: header.system != in_force):
        same = header.system == in_force
        rules = encounter.rules if encounter and same else system_named(header.system).default_rules()
        try:
            readings.append(_read(header, rows, rules, file))
        except BadCells as failure:
            failures.append(failure)
        if readings and not readings[-1].faults:
            return readings[-1]
    if not readings:
        raise min(failures, key=lambda failure: len(failure.faults), default=_no_header(file))
    best = min(readings, key=lambda read: len(read.faults))
    if not skip_bad_rows:
        raise BadCells(file, best.faults, len(best.things))
    return best


def _no_header(file: Path | str) -> FileProblem:
    layouts = (system_named(system).columns.layouts[kind] for kind in get_args(Kind) for system in NAMES)
    examples = "; or ".join(layout.example for layout in layouts if layout.example)
    return FileProblem(file, f"no row holds the headers of a roster or a weapon list, such as {examples}.")


def _read(header: Header, rows: Rows, rules: Frozen, file: Path | str) -> ImportedSheet:
    across = "row" if header.turned else "column"
    needed = [NAME, *(column.title for column in header.layout.columns if column.needed)]
    if missing := [title for title in needed if title not in header.titles.values()]:
        raise BadCells(file, [f"{header.line(header.row)} has no {across} headed {' or '.join(missing)}."])
    unread = [text for index, text in enumerate(rows[header.row]) if text and index not in header.titles]
    notices = [f"{across.capitalize()}s that were left out: {', '.join(unread)}."] if unread else []
    limits.check(file, sum(map(bool, rows[header.row + 1 :])), limits.COMBATANTS, "rows")
    things: dict[str, Any] = {}
    chief = [
        column.title for column in header.layout.columns if column.chief and column.title in header.titles.values()
    ]
    faults, lines = [], []
    for number, cells in _lines(header, rows, notices):
        line = SheetRow(cells, [title for title in header.others if title in cells])
        try:
            thing = thing_from(header.system, header.kind, line, rules)
        except BadCell as bad:
            faults.append(_fault(header, rows, number, bad))
            continue
        if thing.name in things:
            thing = thing.but(name=numbered(thing.name, 1, things)[0])
            notices.append(f"A name came twice, so the later one is “{thing.name}”.")
        things[thing.name] = thing
        lines.append(line)
        needless = header.layout.needless(thing.character if header.kind == "combatants" else thing)
        if empty := [title for title in chief if title not in (*cells, *needless)]:
            notices.append(f"{sentence(header.line(number))} has no {' or '.join(empty)}: the usual value stands in.")
    if not things:
        raise BadCells(file, faults or [f"there is nothing under the headers in {header.line(header.row)}."])
    read = tuple(things.values())
    return ImportedSheet(header.system, header.kind, read, tuple(lines), rules, tuple(notices), tuple(faults))


def thing_from(system: str, kind: Kind, line: SheetRow, rules: Frozen) -> Any:
    """A combatant or a weapon."""
    layout = system_named(system).columns.layouts[kind]
    for title in (NAME, *(column.title for column in layout.columns if column.needed)):
        if title not in line.cells:
            raise BadCell(title, "It cannot be empty.")
    if len(line.cells[NAME]) > _LONGEST_NAME:
        raise BadCell(NAME, f"A name has at most {_LONGEST_NAME} letters.")
    try:
        model = layout.read(line, rules)
    except ValidationError as error:
        raise BadCell(NAME, plain_reason(error)) from error
    thing = Combatant(name=line.cells[NAME], character=model) if kind == "combatants" else model
    if DETAILS.title not in line.cells:
        return thing

    def detailed(cell: str) -> Frozen:
        data = details.put_in(as_data(thing), cell)
        return restored(system, data) if kind == "combatants" else type(model).model_validate(data)

    return line.read(DETAILS.title, detailed)


def as_data(thing: Frozen) -> dict[str, Any]:
    """A spreadsheet holds no portrait."""
    return portable(thing.but(portrait=None)) if isinstance(thing, Combatant) else thing.model_dump(mode="json")


def _lines(header: Header, rows: Rows, notices: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows that are things, without repeated headers, units, totals and captions."""
    units = {index: split_unit(text)[1] for index, text in enumerate(rows[header.row])}
    above: list[dict[str, str]] = []
    for number, row in enumerate(rows[header.row + 1 :], header.row + 1):
        cells = _cells(header, row, units)
        if not any(row) or list(map(bare, row)) == list(map(bare, rows[header.row])):
            continue
        if not above and _is_units(header, cells):
            units |= {index: text.strip("()[]") for index, text in enumerate(row) if text}
        elif len(cells) > 1 and not _is_total(cells, above):
            above.append(cells)
            yield number, cells
        elif first := next((text for index in range(len(row)) if (text := cell_at(row, index))), ""):
            notices.append(f"{sentence(header.line(number))} (“{first[:40]}”) was left out as a caption or a total.")


def _cells(header: Header, row: Sequence[str], units: dict[int, str]) -> dict[str, str]:
    distances = {column.title for column in header.layout.columns if column.distance}
    cells: dict[str, str] = {}
    for index, title in header.titles.items():
        text = name_at(row, index) if title == NAME else cell_at(row, index)
        if (
            title in distances
            and text[-1:].isdigit()
            and bare(unit := units.get(index, "")) in ("ft", "feet", "yd", "yards", "km")
        ):
            text = f"{text} {unit}"
        if text and (title != DETAILS.title or text.startswith("{")):
            cells[title] = f"{cells[title]}; {text}" if title in cells else text
    return cells


def _is_units(header: Header, cells: dict[str, str]) -> bool:
    """Such as "1-10" or "(m)" beneath each header: no name of its own, and nothing that looks like a value."""
    name = cells.get(NAME, "")
    values = [text for title, text in cells.items() if title != NAME]
    unnamed = bare(name) in ("", "unit", "units", "text", "name", "string") or name.startswith(("(", "["))
    return unnamed and not any(_NUMBER.fullmatch(text) or header.layout.claims("", [text]) for text in values)


def _is_total(cells: dict[str, str], above: Sequence[dict[str, str]]) -> bool:
    if NAME in cells:
        return bool(TOTAL.fullmatch(cells[NAME])) and DETAILS.title not in cells
    sums = [
        int(text) == sum(int(cell) for row in above if re.fullmatch(r"[+-]?[0-9]{1,9}", cell := row.get(title, "")))
        for title, text in cells.items()
        if re.fullmatch(r"[+-]?[0-9]{1,9}", text)
    ]
    return any(TOTAL.fullmatch(text) for text in cells.values()) or bool(above and sums and all(sums))


def _fault(header: Header, rows: Rows, number: int, bad: BadCell) -> str:
    places = [index for index, title in header.titles.items() if title == bad.title]
    # Of several columns that are read as one, the fault is likeliest in one that holds no number.
    index = min(places, key=lambda index: (not (text := cell_at(rows[number], index)), text.isdigit()))
    text = " ".join(cell_at(rows[number], index).split())
    holds = f" holds “{text[:40]}”" if text else ""
    title = " ".join(rows[header.row][index].split()) or bad.title
    return f"{header.cell(number, index)} ({title}){holds}. {bad.reason}"
