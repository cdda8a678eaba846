"""Excel workbooks, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from maps.base import limits
from maps.base.errors import FileProblem

_LAST_ROW = 1_048_576


def worksheets(data: bytes, file: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each visible worksheet's name and rows. A formula gives its result, or itself if it was never worked out."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        limits.check_size(file, unpacked, limits.SHEET_BYTES, "unpacks to")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions, not cells.
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
    except FileProblem:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise _unreadable(file) from error
    for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, twin, file)


def _rows(results: Any, formulas: Any, file: Path) -> Iterator[list[str]]:
    # Some programs state a sheet's size wrongly, and openpyxl would believe them.
    results.reset_dimensions()
    formulas.reset_dimensions()
    try:
        for row, written in islice(zip(results.iter_rows(), formulas.values, strict=True), _LAST_ROW):
            yield [_text(cell, formula) for cell, formula in zip(row, written, strict=True)]
    except Exception as error:
        raise _unreadable(file) from error


def _text(cell: Any, written: object) -> str:
    if cell.value is None:
        worked_out_as_blank = cell.data_type == "str"
        return written if isinstance(written, str) and not worked_out_as_blank else ""
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else str(cell.value)


def _unreadable(file: Path) -> FileProblem:
    return FileProblem(file, "it is damaged, or is not an Excel workbook. Save it again as .xlsx or CSV.")
