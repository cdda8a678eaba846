"""Combatants or weapons as CSV that imports again the same."""

from collections.abc import Collection, Sequence
from typing import Any

from maps.base.errors import Refusal
from rules.engine.systems import system_named
from rules.pages.columns import BadCell, Kind, SheetRow, Value
from rules.roster import details
from rules.roster.headers import DETAILS, NAME, cell_at, name_at
from rules.roster.reading import TOTAL, as_data, cells_of, thing_from
from rules.roster.sheets import parse_cells, write_csv


def table_of(system: str, kind: Kind, things: Sequence[Any], idle: Collection[str] = ("",)) -> list[list[str]]:
    """The plain columns as text, under a row of titles. A column that is idle throughout is left out."""
    rows = [{title: _text(value) for title, value in cells_of(system, kind, thing).items()} for thing in things]
    titles = list(dict.fromkeys(title for row in rows for title in row))
    filled = [title for title in titles if title == NAME or any(row.get(title, "") not in idle for row in rows)]
    return [filled, *([row.get(title, "") for title in filled] for row in rows)]


def _text(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{round(value, 2):.12g}"


def to_csv(system: str, kind: Kind, things: Sequence[Any]) -> bytes:
    titles, *rows = table = table_of(system, kind, things)
    as_read = parse_cells(write_csv(table).decode())[1:]
    more = [_details(system, kind, thing, titles, row) for thing, row in zip(things, as_read, strict=True)]
    if not any(more):
        return write_csv(table)
    return write_csv([[*titles, DETAILS.title], *([*row, cell] for row, cell in zip(rows, more, strict=True))])


def _details(system: str, kind: Kind, thing: Any, titles: Sequence[str], row: Sequence[str]) -> str:
    """What is lost when the row is read back under the book's rules."""
    listed = {NAME, *(column.title for column in system_named(system).columns.layouts[kind].columns)}
    cells = {title: text for index, title in enumerate(titles) if (text := cell_at(row, index))}
    line = SheetRow(cells | {NAME: name_at(row, 0)}, [title for title in cells if title not in listed])
    whole = as_data(thing)
    try:
        lost = details.differences(as_data(thing_from(system, kind, line, system_named(system).default_rules())), whole)
    except BadCell as bad:
        raise Refusal(f"{thing.name} cannot be put in a spreadsheet, because of “{bad.title}”. {bad.reason}") from bad
    return details.as_cell(lost | ({"name": thing.name} if TOTAL.fullmatch(thing.name) else {}))
