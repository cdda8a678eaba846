"""Which part of the map a window shows, how large, and which way up."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QTransform

from maps.model.map import Point

SMALLEST_SCALE = 0.0002
LARGEST_SCALE = 600.0


@dataclass(frozen=True)
class Camera:
    """The point at the middle of a window, the zoom and the turn."""

    centre: Point
    scale: float
    """Logical pixels a metre."""
    turns: int = 0
    """Quarter turns of the map on the screen, clockwise."""

    @classmethod
    def fitting(cls, width: float, height: float, size: QSize, margin: float = 0.0, turns: int = 0) -> "Camera":
        """Shows the whole of a map, with a margin in pixels."""
        across, down = (height, width) if turns % 2 else (width, height)
        scale = min(max(1, size.width() - 2 * margin) / across, max(1, size.height() - 2 * margin) / down)
        return cls((width / 2, height / 2), min(scale, LARGEST_SCALE), turns)

    def transform(self, size: QSize) -> QTransform:
        """The transform from metres to logical pixels."""
        transform = QTransform.fromTranslate(size.width() / 2, size.height() / 2)
        transform.rotate(90 * (self.turns % 4)).scale(self.scale, self.scale)
        return transform.translate(-self.centre[0], -self.centre[1])

    def to_screen(self, point: Point, size: QSize) -> QPointF:
        return self.transform(size).map(QPointF(*point))

    def to_map(self, position: QPointF, size: QSize) -> Point:
        return self.panned(size.width() / 2 - position.x(), size.height() / 2 - position.y()).centre

    def panned(self, dx: float, dy: float) -> "Camera":
        """The camera after the map is dragged this many pixels."""
        for _ in range(self.turns % 4):
            dx, dy = dy, -dx
        return replace(self, centre=(self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def zoomed(self, factor: float, about: QPointF, size: QSize) -> "Camera":
        """Closer or further, keeping what is at one pixel where it is."""
        scale = min(max(self.scale * factor, SMALLEST_SCALE), LARGEST_SCALE)
        centred = Camera(self.to_map(about, size), scale, self.turns)
        return centred.panned(about.x() - size.width() / 2, about.y() - size.height() / 2)
