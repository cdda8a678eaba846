"""What the GM means by a press or a move of the pointer."""

import math

from PySide6.QtCore import Qt

from desktop.canvas.pointer import Pointer
from maps import paths
from maps.model import Point
from maps.survey import Survey

_DRAG_PIXELS = 5
_FREE = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier


def is_left(pointer: Pointer) -> bool:
    return pointer.button == Qt.MouseButton.LeftButton


def is_free(pointer: Pointer) -> bool:
    """Shift as well as Alt, which many Linux desktops keep for moving windows."""
    return bool(pointer.modifiers & _FREE)


def is_drag(press: Pointer, now: Pointer) -> bool:
    return math.dist(press.at, now.at) > _DRAG_PIXELS * now.pixel


def standing_place(survey: Survey, pointer: Pointer) -> Point:
    """Shift leaves the grid."""
    return paths.standing_place(survey, pointer.at, not pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)
