"""Selecting things and combatants, and moving, turning and reshaping them."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from desktop.base.keyboard import ARROWS, ERASE, turn_by
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.drawing.labels import LabelEditor
from desktop.editor.editor_context import REACH, EditorContext, snap_mark
from desktop.editor.gap_markers import GapMarkers
from desktop.editor.lighting import preview
from desktop.editor.names import noun
from desktop.editor.selecting.drags import DragResult, MoveDrag, ReshapeDrag, TurnDrag
from desktop.editor.selecting.selection import Selection
from desktop.tools import several
from desktop.tools.gestures import is_drag, is_left
from desktop.tools.token_drag import TokenDrag
from maps.editing.lamps import wired
from maps.editing.objects import whole_object
from maps.editing.picking import outline_of, points_of, thing_index
from maps.editing.transforms import with_new_corner
from maps.model.grid import towards
from maps.model.map import Area, Label, Lamp, Point, Switch, Thing
from rules.model.view import Figure, Line, Mark, Scene, ShapeFigure

_TURN_HANDLE_LENGTH = 30
_MOST_MARKED = 200
_BOXING = "Let go to select. A box takes the combatants in it; begin it with Ctrl for walls and props instead."
_FINE = 0.05
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class SelectTool(Tool):
    """Selects things and combatants, and drags them."""

    name, icon, key = "Select", "cursor-default-outline", "V"
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(
        self, editor: EditorContext, selection: Selection, gap_markers: GapMarkers, label_editor: LabelEditor
    ) -> None:
        self._editor, self._context = editor, editor.context
        self._selection, self._gap_markers, self._label_editor = selection, gap_markers, label_editor
        self._tokens = TokenDrag(editor.context)
        self.pointer: Pointer | None = None
        self._press: Pointer | None = None
        self._drag: MoveDrag | TurnDrag | ReshapeDrag | None = None
        """With a press but none of these, a box is being drawn."""
        self._begun = False
        self._outcome: DragResult | None = None
        editor.context.encounter_changed.connect(self._let_go)

    def hint(self) -> str:
        if self._begun:
            return "Hold Shift or Alt for no snapping. Escape puts it back." if self._drag else _BOXING
        if self.pointer and self._gap_markers.at(self.pointer):
            return "Sight leaks through this gap. Click to close it."
        if self._selection.things:
            return "Drag to move; squares reshape and the dot turns. Arrows nudge, Q and E turn, Delete removes."
        if self._context.several:
            return "Drag one to place them all. Q and E turn them, H hides them, Delete removes them."
        if self._context.selected:
            return "Drag to place the combatant. Q and E turn it."
        if thing := self._hovered():
            if self._whole(thing)[1:]:
                return "Click to select this object. Shift and a click adds or takes away one of its walls."
            return f"Click to select this {noun(thing)}. Shift adds to the selection."
        return "Click a thing or a combatant, or drag a box round several. The tools at the left draw."

    def figures(self) -> Iterator[Figure]:
        yield from self._tokens.figures()
        chosen = self._selection.chosen
        if self._outcome:
            yield ShapeFigure("draft", self._outcome.outline)
            yield from self._lights(self._outcome.things)
            yield from snap_mark(self._outcome.at, self._outcome.caption)
            return
        if self._begun and self._press and self.pointer:
            yield several.box_figure(self._press.at, self.pointer.at)
        elif (thing := self._hovered()) and thing.id not in chosen.ids and not isinstance(thing, Area):
            is_light = isinstance(thing, Lamp | Switch)
            yield (
                Mark("wire", points_of(thing)[0]) if is_light else ShapeFigure("handle", outline_of(self._whole(thing)))
            )
        if chosen.things:
            yield ShapeFigure("selection", chosen.outline)
            yield from (Mark("selection", label.at) for label in chosen.things if isinstance(label, Label))
            yield from self._lights(chosen.things)
            yield from preview.wires(chosen.floor, {light.circuit for light in wired(chosen.things)})
            yield from (Mark("handle", corner) for corner in chosen.handles)
        if chosen.turn_handle and (knob := self._knob()):
            yield Line("handle", (chosen.turn_handle[0], knob))
            yield Mark("draft", knob)

    def previewed(self, scene: Scene) -> Scene:
        dragged = [thing for thing in self._outcome.things if isinstance(thing, Lamp)] if self._outcome else []
        return preview.with_lamps(scene, self._context.geometry, dragged) if dragged else scene

    def pressed(self, pointer: Pointer) -> None:
        self._let_go()
        self.pointer = pointer
        if is_left(pointer) and (handle := self._handle_at(pointer)):
            self._press, self._drag = pointer, handle
        elif is_left(pointer) and (gap := self._gap_markers.at(pointer)):
            self._gap_markers.close([gap])
        elif not self._tokens.pressed(pointer) and is_left(pointer):
            self._press, thing = pointer, self._thing_at(pointer)
            known = thing is not None and thing.id in self._selection.chosen.ids
            # A box may start on a floor texture, or none could be drawn in a room.
            if thing and not known and not isinstance(thing, Area) and not pointer.modifiers & _ADDING:
                self._selection.take(self._whole(thing))
            if thing and thing.id in self._selection.chosen.ids:
                self._drag = MoveDrag(self._editor, self._selection.chosen, thing, pointer)

    def moved(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self._tokens.active:
            self._tokens.moved(pointer)
        elif self._press and (self._begun or is_drag(self._press, pointer)):
            self._begun = True
            self._outcome = self._drag.to(pointer, final=False) if self._drag else None
            self._editor.prop_preview.show_props(self._outcome.things if self._outcome else ())

    def released(self, pointer: Pointer) -> None:
        press, drag, begun = self._press, self._drag, self._begun
        self._let_go()
        if self._tokens.active:
            self._tokens.released(pointer)
        elif press is None:
            return
        elif not begun and not is_drag(press, pointer):
            if not isinstance(drag, TurnDrag | ReshapeDrag):
                self._click(press)
        elif drag:
            outcome = drag.to(pointer, final=True)
            self._selection.change(outcome.things, outcome.verb)
        elif (boxed := several.in_box(self._context, press.at, pointer.at)) and not self._wants_things(press):
            along = self._context.chosen if press.modifiers & _ADDING else []
            self._context.select_several([*(who.id for who in along), *boxed])
        else:
            kept = self._selection.things if press.modifiers & _ADDING else ()
            self._selection.take([*kept, *thing_index(self._context.floor).things_in(press.at, pointer.at)])

    def double_clicked(self, pointer: Pointer) -> None:
        thing = self._thing_at(pointer)
        if thing is None or not is_left(pointer) or pointer.modifiers & _ADDING or self._context.combatant_at(pointer):
            self.pressed(pointer)
        elif isinstance(thing, Label):
            self._label_editor.begin(thing)
        else:
            floor = with_new_corner(self._context.floor, thing, self._editor.snap(pointer).at, REACH * pointer.pixel)
            self._editor.commit(floor, "add a corner")

    def left(self) -> None:
        self.pointer = None

    def key_pressed(self, event: QKeyEvent) -> bool:
        if not self._selection.things:
            return False
        if event.key() == Qt.Key.Key_Escape and self._press is None:
            self._selection.clear()
        elif event.key() in ERASE:
            self._selection.delete()
        elif degrees := turn_by(event):
            self._selection.turn(degrees)
        elif way := ARROWS.get(event.key()):
            fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            step = _FINE if fine else self._editor.map.grid.cell / (1 if self._editor.fineness == "whole" else 2)
            self._selection.nudge(way[0] * step, way[1] * step)
        else:
            return False
        return True

    def cancel(self) -> bool:
        return self._tokens.cancel() or self._let_go()

    def put_down(self) -> None:
        self.cancel()
        self._selection.clear()
        self.pointer = None

    def _wants_things(self, press: Pointer) -> bool:
        """A box takes the combatants in it, unless Ctrl is held or it adds to things that are selected."""
        with_ctrl = press.modifiers & Qt.KeyboardModifier.ControlModifier
        return bool(with_ctrl or (self._selection.things and press.modifiers & _ADDING))

    def _lights(self, things: Sequence[Thing]) -> Iterator[Figure]:
        """Lamps and switches have no outline, so each gets a mark, and a lone lamp its rings."""
        yield from (Mark("chosen", light.at) for light in wired(things)[:_MOST_MARKED])
        if len(things) == 1 and isinstance(things[0], Lamp):
            yield from preview.rings(self._context.geometry, things[0])

    def _let_go(self) -> bool:
        held = self._press is not None
        self._press = self._drag = self._outcome = None
        self._begun = False
        if held:
            self._editor.prop_preview.show_props()
        return held

    def _click(self, press: Pointer) -> None:
        thing = self._thing_at(press)
        if not press.modifiers & _ADDING:
            self._selection.take(self._whole(thing) if thing else [])
            if self._context.selected:
                self._context.select(None)
        elif thing:
            self._selection.toggle(thing)

    def _whole(self, thing: Thing) -> list[Thing]:
        return whole_object(self._context.floor, thing)

    def _thing_at(self, pointer: Pointer) -> Thing | None:
        pin = self._label_editor.notes.at(pointer)
        return pin or thing_index(self._context.floor).thing_at(pointer.at, REACH * pointer.pixel)

    def _hovered(self) -> Thing | None:
        if self.pointer is None or self._tokens.active or self._context.combatant_at(self.pointer):
            return None
        return self._thing_at(self.pointer)

    def _knob(self) -> Point | None:
        turn_handle = self._selection.chosen.turn_handle
        return towards(*turn_handle, _TURN_HANDLE_LENGTH / self._context.view.camera.scale) if turn_handle else None

    def _handle_at(self, pointer: Pointer) -> TurnDrag | ReshapeDrag | None:
        chosen, reach = self._selection.chosen, REACH * pointer.pixel
        if (knob := self._knob()) and math.dist(knob, pointer.at) <= reach:
            return TurnDrag(chosen, pointer)
        corner = min(chosen.handles, key=lambda corner: math.dist(corner, pointer.at), default=None)
        # The middle of something small still moves it.
        if corner and math.dist(corner, pointer.at) <= min(reach, math.dist(chosen.middle, pointer.at)):
            return ReshapeDrag(self._editor, chosen, corner)
        return None
