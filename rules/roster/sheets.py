"""Cells from CSV, TSV, xlsx or the clipboard, as text. Blank rows stay, so `rows[0]` is the spreadsheet's row 1."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import decode_text, read_bytes

Rows: TypeAlias = list[list[str]]
"""A row ends at its last filled cell, so rows differ in length."""

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_SEPARATORS = "\t;,|"
_STATED_SEPARATOR = re.compile(r'"?sep=([^\r\n])"?[\t;,]*(?:\r\n?|\n|$)', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_WHOLE = re.compile(r"([+-]?\d+)[.,]00?")
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_PLAIN = str.maketrans({"\xa0": " ", "\u202f": " ", "−": "-", "\u200b": None, "\ufeff": None})


def read_sheets(path: Path) -> dict[str, Rows]:
    """Each visible worksheet that has anything on it, by name. A text file is one sheet, named for the file."""
    data = read_bytes(path, limits.SHEET_BYTES)
    if data.startswith(b"PK\x03\x04"):
        from rules.roster.xlsx import worksheets  # openpyxl is slow to import.

        sheets = {name: _tidy(rows, path) for name, rows in worksheets(data, path)}
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileProblem(path, "it is an old Excel file, or has a password. Save it as .xlsx or CSV.")
    else:
        sheets = {path.stem: parse_cells(decode_text(data), path)}
    if not any(sheets.values()):
        raise FileProblem(path, "it is empty.")
    return {name: rows for name, rows in sheets.items() if rows}


def parse_cells(text: str, file: Path | str = "The pasted text") -> Rows:
    """Splits text into rows of cells, finding the separator by itself."""
    limits.check_size(file, len(text), limits.SHEET_BYTES)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    # An export of fixed widths pads the end of a cell with them. Anywhere else they mark a file that is not text.
    if re.search(r'\0[^\0\t;,|"\r\n]', text):
        raise FileProblem(file, "it is not CSV, TSV or xlsx.")
    text = text.replace("\0", "")
    if stated := _STATED_SEPARATOR.match(text):
        text = text[stated.end() :]  # A spreadsheet does not count this line as a row.
    separator = stated[1] if stated else max(_SEPARATORS, key=lambda separator: _fit(text[:50_000], separator))
    text = text.rstrip(separator + " \r\n")  # A spreadsheet may pad its file with a million blank rows.
    limits.check(file, sum(map(text.count, separator + "\r\n")), limits.SHEET_CELLS, "cells")
    return _tidy(_split(text, separator, file), file)


def _split(text: str, separator: str, file: Path | str) -> Iterator[list[str]]:
    """Unlike the csv module, it keeps the marks in `"Mad" Matt` and lets no open quotation swallow later rows."""
    mark = re.escape(separator)
    cell = re.compile(rf"""(?: *+"((?:[^"]++|"")*+)" *?|([^{mark}\n]*+))({mark}|\n|\Z)""")
    row: list[str] = []
    number = 1
    for found in cell.finditer(re.sub(r"\r\n?", "\n", text)):
        quoted, bare, end = found.groups("")
        if bare.lstrip().startswith('"') and bare.count('"') == 1:
            raise FileProblem(file, f"row {number} opens a quotation mark and never closes it.")
        row.append(bare or quoted.replace('""', '"'))
        if end != separator:
            yield row
            row, number = [], number + 1


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The true separator splits the most rows, and splits them alike."""
    lines = re.sub(r'"[^"]*"', "", text).splitlines()
    widths = Counter(line.count(separator) for line in lines if separator in line)
    width, alike = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    return widths.total() + alike, width


def _tidy(raw: Iterable[Sequence[str]], file: Path | str) -> Rows:
    rows: Rows = []
    seen = 0
    for number, cells in enumerate(raw, 1):
        seen += len(cells)
        limits.check(file, seen, limits.SHEET_CELLS, "cells")
        limits.check(file, len(cells) if any(cells[limits.SHEET_COLUMNS :]) else 0, limits.SHEET_COLUMNS, "columns")
        row = [cell and _as_meant(cell) for cell in cells[: limits.SHEET_COLUMNS]]
        while row and not row[-1]:
            row.pop()
        if row:
            limits.check(file, number, limits.SHEET_ROWS, "rows")
            rows += [[] for _ in range(number - 1 - len(rows))]
            rows.append(row)
    return rows


def _as_meant(cell: str) -> str:
    cell = cell.translate(_PLAIN).strip()
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    found = _WHOLE.fullmatch(cell) or _QUOTED_FORMULA.fullmatch(cell)
    return found[1] if found else cell


def write_csv(rows: Iterable[Iterable[str | float]]) -> bytes:
    """Writes rows as CSV, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _guarded(cell: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running text as a formula. A negative number needs none."""
    if isinstance(cell, str) and _FORMULA.match(cell.strip()) and not re.fullmatch(r"-\d+(\.\d+)?", cell):
        return "'" + cell.strip()
    return cell
