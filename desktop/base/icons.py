"""Icons from the Material Design font that qtawesome ships.

Importing qtawesome itself would load a dozen other fonts and more of Qt, which is a sixth of the time to start.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

_GLYPH_SHARE = 0.875


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Loads the icon font, and returns its family and the code of each icon's name."""
    spec = find_spec("qtawesome")
    folder = Path(spec.origin if spec and spec.origin else "").parent / "fonts"
    font, codes = (next(folder.glob(f"materialdesignicons6-*.{suffix}")) for suffix in ("ttf", "json"))
    family = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(font.read_bytes()))[0]
    return family, json.loads(codes.read_bytes())


class Glyph(QIconEngine):
    """Draws one icon of the font at any size, in the colour for its state: usual, on or disabled."""

    def __init__(self, name: str, usual: str, on: str, disabled: str) -> None:
        super().__init__()
        self._name, self._colours = name, (usual, on, disabled)
        self._letter = chr(int(_font()[1][name], 16))

    def clone(self) -> "Glyph":
        return Glyph(self._name, *self._colours)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        usual, on, disabled = self._colours
        font = QFont(_font()[0])
        font.setPixelSize(max(1, round(_GLYPH_SHARE * rect.height())))
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        painter.save()
        painter.setFont(font)
        painter.setPen(QColor(disabled if mode == QIcon.Mode.Disabled else on if state == QIcon.State.On else usual))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._letter)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap
