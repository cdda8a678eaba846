"""Shows what can be seen from the pointer."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.panel import Panel, attribute
from desktop.tools.tool import Tool
from maps.body import EYE, STANCES, Stance
from maps.model import Point
from maps.sight import sight
from rules.view import Figure, Mark, Shape

_STANCES: dict[str, str] = {stance: stance.capitalize() for stance in STANCES}


class ProbeTool(Tool):
    name, icon, key = "Sight probe", "eye-outline", "Y"

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._at: Point | None = None
        self._pinned = False
        self.stance: Stance = "standing"
        self.target: Stance = "standing"

    def hint(self) -> str:
        if self._pinned:
            return "Pinned. Change the stances to compare, or click to let go."
        return "Move over the map to see what can be seen from there. Click to pin the spot."

    def options(self) -> QWidget:
        panel = Panel(self._desk.view)
        panel.strip("From the eyes of someone", _STANCES, attribute(self, "stance"))
        panel.strip("To the eyes of someone", _STANCES, attribute(self, "target"))
        panel.note("Light that spills out of a closed room shows a gap in its walls.")
        panel.changed.connect(self._desk.sketched)
        return panel

    def figures(self) -> Iterator[Figure]:
        if self._at and self._desk.encounter.map.holds(self._at):
            seen = sight(self._desk.survey, self._at, EYE[self.stance], EYE[self.target])
            yield Shape("probe", seen)
            yield Mark("probe", self._at, f"{seen.area:,.0f} m² in sight")

    def pressed(self, pointer: Pointer) -> None:
        self._at, self._pinned = pointer.at, not self._pinned

    def moved(self, pointer: Pointer) -> None:
        if not self._pinned:
            self._at = pointer.at

    def left(self) -> None:
        if not self._pinned:
            self._at = None

    def cancel(self) -> bool:
        pinned, self._pinned, self._at = self._pinned, False, None
        return pinned
