"""Keys that mean the same everywhere."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from maps.model.map import Point

ON_MAC = sys.platform == "darwin"

_MOVED_ON_MAC = {"Ctrl+H": "Ctrl+Shift+H"}
"""Shortcuts that macOS keeps for itself, and those that stand in for them. ⌘H hides the program."""
_MAC_SIGNS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)

ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def turn_by(event: QKeyEvent) -> float:
    """Returns the degrees by which a key turns things, or 0 if it turns nothing."""
    way = {int(Qt.Key.Key_Q): -1, int(Qt.Key.Key_E): 1}.get(event.key(), 0)
    if event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
        return 0
    return way * (90 if event.modifiers() else 15)


def key_name(keys: str) -> str:
    """Writes a shortcut as this platform does, so that Ctrl is ⌘ on a Mac."""
    return QKeySequence(local_shortcut(keys)).toString(QKeySequence.SequenceFormat.NativeText)


def local_shortcut(keys: str) -> str:
    """Returns the shortcut to bind on this platform, which is another where the system has taken it."""
    return _MOVED_ON_MAC.get(keys, keys) if ON_MAC else keys


def with_local_keys(hint: str) -> str:
    """Rewrites the keys in a hint as this platform names them, so that "Ctrl+Z" is "⌘Z" on a Mac."""

    def in_signs(found: re.Match[str]) -> str:
        *held, key = local_shortcut(found[0]).split("+")
        signs = "".join(sign for name, sign in _MAC_SIGNS.items() if name in held)
        return signs + ("-" if key.islower() else "") + _MAC_SIGNS.get(key, key)

    return re.sub(r"\b(?:Ctrl|Alt)\b(?:\+\w+)*", in_signs, hint) if ON_MAC else hint
