"""Fire on the ground, seen from above."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from desktop.canvas.art.soft import softened
from desktop.canvas.frame import INK, Frame, kept, tint
from maps.model.map import Area, Outline, Point
from maps.model.shapes import polygon

_SPACING, _MOST_TONGUES = 0.75, 400
_LAYERS = (("#b3260f", 1.0, 0.55), ("#f2701a", 0.68, 0.7), ("#ffd45e", 0.33, 0.8))
"""The colour, size and opacity of a flame's outside, middle and heart."""


def draw_fires(painter: QPainter, frame: Frame, fires: Sequence[Area]) -> None:
    """Charred ground, a glow, and tongues of flame that lean away from the middle."""
    with softened(painter, frame, 0.2, 0.6) as shapes:
        shapes.setBrush(QColor(INK))
        for fire in fires:
            shapes.drawPolygon(frame.polygon(fire.outline))
    tongues = [tongue for fire in fires for tongue in _tongues(fire.outline)]
    with kept(painter):
        painter.setTransform(frame.transform)
        painter.setPen(Qt.PenStyle.NoPen)
        for at, size, _ in tongues:
            glow = QRadialGradient(QPointF(*at), 1.5 * size)
            glow.setStops([(0, tint("#ff5a14", 0.3)), (1, tint("#ff5a14", 0))])
            painter.setBrush(glow)
            painter.drawEllipse(QPointF(*at), 1.5 * size, 1.5 * size)
        for colour, share, opacity in _LAYERS:
            painter.setBrush(tint(colour, opacity))
            for at, size, heading in tongues:
                with kept(painter):
                    painter.translate(*at)
                    painter.rotate(heading)
                    painter.scale(size * share, size * share)
                    painter.drawPath(_tongue())


@lru_cache(maxsize=256)
def _tongues(outline: Outline) -> list[tuple[Point, float, float]]:
    """The place, size and heading of each. They follow from the outline, so that every tile and display agree."""
    shape, chance = polygon(outline), random.Random(repr(outline))
    if not shape.area:
        return []
    step = max(min(_SPACING, math.sqrt(shape.area) / 4), math.sqrt(shape.area / _MOST_TONGUES))
    (left, top, right, bottom), middle, found = shape.bounds, shape.centroid, []
    for row in range(math.ceil((bottom - top) / step)):
        for column in range(math.ceil((right - left) / step)):
            x, y = left + (column + chance.random()) * step, top + (row + chance.random()) * step
            if shapely.intersects_xy(shape, x, y):
                # The flames are tallest well inside.
                depth = min(shape.boundary.distance(shapely.Point(x, y)) / (2 * step), 1)
                heading = math.degrees(math.atan2(y - middle.y, x - middle.x)) + chance.uniform(-50, 50)
                found.append(((x, y), step * (0.5 + 0.7 * depth) * chance.uniform(0.7, 1.3), heading))
    return found


@lru_cache(maxsize=1)
def _tongue() -> QPainterPath:
    path = QPainterPath(QPointF(1.25, -0.3))
    path.cubicTo(0.8, -0.1, 0.6, -0.55, 0, -0.5)
    path.cubicTo(-0.7, -0.45, -0.7, 0.45, 0, 0.52)
    path.cubicTo(0.3, 0.55, 0.55, 0.55, 0.8, 0.45)
    path.cubicTo(0.6, 0.38, 0.55, 0.3, 0.55, 0.25)
    path.cubicTo(0.95, 0.2, 1.05, 0, 1.25, -0.3)
    return path
