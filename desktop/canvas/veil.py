"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen
from shapely.geometry.base import BaseGeometry

from desktop.canvas.frame import Frame, blank, kept, painting, tint
from maps.fog import TILE, Fog, polygons_in
from rules.view import Scene

_REMEMBERED = 0.45
"""How much of the dark is lifted from remembered ground."""
_GM_SHADE = tint("#060a1c", 0.42)


class _Mask:
    """A fog as one image, opaque where it is set."""

    def __init__(self, fog: Fog) -> None:
        self.fog = fog
        self._image = QImage()
        if not fog.tiles:
            return
        places = np.array([(tile.column, tile.row) for tile in fog.tiles])
        (left, top), (columns, rows) = places.min(axis=0).tolist(), (np.ptp(places, axis=0) + 1).tolist()
        bits = np.zeros((rows, TILE, columns, TILE // 8), np.uint8)
        for tile in fog.tiles:
            bits[tile.row - top, :, tile.column - left] = np.frombuffer(tile.bits, np.uint8).reshape(TILE, -1)
        image = QImage(bits.data, columns * TILE, rows * TILE, columns * TILE // 8, QImage.Format.Format_MonoLSB)
        image.setColorTable([0, 0xFF000000])
        self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        side = TILE * fog.pixel
        self._box = QRectF(left * side, top * side, columns * side, rows * side)

    def draw(self, painter: QPainter, opacity: float) -> None:
        if self.fog.tiles:
            painter.setOpacity(opacity)
            painter.drawImage(self._box, self._image)


class VeilLayer:
    def __init__(self) -> None:
        self._remembered = self._revealed = _Mask(Fog())
        self._key: tuple[int, Frame, bool, Fog, Fog] | None = None
        self._unwatched = QImage()

    def draw(self, painter: QPainter, frame: Frame, scene: Scene, backdrop: QImage) -> None:
        """Draws the backdrop as it looks through the scene's veil."""
        veil = scene.veil
        if veil is None:
            painter.drawImage(0, 0, backdrop)
            return
        key = backdrop.cacheKey(), frame, scene.for_gm, veil.remembered, veil.revealed
        if key != self._key:
            if veil.remembered != self._remembered.fog:
                self._remembered = _Mask(veil.remembered)
            if veil.revealed != self._revealed.fog:
                self._revealed = _Mask(veil.revealed)
            self._unwatched = self._darkened(frame, backdrop, _GM_SHADE if scene.for_gm else QColor("#000000"))
        self._key = key
        painter.drawImage(0, 0, self._unwatched)
        _draw_seen(painter, frame, veil.visible, QBrush(backdrop))

    def _darkened(self, frame: Frame, backdrop: QImage, dark: QColor) -> QImage:
        """The backdrop as it would be if nobody were looking."""
        image = blank(frame.width, frame.height)
        image.fill(dark)
        with painting(image) as painter:
            with kept(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                painter.setTransform(frame.transform)
                self._remembered.draw(painter, _REMEMBERED)
                self._revealed.draw(painter, 1.0)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.drawImage(0, 0, backdrop)
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)
        return image


def _draw_seen(painter: QPainter, frame: Frame, shapes: Sequence[BaseGeometry], clear: QBrush) -> None:
    # A hard fill with a smooth hairline round it looks like a smooth fill, and is several times quicker.
    paths = [frame.path(polygon) for polygon in polygons_in(shapes)]
    with kept(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        for path in paths:
            painter.strokePath(path, QPen(clear, 0, Qt.PenStyle.SolidLine))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for path in paths:
            painter.fillPath(path, clear)
