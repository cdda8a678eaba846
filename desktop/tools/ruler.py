"""Measures between two points."""

import math
from collections.abc import Iterator

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from maps.model.map import Point
from rules.model.view import Figure, Line


class Ruler(Tool):
    """Measures the distance along a drag, for the GM alone."""

    name = "Ruler"
    about = "Measures a distance."
    icon = "ruler"
    key = "M"
    modes = ("prep", "play")

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._ends: tuple[Point, Point] | None = None
        self._held = False

    def hint(self) -> str:
        return "Drag to measure. Only you see the ruler."

    def pressed(self, pointer: Pointer) -> None:
        self._ends, self._held = (self._end(pointer),) * 2, True

    def moved(self, pointer: Pointer) -> None:
        if self._held and self._ends:
            self._ends = self._ends[0], self._end(pointer)

    def released(self, pointer: Pointer) -> None:
        self._held = False

    def cancel(self) -> bool:
        was, self._ends = self._held, None
        self._held = False
        return was

    def figures(self) -> Iterator[Figure]:
        if self._ends and self._ends[0] != self._ends[1]:
            a, b = ((*end, self._context.geometry.elevation(end)) for end in self._ends)
            rise = f" ({abs(a[2] - b[2]):.1f} m of height)" if a[2] != b[2] else ""
            yield Line("ruler", self._ends, f"{math.dist(a, b):,.1f} m{rise}")

    def _end(self, pointer: Pointer) -> Point:
        under = self._context.combatant_at(pointer)
        return under.at if under else pointer.at
