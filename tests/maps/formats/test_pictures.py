import struct

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader

from maps.base.errors import FileProblem
from maps.formats.pictures import name_for, size_of
from tests.maps.formats.builders import picture, read


@pytest.mark.parametrize(
    ("kind", "quality", "alpha"),
    [("png", -1, 255), ("jpg", 80, 255), ("webp", 80, 255), ("webp", 100, 255), ("webp", 80, 99)],
)
def test_the_header_gives_the_size_and_the_kind(kind, quality, alpha):
    data = picture(301, 17, kind, quality, alpha)
    assert size_of(data, "x") == (301, 17)
    assert name_for(data).endswith("." + kind)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("order", "mark"), [("<", b"II"), (">", b"MM")])
def test_a_photograph_is_the_way_up_that_qt_shows_it(orientation, order, mark):
    exif = b"Exif\0\0" + mark + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, orientation, 0, 0)
    data = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + picture(kind="jpg")[2:]
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    assert size_of(data, "x") == reader.read().size().toTuple()


def claiming(width, height):
    return picture()[:16] + struct.pack(">II", width, height) + picture()[24:]


def test_a_huge_picture_is_taken_and_a_vast_one_refused_from_its_header():
    assert size_of(claiming(9046, 12050), "x") == (9046, 12050)
    with pytest.raises(FileProblem, match="60,000 × 60,000 pixels"):
        size_of(claiming(60_000, 60_000), "x")


@pytest.mark.parametrize(
    ("name", "width"),
    [
        ("Inn [30x20].png", 30),
        ("inn_20 X 30.PNG", 30),
        ("inn 3000x2000 15x10.jpg", 15),
        ("inn 150ppi.png", 20),
        ("inn 2x4.png", 30),
    ],
)
def test_the_name_suggests_the_grid(tmp_path, name, width):
    imported = read(tmp_path, claiming(3000, 2000), name, cell=1)
    assert (imported.kind, imported.map.width, imported.map.floors[0].picture.width) == ("picture", width, width)
    assert imported.map.floors[0].picture.name in imported.pictures
