"""A floor as one picture: by itself, or inside a Universal VTT file."""

import math
from dataclasses import replace

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageWriter

from desktop.canvas.camera import Camera
from desktop.canvas.renderer import render_image
from desktop.export.exported_floor import ExportedFloor
from desktop.table.renderer import table_image
from maps.base.errors import Refusal
from maps.formats.pictures import size_of
from maps.formats.uvtt import write_uvtt
from rules.engine.progress import Progress

SIDES = (16, 16_384)
MOST_PIXELS = 64_000_000
DIAGONALS = (5.0, 300.0)

_DISPLAY = (1920, 1080)
_PIXELS_A_CELL = 100
_USUAL_PIXELS = 32_000_000
_LETTERS_SUIT = 1400
"""In a picture longer than this the lettering grows, or it could not be read with the whole in view."""


def png(subject: ExportedFloor, progress: Progress) -> bytes:
    """The floor as a PNG."""
    options, on = subject.options, subject.map
    if options.diagonal is not None and not DIAGONALS[0] <= options.diagonal <= DIAGONALS[1]:
        raise Refusal("a display's diagonal must be from {:g} to {:g} inches.".format(*DIAGONALS))
    if options.diagonal is not None and options.view == "gm":
        raise Refusal("only the table's view has a diagonal.")
    size = checked_size(*(options.size or (_DISPLAY if options.diagonal else _whole(subject))))
    progress(0, 3)
    scene = subject.scene(options.view, options.fog)
    progress(1, 3)
    if options.view == "table":
        image = table_image(scene, subject.pictures, size, subject.saved.framing, options.diagonal)
    else:
        lettering = max(1.0, size.width() / _LETTERS_SUIT, size.height() / _LETTERS_SUIT)
        camera = Camera.fitting(on.width, on.height, size)
        image = render_image(scene, camera, size, subject.pictures, text_scale=lettering)
    progress(2, 3)
    content = _encoded(image, b"png")
    progress(3, 3)
    return content


def uvtt(subject: ExportedFloor, progress: Progress) -> bytes:
    """The floor as a Universal VTT file.

    The picture is the players' whatever the view, and has no grid: other programs draw their own.
    They light it too, so it is drawn by day.
    """
    on = subject.map
    progress(0, 3)
    pitch = _pixels_a_cell(subject)
    scene = _by_day(subject).bare_scene("table")
    progress(1, 3)
    camera = Camera((on.width / 2, on.height / 2), pitch / on.grid.cell)
    size = QSize(max(1, round(on.width * camera.scale)), max(1, round(on.height * camera.scale)))
    image = render_image(scene, camera, size, subject.pictures)
    progress(2, 3)
    content = write_uvtt(on, subject.floor.id, _encoded(image, b"png"), pitch)
    progress(3, 3)
    return content


def _by_day(subject: ExportedFloor) -> ExportedFloor:
    floors = tuple(
        floor.but(ambient="bright", areas=tuple(area for area in floor.areas if area.kind != "light"))
        for floor in subject.map.floors
    )
    encounter = subject.saved.encounter.but(map=subject.map.but(floors=floors))
    return ExportedFloor(replace(subject.saved, encounter=encounter), subject.options)


def checked_size(width: int, height: int) -> QSize:
    """A picture's size, or a `Refusal` if it is too small or too large."""
    if min(width, height) < SIDES[0] or max(width, height) > SIDES[1] or width * height > MOST_PIXELS:
        raise Refusal(
            f"a picture's sides must be from {SIDES[0]} to {SIDES[1]:,} pixels, "
            f"with at most {MOST_PIXELS // 1_000_000} million in all; {width} × {height} will not do."
        )
    return QSize(width, height)


def _whole(subject: ExportedFloor) -> tuple[int, int]:
    on = subject.map
    scale = _pixels_a_cell(subject) / on.grid.cell
    return max(SIDES[0], round(on.width * scale)), max(SIDES[0], round(on.height * scale))


def _pixels_a_cell(subject: ExportedFloor) -> float:
    """As fine as the floor's own picture, unless that would be unwieldy."""
    on, picture = subject.map, subject.floor.picture
    pitch = float(_PIXELS_A_CELL)
    if picture and subject.pictures.image(picture.name) is not None:
        pitch = round(size_of(subject.saved.pictures[picture.name], picture.name)[0] / picture.width * on.grid.cell)
    across, down = on.width / on.grid.cell, on.height / on.grid.cell
    pitch = min(max(pitch, 1), math.sqrt(_USUAL_PIXELS / (across * down)), SIDES[1] / max(across, down))
    return math.floor(pitch) or pitch


def _encoded(image: QImage, kind: bytes) -> bytes:
    buffer = QBuffer()
    if not QImageWriter(buffer, kind).write(image):
        raise Refusal("there is not enough memory for so large a picture.")
    return bytes(buffer.data().data())
