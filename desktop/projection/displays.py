"""The displays that are plugged in, and what is remembered of each."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QScreen

from desktop.table.profile import Profile, width_of
from maps.frozen import Frozen

WINDOW = "window"
"""In place of a display: a plain window beside the GM's."""

_BELIEVABLE = (250, 2500)
_USUAL_DIAGONAL = 43


class Displays(Frozen):
    chosen: str = ""
    profiles: Mapping[str, Profile] = {}


def plugged_in() -> dict[str, QScreen]:
    """By make and model, so that another socket is still the same display. Twins are told apart by their sockets."""
    screens = QGuiApplication.screens()
    makes = [" ".join(filter(None, (each.manufacturer(), each.model(), each.serialNumber()))) for each in screens]
    return {
        make if make and makes.count(make) == 1 else f"{make} {screen.name()}".strip(): screen
        for make, screen in zip(makes, screens, strict=True)
    }


def pixels_of(screen: QScreen) -> QSize:
    return screen.size() * screen.devicePixelRatio()


def name_of(screen: QScreen) -> str:
    size = pixels_of(screen)
    return f"{screen.model() or screen.name()}, {size.width()} × {size.height()}"


def guess(screen: QScreen) -> Profile:
    """A start for the set-up. Displays often misreport their size, so it is only that."""
    width = screen.physicalSize().width()
    believable = _BELIEVABLE[0] <= width <= _BELIEVABLE[1]
    return Profile(width=width if believable else width_of(_USUAL_DIAGONAL, screen.size()))
