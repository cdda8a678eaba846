"""Working the lights: a switch, a fuse box, or one lamp."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from maps.base.errors import Refusal
from maps.base.words import plural
from maps.editing import edits
from maps.editing.lamps import lamps_on, with_circuit_lit
from maps.model.map import Lamp, Map, Switch
from rules.engine.step import Step

LampState: TypeAlias = Literal["on", "off", "broken"]


def is_on(on: Map, switch: Switch) -> bool:
    """Whether any lamp that the switch works is switched on."""
    return any(lamp.on for lamp in lamps_on(on, switch.circuit))


def state_of(lamp: Lamp) -> LampState:
    return "broken" if lamp.broken else "on" if lamp.on else "off"


@dataclass(frozen=True)
class UseSwitch:
    """Switches a circuit off, on every floor, or on again. Like a door, it takes no action."""

    floor: int
    switch: int
    label: ClassVar[str] = "use a switch"

    def run(self, step: Step) -> None:
        on = step.encounter.map
        switch = on.floor(self.floor).thing(self.switch)
        if not isinstance(switch, Switch):
            raise Refusal("There is no switch there.")
        if not (switch.circuit and (lamps := lamps_on(on, switch.circuit))):
            raise Refusal("That switch works no lamp. Give it a circuit in Prep.")
        lit, working = not is_on(on, switch), sum(not lamp.broken for lamp in lamps)
        step.start_playing()
        step.update_encounter(map=with_circuit_lit(on, switch.circuit, lit))
        step.log("action", f"{switch.circuit} is switched {'on' if lit else 'off'}: {plural(working, 'lamp')}.")


@dataclass(frozen=True)
class SetLamp:
    """Lights one lamp, puts it out or breaks it, at the GM's word."""

    floor: int
    lamp: int
    state: LampState
    label: ClassVar[str] = "change a lamp"

    def run(self, step: Step) -> None:
        floor = step.encounter.map.floor(self.floor)
        lamp = floor.thing(self.lamp)
        if not isinstance(lamp, Lamp):
            raise Refusal("There is no lamp there.")
        changed = lamp.but(broken=True) if self.state == "broken" else lamp.but(broken=False, on=self.state == "on")
        step.start_playing()
        step.update_encounter(map=step.encounter.map.with_floor(edits.replace(floor, [changed])))
        step.log("action", f"A lamp is now {self.state}.")
