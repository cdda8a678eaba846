"""Selecting things and combatants, and moving, turning and reshaping them."""

import math
from collections.abc import Iterator

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from desktop.canvas.pointer import Pointer
from desktop.editor.bench import REACH, Bench, snap_mark
from desktop.editor.drags import Move, Outcome, Reshape, Turn
from desktop.editor.labels import Scribe
from desktop.editor.leaks import Leaks
from desktop.editor.names import noun
from desktop.editor.selection import Selection
from desktop.keyboard import ARROWS, ERASE, turn_by
from desktop.tools.gestures import is_drag, is_left
from desktop.tools.token_drag import TokenDrag
from desktop.tools.tool import Tool
from maps.editing.outlines import rectangle
from maps.editing.picking import finder, outline_of
from maps.editing.transforms import with_new_corner
from maps.grid import towards
from maps.model import Area, Label, Point, Thing
from rules.view import Figure, Line, Mark, Shape

_STALK = 30
_FINE = 0.05
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class SelectTool(Tool):
    name, icon, key = "Select", "cursor-default-outline", "V"
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, bench: Bench, selection: Selection, leaks: Leaks, scribe: Scribe) -> None:
        self._bench, self._desk = bench, bench.desk
        self._selection, self._leaks, self._scribe = selection, leaks, scribe
        self._tokens = TokenDrag(bench.desk)
        self.pointer: Pointer | None = None
        self._press: Pointer | None = None
        self._drag: Move | Turn | Reshape | None = None
        """With a press but none of these, a box is being drawn."""
        self._begun = False
        self._outcome: Outcome | None = None
        bench.desk.document.changed.connect(self._let_go)

    def hint(self) -> str:
        if self._begun:
            return "Hold Shift or Alt for no snapping. Escape puts it back." if self._drag else "Let go to select."
        if self.pointer and self._leaks.at(self.pointer):
            return "Sight leaks through this gap. Click to close it."
        if self._selection.things:
            return "Drag to move; squares reshape and the dot turns. Arrows nudge, Q and E turn, Delete removes."
        if self._desk.selected:
            return "Drag to place the combatant. Q and E turn it."
        if thing := self._hovered():
            return f"Click to select this {noun(thing)}. Shift adds to the selection."
        return "Click a thing or a combatant, or drag a box round several. The tools at the left draw."

    def figures(self) -> Iterator[Figure]:
        yield from self._tokens.figures()
        chosen = self._selection.chosen
        if self._outcome:
            yield Shape("draft", self._outcome.outline)
            yield from snap_mark(self._outcome.at, self._outcome.caption)
            return
        if self._begun and self._press and self.pointer:
            yield Shape("handle", shapely.LinearRing(rectangle(self._press.at, self.pointer.at)))
        elif (thing := self._hovered()) and thing.id not in chosen.ids and not isinstance(thing, Area):
            yield Shape("handle", outline_of([thing]))
        if chosen.things:
            yield Shape("selection", chosen.outline)
            yield from (Mark("selection", each.at) for each in chosen.things if isinstance(each, Label))
            yield from (Mark("handle", corner) for corner in chosen.handles)
        if chosen.stalk and (knob := self._knob()):
            yield Line("handle", (chosen.stalk[0], knob))
            yield Mark("draft", knob)

    def pressed(self, pointer: Pointer) -> None:
        self._let_go()
        self.pointer = pointer
        if is_left(pointer) and (handle := self._handle_at(pointer)):
            self._press, self._drag = pointer, handle
        elif is_left(pointer) and (gap := self._leaks.at(pointer)):
            self._leaks.close([gap])
        elif not self._tokens.pressed(pointer) and is_left(pointer):
            self._press, thing = pointer, self._thing_at(pointer)
            known = thing is not None and thing.id in self._selection.chosen.ids
            # A box may start on a floor texture, or none could be drawn in a room.
            if thing and not known and not isinstance(thing, Area) and not pointer.modifiers & _ADDING:
                self._selection.take([thing])
            if thing and thing.id in self._selection.chosen.ids:
                self._drag = Move(self._bench, self._selection.chosen, thing, pointer)

    def moved(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self._tokens.active:
            self._tokens.moved(pointer)
        elif self._press and (self._begun or is_drag(self._press, pointer)):
            self._begun = True
            self._outcome = self._drag.to(pointer, final=False) if self._drag else None
            self._bench.ghosts.show_props(self._outcome.things if self._outcome else ())

    def released(self, pointer: Pointer) -> None:
        press, drag, begun = self._press, self._drag, self._begun
        self._let_go()
        if self._tokens.active:
            self._tokens.released(pointer)
        elif press is None:
            return
        elif not begun and not is_drag(press, pointer):
            if not isinstance(drag, Turn | Reshape):
                self._click(press)
        elif drag:
            outcome = drag.to(pointer, final=True)
            self._selection.change(outcome.things, outcome.verb)
        else:
            kept = self._selection.things if press.modifiers & _ADDING else ()
            self._selection.take([*kept, *finder(self._desk.floor).things_in(press.at, pointer.at)])

    def double_clicked(self, pointer: Pointer) -> None:
        thing = self._thing_at(pointer)
        if thing is None or not is_left(pointer) or pointer.modifiers & _ADDING or self._desk.combatant_at(pointer):
            self.pressed(pointer)
        elif isinstance(thing, Label):
            self._scribe.begin(thing)
        else:
            floor = with_new_corner(self._desk.floor, thing, self._bench.snap(pointer).at, REACH * pointer.pixel)
            self._bench.commit(floor, "add a corner")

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
            step = _FINE if fine else self._bench.map.grid.cell / (1 if self._bench.fineness == "whole" else 2)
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

    def _let_go(self) -> bool:
        held = self._press is not None
        self._press = self._drag = self._outcome = None
        self._begun = False
        if held:
            self._bench.ghosts.show_props()
        return held

    def _click(self, press: Pointer) -> None:
        thing = self._thing_at(press)
        if not press.modifiers & _ADDING:
            self._selection.take([thing] if thing else [])
            if self._desk.selected:
                self._desk.select(None)
        elif thing:
            self._selection.toggle(thing)

    def _thing_at(self, pointer: Pointer) -> Thing | None:
        return finder(self._desk.floor).thing_at(pointer.at, REACH * pointer.pixel)

    def _hovered(self) -> Thing | None:
        if self.pointer is None or self._tokens.active or self._desk.combatant_at(self.pointer):
            return None
        return self._thing_at(self.pointer)

    def _knob(self) -> Point | None:
        stalk = self._selection.chosen.stalk
        return stalk and towards(*stalk, _STALK / self._desk.view.camera.scale)

    def _handle_at(self, pointer: Pointer) -> Turn | Reshape | None:
        chosen, reach = self._selection.chosen, REACH * pointer.pixel
        if (knob := self._knob()) and math.dist(knob, pointer.at) <= reach:
            return Turn(chosen, pointer)
        corner = min(chosen.handles, key=lambda corner: math.dist(corner, pointer.at), default=None)
        # The middle of something small still moves it.
        if corner and math.dist(corner, pointer.at) <= min(reach, math.dist(chosen.middle, pointer.at)):
            return Reshape(self._bench, chosen, corner)
        return None
