import errno
import os

import pytest

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import decode_text, parse_json, read_bytes, write_safely

RUSSIAN = "Name,Notes\nИван Петрович,стреляет из пистолета\nНаташа,водит машину и чинит оружие\n"  # noqa: RUF001
JAPANESE = "名前,武器\n山田太郎,拳銃を持っている\n佐藤花子,ライフルとナイフ\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[("Zoë,Müller", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")],
        ("Hélène,“Größe”,José", "cp1252"),
        ("Name\nHélène", "cp1252"),
        ("Name\nGröße,Ñuño", "cp1252"),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "cp932"),
    ],
)
def test_text_in_any_encoding(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b'{\n"a": [1, 2', "cut off.* line 2"),
        (b'{\n"a": 1,\n oops}', "line 3, column 2"),
        (b"[" * 101 + b"]" * 101, "nested more than 100"),
        (b"[" * 100_000, "nested more than 100"),
        (b"9" * 5000, "number too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_json_is_explained(data, cause):
    with pytest.raises(FileProblem, match=f"^x.json: .*{cause}"):
        parse_json(data, "x.json")


def test_too_many_values_are_refused_unparsed():
    with pytest.raises(FileProblem, match="values"):
        parse_json(b"[" + b"0," * limits.JSON_VALUES, "x")


def test_reading_says_why_it_cannot(tmp_path):
    (tmp_path / "big").write_bytes(bytes(1_000_001))
    for name, cause in (("none", "no such file"), ("", "a folder"), ("big", "more than 1 MB")):
        with pytest.raises(FileProblem, match=cause):
            read_bytes(tmp_path / name, 1_000_000)


def test_writing_keeps_permissions_and_links(tmp_path, link):
    real = tmp_path / "real"
    write_safely(real, b"old")
    real.chmod(0o640)
    mode = real.stat().st_mode
    link(tmp_path / "link", real)
    write_safely(tmp_path / "link", b"new")
    assert (real.read_bytes(), real.stat().st_mode) == (b"new", mode)
    assert (tmp_path / "link").is_symlink() and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "the disk is full"), (errno.EACCES, "cannot be written")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, code, cause):
    def fail(_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "fight"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileProblem, match=cause):
        write_safely(path, b"new")
    assert [(entry, entry.read_bytes()) for entry in tmp_path.iterdir()] == [(path, b"old")]


def test_writing_to_no_folder_or_over_one(tmp_path):
    for path, cause in ((tmp_path / "no" / "file", "folder does not exist"), (tmp_path, "a folder")):
        with pytest.raises(FileProblem, match=cause):
            write_safely(path, b"")
