"""The one dark theme: its colours, type sizes and icons."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from desktop.base.icons import Glyph

BACKDROP = "#0d1015"
PANEL = "#161a21"
RAISED = "#1f252e"
EDGE = "#303845"
TEXT = "#e8ebf0"
MUTED = "#98a2b3"
ACCENT = "#ffb23e"
DANGER = "#ff6b5e"
GOOD = "#5fd39a"

FAMILIES = ["Inter", "Segoe UI", "SF Pro Text", "Helvetica Neue", "Noto Sans", "DejaVu Sans"]


def font(pixels: float, bold: bool = False) -> QFont:
    """Returns the app's typeface at a height in pixels."""
    chosen = QFont(FAMILIES)
    chosen.setPixelSize(max(1, round(pixels)))
    chosen.setBold(bold)
    return chosen


@cache
def icon(name: str, colour: str = TEXT) -> QIcon:
    """Returns a Material Design icon, by its name without a prefix."""
    return QIcon(Glyph(name, colour, ACCENT, EDGE))


def apply_to(app: QApplication) -> None:
    """Gives the application the theme's style, font, palette and style sheet."""
    app.setStyle("Fusion")
    app.setFont(font(13))
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    for role, colour in (
        (QPalette.ColorRole.Base, BACKDROP),
        (QPalette.ColorRole.Highlight, ACCENT),
        (QPalette.ColorRole.HighlightedText, BACKDROP),
        (QPalette.ColorRole.PlaceholderText, MUTED),
    ):
        palette.setColor(role, QColor(colour))
    app.setPalette(palette)
    assets = resources.files("assets")
    sheet = Template(assets.joinpath("theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(globals(), ART=Path(str(assets / "controls")).as_posix()))


@contextmanager
def without_style_sheet(app: QApplication) -> Iterator[None]:
    """Takes the style sheet off while a window is built.

    Under a style sheet, Qt would restyle a panel each time that it is put inside another.
    """
    sheet = app.styleSheet()
    app.setStyleSheet("")
    try:
        yield
    finally:
        app.setStyleSheet(sheet)
