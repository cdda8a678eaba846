"""The hooks of a tool. Each does nothing until a tool says otherwise."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from rules.model.view import Figure, Scene


class Tool:
    """What the pointer and keys do on the map. After each of their hooks, the map and the hint are drawn again."""

    name = ""
    about = ""
    """What it is for, where its name leaves out words that a GM would search by."""
    icon = ""
    key = ""
    modes: tuple[str, ...] = ("prep",)
    """Where the tool bar offers it. The first tool of a mode is the one that Escape returns to."""
    cursor = Qt.CursorShape.CrossCursor

    @property
    def clicks_open_notes(self) -> bool:
        """Whether it has no use of its own just now for a click on a note's pin."""
        return False

    def hint(self) -> str:
        """What to do next, for the status line."""
        return ""

    def options(self) -> QWidget | None:
        """The widget that fills the side panel while the tool is in hand. It is asked for once."""
        return None

    def figures(self) -> Iterable[Figure]:
        """What the tool draws, on the GM's map only."""
        return ()

    def previewed(self, scene: Scene) -> Scene:
        """The GM's scene with what figures cannot show, such as the light of a lamp that is about to be placed."""
        return scene

    def pressed(self, pointer: Pointer) -> None:
        """Called when a button goes down on the map."""

    def moved(self, pointer: Pointer) -> None:
        """Called when the pointer moves over the map."""

    def released(self, pointer: Pointer) -> None:
        """Called when the button comes up."""

    def double_clicked(self, pointer: Pointer) -> None:
        """Called in place of the second press of a double click."""
        self.pressed(pointer)

    def left(self) -> None:
        """Called when the pointer leaves the map."""

    def key_pressed(self, event: QKeyEvent) -> bool:
        """Called with each key before the window's shortcuts, while the map has the focus. True keeps the key."""
        return False

    def cancel(self) -> bool:
        """Drops what is half done. False when there was nothing."""
        return False

    def taken_up(self) -> None:
        """Called when it becomes the tool in hand."""

    def put_down(self) -> None:
        """Called when another tool takes its place, or the GM switches between Prep and Play."""
        self.cancel()
