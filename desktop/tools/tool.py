"""The hooks of a tool. Each does nothing until a tool says otherwise."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from rules.view import Figure


class Tool:
    """After each pointer or key hook the map and the hint are drawn again."""

    name = ""
    icon = ""
    key = ""
    modes: tuple[str, ...] = ("prep",)
    """Where the tool bar offers it. The first tool of a mode is the one that Escape returns to."""
    cursor = Qt.CursorShape.CrossCursor

    def hint(self) -> str:
        """What to do next, for the status line."""
        return ""

    def options(self) -> QWidget | None:
        """Asked once. Fills the side panel while the tool is in hand."""
        return None

    def figures(self) -> Iterable[Figure]:
        """Drawn on the GM's map only."""
        return ()

    def pressed(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        pass

    def released(self, pointer: Pointer) -> None:
        pass

    def double_clicked(self, pointer: Pointer) -> None:
        """Comes in place of the second press."""
        self.pressed(pointer)

    def left(self) -> None:
        """The pointer has left the map."""

    def key_pressed(self, event: QKeyEvent) -> bool:
        """Offered each key before the window's shortcuts, while the map has the focus. True keeps it."""
        return False

    def cancel(self) -> bool:
        """Drops what is half done. False when there was nothing."""
        return False

    def taken_up(self) -> None:
        pass

    def put_down(self) -> None:
        self.cancel()
