"""A tool that is in hand for one click, to ask the GM for a spot on the map."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from maps.height.drops import floor_under
from maps.model.map import Point
from rules.model.briefing import Spot
from rules.model.view import Figure, Ring


class PickSpot(Tool):
    """Shows a ring at the pointer, and gives the spot that is clicked to `picked`."""

    modes = ("prep", "play")

    def __init__(self, context: GmContext, asking: str, radius: float, picked: Callable[[Spot], object]) -> None:
        self._context, self._asking, self._radius, self._picked = context, asking, radius, picked
        self._at: Point | None = None
        self._was_pressed = False

    def hint(self) -> str:
        return f"Click {self._asking}. Esc leaves things as they are."

    def taken_up(self) -> None:
        self._context.say(f"Click {self._asking}.")
        self._context.view.setFocus()

    def figures(self) -> Iterator[Figure]:
        if self._at:
            yield Ring("draft", self._at, self._radius)

    def moved(self, pointer: Pointer) -> None:
        self._at = pointer.at

    def left(self) -> None:
        self._at = None

    def pressed(self, pointer: Pointer) -> None:
        self._was_pressed = True

    def released(self, pointer: Pointer) -> None:
        if not self._was_pressed:
            return
        context, on = self._context, self._context.encounter.map
        if pointer.button == Qt.MouseButton.LeftButton and not on.holds(pointer.at):
            context.warn("That is off the map.")
            return
        context.put_tool_back.emit()
        if pointer.button == Qt.MouseButton.LeftButton:
            self._picked(Spot(floor=floor_under(on, context.floor.id, pointer.at), at=pointer.at))
