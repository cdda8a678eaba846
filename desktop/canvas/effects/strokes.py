"""The few strokes of which every effect is made: a glow, a streak, a puff and a scatter of flying bits."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter

from desktop.canvas.art.clouds import billows, coloured, from_middle
from desktop.canvas.frame import Frame, kept, shape_of, tint

_SIDE = 64
_LEAST_METRE = 26
"""From far off, effects are drawn as if a metre took so many nominal pixels, as tokens are."""


def metre_of(frame: Frame) -> float:
    """The pixels in a metre, for the size of sparks and flames."""
    return max(frame.scale, _LEAST_METRE * frame.dot)


def smoothed(share: float) -> float:
    """Runs from 0 to 1 as `share` does, with no corner at either end."""
    held = min(max(share, 0.0), 1.0)
    return held * held * (3 - 2 * held)


def slowing(share: float) -> float:
    """Runs from 0 to 1 as `share` does, quickly at first."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 3


def glow(painter: QPainter, x: float, y: float, radius: float, colour: str, strength: float) -> None:
    """Adds a round light."""
    with kept(painter):
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
        painter.setOpacity(min(strength, 1.0))
        painter.drawImage(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), _glow(colour))


def puff(painter: QPainter, x: float, y: float, radius: float, colour: str, opacity: float, kind: int = 0) -> None:
    """Draws a little cloud of dust or smoke. Each `kind` has its own shape."""
    with kept(painter):
        painter.setOpacity(opacity)
        painter.drawImage(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), _puff(colour, kind % 4))


def streak(painter: QPainter, tail: QPointF, head: QPointF, width: float, colour: str, opacity: float = 1.0) -> None:
    """Draws a line that is full at its head and thins to nothing at its tail."""
    along = head - tail
    if (length := math.hypot(along.x(), along.y())) < 0.5:
        return
    dx, dy = along.x() / length * width / 2, along.y() / length * width / 2
    x, y = head.x(), head.y()
    fading = QLinearGradient(tail, head)
    fading.setColorAt(0, tint(colour, 0))
    fading.setColorAt(0.75, tint(colour, min(opacity, 1.0)))
    painter.setBrush(QBrush(fading))
    painter.drawPolygon(shape_of((tail.x(), tail.y()), (x - dy, y + dx), (x + 2 * dx, y + 2 * dy), (x + dy, y - dx)))


def scatter(seed: object, count: int, heading: float | None, spread: float) -> Iterator[tuple[float, float, float]]:
    """Where each of some flying bits ends, within a circle of radius 1, and a number from 0 to 1 for its size.

    They fly within `spread` degrees of a heading on the display, or with None all round.
    """
    luck = Random(str(seed))
    for _ in range(count):
        angle = math.radians(luck.uniform(0, 360) if heading is None else heading + luck.triangular(-spread, spread))
        far = luck.uniform(0.3, 1)
        yield far * math.cos(angle), far * math.sin(angle), luck.random()


@lru_cache(maxsize=32)
def _glow(colour: str) -> QImage:
    apart = from_middle(_SIDE)
    return coloured(QColor(colour), np.exp(-4.5 * apart**2) * (1 - apart**2).clip(0, 1))


@lru_cache(maxsize=64)
def _puff(colour: str, kind: int) -> QImage:
    lumps = billows(_SIDE, kind)
    return coloured(QColor(colour), ((0.62 + 0.38 * lumps - from_middle(_SIDE)) * 2.2).clip(0, 1) * (0.6 + 0.4 * lumps))
