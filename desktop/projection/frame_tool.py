"""Drags the table's rectangle by whole squares."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.projection.switchboard import Switchboard
from desktop.table.picture import centre_on
from desktop.tools.gestures import is_left
from desktop.tools.tool import Tool
from desktop.widgets import Picker, button, by_id, column, frame, label
from maps.model import Point
from rules.party.watching import party
from rules.view import Figure, Shape


class FrameTool(Tool):
    name = "Move the table"
    icon = "television-guide"
    modes = ("play",)
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard, self._projector = switchboard, switchboard.projector
        self._desk = self._projector.desk
        self._grip: Point | None = None
        self._move: Point = (0.0, 0.0)

    def hint(self) -> str:
        if self._projector.rectangle() is None:
            return "The table shows the whole map. Set it up at true scale to move it."
        if self._projector.floor is not self._desk.floor:
            return f"The table shows {self._projector.floor.name}, not this floor."
        return self._projector.shift_words(self._move) or "Drag the table's rectangle. It moves by whole squares."

    def options(self) -> QWidget:
        floors = Picker((), "", lambda floor: self._projector.show_floor(int(floor)))

        def follow() -> None:
            offered = by_id(self._desk.encounter.map.floors)
            floors.offer(offered, str(self._projector.floor.id))

        self._desk.changed.connect(follow)
        self._desk.document.reframed.connect(follow)
        follow()
        about = "The table never moves by itself. Drag its rectangle, and it says how far to shift the miniatures."
        return frame(
            column(
                label(about, "muted", wrap=True),
                label("Floor on the table", "heading"),
                floors,
                button("Centre on the party", self._centre_on_party, "account-group"),
                button("Preview", self._switchboard.toggle_preview, "picture-in-picture-bottom-right"),
                button("Set up the display…", self._switchboard.set_up, "ruler-square"),
            )
        )

    def figures(self) -> Iterator[Figure]:
        if self._projector.floor is self._desk.floor and (rectangle := self._projector.rectangle(self._move)):
            yield Shape("selection", rectangle, self._projector.shift_words(self._move))

    def pressed(self, pointer: Pointer) -> None:
        if is_left(pointer) and any(self.figures()):
            self._grip = pointer.at

    def moved(self, pointer: Pointer) -> None:
        if self._grip:
            self._move = self._projector.allowed((pointer.at[0] - self._grip[0], pointer.at[1] - self._grip[1]))

    def released(self, pointer: Pointer) -> None:
        self.moved(pointer)
        move = self._move
        if self.cancel():
            self._projector.shift(move)

    def cancel(self) -> bool:
        dragging, self._grip, self._move = self._grip is not None, None, (0.0, 0.0)
        return dragging

    def _centre_on_party(self) -> None:
        members = [each.at for each in party(self._desk.encounter) if each.floor == self._projector.floor.id]
        if not members:
            self._desk.warn("None of the party is on the table's floor.")
        elif rectangle := self._projector.rectangle():
            left, top, right, bottom = rectangle.bounds
            x, y = centre_on(self._projector.showing().scene, (right - left, bottom - top), members)
            self._projector.shift((x - self._projector.centre[0], y - self._projector.centre[1]))
