"""The one dark theme: its colours, type sizes and icons."""

from functools import cache

from PySide6.QtGui import QFont, QIcon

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
    chosen = QFont(FAMILIES)
    chosen.setPixelSize(max(1, round(pixels)))
    chosen.setBold(bold)
    return chosen


@cache
def icon(name: str, colour: str = TEXT) -> QIcon:
    """A Material Design icon, by its name without a prefix."""
    import qtawesome  # Loading its fonts is slow, and the command line needs none.

    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_on=ACCENT, color_disabled=EDGE)
    return made
