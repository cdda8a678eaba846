"""Draws the ground for the phones, with the table's own renderer and the fog already on it.

A phone is never sent the map's picture, so it has no pixel from under the fog to uncover.
"""

import math
import struct
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from dataclasses import replace

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import Renderer
from maps.model.map import Bounds
from rules.model.view import Scene

_PIXELS_A_SQUARE = 32
_LONGEST_SIDE = 1400
_MARGIN, _STEP = 20, 10
"""The squares that are drawn beyond the tokens, and the steps in which those bounds move."""
_QUALITY = 80


class GroundPicture:
    """The picture of one floor. It is made again only when some pixel may have changed."""

    def __init__(self, pictures: Pictures, worker: Executor) -> None:
        self._renderer, self._worker = Renderer(pictures), worker
        self.latest: Future[bytes] | None = None
        """Its left, top, right and bottom in metres as four doubles, and then a JPEG."""

    def draw(self, scene: Scene) -> Iterator[object]:
        """Brings `latest` up to date, in short pieces. The page draws the tokens and the figures."""
        left, top, right, bottom = bounds = _bounds(scene)
        scale = min(_PIXELS_A_SQUARE / scene.grid.cell, _LONGEST_SIDE / max(right - left, bottom - top))
        size = QSize(round((right - left) * scale), round((bottom - top) * scale)).expandedTo(QSize(1, 1))
        frame = Frame.seen_by(Camera(((left + right) / 2, (top + bottom) / 2), scale), size, 1.0, 0, 1.3)
        ground = replace(scene, tokens=(), other_tokens=(), last_seen=(), figures=())
        yield from self._renderer.prepare(ground, frame)
        if not self._renderer.compose(ground, frame).isEmpty() or self.latest is None:
            image = QImage(size, QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                self._renderer.paint(painter, image.rect())
            self.latest = self._worker.submit(_packed, bounds, image)


def _bounds(scene: Scene) -> Bounds:
    """The part of the map round those who are seen, so that a large map is not drawn too coarsely to use."""
    margin, step = _MARGIN * scene.grid.cell, _STEP * scene.grid.cell

    def along(axis: int, side: float) -> tuple[float, float]:
        places = [min(max(token.at[axis], 0.0), side) for token in (*scene.tokens, *scene.other_tokens)] or [0.0, side]
        low, high = math.floor((min(places) - margin) / step), math.ceil((max(places) + margin) / step)
        return max(0.0, low * step), min(side, high * step)

    (left, right), (top, bottom) = along(0, scene.width), along(1, scene.height)
    return left, top, right, bottom


def _packed(bounds: Bounds, image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "JPEG", _QUALITY)  # type: ignore[call-overload]
    return struct.pack("<4d", *bounds) + bytes(buffer.data().data())
