"""Painting and cutting a floor's slab, and giving rooms a roof or taking it off."""

from collections.abc import Callable, Iterator
from functools import partial

import shapely
from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import EditorContext
from desktop.editor.outline_tools import OutlineTool
from desktop.editor.tool_set import ToolSet
from desktop.tools.gestures import is_left
from desktop.widgets.panel import Value
from maps.editing import heights
from maps.editing.outlines import Points, tidy
from maps.height.levels import floor_below
from maps.height.roofs import LARGEST_ROOFED, room_tops, top_at
from maps.height.slabs import painted, slab_of
from maps.model.map import Map
from maps.model.shapes import polygon
from rules.controller.change import Part
from rules.model.view import Figure, Mark, ShapeFigure

_MOST_CAPTIONED = 30


class SlabTool(OutlineTool):
    """Adds ground to stand on, or with `cutting` makes open air of it."""

    def __init__(self, editor: EditorContext, cutting: bool) -> None:
        super().__init__(editor)
        self._cutting = cutting
        self.noun = "an opening" if cutting else "ground to stand on"

    def hint(self) -> str:
        return super().hint() if self._is_upstairs() else self._nothing_below()

    def options(self) -> QWidget:
        panel, context = self.editor.panel(), self.editor.context
        panel.when = lambda: not self._is_upstairs()
        panel.note(self._nothing_below)
        panel.when = self._is_upstairs
        self.offer_shapes(panel)
        panel.note(self._state)
        from_walls = partial(self._change, heights.slab_from_walls, "fit a slab to the walls")
        whole = partial(self._change, heights.whole_slab, "make a slab whole")
        panel.add(
            widgets.row(
                widgets.button("Fit to the walls", from_walls, hint="Keep only what this floor's outer walls enclose"),
                widgets.button("Make whole", whole, hint="Shut this floor off from the one below"),
                spacing=4,
            )
        )
        panel.flag("Stairs and ladders cut an opening", Value(lambda: context.floor.slab.stairwells, self._cut_wells))
        panel.follow(context.any_of(Part.MAP, context.floor_changed))
        return self.editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        if self._is_upstairs():
            yield ShapeFigure("slab", slab_of(self.editor.map, self.editor.context.floor.id))
        yield from super().figures()

    def make(self, outline: Points) -> None:
        if self._cutting:
            self._change(partial(heights.cut_slab, outline=outline), "cut a slab")
        elif self.editor.context.floor.slab.rings is None:
            self._change(partial(heights.with_slab, shape=polygon(outline)), "paint a slab")
        else:
            self._change(partial(heights.paint_slab, outline=outline), "paint a slab")

    def _is_upstairs(self) -> bool:
        return floor_below(self.editor.map, self.editor.context.floor.id) is not None

    def _nothing_below(self) -> str:
        return f"There is no floor below {self.editor.context.floor.name}. Add or show a higher one to shape its slab."

    def _state(self) -> str:
        floor = self.editor.context.floor
        if floor.slab.rings is not None:
            return f"The slab is {painted(self.editor.map, floor.slab).area:,.0f} m². All round it is open air."
        if self._cutting:
            return "The slab covers the whole map. Cut it for a gallery or a light well."
        return "The slab covers the whole map. Paint the part to keep, and the rest becomes open air."

    def _cut_wells(self, cut: bool) -> None:
        changed = heights.with_stairwells(self.editor.map, self.editor.context.floor.id, cut)
        self.editor.commit_map(changed, "open the stairwells" if cut else "close the stairwells")

    def _change(self, change: Callable[[Map, int], Map], label: str) -> None:
        context = self.editor.context
        with context.warning_of_refusal():
            if self.editor.commit_map(change(self.editor.map, context.floor.id), label):
                self._warn_of_those_in_the_air()

    def _warn_of_those_in_the_air(self) -> None:
        context = self.editor.context
        slab = painted(self.editor.map, context.floor.slab)
        names = [
            who.name for who in context.encounter.on_floor(context.floor.id) if not shapely.intersects_xy(slab, *who.at)
        ]
        if names:
            context.warn(f"Left over open air: {', '.join(names[:5])}{' and more' if names[5:] else ''}.")


class RoofTool(Tool):
    """Shows which rooms have a roof, and switches one at a click."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._context = editor, editor.context
        self._pointer: Pointer | None = None

    def hint(self) -> str:
        if self._pointer and (top := top_at(self._editor.map, self._context.floor.id, self._pointer.at)):
            return "Click to take this roof off." if top.roofed else "Click to give this room a roof."
        return "Click a room to give it a roof, or to take its roof off."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.note("A roof stops sight and fire from the floors above. Hatched rooms have one.")
        panel.note(
            f"Unless you say otherwise, a room under {LARGEST_ROOFED:g} m² has a roof, and a larger one is a yard."
        )
        panel.note(
            "A room under the next floor's slab needs none. For a roof to walk on, add a floor and paint its slab."
        )
        return panel

    def figures(self) -> Iterator[Figure]:
        tops = room_tops(self._editor.map, self._context.floor.id)
        for top in tops:
            yield ShapeFigure("roof" if top.roofed else "slab", top.shape)
            if len(tops) <= _MOST_CAPTIONED:
                inside = top.shape.point_on_surface()
                yield Mark("slab", (inside.x, inside.y), "Roof" if top.roofed else "No roof")

    def pressed(self, pointer: Pointer) -> None:
        if is_left(pointer):
            with self._context.warning_of_refusal():
                changed = heights.switch_roof(self._editor.map, self._context.floor.id, tidy(*pointer.at))
                self._editor.commit_map(changed, "switch a roof")

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def left(self) -> None:
        self._pointer = None


class SlabAndRoofTool(ToolSet):
    """Shapes what lies flat between floors, with the floor below as a ghost."""

    name, icon, key = "Slab and roofs", "home-roof", "Shift+U"
    about = "Galleries, balconies and open air on an upper floor."

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(
            editor, {"Paint": SlabTool(editor, False), "Cut": SlabTool(editor, True), "Roofs": RoofTool(editor)}
        )
        editor.tools_with_ghost.append(self)
