"""Placing props from the palette, and outlining objects that a picture already shows."""

from collections.abc import Iterator

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.canvas.props import in_paint, prop_icon
from desktop.editor.bench import HIGHEST, Bench, metres
from desktop.editor.names import MATERIAL_NAMES, PROP_NAMES
from desktop.editor.palette import offer_palette
from desktop.editor.tracing import OutlineTool
from desktop.keyboard import turn_by
from desktop.panel import Value, attribute
from desktop.tools.gestures import is_drag, is_left
from desktop.tools.tool import Tool
from maps.editing.outlines import SMALLEST, Points, dragged_box, prop_in, usual_box
from maps.editing.picking import bounds_of, shape_of
from maps.editing.transforms import box_of
from maps.library import PROPS
from maps.model import Prop
from rules.view import Figure, Mark, Shape

_OBJECT = "object"


class PropTool(Tool):
    name, icon, key = "Props", "car-side", "J"

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._facing = 0.0
        self._cars = 0
        self._press: Pointer | None = None
        self._now: Pointer | None = None
        self._choose("crate")

    def hint(self) -> str:
        noun = PROPS[self.kind].label.lower()
        return f"Click to place the {noun}, or drag to size it. Q and E turn it; with Shift, by a right angle."

    def options(self) -> QWidget:
        panel = self._bench.panel()
        drawn = {kind: label for kind, label in PROP_NAMES.items() if kind != _OBJECT}
        offer_palette(panel, drawn, prop_icon, Value(lambda: self.kind, self._choose))
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        return self._bench.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        if prop := self._planned():
            yield Shape("draft", shape_of(prop))
            if self._press and self._now and is_drag(self._press, self._now):
                _, corner = bounds_of([prop])
                yield Mark("draft", corner, metres(box_of(prop).length, box_of(prop).width))

    def pressed(self, pointer: Pointer) -> None:
        self._press = pointer if is_left(pointer) else None
        self._follow(pointer)

    def double_clicked(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        self._follow(pointer)

    def released(self, pointer: Pointer) -> None:
        self._now = pointer
        prop = self._planned() if self._press else None
        self.cancel()
        if prop:
            self._cars += prop.kind == "car"
            self._bench.add([prop], f"place the {PROPS[prop.kind].label.lower()}")

    def left(self) -> None:
        self._follow(None)

    def key_pressed(self, event: QKeyEvent) -> bool:
        if degrees := turn_by(event):
            self._facing = (self._facing + degrees) % 360
            self._follow(self._now)
        return bool(degrees)

    def cancel(self) -> bool:
        begun, self._press = self._press is not None, None
        self._follow(None)
        return begun

    def _choose(self, kind: str) -> None:
        self.kind, self.material, self.height = kind, PROPS[kind].material, PROPS[kind].height
        self._facing = 0.0

    def _follow(self, pointer: Pointer | None) -> None:
        self._now = pointer
        self._bench.ghosts.show_props([prop] if (prop := self._planned()) else [])

    def _planned(self) -> Prop | None:
        if self._now is None:
            return None
        press = self._press or self._now
        box = usual_box(self.kind, self._bench.snap_middle(press).at, self._facing)
        if self.kind == "car":
            box = in_paint(box, self._cars)
        if is_drag(press, self._now):
            dragged = dragged_box(self.kind, self._bench.snap(press).at, self._bench.snap(self._now).at, self._facing)
            box = dragged if dragged.length >= SMALLEST else box
        return prop_in(self.kind, box).but(material=self.material, height=self.height)


class ObjectTool(OutlineTool):
    name, icon, key = "Outline an object", "vector-polygon", "Shift+J"
    noun = "an object's outline"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.material, self.height = PROPS[_OBJECT].material, PROPS[_OBJECT].height

    def options(self) -> QWidget:
        panel = self.bench.panel()
        self.offer_shapes(panel)
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        panel.note("Trace a cart or a boulder that the map's picture shows, and it becomes cover.")
        return self.bench.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        prop = Prop(kind=_OBJECT, outline=outline, material=self.material, height=self.height)
        self.bench.add([prop], "outline an object")
