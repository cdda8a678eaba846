"""Ladders and lifts, seen from above."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.frame import INK, Frame, pen, tint
from maps.base.arrays import Floats

_RUNG, _MOST_RUNGS = 0.25, 60


def draw_ladder(painter: QPainter, frame: Frame, corner: Floats, run: Floats, across: Floats) -> None:
    """Two rails and their rungs, in the box that has these sides."""
    painter.setBrush(tint(INK, 0.45))
    painter.drawPolygon(frame.polygon([corner, corner + run, corner + run + across, corner + across]))
    left, right = corner + across * 0.2, corner + across * 0.8
    rungs = int(np.clip(np.hypot(*run) / _RUNG, 3, _MOST_RUNGS))
    bars = [(left + run * share, right + run * share) for share in (np.arange(rungs) + 0.5) / rungs]
    for colour, width in ((INK, 0.12), ("#c9ced6", 0.06)):
        painter.setPen(pen(colour, max(1, width * frame.scale)))
        for bar in (*bars, (left, left + run), (right, right + run)):
            painter.drawPolyline(frame.polygon(bar))


def draw_lift(painter: QPainter, frame: Frame, corner: Floats, run: Floats, across: Floats) -> None:
    """A steel floor with the cross that marks a shaft on a plan."""
    corners = [corner, corner + run, corner + run + across, corner + across]
    painter.setPen(pen("#d9b23c", max(2, 0.3 * frame.scale)))
    painter.setBrush(QColor("#69717c"))
    painter.drawPolygon(frame.polygon(corners))
    painter.setPen(pen(tint(INK, 0.6), max(1, 0.05 * frame.scale)))
    for diagonal in (corners[::2], corners[1::2]):
        painter.drawPolyline(frame.polygon(diagonal))
