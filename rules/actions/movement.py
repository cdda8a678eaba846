"""Getting about: walking, turning, stances, doors and stairs."""

import math
from dataclasses import dataclass
from typing import ClassVar

import shapely

from maps import paths
from maps.body import HEIGHT, Stance
from maps.editing import edits
from maps.errors import Refusal
from maps.grid import bearing
from maps.model import DoorState, Point, Stairs, Wall
from maps.shapes import polygon
from rules import vehicles, zones
from rules.encounter import Combatant, Encounter
from rules.engine import out_of_turn
from rules.ground import survey_at
from rules.step import Step
from rules.systems import system_of
from rules.turns import SLACK


def cost_of(encounter: Encounter, who: Combatant, path: tuple[Point, ...]) -> float:
    return paths.price(survey_at(encounter, who), path, system_of(encounter).allowance(encounter, who).costs)


def breaches(encounter: Encounter, who: Combatant, path: tuple[Point, ...]) -> list[str]:
    """The rules that walking this path would break."""
    found = list(out_of_turn(encounter, who.id))
    cost, left = cost_of(encounter, who, path), system_of(encounter).allowance(encounter, who).left
    if math.isinf(cost) or paths.blocked(survey_at(encounter, who), path):
        found.append("There is no way through.")
    elif cost > left + SLACK and not found:
        found.append(f"{who.name} has only {left:.1f} m left.")
    return found


@dataclass(frozen=True)
class Move:
    """Walks through these points from where the combatant stands, and ends up facing the way it went."""

    who: int
    through: tuple[Point, ...]
    label: ClassVar[str] = "move"

    def run(self, step: Step) -> None:
        start = step[self.who]
        path = (start.at, *self.through)
        step.breach(breaches(step.encounter, start, path))
        step.start_playing()
        system, told = system_of(step.encounter), len(step.events)
        for zone, so_far in zones.along(step.encounter, start, path):
            step.amend(self.who, at=so_far[-1])
            crossing = system.cross(step, self.who, zone, rising=False)
            if crossing != "goes_on":
                path = so_far if crossing == "stops" else path[:1]
                break
        step.amend(self.who, at=start.at)
        if len(path) > 1:
            self._arrive(step, start, path, told)

    def _arrive(self, step: Step, start: Combatant, path: tuple[Point, ...], told: int) -> None:
        length = shapely.LineString(path).length
        cost = cost_of(step.encounter, start, path)
        facing = bearing(path[-2], path[-1]) if path[-2] != path[-1] else start.facing
        vehicles.drive(step, self.who, path[-1], facing)
        step.tell("move", f"{start.name} moves {length:.1f} m.", actor=self.who, path=path)
        # How far it got is known only now, but it reads better before what it ran into.
        step.events.insert(told, step.events.pop())
        if step.encounter.fight is not None:
            system_of(step.encounter).moved(step, self.who, length if math.isinf(cost) else cost)


@dataclass(frozen=True)
class Place:
    """The GM's hand: puts a combatant anywhere, at no cost."""

    who: int
    at: Point
    floor: int | None = None
    label: ClassVar[str] = "place"

    def run(self, step: Step) -> None:
        who = step[self.who]
        floor = step.encounter.map.floor(who.floor if self.floor is None else self.floor)
        step.amend(self.who, at=self.at, floor=floor.id)
        vehicles.check_seats(step)
        if step.encounter.fight is not None:
            step.tell("gm", f"The GM moves {who.name}.")


@dataclass(frozen=True)
class Face:
    who: int
    facing: float
    label: ClassVar[str] = "turn"

    def run(self, step: Step) -> None:
        step.amend(self.who, facing=self.facing % 360)


@dataclass(frozen=True)
class TakeStance:
    who: int
    stance: Stance
    label: ClassVar[str] = "change stance"

    def run(self, step: Step) -> None:
        before = step[self.who]
        if before.stance == self.stance:
            return
        step.amend(self.who, stance=self.stance)
        rising = HEIGHT[self.stance] > HEIGHT[before.stance]
        for zone in zones.around(step.encounter, before) if rising else ():
            crossing = system_of(step.encounter).cross(step, self.who, zone, rising=True)
            if crossing == "stays_put":
                step.amend(self.who, stance=before.stance)
            if crossing != "goes_on":
                return
        if step.encounter.fight is not None:
            step.tell("action", f"{before.name} is {self.stance}.", actor=self.who)


@dataclass(frozen=True)
class UseDoor:
    floor: int
    door: int
    state: DoorState
    label: ClassVar[str] = "use a door"

    def run(self, step: Step) -> None:
        floor = step.encounter.map.floor(self.floor)
        door = floor.thing(self.door)
        if not isinstance(door, Wall) or door.door is None:
            raise Refusal("There is no door there.")
        if door.door == "locked" and self.state == "open":
            step.breach(["The door is locked."])
        step.start_playing()
        step.change(map=step.encounter.map.with_floor(edits.replace(floor, [door.but(door=self.state)])))
        step.tell("action", f"A door is now {self.state}.")


def stairs_under(encounter: Encounter, who: Combatant) -> Stairs | None:
    """The stairs to another floor on which a combatant stands."""
    others = {floor.id for floor in encounter.map.floors} - {who.floor}
    for stairs in encounter.map.floor(who.floor).stairs:
        if stairs.to_floor in others and polygon(stairs.outline).intersects(shapely.Point(who.at)):
            return stairs
    return None


@dataclass(frozen=True)
class TakeStairs:
    who: int
    label: ClassVar[str] = "take the stairs"

    def run(self, step: Step) -> None:
        who = step[self.who]
        if (stairs := stairs_under(step.encounter, who)) is None:
            raise Refusal(f"{who.name} is not on any stairs to another floor.")
        step.start_playing()
        step.amend(self.who, floor=stairs.to_floor, riding=None)
        floor = step.encounter.map.floor(stairs.to_floor)
        step.narrate(self.who, "takes the stairs", f" to {floor.name}")
