import struct
import zlib

import pytest

from desktop.canvas import pictures as module
from tests.desktop.canvas.scenes import encoded


def test_a_picture_arrives_with_progress_and_smaller_copies(pictures, qtbot):
    progress = []
    pictures.progress.connect(lambda done, total: progress.append((done, total)))
    with qtbot.waitSignal(pictures.ready) as ready:
        pictures.add("map", encoded(1000, 601, "#ff0000"))
    assert (ready.args, progress, pictures.busy) == (["map"], [(0, 1), (1, 1)], False)
    assert [pictures.image("map", width).width() for width in (5000, 500, 200)] == [1000, 500, 250]
    small = pictures.image("map", 200)
    assert {small.pixelColor(x, y).name() for x in (0, 249) for y in range(small.height())} == {"#ff0000"}


def test_a_photograph_is_turned_as_its_exif_says(pictures):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    jpeg = encoded(60, 20, "#808080", "JPG")
    pictures.add("photo", jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    pictures.wait()
    assert pictures.image("photo").size().toTuple() == (20, 60)


def test_a_picture_too_large_to_hold_is_scaled_down(pictures, monkeypatch):
    monkeypatch.setattr(module, "MOST_PIXELS_HELD", 20_000)
    pictures.add("map", encoded(400, 200, "#808080"))
    pictures.wait()
    assert pictures.image("map").size().toTuple() == (200, 100)


def claiming_to_be(width, height):
    png = encoded(4, 4, "#000000")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "not a PNG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a PNG"),
        (lambda: encoded(300, 300, "#123456")[:200], "cut off"),
        (lambda: claiming_to_be(30_000, 30_000), "30,000 × 30,000"),
    ],
)
def test_a_bad_picture_fails_with_its_cause(pictures, qtbot, data, cause):
    with qtbot.waitSignal(pictures.failed) as failed:
        pictures.add("map", data())
    assert failed.args == ["map", pictures.problem("map")]
    assert cause in failed.args[1]
    assert pictures.image("map") is None


def test_cancelling_drops_only_what_is_not_ready(pictures, qtbot):
    pictures.add("old", encoded(9, 9, "#000000"))
    pictures.wait()
    with qtbot.assertNotEmitted(pictures.ready):
        pictures.add("new", encoded(9, 9, "#ffffff"))
        pictures.cancel()
        pictures.wait()
    assert (pictures.image("new"), pictures.busy) == (None, False)
    assert pictures.image("old")
    pictures.keep_only([])
    assert pictures.image("old") is None


def test_waiting_needs_no_event_loop(pictures):
    heard = []
    pictures.ready.connect(heard.append)
    pictures.add("map", encoded(9, 9, "#000000"))
    pictures.wait()
    assert (heard, pictures.busy) == (["map"], False)
