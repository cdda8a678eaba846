"""The tool with which the GM sets triggers by pointing at the map."""

import math
from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.stealth.overlay import place_of
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets.panel import Panel, Value
from maps.base.words import listed
from maps.editing.lamps import circuits, wired
from maps.editing.outlines import Points, rectangle
from maps.model.map import Wall
from maps.model.shapes import polygon
from maps.queries.areas import thing_at
from rules.actions.stealth.triggers import ConfirmTrigger, RemoveTrigger, SetTrigger
from rules.model.briefing import MOST_TURNS
from rules.model.triggers import Trigger
from rules.model.view import Figure, Ring, ShapeFigure
from rules.stealth.triggers import cause_in_words

_CAUSES = {"alarm": "Alarm", "turn": "Turn", "door": "Door", "area": "Area"}
_GRAB_PIXELS = 11
_NEW = Trigger()


class TriggerTool(Tool):
    """Edits one trigger. A door or a dragged area is its cause; people and lights that are clicked are its effects."""

    name, icon, key = "Triggers", "bell-ring-outline", "Shift+T"
    modes = ("prep", "play")

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._id = _NEW.id
        self._press: Pointer | None = None
        self._area: Points | None = None
        self._panel = Panel(context.view)

    @property
    def trigger(self) -> Trigger:
        """The trigger in the panel. A new one is added to the encounter by its first change."""
        return next((each for each in self._context.encounter.triggers if each.id == self._id), _NEW)

    def options(self) -> QWidget:
        panel, context = self._panel, self._context
        panel.choice("Trigger", self._listed, Value(lambda: self.trigger.id, lambda key: self._show(int(key))))
        panel.strip("When", _CAUSES, self._field("cause"))
        panel.note(self._cause)
        panel.when = lambda: self.trigger.cause == "turn"
        turn = Value(lambda: self.trigger.turn, lambda number: self._change(turn=int(number)))
        panel.number("Turn", turn, 1, MOST_TURNS, "", whole=True)
        panel.when = None
        panel.note("Then", "heading")
        panel.note(self._arrivals)
        panel.when = lambda: self.trigger.circuit or circuits(context.encounter.map)
        panel.choice("Lights", self._circuits, self._field("circuit"))
        panel.when = lambda: self.trigger.circuit
        lit = Value(lambda: "on" if self.trigger.lit else "off", lambda key: self._change(lit=key == "on"))
        panel.segments("Go", {"on": "On", "off": "Off"}, lit)
        panel.when = None
        panel.flag("Every guard is alerted", self._field("alerts"), "As by a siren or a radio.")
        panel.text("Your note", self._field("note"), blank="For you alone")
        panel.when = lambda: self.trigger.state == "done"
        panel.add(widgets.button("It has gone off. Set it again", lambda: self._change(state="set"), "restart"))
        panel.when = lambda: self.trigger is not _NEW
        panel.add(
            widgets.row(
                widgets.button("New", lambda: self._show(_NEW.id), "plus"),
                widgets.button("Set it off", lambda: context.perform(ConfirmTrigger(self._id)), hint="Do it all now."),
                widgets.button("Remove", lambda: context.perform(RemoveTrigger(self._id)), "delete-outline"),
            )
        )
        panel.follow(context.encounter_changed)
        return panel

    def hint(self) -> str:
        return "Click a door or drag an area for when. Click people to keep them waiting, or a switch for its lights."

    def figures(self) -> Iterator[Figure]:
        encounter, trigger, floor = self._context.encounter, self.trigger, self._context.floor.id
        if self._area:
            yield ShapeFigure("draft", polygon(self._area))
        elif trigger.floor == floor and (shape := place_of(encounter, trigger)):
            yield ShapeFigure("selection", shape)
        waiting = (who for who in encounter.reserves if who.id in trigger.brings and who.floor == floor)
        yield from (Ring("selection", who.at, who.size * 0.7) for who in waiting)

    def pressed(self, pointer: Pointer) -> None:
        self._press = pointer if is_left(pointer) else None

    def moved(self, pointer: Pointer) -> None:
        if self._press and is_drag(self._press, pointer):
            self._area = rectangle(self._press.at, pointer.at)

    def released(self, pointer: Pointer) -> None:
        press, area, self._press, self._area = self._press, self._area, None, None
        if area and polygon(area).area:
            self._change(cause="area", area=area, floor=self._context.floor.id)
        elif press and not area:
            self._clicked(pointer)

    def cancel(self) -> bool:
        begun, self._press, self._area = self._press is not None, None, None
        return begun

    def taken_up(self) -> None:
        self._id = _NEW.id

    def _clicked(self, pointer: Pointer) -> None:
        context, trigger, near = self._context, self.trigger, _GRAB_PIXELS * pointer.pixel
        floor = context.floor
        waiting = (who for who in context.encounter.reserves if who.floor == floor.id)
        who = context.combatant_at(pointer) or next(
            (who for who in waiting if math.dist(who.at, pointer.at) <= max(near, who.size / 2)), None
        )
        fittings = (each for each in wired(floor.things()) if each.circuit and math.dist(each.at, pointer.at) <= near)
        if who:
            others = tuple(other for other in trigger.brings if other != who.id)
            self._change(brings=others if who.id in trigger.brings else (*others, who.id))
        elif fitting := next(fittings, None):
            self._change(circuit=fitting.circuit)
        elif isinstance(door := thing_at(context.geometry, pointer.at, near), Wall) and door.door:
            self._change(cause="door", door=door.id, floor=floor.id)

    def _field(self, name: str) -> Value:
        return Value(lambda: getattr(self.trigger, name), lambda value: self._change(**{name: value}))

    def _change(self, **changes: Any) -> None:
        is_new = self.trigger is _NEW
        if self._context.perform(SetTrigger(self.trigger.but(**changes))) and is_new:
            self._show(self._context.encounter.triggers[-1].id)

    def _show(self, number: int) -> None:
        self._id, trigger = number, next((each for each in self._context.encounter.triggers if each.id == number), _NEW)
        if place_of(self._context.encounter, trigger) and trigger.floor != self._context.floor.id:
            self._context.show_floor(trigger.floor)
        self._panel.refresh()
        self._context.sketched.emit()

    def _listed(self) -> dict[str, str]:
        triggers = self._context.encounter.triggers
        return {str(_NEW.id): "A new one"} | {str(each.id): f"{each.id}. {cause_in_words(each)}" for each in triggers}

    def _circuits(self) -> dict[str, str]:
        names = (*circuits(self._context.encounter.map), self.trigger.circuit)
        return {"": "Stay as they are"} | {name: name for name in names if name}

    def _cause(self) -> str:
        trigger = self.trigger
        placed = place_of(self._context.encounter, trigger) is not None
        return {
            "alarm": "As soon as any guard is alert.",
            "turn": "When the fight reaches this turn.",
            "door": "When the party opens the marked door, or breaks it." if placed else "Click the door on the map.",
            "area": "When one of the party enters the marked area." if placed else "Drag out the area on the map.",
        }[trigger.cause]

    def _arrivals(self) -> str:
        names = [who.name for who in self._context.encounter.reserves if who.id in self.trigger.brings]
        if not names:
            return "Click people on the map to keep them waiting as reinforcements."
        return f"{listed(names)} will arrive. Click one again to put it back on the map."
