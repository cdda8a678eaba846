"""Tools that draw an outline: a rectangle, a circle, or corner by corner. Dragging and clicking both work."""

import math
from collections.abc import Iterator
from typing import Literal

from PySide6.QtGui import QKeyEvent

from desktop.base.keyboard import ENTER, ERASE
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import EditorContext, metres, snap_mark
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets.panel import Panel, Value
from maps.editing.outlines import SMALLEST, Points, circle, rectangle
from maps.editing.snapping import Snap
from maps.model.map import Point
from maps.model.shapes import polygon
from rules.model.view import Figure, Line, Mark, ShapeFigure

_SHAPES = {"rectangle": "Rectangle", "polygon": "Polygon", "circle": "Circle"}


class OutlineTool(Tool):
    """The base of tools that draw an outline. A subclass says in `make` what becomes of it."""

    noun = ""
    """What the hint calls the thing drawn."""

    def __init__(self, editor: EditorContext) -> None:
        self.editor = editor
        self.shape: Literal["rectangle", "polygon", "circle"] = "rectangle"
        self._corners: list[Point] = []
        self._hover: Snap | None = None
        self._press: Pointer | None = None

    def make(self, outline: Points) -> None:
        raise NotImplementedError

    def offer_shapes(self, panel: Panel) -> None:
        panel.segments("", _SHAPES, Value(lambda: self.shape, self._choose))

    def hint(self) -> str:
        if self.shape == "rectangle":
            return "Now the opposite corner." if self._corners else f"Drag from corner to corner to draw {self.noun}."
        if self.shape == "circle":
            return "Now the edge." if self._corners else f"Drag from the middle outwards to draw {self.noun}."
        if self._corners:
            return "Click the next corner. The first corner, a double click or Enter ends; Backspace takes one back."
        return f"Click each corner in turn to draw {self.noun}."

    def figures(self) -> Iterator[Figure]:
        size = ""
        if self._corners:
            last = self._corners[-1]
            to = self._hover.at if self._hover else last
            if len(outline := self._outline(to)) > 2 and (shape := polygon(outline)).area:
                yield ShapeFigure("draft", shape)
            if to != last and self.shape == "rectangle":
                size = metres(abs(to[0] - last[0]), abs(to[1] - last[1]))
            elif to != last:
                size = metres(math.dist(last, to))
                yield Line("draft", (last, to))
            yield from (Mark("draft", corner) for corner in self._corners)
        yield from snap_mark(self._hover, size)

    def pressed(self, pointer: Pointer) -> None:
        at = self._follow(pointer)
        if not is_left(pointer):
            self._finish(tuple(self._corners) if self.shape == "polygon" else ())
        elif self._corners:
            self._add(at)
        else:
            self._corners, self._press = [at], pointer

    def moved(self, pointer: Pointer) -> None:
        self._follow(pointer)

    def released(self, pointer: Pointer) -> None:
        press, self._press = self._press, None
        if press and is_drag(press, pointer):
            self._add(self._follow(pointer))

    def double_clicked(self, pointer: Pointer) -> None:
        if self.shape == "polygon" and len(self._corners) > 2:
            self._finish(tuple(self._corners))

    def left(self) -> None:
        self._hover = None

    def key_pressed(self, event: QKeyEvent) -> bool:
        if not self._corners or event.key() not in ENTER + ERASE:
            return False
        if event.key() in ERASE:
            self._corners.pop()
        else:
            self._finish(tuple(self._corners))
        return True

    def cancel(self) -> bool:
        begun, self._corners, self._press = bool(self._corners), [], None
        return begun

    def taken_up(self) -> None:
        self._hover = None

    def _choose(self, shape: Literal["rectangle", "polygon", "circle"]) -> None:
        self.cancel()
        self.shape = shape

    def _follow(self, pointer: Pointer) -> Point:
        self._hover = self.editor.snap(pointer, corners=self._corners[:1] if len(self._corners) > 2 else ())
        return self._hover.at

    def _outline(self, to: Point) -> Points:
        first = self._corners[0]
        if self.shape == "polygon":
            return (*self._corners, to)
        if self.shape == "rectangle":
            return rectangle(first, to)
        return circle(first, math.dist(first, to), self.editor.map.grid.cell)

    def _add(self, at: Point) -> None:
        if math.dist(at, self._corners[-1]) < SMALLEST:
            return
        if self.shape != "polygon":
            self._finish(self._outline(at))
        elif at == self._corners[0]:
            self._finish(tuple(self._corners))
        else:
            self._corners.append(at)

    def _finish(self, outline: Points) -> None:
        self.cancel()
        if len(outline) > 2 and polygon(outline).area >= SMALLEST**2:
            self.make(outline)
        elif outline:
            self.editor.context.warn("That outline encloses no ground.")
