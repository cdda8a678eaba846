"""Finding the header row, and with it the rule system and whether a sheet lists combatants or weapons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from maps.formats.sheets import Rows
from rules.roster.columns import Column, Kind, Layout, bare, columns_named, split_unit
from rules.systems import NAMES

NAME = "Name"
DETAILS = Column("Details")

_NAMES = {
    "combatants": Column(NAME, "character, character name, handle, combatant, npc, pc, who, full name, unit"),
    "weapons": Column(NAME, "weapon, weapon name, gun, item, model"),
}
_TITLE_ROWS = 40
_SAMPLED = 200
_CHIEF_WEIGHT = 3
_EXPONENT = re.compile(r"[+-]?[0-9]([.,][0-9]+)?E[+-][0-9]{1,2}")
_NARROW = {0xFEE0 + ord(each): each for each in "0123456789+-"} | {ord("–"): "-"}
"""Full-width digits, and the dash that a word processor makes of a minus."""
_BLANKS = {"", "-", "--", "–", "—", "n/a", "na"}


def cell_at(row: Sequence[str], index: int) -> str:
    text = row[index] if index < len(row) else ""
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12g}"
    return "" if text.casefold() in _BLANKS else normalize("NFC", text).translate(_NARROW)


def name_at(row: Sequence[str], index: int) -> str:
    """As it was typed, on one line."""
    return " ".join(normalize("NFC", "".join(row[index : index + 1])).split())


@dataclass(frozen=True)
class Header:
    system: str
    kind: Kind
    row: int
    """Counted from 0."""
    titles: dict[int, str]
    """The title under which each column that is understood is read, by its place."""
    others: tuple[str, ...]
    chief: int
    """How many of the layout's chief columns it has."""

    @property
    def layout(self) -> Layout[Any]:
        return columns_named(self.system).layouts[self.kind]

    @property
    def fit(self) -> tuple[int, int]:
        """Greater for a likelier reading. A row with no name column is a header only for want of a better."""
        known = set(self.titles.values()) - {DETAILS.title}
        return (NAME in known, len(known) + _CHIEF_WEIGHT * self.chief)


def likeliest(rows: Rows) -> list[Header]:
    """The readings that understand the most columns of the first row that is a header. Often there is just one."""
    found = [header for header in _readings(rows) if header.fit[1] >= 2]
    best = max((header.fit for header in found), default=None)
    return [header for header in found if header.fit == best]


def _readings(rows: Rows) -> Iterator[Header]:
    filled = [number for number, row in enumerate(rows) if row][:_TITLE_ROWS]
    for system in NAMES:
        for kind, layout in columns_named(system).layouts.items():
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
        places = [index for each in column.headers for index, header in enumerate(spelt) if header == each]
        free = [index for index in places if index not in titles and column.title not in others.values()]
        titles |= dict.fromkeys(free if column.listing else free[:1], column.title)
    if NAME not in titles.values() and len(titles) > 2 and (first := min(titles) - 1) >= 0 and not headers[first]:
        titles[first] = NAME  # The corner of a table is often left empty.
    chief = {each.headers[0] for each in columns if each.chief}
    counted = [index for index in titles if bare(headers[index]) in chief]
    numeric = sum(any(cell_at(row, index).isdigit() for row in below) for index in counted)
    return dict(sorted(titles.items())), tuple(others.values()), numeric


def letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
