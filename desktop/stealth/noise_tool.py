"""The tool with which the GM makes a noise on the map, such as a stone thrown to draw a guard away."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools.gestures import is_left
from desktop.widgets.panel import Panel, attribute
from maps.base.words import listed
from maps.model.map import Point
from rules.actions.stealth.guards import MakeNoise
from rules.model.briefing import Spot
from rules.model.view import Figure, Line, Mark
from rules.stealth.noise import SOUNDS, Noise, Sound, listeners


class NoiseTool(Tool):
    """Shows who would hear a noise under the pointer. A click makes it."""

    name, icon, key = "Make a noise", "ear-hearing", "Shift+S"
    modes = ("play",)

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self.sound: Sound = "scuffle"
        self._at: Point | None = None

    def options(self) -> QWidget:
        panel = Panel(self._context.view)
        panel.choice("It is", {sound: words.capitalize() for sound, words in SOUNDS.items()}, attribute(self, "sound"))
        panel.note("A thrown stone is a faint noise. Shots, blasts and breaking glass in play are heard by themselves.")
        return panel

    def hint(self) -> str:
        return "Click where the noise is made."

    def figures(self) -> Iterator[Figure]:
        if self._at is None:
            return
        floor = self._context.floor.id
        heard = listeners(self._context.encounter, Noise(self.sound, Spot(floor=floor, at=self._at)))
        yield from (Line("errand", (guard.at, self._at)) for guard, _ in heard if guard.floor == floor)
        yield Mark("probe", self._at, f"Heard by {listed([guard.name for guard, _ in heard]) if heard else 'no guard'}")

    def moved(self, pointer: Pointer) -> None:
        self._at = pointer.at

    def left(self) -> None:
        self._at = None

    def pressed(self, pointer: Pointer) -> None:
        context = self._context
        if is_left(pointer) and context.encounter.map.holds(pointer.at):
            made = MakeNoise(self.sound, Spot(floor=context.floor.id, at=pointer.at))
            context.perform(made, then=context.put_tool_back.emit)

    def put_down(self) -> None:
        self._at = None
