"""The test pattern: squares and a ruler at what should be their true size, and the picture's corners."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.base import theme
from desktop.canvas.frame import pen
from desktop.table.banners import Words, draw_plate, upright
from desktop.table.profile import INCH, SQUARE_ON, Profile

_RULER_INCHES = 20
_RULER_DEPTH = 130


def draw_pattern(painter: QPainter, profile: Profile, pitch: float, size: QSize, dot: float) -> None:
    """Draws the test pattern. `pitch` is in pixels a millimetre."""
    whole = QRectF(0, 0, size.width(), size.height())
    painter.fillRect(whole, QColor(theme.PANEL))
    step = max(4.0, profile.millimetres_a_metre(1.0) * pitch)
    painter.setPen(pen("#465063", dot))
    painter.drawLines([QLineF(x, 0, x, size.height()) for x in np.arange(size.width() / 2 % step, size.width(), step)])
    painter.drawLines([QLineF(0, y, size.width(), y) for y in np.arange(size.height() / 2 % step, size.height(), step)])
    painter.setPen(pen(theme.ACCENT, 8 * dot))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(whole)
    for number, corner in enumerate(SQUARE_ON, 1):
        draw_plate(painter, whole, [Words(str(number), 22, theme.ACCENT)], dot, corner)
    with upright(painter, size, profile.label_turns) as page:
        advice = Words("The whole orange border should show.", 17, theme.MUTED, bold=False)
        draw_plate(painter, page, [Words("Lay a real ruler along this one", 26), advice], dot, (0.5, 0.27))
        _draw_ruler(painter, page, pitch, dot)


def _draw_ruler(painter: QPainter, page: QRectF, pitch: float, dot: float) -> None:
    length = min(_RULER_INCHES * INCH, 0.85 * page.width() / pitch)
    body = QRectF(0, 0, length * pitch, _RULER_DEPTH * dot)
    body.moveCenter(page.center())
    painter.fillRect(body.adjusted(-26 * dot, 0, 26 * dot, 0), QColor("#f3ead2"))
    painter.setPen(pen(theme.BACKDROP, max(1.0, 0.25 * pitch), cap=Qt.PenCapStyle.FlatCap))
    painter.setFont(theme.font(min(15 * dot, 5 * pitch), bold=True))
    for unit, name, parts, edge, inwards in ((INCH, "in", 4, body.top(), dot), (10.0, "cm", 2, body.bottom(), -dot)):
        for tick in range(int(length / unit * parts + 1e-6) + 1):
            x = body.left() + tick / parts * unit * pitch
            painter.drawLine(QLineF(x, edge, x, edge + (14 if tick % parts else 30) * inwards))
            if not tick % parts:
                box = QRectF(x - 40 * dot, edge + 44 * inwards - 15 * dot, 80 * dot, 30 * dot)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(tick // parts or name))
