"""Draws on the map for the players to see, rubs drawings out, and points."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.canvas.pointer import Pointer
from desktop.table_control.controller import TableController
from desktop.table_control.tools.trail import TrailTool
from desktop.widgets import Segments, button, column, frame, tip
from maps.editing import edits
from maps.editing.picking import shape_of
from maps.model.map import Stroke
from rules.model.view import Figure, Line, ShapeFigure

_WAYS = (("draw", "Pen"), ("erase", "Eraser"), ("ping", "Ping"))
_COLOURS = {"#ffd166": "Yellow", "#ff6b5e": "Red", "#5fd39a": "Green", "#4cc2ff": "Blue", "#ffffff": "White"}
_HINTS = {
    "draw": "Drag to draw. The players see it, even over the fog.",
    "erase": "Drag across a line to rub it out.",
    "ping": "Click to point there on the table. P does the same with any tool.",
}
_ERASER_PIXELS = 10


class PenTool(TrailTool):
    """The tool with which the GM draws, erases and pings for the players."""

    name = "Draw for the players"
    icon = "draw"

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller.context)
        self._controller = controller
        self.way = "draw"
        self._colour = next(iter(_COLOURS))

    def hint(self) -> str:
        return _HINTS[self.way]

    def options(self) -> QWidget:
        colours = Segments([(colour, "") for colour in _COLOURS], self._colour, self._pick_colour)
        for colour, swatch in colours.buttons.items():
            swatch.setIcon(theme.icon("circle", colour).pixmap(32))
            swatch.setAccessibleName(_COLOURS[colour])
            tip(swatch, _COLOURS[colour])
        clear = button("Rub out everything", lambda: self._erase(self.context.floor.strokes), "eraser")
        ways = Segments(_WAYS, self.way, self.pick_way)
        return frame(column(ways, colours, clear))

    def figures(self) -> Iterator[Figure]:
        if self.way == "draw" and len(self.trail) > 1:
            yield Line("draft", tuple(self.trail))
        elif self.way == "erase" and self.pointer:
            yield ShapeFigure("warning", self.swept(_ERASER_PIXELS * self.pointer.pixel))

    def finish(self, pointer: Pointer) -> None:
        if self.way == "draw":
            stroke = Stroke(points=tuple(self.trail), colour=self._colour)
            self.context.edit_floor(edits.add(self.context.floor, [stroke]), "draw")
        elif self.way == "erase":
            swept = self.swept(_ERASER_PIXELS * pointer.pixel)
            strokes = self.context.floor.strokes
            self._erase(tuple(stroke for stroke in strokes if swept.intersects(shape_of(stroke))))
        else:
            self._controller.ping(pointer.at)

    def _erase(self, strokes: tuple[Stroke, ...]) -> None:
        if strokes:
            self.context.edit_floor(edits.remove(self.context.floor, {stroke.id for stroke in strokes}), "rub out")

    def _pick_colour(self, colour: str) -> None:
        self._colour = colour
