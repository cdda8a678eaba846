"""A rectangle of device pixels and its place on the map, with the means to turn shapes into Qt's."""

import mmap
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast

import numpy as np
import shapely
import shiboken6
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRegion, QTransform

from desktop.canvas.camera import Camera
from maps.base.arrays import Floats
from maps.model.map import Bounds, Point

INK = "#0b0d12"
"""The dark edge that lifts a mark off any ground."""

_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_HUGE_PAGE = 2**21


@dataclass(frozen=True)
class Frame:
    """The device pixels that are being drawn, and where on the map they lie."""

    width: int
    height: int
    origin: tuple[int, int]
    """The pixel of the map's corner. It is a whole one, so that what is cached serves again after a pan."""
    scale: float
    """Device pixels a metre."""
    turns: int
    dot: float
    """Device pixels for each pixel of a line's or a letter's nominal size."""
    label_turns: int = 0

    @classmethod
    def seen_by(cls, camera: Camera, size: QSize, ratio: float, label_turns: int, text_scale: float) -> "Frame":
        corner = camera.to_screen((0.0, 0.0), size) * ratio
        width, height = (max(1, int(side * ratio + 0.5)) for side in (size.width(), size.height()))
        origin = round(corner.x()), round(corner.y())
        return cls(width, height, origin, camera.scale * ratio, camera.turns % 4, ratio * text_scale, label_turns % 4)

    @property
    def rect(self) -> QRect:
        return QRect(0, 0, self.width, self.height)

    @cached_property
    def _axis(self) -> tuple[float, float]:
        cos, sin = _QUARTERS[self.turns]
        return cos * self.scale, sin * self.scale

    @cached_property
    def transform(self) -> QTransform:
        cos, sin = self._axis
        return QTransform(cos, sin, -sin, cos, *self.origin)

    def pixel(self, point: Point) -> tuple[float, float]:
        cos, sin = self._axis
        return point[0] * cos - point[1] * sin + self.origin[0], point[0] * sin + point[1] * cos + self.origin[1]

    def pixels(self, points: ArrayLike) -> Floats:
        cos, sin = self._axis
        placed = np.asarray(points, dtype=float).reshape(-1, 2)
        return np.asarray((placed[:, ::-1] * (-sin, sin) if sin else placed * cos) + self.origin)

    def bounds(self, margin: float = 0.0) -> Bounds:
        """The ground in the frame, and in a margin of so many pixels round it."""
        cos, sin = _QUARTERS[self.turns]
        left, top = -margin - self.origin[0], -margin - self.origin[1]
        right, bottom = left + self.width + 2 * margin, top + self.height + 2 * margin
        x0, x1 = (left * cos + top * sin) / self.scale, (right * cos + bottom * sin) / self.scale
        y0, y1 = (top * cos - left * sin) / self.scale, (bottom * cos - right * sin) / self.scale
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def polygon(self, points: ArrayLike) -> QPolygonF:
        # The outlines on a map are tuples, and are drawn again for every tile and at every scale.
        if isinstance(points, tuple) and points and isinstance(points[0], tuple):
            return self.transform.map(_in_metres(points))
        return polygon_of(self.pixels(points))

    def lines(self, segments: ArrayLike) -> list[QLineF]:
        return list(map(QLineF, *self.pixels(segments).reshape(-1, 4).T.tolist()))

    def path(self, shape: shapely.Polygon) -> QPainterPath:
        return self.transform.map(path_of(shape))


@lru_cache(maxsize=1024)
def _in_metres(outline: tuple[Point, ...]) -> QPolygonF:
    return shape_of(*outline)


def path_of(shape: shapely.Polygon) -> QPainterPath:
    path = QPainterPath()
    for ring in shapely.get_rings(shape) if shapely.get_num_interior_rings(shape) else (shape,):
        path.addPolygon(polygon_of(shapely.get_coordinates(ring)))
    return path


def polygon_of(points: Floats) -> QPolygonF:
    polygon = QPolygonF()
    if len(points):
        # Written straight into Qt's memory: a QPointF for each of a sight outline's corners costs a frame's time.
        polygon.resize(len(points))
        memory: Any = shiboken6.VoidPtr(polygon.data(), len(points) * 16, True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, np.float64).reshape(-1, 2)[:] = points
    return polygon


def clip_to(painter: QPainter, outline: QPolygonF) -> None:
    path = QPainterPath()
    path.addPolygon(outline)
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)


def scaled(box: QRect, ratio: float) -> QRect:
    """Converts a box from logical pixels to the device's, or back, taking in every pixel that it touches."""
    return QRectF(box.x() * ratio, box.y() * ratio, box.width() * ratio, box.height() * ratio).toAlignedRect()


def region_of(boxes: Iterable[QRect]) -> QRegion:
    region = QRegion()
    for box in boxes:
        region += box
    return region


def logical(region: QRegion, ratio: float) -> QRegion:
    """What a window must repaint to show these device pixels."""
    return region if ratio == 1 else region_of(scaled(box, 1 / ratio) for box in cast(Iterable[QRect], region))


def shape_of(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def tint(colour: str | QColor, opacity: float) -> QColor:
    """A colour with this opacity."""
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def pen(
    colour: str | QColor, width: float, dashes: tuple[float, ...] = (), cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap
) -> QPen:
    """Makes a pen with round joins. Dashes and the gaps between them are measured in pixels, like the width."""
    made = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern([length / width for length in dashes])
    return made


def blank(width: float, height: float) -> QImage:
    """A clear image."""
    image = QImage(max(1, round(width)), max(1, round(height)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def paged(width: int, height: int, form: QImage.Format) -> QImage:
    """A clear 32-bit image that is large and short-lived. On the heap, its room would stay taken after it has gone."""
    size = 4 * width * height
    # Touching each small page for the first time takes longer than drawing on it.
    if sys.platform != "linux":
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    elif size < _HUGE_PAGE:
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_POPULATE)
    else:
        pages = mmap.mmap(-1, size + -size % _HUGE_PAGE, access=mmap.ACCESS_COPY)
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return QImage(memoryview(pages)[:size], width, height, form)


def channels(image: QImage) -> NDArray[np.uint8]:
    """A 32-bit image's own memory, as rows of blue, green, red and alpha."""
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)


def smooth(painter: QPainter) -> None:
    """Sets a painter to draw with smooth edges and no pen."""
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.TextAntialiasing)
    painter.setPen(Qt.PenStyle.NoPen)


@contextmanager
def painting(image: QImage) -> Iterator[QPainter]:
    """Gives a smooth painter on an image."""
    with QPainter(image) as painter:
        smooth(painter)
        yield painter


@contextmanager
def kept(painter: QPainter) -> Iterator[None]:
    """Puts the painter's pen, transform and clip back afterwards."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()
