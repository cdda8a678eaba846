"""A picture with two marks to drag, a magnifier for each, and the grid that they give drawn over it."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QTransform

from desktop.base import theme
from desktop.base.keyboard import ARROWS
from desktop.canvas.frame import kept
from desktop.canvas.map_view import MapView
from desktop.canvas.pictures import Pictures
from desktop.canvas.pointer import Pointer
from desktop.files.new_maps.map_page import scene_of
from desktop.tools.gestures import is_left
from maps.formats.grid_fitting.alignment import Alignment
from maps.model import grid
from maps.model.map import Floor, Grid, GridKind, Map, Picture, Point

_UNIT = 50
"""Pixels of the picture to a metre of the view, which suits the camera's range of zoom."""
_GRAB = 18
_CLICK = 4
_CLOSEST_LINES = 4
_LOUPE = 132
_MAGNIFIED = 4
_KEY_STEP = 0.25


class MarkingView(MapView):
    """The view of a picture on which the grid is marked. Its points are in the picture's pixels."""

    marked = Signal(int, tuple)

    def __init__(self, pictures: Pictures, name: str, size: tuple[int, int]) -> None:
        super().__init__(pictures)
        self._pictures, self._name, self._size = pictures, name, size
        self.marks: tuple[Point, Point] = ((0, 0), (0, 0))
        self._grid: tuple[Alignment, GridKind] | None = None
        self._active = 0
        self._held: Point | None = None
        """From the pointer to the mark that it drags."""
        self._down: Pointer | None = None
        self._panned = False
        self._hover: Point = size[0] / 2, size[1] / 2
        width, height = size[0] / _UNIT, size[1] / _UNIT
        floor = Floor(picture=Picture(name=name, width=width, height=height))
        self.show_scene(scene_of(Map(width=width, height=height, grid=Grid(kind="none")), floor))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.pressed.connect(self._press)
        self.moved.connect(self._drag)
        self.released.connect(self._release)

    def show_marks(self, marks: tuple[Point, Point], alignment: Alignment | None, kind: GridKind) -> None:
        self.marks, self._grid = marks, (alignment, kind) if alignment else None
        self.update()

    def to_screen(self) -> QTransform:
        return QTransform.fromScale(1 / _UNIT, 1 / _UNIT) * self.camera.transform(self.size())

    def loupes(self) -> list[QRectF]:
        """Where the magnifiers are. Each goes to the other end of its side, out of the way of the pointer or a mark."""
        right, bottom = self.width() - _LOUPE - 8, self.height() - _LOUPE - 8
        pointer, *marks = (self.to_screen().map(QPointF(*at)) for at in (self._hover, *self.marks))

        def in_the_way(box: QRectF) -> tuple[bool, bool]:
            return box.contains(pointer), any(map(box.contains, marks))

        # The marks start at the top left and the bottom right, so the magnifiers prefer the other corners.
        sides = ((8, (bottom, 8)), (right, (8, bottom)))
        return [min((QRectF(x, y, _LOUPE, _LOUPE) for y in tops), key=in_the_way) for x, tops in sides]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := ARROWS.get(event.key()):
            x, y = self.marks[self._active]
            self._mark((x + way[0] * _KEY_STEP, y + way[1] * _KEY_STEP))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setFont(theme.font(12, bold=True))
            self._draw_grid(painter, self.to_screen(), QRectF(self.rect()))
            for mark, box in enumerate(self.loupes()):
                self._draw_mark(painter, mark, self.to_screen().map(QPointF(*self.marks[mark])))
                self._draw_loupe(painter, mark, box)

    def _press(self, pointer: Pointer) -> None:
        if is_left(pointer):
            at = _in_pixels(pointer)
            self._active = min((0, 1), key=lambda mark: math.dist(self.marks[mark], at))
            x, y = self.marks[self._active]
            near = math.dist((x, y), at) <= _GRAB * pointer.pixel * _UNIT
            self._held, self._down, self._panned = (x - at[0], y - at[1]) if near else None, pointer, False

    def _drag(self, pointer: Pointer) -> None:
        before, self._hover = self.loupes(), _in_pixels(pointer)
        if self.loupes() != before:
            self.update()
        if self._down is None:
            return
        dx, dy = ((here - start) / pointer.pixel for here, start in zip(pointer.at, self._down.at, strict=True))
        self._panned = self._panned or math.hypot(dx, dy) > (0 if self._held else _CLICK)
        if self._held:
            x, y = _in_pixels(pointer)
            self._mark((x + self._held[0], y + self._held[1]))
        elif self._panned:
            self.camera = self.camera.panned(dx, dy)

    def _release(self, pointer: Pointer) -> None:
        if self._down and not self._panned:
            self._mark(_in_pixels(pointer))
        self._down = self._held = None

    def _mark(self, at: Point) -> None:
        self.marked.emit(self._active, (min(max(at[0], 0), self._size[0]), min(max(at[1], 0), self._size[1])))

    def _draw_grid(self, painter: QPainter, to_screen: QTransform, within: QRectF) -> None:
        if self._grid is None:
            return
        alignment, kind = self._grid
        cells = QTransform(alignment.pitch_x, 0, 0, alignment.pitch_y, *alignment.offset) * to_screen
        shown = within & to_screen.mapRect(QRectF(0, 0, *self._size))
        if min(cells.m11(), cells.m22()) < _CLOSEST_LINES or shown.isEmpty():
            return
        box = cells.inverted()[0].mapRect(shown)
        found = grid.lines(Grid(kind=kind), (box.left(), box.top(), box.right(), box.bottom()))
        with kept(painter):
            painter.setClipRect(shown)
            # Lines that lie close together would hide the picture, so they fade.
            painter.setPen(QPen(QColor(80, 220, 255, min(190, round(8 * cells.m11()))), 1))
            painter.drawLines([cells.map(QLineF(*ends)) for ends in found.reshape(-1, 4).tolist()])

    def _draw_mark(self, painter: QPainter, mark: int, at: QPointF) -> None:
        colour = theme.ACCENT if mark == self._active else theme.TEXT
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ink, width in ((theme.BACKDROP, 4.0), (colour, 2.0)):
            painter.setPen(QPen(QColor(ink), width))
            painter.drawEllipse(at, 11, 11)
            for dx, dy in ARROWS.values():
                painter.drawLine(at + QPointF(dx, dy) * 5, at + QPointF(dx, dy) * 16)
        badge = QRectF(at + QPointF(10, -28), at + QPointF(28, -10))
        painter.setPen(QPen(QColor(theme.BACKDROP), 1))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(badge)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(mark + 1))

    def _draw_loupe(self, painter: QPainter, mark: int, box: QRectF) -> None:
        if (image := self._pictures.image(self._name)) is None:
            return
        x, y = self.marks[mark]
        # A huge picture has broad lines, and needs less magnifying to show them.
        scale = max(min(_MAGNIFIED, 8 * self.width() / self._size[0]), 1.5 * self.camera.scale / _UNIT)
        close = QTransform(scale, 0, 0, scale, box.center().x() - x * scale, box.center().y() - y * scale)
        with kept(painter):
            painter.setClipRect(box)
            painter.fillRect(box, theme.BACKDROP)
            painter.drawImage(close.mapRect(QRectF(0, 0, *self._size)), image)
        self._draw_grid(painter, close, box)
        self._draw_mark(painter, mark, box.center())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.ACCENT if mark == self._active else theme.EDGE), 2))
        painter.drawRect(box)


def _in_pixels(pointer: Pointer) -> Point:
    return pointer.at[0] * _UNIT, pointer.at[1] * _UNIT
