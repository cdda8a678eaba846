import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import decode_text
from rules.roster.sheets import parse_cells, read_sheets, write_csv
from tests.maps.formats.builders import read_cells, workbook

CLEAN = [["Name", "REF", "Notes"], ["Zoë", "9", "fast, loud, rude"], ["Rex", "+1"]]


@pytest.mark.parametrize(
    "data",
    [
        'Name,REF,Notes\nZoë,9,"fast, loud, rude"\nRex,+1'.encode(),
        'Name, REF, Notes\rZoë, 9.0, "fast, loud, rude"\rRex, +1,\r,,\r'.encode("utf-8-sig"),
        "Name;REF;Notes\r\nZoë\xa0;9,0;fast, loud, rude\r\nRex;+1;\r\n".encode("cp1252"),
        "sep=|\nName|REF|Notes\nZoë|9|fast, loud, rude\nRex|'+1".encode(),
        "Name\tREF\tNotes\r\nZoë\t9\tfast, loud, rude\r\nRex\t+1\r\n".encode("utf-16"),
        'Name,REF,Notes\nZoë\0\0,9,"fast, loud, rude"\nRex\0,+1'.encode(),
        workbook(Blank=[], Gang=[CLEAN[0], ["Zoë", 9.0, "fast, loud, rude"], ["Rex", "+1", None]]),
    ],
    ids=["commas", "spaced", "semicolons", "stated", "tabs", "padded", "xlsx"],
)
def test_however_it_was_saved_it_reads_the_same(tmp_path, data):
    (tmp_path / "gang.csv").write_bytes(data)
    assert read_cells(tmp_path / "gang.csv") == CLEAN


def test_rows_keep_their_numbers():
    rows = parse_cells('Night one, the docks\n\nName\tNotes\nRex\t"two\r\nlines"\nZoë\t')
    assert rows == [["Night one, the docks"], [], ["Name", "Notes"], ["Rex", "two\nlines"], ["Zoë"]]


def test_an_open_quotation_mark_never_swallows_rows():
    with pytest.raises(FileProblem, match="row 2 opens a quotation mark"):
        parse_cells('Name,REF\n"Rex,9\nZoë,8\n')


def test_a_nickname_in_quotation_marks_stays_as_typed():
    assert parse_cells('Name\tREF\n"Mad" Matt\t9\nJo "Ace" Lee\t8')[1:] == [['"Mad" Matt', "9"], ['Jo "Ace" Lee', "8"]]


def rewritten(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


def test_worksheets_and_formulas(tmp_path):
    data = workbook(Gang=[[], ["=4+5", "=1+1", 0.1 + 0.2]], Guns=[["Uzi"]])
    (tmp_path / "a.xlsx").write_bytes(rewritten(data, b"<f>4+5</f>", b"<f>4+5</f><v>9</v>"))
    assert read_sheets(tmp_path / "a.xlsx") == {"Gang": [[], ["9", "=1+1", "0.3"]], "Guns": [["Uzi"]]}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rewritten(workbook(A=[["Uzi"]]), b"Uzi", b" " * limits.SHEET_BYTES), "unpacks to more than 30 MB"),
        (lambda: workbook(A=[["Uzi"]])[:-40], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Excel"),
        (lambda: b",,\n", "empty"),
        (lambda: b"a,b\n" * (limits.SHEET_ROWS + 1), "rows"),
        (lambda: b"a," * (limits.SHEET_COLUMNS + 1), "columns"),
    ],
)
def test_refusals(tmp_path, make, cause):
    (tmp_path / "sheet").write_bytes(make())
    with pytest.raises(FileProblem, match=f"sheet: .*{cause}"):
        read_cells(tmp_path / "sheet")


def test_exported_text_never_runs_as_a_formula():
    assert write_csv([["=Rex", "+1", "-x", "@a", "-2", -3]]) == b"\xef\xbb\xbf'=Rex,'+1,'-x,'@a,-2,-3\r\n"


CELLS = st.text("=+-@'\",;\t\n aë1", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3)))
def test_an_export_reads_back_the_same(rows):
    rows = [["Name", "Side", "Notes"], *rows]
    assert parse_cells(decode_text(write_csv(rows))) == rows
