"""Whether scrolling over a map pans or zooms: two fingers pan and a wheel zooms, unless the GM has chosen."""

from typing import Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

from desktop.base import settings
from maps.base.frozen import Frozen

ScrollAction: TypeAlias = Literal["automatic", "zoom", "pan"]

NOTCH = 120
_SAME_STROKE_MS = 250


class _Scrolling(Frozen):
    action: ScrollAction = "automatic"


def scroll_action() -> ScrollAction:
    """Returns what the GM has chosen that scrolling does."""
    return settings.recall("scrolling", _Scrolling()).action


def set_scroll_action(action: ScrollAction) -> None:
    """Remembers what scrolling does."""
    settings.remember("scrolling", _Scrolling(action=action))


class ScrollReader:
    """Tells two fingers on a touchpad from a wheel. Windows reports both alike, but a wheel moves by whole notches."""

    def __init__(self) -> None:
        self._fingers_at = 0

    def pans(self, event: QWheelEvent) -> bool:
        """Whether this event pans the map. Otherwise it zooms."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # Windows reports a pinch like this.
            return False
        if (action := scroll_action()) != "automatic":
            return action == "pan"
        delta = event.angleDelta()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or delta.x() or delta.y() % NOTCH:
            self._fingers_at = event.timestamp()
            return True
        # A quick stroke may happen to move by a whole notch.
        return self._fingers_at > 0 and 0 < event.timestamp() - self._fingers_at < _SAME_STROKE_MS
