"""What the GM means by a press or a move of the pointer."""

import math

from PySide6.QtCore import Qt

from desktop.canvas.pointer import Pointer
from maps.geometry.floor import FloorGeometry
from maps.model.map import Point
from maps.queries import paths

_DRAG_PIXELS = 5
_FREE = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier


def is_left(pointer: Pointer) -> bool:
    """Whether it was the left button."""
    return pointer.button == Qt.MouseButton.LeftButton


def is_free(pointer: Pointer) -> bool:
    """Whether Alt or Shift is held. Shift serves too, since many Linux desktops keep Alt for moving windows."""
    return bool(pointer.modifiers & _FREE)


def adds_to_selection(pointer: Pointer) -> bool:
    """Whether Shift is held."""
    return bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)


def is_drag(press: Pointer, pointer: Pointer) -> bool:
    """Whether the pointer has gone far enough from the press to be more than a click."""
    return math.dist(press.at, pointer.at) > _DRAG_PIXELS * pointer.pixel


def standing_place(geometry: FloorGeometry, pointer: Pointer) -> Point:
    """Where a combatant dropped at the pointer would stand. Shift leaves the grid."""
    return paths.standing_place(geometry, pointer.at, not pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)
