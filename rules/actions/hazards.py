"""Harm at the GM's word: damage, a blast, an explosion of fuel, and lighting and putting out fires."""

from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from maps.editing import edits
from maps.model.body import LOCATIONS, Location
from maps.model.map import Point, Prop
from rules.battlefield import fires
from rules.battlefield.destruction import hazards
from rules.battlefield.destruction.hazards import Blast
from rules.battlefield.gunfire.in_the_way import can_be_hurt
from rules.engine.protocols.hazards import Injury
from rules.engine.step import Step
from rules.engine.systems import system_of


def _check_on_the_map(step: Step, at: Point) -> None:
    if not step.encounter.map.holds(at):
        raise Refusal("That is off the map.")


@dataclass(frozen=True)
class DealDamage:
    """Deals damage to each of these combatants, rolled anew for each, and taken by the rule system's own steps."""

    who: tuple[int, ...]
    damage: str
    location: Location | None = None
    """None leaves it to the rules."""
    ignores_armour: bool = False
    label: ClassVar[str] = "deal damage"

    def run(self, step: Step) -> None:
        people = [step[who] for who in self.who if can_be_hurt(step.encounter, step[who])]
        if not people:
            raise Refusal("Damage does nothing to the dead, or to an army. Set an army's morale from its More menu.")
        step.start_playing()
        rolls = hazards.roll_damage(step, self.damage, [f"Damage to {who.name}" for who in people])
        among = (self.location,) if self.location else LOCATIONS
        injuries = [
            Injury(who.id, points, "The GM's damage", among, ignores_armour=self.ignores_armour)
            for who, points in zip(people, rolls, strict=True)
        ]
        system_of(step.encounter).hazards.injure(step, injuries)


@dataclass(frozen=True)
class SetOff:
    """Sets off a blast."""

    blast: Blast
    label: ClassVar[str] = "set off a blast"

    def run(self, step: Step) -> None:
        _check_on_the_map(step, self.blast.at)
        step.start_playing()
        self.blast.go_off(step)


@dataclass(frozen=True)
class BlowUp:
    """Makes a prop with fuel in it explode."""

    floor: int
    prop: int
    label: ClassVar[str] = "blow up a prop"

    def run(self, step: Step) -> None:
        prop = step.encounter.map.floor(self.floor).thing(self.prop)
        if not (isinstance(prop, Prop) and prop.fuel):
            raise Refusal("There is nothing there that can explode.")
        step.start_playing()
        hazards.explode(step, [(self.floor, prop)])


@dataclass(frozen=True)
class StartFire:
    """Lights a fire. Before anything has been played, it becomes part of the set-up."""

    floor: int
    at: Point
    radius: float
    turns: int | None
    """None burns until it is put out."""
    label: ClassVar[str] = "start a fire"

    def run(self, step: Step) -> None:
        _check_on_the_map(step, self.at)
        hazards.start_fire(step, self.floor, self.at, self.radius, self.turns)
        if step.encounter.setup is not None:
            step.log("action", "A fire breaks out.", effect="A fire breaks out", path=(self.at,), floor=self.floor)


@dataclass(frozen=True)
class PutOutFire:
    """Puts out the fires at a point."""

    floor: int
    at: Point
    label: ClassVar[str] = "put out a fire"

    def run(self, step: Step) -> None:
        on, floor = step.encounter.map, step.encounter.map.floor(self.floor)
        if not (burning := fires.fires_met(floor, [self.at])):
            raise Refusal("Nothing is burning there.")
        step.update_encounter(map=on.with_floor(edits.remove(floor, [fire.id for fire in burning])))
        if step.encounter.setup is not None:
            step.log("action", "A fire is put out.", effect="A fire goes out", path=(self.at,), floor=self.floor)
