"""What lies over the veil and holds still under the pointer: drawings, shading and the lasting figures.

It is drawn once and kept in small squares. Most are clear or of one colour, and those take no memory.
"""

from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.captions import Wish
from desktop.canvas.figures import Traced, draw_heat, traced
from desktop.canvas.frame import Frame, blank, channels, kept, paged, painting
from desktop.canvas.lettering import draw_strokes, writing_in
from desktop.canvas.roles import LASTING
from desktop.canvas.stamp import Stamp
from rules.view import Figure, Heat, Mark, Scene

_SIDE = 96


@dataclass(frozen=True, eq=False)
class Overlay:
    made_of: tuple[object, ...]
    stamps: list[Stamp]
    wishes: list[Wish]


def lasts(figure: Figure) -> bool:
    return isinstance(figure, Heat) or (figure.role in LASTING and not isinstance(figure, Mark))


def overlay_of(scene: Scene, frame: Frame, old: Overlay | None) -> Overlay:
    """The old one, if it still serves."""
    figures, floor = [each for each in scene.figures if lasts(each)], scene.floor
    places, edge = [(each.at, each.size) for each in scene.tokens], (0.0, 0.0, scene.width, scene.height)
    made_of = frame, figures, places, edge, floor.strokes, scene.for_gm and floor.labels
    if old and old.made_of == made_of:
        return old
    heats = [each for each in figures if isinstance(each, Heat)]
    outlines = [
        traced(frame, each, scene.tokens, edge if each.role == "range" else None)
        for each in figures
        if not isinstance(each, Heat)
    ]
    box = reduce(QRect.united, (each.box for each in outlines), frame.rect if heats or floor.strokes else QRect())
    stamps = [] if box.isEmpty() else _cut_up(_drawn(scene, frame, box, heats, outlines), box)
    return Overlay(made_of, stamps, [each.wish for each in outlines if each.wish])


def _drawn(scene: Scene, frame: Frame, box: QRect, heats: list[Heat], outlines: list[Traced]) -> QImage:
    width, height = (side + -side % _SIDE for side in (box.width(), box.height()))
    image = paged(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    with painting(image) as painter:
        painter.translate(-box.topLeft())
        for ring in (each for each in outlines if each.figure.role == "range"):
            ring.draw(painter)
        with kept(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for writing in writing_in(scene, frame):
                painter.fillRect(writing, Qt.GlobalColor.transparent)
        draw_strokes(painter, frame, scene.floor.strokes)
        for heat in heats:
            draw_heat(painter, frame, heat)
        for outline in (each for each in outlines if each.figure.role != "range"):
            outline.draw(painter)
    return image


def _cut_up(image: QImage, box: QRect) -> list[Stamp]:
    stamps = []
    for row, band in enumerate(channels(image).view(np.uint32).reshape(-1, _SIDE, image.width())):
        least, most = band.min(0).reshape(-1, _SIDE).min(1).tolist(), band.max(0).reshape(-1, _SIDE).max(1).tolist()
        for column, (low, high) in enumerate(zip(least, most, strict=True)):
            if high:
                left, top = column * _SIDE, row * _SIDE
                square = _plain(high) if low == high else image.copy(left, top, _SIDE, _SIDE)
                stamps.append(Stamp(box.left() + left, box.top() + top, square))
    return stamps


@lru_cache(maxsize=32)
def _plain(pixel: int) -> QImage:
    image = blank(_SIDE, _SIDE)
    channels(image).view(np.uint32)[:] = pixel
    return image
