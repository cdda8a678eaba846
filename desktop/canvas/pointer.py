"""What the mouse did, in the map's terms."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPoint, Qt

from maps.model.map import Point


@dataclass(frozen=True)
class Pointer:
    """One mouse event, with its place in metres."""

    at: Point
    button: Qt.MouseButton = Qt.MouseButton.NoButton
    """The button that has just gone down or up."""
    buttons: Qt.MouseButton = Qt.MouseButton.NoButton
    """All that are down now."""
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    pixel: float = 0.02
    """Metres a screen pixel, so that picking is as forgiving at any zoom."""
    screen: QPoint = field(default_factory=QPoint)
    """Where on the desktop, for a menu."""
