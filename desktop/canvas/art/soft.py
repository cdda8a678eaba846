"""Soft edges: shapes are drawn small, blurred and enlarged. Overlaps do not darken, so no joint shows."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter

from desktop.canvas.frame import Frame, blank, channels, kept, painting

_RIM = 5
_COARSEST = 64


@contextmanager
def softened(
    painter: QPainter, frame: Frame, blur: float, opacity: float, fill: QBrush | None = None
) -> Iterator[QPainter]:
    """Gives a painter in the frame's pixels. What it draws comes out black or filled, blurred by so many metres."""
    # A power of two, so that the small pixels of neighbouring tiles line up.
    step = min(_COARSEST, 2 ** max(1, round(math.log2(blur * frame.scale / 1.5))))
    small = blank(frame.width / step + 2 * _RIM, frame.height / step + 2 * _RIM)
    with painting(small) as shapes:
        shapes.translate(_RIM, _RIM)
        shapes.scale(1 / step, 1 / step)
        yield shapes
    pixels = channels(small)
    alpha = pixels[..., 3].astype(np.uint16)
    for _ in range(2):
        alpha = (alpha[:-4] + alpha[4:] + 3 * (alpha[1:-3] + alpha[3:-1]) + 4 * alpha[2:-2]).T // 12
    rows, columns = np.flatnonzero(alpha.any(axis=1)), np.flatnonzero(alpha.any(axis=0))
    if not len(rows):
        return
    pixels[:] = 0
    pixels[2:-2, 2:-2, 3] = alpha * opacity
    box = QRectF(-_RIM * step, -_RIM * step, small.width() * step, small.height() * step)
    # Enlarging is the slow part, so only the small pixels that hold something are enlarged, and one more each way.
    left, top = (int(used[0] + 1 - _RIM) * step for used in (columns, rows))
    width, height = (int(used[-1] - used[0] + 3) * step for used in (columns, rows))
    if (part := QRect(left, top, width, height) & frame.rect).isEmpty():
        return
    if fill is None:
        with kept(painter):
            painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
            painter.drawImage(box, small)
        return
    layer = blank(part.width(), part.height())
    with painting(layer) as filler:
        filler.translate(-part.topLeft())
        filler.drawImage(box, small)
        filler.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        filler.fillRect(part, fill)
    painter.drawImage(part.topLeft(), layer)
