"""Placing props from the palette, and outlining objects that a picture already shows."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.base.keyboard import turn_by
from desktop.canvas.art.floor.props import PAINTS
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.colours import offer_colours
from desktop.editor.drawing.own_props import choose_own_prop, with_name
from desktop.editor.drawing.prop_palette import PropPalette
from desktop.editor.editor_context import HIGHEST, EditorContext, metres
from desktop.editor.names import MATERIAL_NAMES
from desktop.editor.outline_tools import OutlineTool
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets.panel import Value, attribute
from maps.editing.outlines import SMALLEST, Points, dragged_box, prop_in, usual_prop
from maps.editing.picking import bounds_of, shape_of
from maps.editing.transforms import box_of
from maps.model.library import PROPS
from maps.model.map import Prop
from rules.model.view import Figure, Mark, ShapeFigure

_OBJECT = "object"


class PropTool(Tool):
    """Places props from the palette."""

    name, icon, key = "Props", "car-side", "J"
    about = "Furniture, crates, barrels, cars and your own pictures."

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._facing = 0.0
        self._cars = 0
        self._press: Pointer | None = None
        self._pointer: Pointer | None = None
        self.model = usual_prop("crate")
        """The prop that a click places, but for where it lies."""
        editor.context.document.opened.connect(self._forget_picture)

    def hint(self) -> str:
        return (
            f"Click to place the {self.model.noun}, or drag to size it. Q and E turn it; with Shift, by a right angle."
        )

    def options(self) -> QWidget:
        panel = self._editor.panel()

        def choose(model: Prop) -> None:
            self._choose(model)
            panel.refresh()
            panel.changed.emit()

        def rename(name: str) -> None:
            self.model = with_name(self.model, name)

        context = self._editor.context
        palette = PropPalette(context, lambda: self.model, choose)
        panel.add(palette, palette.refresh)
        panel.add(widgets.button("From a picture of your own…", lambda: choose_own_prop(context, choose), "image-plus"))
        panel.when = lambda: self.model.picture
        panel.text("Called", Value(lambda: self.model.name, rename))
        panel.when = lambda: PROPS[self.model.kind].paint
        offer_colours(panel, PAINTS, self._field("colour"))
        panel.when = None
        panel.choice("Material", MATERIAL_NAMES, self._field("material"))
        panel.number("Height", self._field("height"), SMALLEST, HIGHEST)
        return self._editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        if prop := self._planned():
            yield ShapeFigure("draft", shape_of(prop))
            if self._press and self._pointer and is_drag(self._press, self._pointer):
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
        self._pointer = pointer
        prop = self._planned() if self._press else None
        self.cancel()
        if prop:
            self._cars += prop.kind == "car"
            self._editor.add([prop], f"place the {prop.noun}")

    def left(self) -> None:
        self._follow(None)

    def key_pressed(self, event: QKeyEvent) -> bool:
        if degrees := turn_by(event):
            self._facing = (self._facing + degrees) % 360
            self._follow(self._pointer)
        return bool(degrees)

    def cancel(self) -> bool:
        begun, self._press = self._press is not None, None
        self._follow(None)
        return begun

    def _choose(self, model: Prop) -> None:
        self.model, self._facing = model, 0.0

    def _forget_picture(self) -> None:
        """A picture belongs to the file that it was brought into."""
        if self.model.picture:
            self._choose(usual_prop("crate"))

    def _field(self, name: str) -> Value:
        return Value(
            lambda: getattr(self.model, name), lambda value: setattr(self, "model", self.model.but(**{name: value}))
        )

    def _follow(self, pointer: Pointer | None) -> None:
        self._pointer = pointer
        self._editor.prop_preview.show_props([prop] if (prop := self._planned()) else [])

    def _planned(self) -> Prop | None:
        if self._pointer is None:
            return None
        press = self._press or self._pointer
        model = self.model
        box = replace(box_of(model), centre=self._editor.snap_middle(press).at, facing=self._facing)
        if is_drag(press, self._pointer):
            dragged = dragged_box(
                model.kind, self._editor.snap(press).at, self._editor.snap(self._pointer).at, self._facing
            )
            box = dragged if dragged.length >= SMALLEST else box
        # Until the GM picks a paint, each car differs from the one before.
        colour = model.colour or (list(PAINTS)[self._cars % len(PAINTS)] if model.kind == "car" else None)
        return model.but(outline=prop_in(model.kind, box).outline, facing=box.facing, colour=colour)


class ObjectTool(OutlineTool):
    """Outlines something that the map's picture shows, so that it gives cover."""

    name, icon, key = "Outline an object", "vector-polygon", "Shift+J"
    noun = "an object's outline"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.material, self.height = PROPS[_OBJECT].material, PROPS[_OBJECT].height

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        panel.note("Trace a cart or a boulder that the map's picture shows, and it becomes cover.")
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        prop = Prop(kind=_OBJECT, outline=outline, material=self.material, height=self.height)
        self.editor.add([prop], "outline an object")
