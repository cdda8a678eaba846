"""Shows what can be seen from the pointer."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.widgets.panel import Panel, attribute
from maps.model.body import EYE, STANCES, Stance
from maps.model.map import Point
from maps.queries.sight import sight
from rules.model.view import Figure, Mark, ShapeFigure

_STANCES: dict[str, str] = {stance: stance.capitalize() for stance in STANCES}


class ProbeTool(Tool):
    """Lights up what can be seen from the pointer."""

    name, icon, key = "Sight probe", "eye-outline", "Y"

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._at: Point | None = None
        self._pinned = False
        self.stance: Stance = "standing"
        self.target: Stance = "standing"

    def hint(self) -> str:
        if self._pinned:
            return "Pinned. Change the stances to compare, or click to let go."
        return "Move over the map to see what can be seen from there. Click to pin the spot."

    def options(self) -> QWidget:
        panel = Panel(self._context.view)
        panel.strip("From the eyes of someone", _STANCES, attribute(self, "stance"))
        panel.strip("To the eyes of someone", _STANCES, attribute(self, "target"))
        panel.note("Light that spills out of a closed room shows a gap in its walls.")
        panel.changed.connect(self._context.sketched)
        return panel

    def figures(self) -> Iterator[Figure]:
        if self._at and self._context.encounter.map.holds(self._at):
            seen = sight(self._context.geometry, self._at, EYE[self.stance], EYE[self.target])
            yield ShapeFigure("probe", seen)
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
