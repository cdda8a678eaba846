"""Drags the table's rectangle by whole squares."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.table.renderer import centre_on
from desktop.table_control.commands import TableCommands
from desktop.tools.gestures import is_left
from desktop.widgets import Picker, button, by_id, column, frame, label
from maps.model.map import Point
from rules.model.view import Figure, ShapeFigure
from rules.party.sight import party


class FrameTool(Tool):
    """The tool that moves the table over the map, and says how far to shift the miniatures."""

    name = "Move the table"
    icon = "television-guide"
    modes = ("play",)
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, commands: TableCommands) -> None:
        self._commands, self._controller = commands, commands.controller
        self._context = self._controller.context
        self._grip: Point | None = None
        self._move: Point = (0.0, 0.0)

    def hint(self) -> str:
        if self._controller.rectangle() is None:
            return "The table shows the whole map. Set it up at true scale to move it."
        if self._controller.floor is not self._context.floor:
            return f"The table shows {self._controller.floor.name}, not this floor."
        return self._controller.shift_words(self._move) or "Drag the table's rectangle. It moves by whole squares."

    def options(self) -> QWidget:
        floors = Picker((), "", lambda floor: self._controller.show_floor(int(floor)))

        def follow() -> None:
            offered = by_id(self._context.encounter.map.floors)
            floors.offer(offered, str(self._controller.floor.id))

        self._context.encounter_changed.connect(follow)
        self._context.document.reframed.connect(follow)
        follow()
        about = "The table never moves by itself. Drag its rectangle, and it says how far to shift the miniatures."
        return frame(
            column(
                label(about, "muted", wrap=True),
                label("Floor on the table", "heading"),
                floors,
                button("Centre on the party", self._centre_on_party, "account-group"),
                button("Preview", self._commands.toggle_preview, "picture-in-picture-bottom-right"),
                button("Set up the display…", self._commands.set_up, "ruler-square"),
            )
        )

    def figures(self) -> Iterator[Figure]:
        if self._controller.floor is self._context.floor and (rectangle := self._controller.rectangle(self._move)):
            yield ShapeFigure("selection", rectangle, self._controller.shift_words(self._move))

    def pressed(self, pointer: Pointer) -> None:
        if is_left(pointer) and any(self.figures()):
            self._grip = pointer.at

    def moved(self, pointer: Pointer) -> None:
        if self._grip:
            self._move = self._controller.allowed((pointer.at[0] - self._grip[0], pointer.at[1] - self._grip[1]))

    def released(self, pointer: Pointer) -> None:
        self.moved(pointer)
        move = self._move
        if self.cancel():
            self._controller.shift(move)

    def cancel(self) -> bool:
        dragging, self._grip, self._move = self._grip is not None, None, (0.0, 0.0)
        return dragging

    def _centre_on_party(self) -> None:
        members = [member.at for member in party(self._context.encounter) if member.floor == self._controller.floor.id]
        if not members:
            self._context.warn("None of the party is on the table's floor.")
        elif rectangle := self._controller.rectangle():
            left, top, right, bottom = rectangle.bounds
            x, y = centre_on(self._controller.table_frame().scene, (right - left, bottom - top), members)
            self._controller.shift((x - self._controller.centre[0], y - self._controller.centre[1]))
