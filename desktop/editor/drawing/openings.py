"""Dropping doors and windows onto walls."""

import math
from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import HIGHEST, REACH, EditorContext, metres
from desktop.editor.names import DOOR_STATES, MATERIAL_NAMES
from desktop.tools.gestures import is_drag, is_free, is_left
from desktop.widgets.panel import Panel, Value, attribute
from maps.editing import edits, openings
from maps.editing.outlines import SMALLEST
from maps.editing.picking import thing_index
from maps.editing.snapping import Snap, along, point_along, snap_middle, to_grid
from maps.editing.tagging import glazed
from maps.model.map import DoorState, Point, Wall, Window
from rules.model.view import Figure, Line

_PULL = 2.5 * REACH
_COARSE = 2.0
"""Larger cells than this would leave a door too few places to go."""


class _OpeningTool(Tool):
    def __init__(self, editor: EditorContext, width: float) -> None:
        self._editor = editor
        self.width = width
        self._press: Pointer | None = None
        self._pointer: Pointer | None = None

    def traits(self, wall: Wall) -> dict[str, Any]:
        raise NotImplementedError

    def offer(self, panel: Panel) -> None:
        raise NotImplementedError

    def hint(self) -> str:
        return f"Click a wall to put a {self.name.lower()} in it. Drag along it for another width, or across a gap."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.number("Width", attribute(self, "width"), 0.2, 100)
        self.offer(panel)
        return self._editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        if planned := self._planned():
            wall, (start, stop) = planned
            yield Line("draft", (point_along(wall, start), point_along(wall, stop)), metres(stop - start))

    def pressed(self, pointer: Pointer) -> None:
        self._press, self._pointer = pointer if is_left(pointer) else None, pointer

    def double_clicked(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def released(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        self._pointer = pointer
        planned, context, noun = self._planned(), self._editor.context, self.name.lower()
        self._press = self._pointer = None
        if planned is None:
            context.warn(f"A {noun} goes in a wall: click one, or drag across the gap where it belongs.")
            return
        wall, span = planned
        if wall.id:
            self._editor.commit(openings.cut(context.floor, wall, span, **self.traits(wall)), f"add a {noun}")
        else:
            self._editor.commit(edits.add(context.floor, [wall.but(**self.traits(wall))]), f"add a {noun}", [wall])

    def left(self) -> None:
        self._pointer = None

    def cancel(self) -> bool:
        begun, self._press, self._pointer = self._press is not None, None, None
        return begun

    def _planned(self) -> tuple[Wall, tuple[float, float]] | None:
        """The wall and the span of it. Across a gap the wall is a new one, with no id."""
        if self._pointer is None:
            return None
        press, pointer, floor = self._press or self._pointer, self._pointer, self._editor.context.floor
        if not is_drag(press, pointer):
            wall = thing_index(floor).wall_at(press.at, _PULL * press.pixel)
            if wall is None:
                return None
            return wall, openings.span_at(floor, wall, along(wall, self._middle(press).at), self.width)
        start, end = self._editor.snap(press), self._editor.snap(pointer)
        middle = (start.at[0] + end.at[0]) / 2, (start.at[1] + end.at[1]) / 2
        wall = thing_index(floor).wall_at(middle, REACH * press.pixel)
        if wall is None and "wall" not in end.to:
            wall = thing_index(floor).wall_at(press.at, _PULL * press.pixel) if start.to != "wall end" else None
        if wall:
            span = openings.span_between(floor, wall, along(wall, self._end(press)), along(wall, self._end(pointer)))
        else:
            span = 0.0, math.dist(start.at, end.at)
        return (wall or Wall(a=start.at, b=end.at), span) if span[1] - span[0] >= SMALLEST else None

    def _loose(self, pointer: Pointer) -> bool:
        return is_free(pointer) or self._editor.map.grid.cell > _COARSE

    def _middle(self, pointer: Pointer) -> Snap:
        return snap_middle(self._editor.map.grid, pointer.at, "off" if self._loose(pointer) else self._editor.fineness)

    def _end(self, pointer: Pointer) -> Point:
        return to_grid(self._editor.map.grid, pointer.at, "off" if self._loose(pointer) else self._editor.fineness).at


class DoorTool(_OpeningTool):
    """Puts doors in walls."""

    name, icon, key = "Door", "door", "D"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor, 1.0)
        self.state: DoorState = "closed"
        self.material = "wood"
        self.secret = False

    def offer(self, panel: Panel) -> None:
        panel.segments("Starts", DOOR_STATES, attribute(self, "state"))
        panel.when = lambda: not self.secret
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        panel.when = None
        panel.flag("Secret", attribute(self, "secret"))
        panel.note("A secret door is made of the wall around it, and the players see a wall until it opens.")

    def traits(self, wall: Wall) -> dict[str, Any]:
        return {"door": self.state, "secret": self.secret, "material": wall.material if self.secret else self.material}


class WindowTool(_OpeningTool):
    """Puts windows in walls."""

    name, icon, key = "Window", "window-closed-variant", "I"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor, 1.0)
        self.window = Window()

    def offer(self, panel: Panel) -> None:
        panel.number("Sill", self._height("sill"), 0, HIGHEST)
        panel.number("Head", self._height("head"), 0, HIGHEST)
        panel.note("Between those heights is glass. Below and above, the wall is whole.")

    def traits(self, wall: Wall) -> dict[str, Any]:
        return {"window": self.window}

    def _height(self, name: str) -> Value:
        def put(height: float) -> None:
            self.window = glazed(self.window, **{name: height})

        return Value(lambda: getattr(self.window, name), put)
