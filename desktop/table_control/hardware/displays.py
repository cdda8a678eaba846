"""The displays that are plugged in, and what is remembered of each."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QScreen

from desktop.table.profile import Profile, width_of
from maps.base.frozen import Frozen

WINDOW = "window"
"""In place of a display: a plain window beside the GM's."""

_BELIEVABLE = (250, 2500)
_USUAL_DIAGONAL = 43


class Displays(Frozen):
    """The setting that holds each known display's profile, and which display was last chosen."""

    chosen: str = ""
    profiles: Mapping[str, Profile] = {}


def plugged_in() -> dict[str, QScreen]:
    """Returns the displays by make and model, so that one in another socket is still the same display.

    Two of one model are told apart by their sockets.
    """
    screens = QGuiApplication.screens()
    makes = [
        " ".join(filter(None, (screen.manufacturer(), screen.model(), screen.serialNumber()))) for screen in screens
    ]
    return {
        make if make and makes.count(make) == 1 else f"{make} {screen.name()}".strip(): screen
        for make, screen in zip(makes, screens, strict=True)
    }


def pixels_of(screen: QScreen) -> QSize:
    """Returns a display's size in real pixels, whatever the system's scaling."""
    return screen.size() * screen.devicePixelRatio()


def name_of(screen: QScreen) -> str:
    """Returns a display's model and size, for the GM to choose by."""
    size = pixels_of(screen)
    return f"{screen.model() or screen.name()}, {size.width()} × {size.height()}"


def guess(screen: QScreen) -> Profile:
    """Returns a first profile for a display. It is only a guess, since displays often misreport their size."""
    width = screen.physicalSize().width()
    believable = _BELIEVABLE[0] <= width <= _BELIEVABLE[1]
    return Profile(width=width if believable else width_of(_USUAL_DIAGONAL, screen.size()))
