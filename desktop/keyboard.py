"""Keys that mean the same everywhere."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from maps.model import Point

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)

ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def turn_by(event: QKeyEvent) -> float:
    """The degrees by which a key turns things, or 0."""
    way = {int(Qt.Key.Key_Q): -1, int(Qt.Key.Key_E): 1}.get(event.key(), 0)
    if event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
        return 0
    return way * (90 if event.modifiers() else 15)


def key_name(keys: str) -> str:
    """As this platform writes it: Ctrl is ⌘ on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
