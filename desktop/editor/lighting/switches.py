"""Placing switches, and choosing the lamps that each one works."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import REACH, EditorContext, snap_mark
from desktop.editor.lighting import preview
from desktop.tools.gestures import is_left
from desktop.widgets.panel import Panel, Value
from maps.base.words import plural
from maps.editing import edits, lamps
from maps.editing.picking import thing_index
from maps.model.map import Lamp, Switch
from rules.controller.change import Part
from rules.model.view import Figure, Mark


def offer_circuit(
    panel: Panel, editor: EditorContext, circuit: Callable[[], str], renamed: Callable[[str], object] | None = None
) -> None:
    """Adds the rows for one circuit: its name, what it works, and whether its lamps are on."""

    def rename(typed: str) -> None:
        changed = lamps.with_circuit_renamed(editor.map, circuit(), name := " ".join(typed.split()))
        if editor.commit_map(changed, "rename a circuit") and renamed:
            renamed(name)

    def works() -> str:
        every = lamps.lamps_on(editor.map, circuit())
        elsewhere = len(every) - sum(lamp.circuit == circuit() for lamp in editor.context.floor.lamps)
        if not every:
            return "It works no lamp yet."
        return f"It works {plural(len(every), 'lamp')}" + (
            f", {elsewhere} of them on other floors." if elsewhere else "."
        )

    def light(lit: bool) -> None:
        editor.commit_map(lamps.with_circuit_lit(editor.map, circuit(), lit), f"switch lamps {'on' if lit else 'off'}")

    def take_all() -> None:
        if not editor.commit_map(lamps.with_fuse_box(editor.map, circuit()), "wire a fuse box"):
            editor.context.say("Every lamp but the flames has a switch already.")

    panel.text("Name", Value(circuit, rename))
    panel.note(works)
    panel.flag("Switched on", Value(lambda: any(lamp.on for lamp in lamps.lamps_on(editor.map, circuit())), light))
    hint = "Give it every lamp on every floor that has no switch and does not flicker"
    panel.add(widgets.button("Make it the fuse box", take_all, "flash", hint=hint))


class SwitchTool(Tool):
    """Places switches. A click on a lamp then joins it to the switch, or takes it off."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._context = editor, editor.context
        self._chosen = ""
        self._pointer: Pointer | None = None

    @property
    def circuit(self) -> str:
        """That of the switch being wired, for as long as some floor has such a switch."""
        there = any(switch.circuit == self._chosen for floor in self._editor.map.floors for switch in floor.switches)
        return self._chosen if there else ""

    def hint(self) -> str:
        match self._hovered():
            case Switch():
                return "Click to choose the lamps of this switch."
            case Lamp() as lamp if self.circuit:
                change = "take this lamp off" if lamp.circuit == self.circuit else "put this lamp on"
                return f"Click to {change} {self.circuit}."
        if self.circuit:
            return "Click lamps on any floor to add them or take them off. Click elsewhere for another switch."
        return "Click beside a wall to place a switch, or click a switch to choose its lamps."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.when = lambda: not self.circuit
        panel.note("A new switch takes the lamps of its room. Then click any lamp to add it or take it off.")
        panel.when = lambda: self.circuit
        offer_circuit(panel, self._editor, lambda: self.circuit, self._choose)
        panel.follow(self._context.any_of(Part.MAP, self._context.floor_changed, self._context.tool_changed))
        return self._editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        floor = self._context.floor
        if circuit := self.circuit:
            yield from preview.wires(floor, {circuit})
            joined = lamps.wired((*floor.lamps, *floor.switches))
            yield from (Mark("wire", thing.at) for thing in joined if thing.circuit == circuit)
        if thing := self._hovered():
            yield Mark("wire", thing.at, thing.circuit or "No switch")
        elif self._pointer:
            yield from snap_mark(self._editor.snap_beside_walls(self._pointer))

    def pressed(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if not is_left(pointer):
            return
        match self._hovered():
            case Switch() as switch:
                self._take_up(switch)
            case Lamp() as lamp:
                self._wire(lamp)
            case None:
                self._place(pointer)

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def left(self) -> None:
        self._pointer = None

    def put_down(self) -> None:
        self._chosen, self._pointer = "", None

    def _choose(self, circuit: str) -> None:
        self._chosen = circuit
        self._context.tool_changed.emit()

    def _hovered(self) -> Lamp | Switch | None:
        if self._pointer is None:
            return None
        return thing_index(self._context.floor).light_at(self._pointer.at, REACH * self._pointer.pixel)

    def _take_up(self, switch: Switch) -> None:
        if not switch.circuit:
            switch = switch.but(circuit=lamps.new_circuit(self._editor.map))
            self._editor.commit(edits.replace(self._context.floor, [switch]), "name a circuit")
        self._choose(switch.circuit)

    def _wire(self, lamp: Lamp) -> None:
        if not self.circuit:
            self._context.warn("Place a switch first, or click the one that is to work this lamp.")
            return
        changed = lamp.but(circuit="" if lamp.circuit == self.circuit else self.circuit)
        self._editor.commit(edits.replace(self._context.floor, [changed]), "wire a lamp")

    def _place(self, pointer: Pointer) -> None:
        on, at = self._editor.map, self._editor.snap_beside_walls(pointer).at
        floor = lamps.with_new_switch(on, self._context.floor.id, at, circuit := lamps.new_circuit(on))
        if self._editor.commit(floor, "place a switch", floor.switches[-1:]):
            self._choose(circuit)
