"""Combatants or weapons from a spreadsheet's cells: all of them, or none and the place of each bad cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from maps import limits
from maps.errors import FileProblem
from maps.formats.sheets import Rows, read_sheets
from maps.frozen import Frozen
from rules.encounter import Combatant, Encounter
from rules.forms import plain_reason
from rules.roster import details
from rules.roster.columns import BadCell, Kind, Line, Value, bare, columns_named, split_unit
from rules.roster.headers import DETAILS, NAME, Header, cell_at, letters, likeliest, name_at
from rules.roster.kept import portable, restored
from rules.roster.stamping import numbered
from rules.systems import NAMES, system_named

TOTAL = re.compile(r"((grand|sub)[ -]?)?(totals?|sum|average|avg|mean)( ?\(.*\))?[:.]?", re.IGNORECASE)

_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")
_LONGEST_NAME = 120


class BadCells(FileProblem):
    def __init__(self, file: Path | str, faults: Sequence[str]) -> None:
        more = f" Bad rows after it: {len(faults) - 1}." if len(faults) > 1 else ""
        super().__init__(file, faults[0] + more)
        self.faults = faults


@dataclass(frozen=True)
class Understood:
    system: str
    kind: Kind
    things: tuple[Any, ...]
    """Combatants, or the rule system's weapons."""
    notices: tuple[str, ...]

    @property
    def rows(self) -> list[dict[str, Value]]:
        return [_keyed(cells_of(self.system, self.kind, each)) for each in self.things]


def cells_of(system: str, kind: Kind, thing: Any) -> dict[str, Value]:
    """A combatant or a weapon under the titles of its plain columns."""
    model = thing.character if kind == "combatants" else thing
    return {NAME: thing.name, **columns_named(system).layouts[kind].write(model)}


def understood_row(system: str, combatant: Combatant) -> dict[str, Value]:
    return _keyed(cells_of(system, "combatants", combatant))


def _keyed(cells: dict[str, Value]) -> dict[str, Value]:
    return {re.sub(r"\W+", "_", title.casefold()).strip("_"): value for title, value in cells.items()}


def read_sheet(path: Path, encounter: Encounter | None = None) -> Understood:
    """The first worksheet that has a header. Weapons are looked up in the encounter's rules, if it is given."""
    sheets = read_sheets(path)
    usable = [name for name, rows in sheets.items() if any(header.fit[0] for header in likeliest(rows))]
    read = understand(sheets[next(iter(usable or sheets))], path, encounter)
    unread = tuple(f"The worksheet “{name}” was not read: copy its cells and paste them." for name in usable[1:])
    return Understood(read.system, read.kind, read.things, read.notices + unread)


def understand(rows: Rows, file: Path | str, encounter: Encounter | None = None) -> Understood:
    """Where the headers fit two rule systems alike, the cells decide, and then the encounter."""
    failures = []
    in_force = encounter and encounter.system
    for header in sorted(likeliest(rows), key=lambda header: header.system != in_force):
        same = header.system == in_force
        rules = encounter.rules if encounter and same else system_named(header.system).default_rules()
        try:
            return _read(header, rows, rules, file)
        except BadCells as failure:
            failures.append(failure)
    raise min(failures, key=lambda each: len(each.faults), default=_no_header(file))


def _no_header(file: Path | str) -> FileProblem:
    layouts = (columns_named(system).layouts[kind] for kind in get_args(Kind) for system in NAMES)
    examples = "; or ".join(each.example for each in layouts if each.example)
    return FileProblem(file, f"no row holds the headers of a roster or a weapon list, such as {examples}.")


def _read(header: Header, rows: Rows, rules: Frozen, file: Path | str) -> Understood:
    needed = [NAME, *(each.title for each in header.layout.columns if each.needed)]
    if missing := [title for title in needed if title not in header.titles.values()]:
        raise BadCells(file, [f"row {header.row + 1} has no column headed {' or '.join(missing)}."])
    unread = [text for index, text in enumerate(rows[header.row]) if text and index not in header.titles]
    notices = [f"Columns that were left out: {', '.join(unread)}."] if unread else []
    limits.check(file, sum(map(bool, rows[header.row + 1 :])), limits.COMBATANTS, "rows")
    things: dict[str, Any] = {}
    chief = [each.title for each in header.layout.columns if each.chief and each.title in header.titles.values()]
    faults = []
    for number, cells in _lines(header, rows, notices):
        line = Line(cells, [title for title in header.others if title in cells])
        try:
            thing = thing_from(header.system, header.kind, line, rules)
        except BadCell as bad:
            faults.append(_fault(header, rows, number, bad))
            continue
        if thing.name in things:
            thing = thing.but(name=numbered(thing.name, 1, things)[0])
            notices.append(f"A name came twice, so the later one is “{thing.name}”.")
        things[thing.name] = thing
        if empty := [title for title in chief if title not in cells]:
            notices.append(f"Row {number + 1} has no {' or '.join(empty)}: the usual value stands in.")
        notices += [] if DETAILS.title in cells else line.notices
    if faults or not things:
        raise BadCells(file, faults or [f"there is nothing under the headers in row {header.row + 1}."])
    return Understood(header.system, header.kind, tuple(things.values()), tuple(dict.fromkeys(notices)))


def thing_from(system: str, kind: Kind, line: Line, rules: Frozen) -> Any:
    """A combatant or a weapon."""
    layout = columns_named(system).layouts[kind]
    for title in (NAME, *(each.title for each in layout.columns if each.needed)):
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
            notices.append(f"Row {number + 1} (“{first[:40]}”) was left out as a caption or a total.")


def _cells(header: Header, row: Sequence[str], units: dict[int, str]) -> dict[str, str]:
    distances = {each.title for each in header.layout.columns if each.distance}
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
        int(text) == sum(int(each) for row in above if re.fullmatch(r"[+-]?[0-9]{1,9}", each := row.get(title, "")))
        for title, text in cells.items()
        if re.fullmatch(r"[+-]?[0-9]{1,9}", text)
    ]
    return any(TOTAL.fullmatch(text) for text in cells.values()) or bool(above and sums and all(sums))


def _fault(header: Header, rows: Rows, number: int, bad: BadCell) -> str:
    index = next(index for index, title in header.titles.items() if title == bad.title)
    text = " ".join(cell_at(rows[number], index).split())
    holds = f" holds “{text[:40]}”" if text else ""
    title = " ".join(rows[header.row][index].split()) or bad.title
    return f"row {number + 1}, column {letters(index)} ({title}){holds}. {bad.reason}"
