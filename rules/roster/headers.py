"""Finding the header row, and with it the rule system and whether a sheet lists combatants or weapons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any
from unicodedata import normalize

from maps.base import limits
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.pages.columns import Column, Kind, Layout, bare, split_unit
from rules.roster.sheets import Rows

NAME = "Name"
DETAILS = Column("Details")

_NAMES = {
    "combatants": Column(NAME, "character, character name, handle, combatant, npc, pc, who, full name, unit"),
    "weapons": Column(NAME, "weapon, weapon name, gun, item, model"),
}
_CORNERS = ("", "stat", "stats", "attribute", "trait")
"""What stands in the corner of a table in place of "Name"."""
_TITLE_ROWS = 40
_SAMPLED = 200
_CHIEF_WEIGHT = 3
_EXPONENT = re.compile(r"[+-]?[0-9]([.,][0-9]+)?E[+-][0-9]{1,2}")
_NARROW = {0xFEE0 + ord(digit): digit for digit in "0123456789+-"} | {ord("–"): "-"}
"""Full-width digits, and the dash that a word processor makes of a minus."""
_BLANKS = {"", "-", "--", "–", "—", "n/a", "na"}


def cell_at(row: Sequence[str], index: int) -> str:
    """A cell's text, tidied. A dash or "n/a" counts as empty."""
    text = row[index] if index < len(row) else ""
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12g}"
    return "" if text.casefold() in _BLANKS else normalize("NFC", text).translate(_NARROW)


def name_at(row: Sequence[str], index: int) -> str:
    """A name as it was typed, on one line."""
    return " ".join(normalize("NFC", "".join(row[index : index + 1])).split())


@dataclass(frozen=True)
class Header:
    """One reading of a header row: the rule system, the kind of list, and what each column holds."""

    system: str
    kind: Kind
    row: int
    """Counted from 0."""
    titles: dict[int, str]
    """The title under which each column that is understood is read, by its place."""
    others: tuple[str, ...]
    chief: int
    """How many of the layout's chief columns it has."""
    turned: bool = False
    """The sheet has one to a column, and was turned so that its columns are rows."""

    def line(self, number: int) -> str:
        """What the spreadsheet calls the place of one combatant or weapon."""
        return f"column {letters(number)}" if self.turned else f"row {number + 1}"

    def cell(self, number: int, index: int) -> str:
        row, column = (index, number) if self.turned else (number, index)
        return f"row {row + 1}, column {letters(column)}"

    @property
    def familiar(self) -> int:
        """How many headers it knows by their words alone, the name's apart."""
        listed = set(self.titles.values()) - {NAME, *self.others}
        return len(listed) + sum(self.layout.claims(title, []) for title in self.others)

    @property
    def layout(self) -> Layout[Any]:
        return system_named(self.system).columns.layouts[self.kind]

    @property
    def fit(self) -> tuple[int, int]:
        """Greater for a likelier reading. A row with no name column is a header only for want of a better."""
        known = set(self.titles.values()) - {DETAILS.title}
        known -= {column.title for column in self.layout.columns if not column.telling}
        return (NAME in known, len(known) + _CHIEF_WEIGHT * self.chief)


def laid_out(rows: Rows, in_force: str | None = None) -> tuple[list[Header], Rows]:
    """The likeliest headers, and the rows that they head. A sheet that has one to a column is turned."""
    headers = likeliest(rows, in_force)
    if any(header.familiar for header in headers) or len(rows) > limits.SHEET_COLUMNS:
        return headers, rows
    columns = [list(column) if any(column) else [] for column in zip_longest(*rows, fillvalue="")]
    turned = [
        replace(header, turned=True) for header in likeliest(columns, in_force) if header.fit[0] and header.familiar
    ]
    return (turned, columns) if turned else (headers, rows)


def likeliest(rows: Rows, in_force: str | None = None) -> list[Header]:
    """The readings that understand the most columns of the first row that is a header. Often there is just one."""
    found = [header for header in _readings(rows) if header.fit[1] >= 2]
    best = max((header.fit for header in found), default=None)
    chosen = [header for header in found if header.fit == best]

    # A game's editions give one reading. It is the encounter's, unless the sheet has another edition's details.
    by_game: dict[tuple[str, Kind], Header] = {}
    for header in chosen:
        by_game.setdefault((_game(header.system), header.kind), header)
    for header in found:
        likely = by_game.get(key := (_game(header.system), header.kind))
        if likely and header.system == in_force and (header in chosen or DETAILS.title not in likely.titles.values()):
            by_game[key] = header
    return list(by_game.values())


def _game(system: str) -> str:
    edition = system_named(system).edition
    return edition.game if edition else system


def _readings(rows: Rows) -> Iterator[Header]:
    filled = [number for number, row in enumerate(rows) if row][:_TITLE_ROWS]
    for system in NAMES:
        for kind, layout in system_named(system).columns.layouts.items():
            columns = (_NAMES[kind], *layout.columns, DETAILS)
            readings = (Header(system, kind, number, *_titles(rows, number, columns, layout)) for number in filled)
            yield from sorted(readings, key=lambda header: (header.fit, -header.row))[-1:]


def _titles(
    rows: Rows, number: int, columns: Sequence[Column], layout: Layout[Any]
) -> tuple[dict[int, str], tuple[str, ...], int]:
    headers = [split_unit(header)[0] for header in rows[number]]
    below = [row for row in rows[number + 1 : number + _SAMPLED] if row and row != rows[number]]
    titles: dict[int, str] = {}
    others: dict[str, str] = {}
    for index, header in enumerate(headers):
        cells = [text for row in below if (text := cell_at(row, index))]
        if bare(header) and bare(header) not in (*others, *columns[0].headers) and layout.claims(header, cells):
            titles[index] = others[bare(header)] = " ".join(header.replace("_", " ").split())
    for column in columns:
        spelt = [bare(header).rstrip("0123456789") if column.listing else bare(header) for header in headers]
        places = [index for spelling in column.headers for index, header in enumerate(spelt) if header == spelling]
        free = [index for index in places if index not in titles and column.title not in others.values()]
        titles |= dict.fromkeys(free if column.listing else free[:1], column.title)
    first = min(titles, default=0) - 1
    if NAME not in titles.values() and len(titles) > 2 and first >= 0 and bare(headers[first]) in _CORNERS:
        titles[first] = NAME
    chief = {column.headers[0] for column in columns if column.chief}
    counted = [index for index in titles if bare(headers[index]) in chief]
    numeric = sum(any(cell_at(row, index).isdigit() for row in below) for index in counted)
    return dict(sorted(titles.items())), tuple(others.values()), numeric


def letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
