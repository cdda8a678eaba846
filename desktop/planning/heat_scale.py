"""The legend of a heat map."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.canvas.layers.figures import heat_image
from rules.model.view import Heat

COATS = 2
"""Shading at full strength is laid on twice."""
_SCALE = Heat((0.0, 0.0), 1.0, np.linspace(0, 1, 100, dtype=np.float32)[None])


class HeatScale(QWidget):
    """The colours of a heat map, from least to most."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(10)
        self.setMinimumWidth(60)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.EDGE))
            for _ in range(COATS):
                painter.drawImage(self.rect(), heat_image(_SCALE))
