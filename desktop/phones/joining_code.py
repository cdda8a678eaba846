"""The QR code that players scan, for the GM's dialog and for the table."""

from functools import lru_cache

import segno
from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.base import theme

_QUIET = 4
"""The modules of white that a scanner needs round the code."""
_SHARE = 0.45
"""Of the table's shorter side."""


@lru_cache(maxsize=4)
def code_image(url: str, side: int) -> QImage:
    """The code, with a whole number of pixels to each module, and no larger than this."""
    rows = [list(row) for row in segno.make(url, error="m", micro=False).matrix_iter(border=_QUIET)]
    image = QImage(len(rows), len(rows), QImage.Format.Format_RGB32)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            image.setPixel(x, y, 0xFF000000 if dark else 0xFFFFFFFF)
    pixels = len(rows) * max(1, side // len(rows))
    return image.scaled(pixels, pixels)


class CodeOnTable(QWidget):
    """Lies over the middle of the table's window, even a blank one."""

    def __init__(self, table: QWidget, url: str) -> None:
        super().__init__(table)
        self.url, self._table = url, table
        table.installEventFilter(self)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.width()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.drawImage(QRect(0, 0, side, side), self._code)
            painter.setPen(QColor(theme.BACKDROP))
            painter.setFont(theme.font(side / 20, bold=True))
            words = QRect(0, side, side, self.height() - side)
            painter.drawText(words, Qt.AlignmentFlag.AlignHCenter, "Scan to play from your phone")

    def _place(self) -> None:
        room = self._table.rect()
        self._code = code_image(self.url, round(_SHARE * min(room.width(), room.height())))
        self.resize(self._code.width(), round(1.12 * self._code.width()))
        self.move(room.center() - self.rect().center())
