"""Getting about: walking, turning, stances, doors and stairs."""

import math
from dataclasses import dataclass
from typing import ClassVar

import shapely

from maps.base.errors import Refusal
from maps.editing import edits
from maps.height.drops import floor_under
from maps.height.levels import level_of
from maps.model.body import HEIGHT, Stance
from maps.model.grid import bearing
from maps.model.map import DoorState, Point, Stairs, Wall
from maps.model.shapes import polygon
from maps.queries import paths
from rules.battlefield import bodies, vehicles
from rules.battlefield.distances import geometry_at
from rules.battlefield.fall_rules import fall_rules
from rules.battlefield.gunfire import zones
from rules.engine.apply import out_of_turn
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.engine.turns import SLACK
from rules.model.encounter import Combatant, Encounter
from rules.party.reach import unknown_to
from rules.stealth import spotting

_NOTICEABLE = 0.1
"""The metres by which the ground must help or hinder a move for the log to say so."""


def cost_of(encounter: Encounter, who: Combatant, path: tuple[Point, ...]) -> float:
    """What a path takes of a combatant's movement, in metres of open ground."""
    return paths.price(geometry_at(encounter, who), path, system_of(encounter).allowance(encounter, who).costs)


def distance_in_words(encounter: Encounter, who: Combatant, path: tuple[Point, ...]) -> str:
    """How far a walk is, as the log will say it."""
    return _in_words(encounter, who, paths.length_of(path), cost_of(encounter, who, path))


def _in_words(encounter: Encounter, who: Combatant, length: float, cost: float) -> str:
    if math.isinf(cost):
        return f"{length:.1f} m"
    spent = f"{system_of(encounter).allowance(encounter, who).shown(cost):.1f} m"
    return spent if abs(cost - length) < _NOTICEABLE else f"{length:.1f} m, which counts as {spent}"


def breaches(encounter: Encounter, who: Combatant, path: tuple[Point, ...], pausing: bool = False) -> list[str]:
    """The rules that walking this path would break. One who is only `pausing` at its end may do so on a friend."""
    found = list(out_of_turn(encounter, who.id))
    cost, left = cost_of(encounter, who, path), system_of(encounter).allowance(encounter, who).left
    if math.isinf(cost) or paths.blocked(geometry_at(encounter, who), path):
        found.append("There is no way through.")
    elif in_the_way := _body_in_the_way(encounter, who, path, pausing):
        found.append(in_the_way)
    elif cost > left + SLACK and not found:
        found.append(f"{who.name} has only {left:.1f} m left.")
    return found


def _body_in_the_way(encounter: Encounter, who: Combatant, path: tuple[Point, ...], pausing: bool) -> str:
    """Bodies take up room [house]: nobody walks through a foe, or stops on anyone but the fallen."""
    met = [foe for _, foe in bodies.foes_met(encounter, who, path)]
    under = [] if pausing or path[-1] == who.at else bodies.stood_on(encounter, who, path[-1])
    unknown = unknown_to(encounter, who) if met or under else set()
    if taken := next((other for other in under if other.id not in unknown), None):
        return f"{who.name} cannot stop on {taken.name}."
    blocking = next((foe for foe in met if foe.id not in unknown), None)
    return f"There is no way past {blocking.name}." if blocking else ""


def surprise(
    encounter: Encounter, who: Combatant, path: tuple[Point, ...]
) -> tuple[Combatant, tuple[Point, ...]] | None:
    """The first foe whom a walker does not know of and would run into, with the path as far as it then gets."""
    met = bodies.foes_met(encounter, who, path)
    met += [(paths.length_of(path), other) for other in bodies.stood_on(encounter, who, path[-1])]
    unknown = unknown_to(encounter, who) if met else set()
    return next(((foe, bodies.stopped(encounter, who, path, metres)) for metres, foe in met if foe.id in unknown), None)


@dataclass(frozen=True)
class Move:
    """Walks through these points from where the combatant stands, and ends up facing the way it went."""

    who: int
    through: tuple[Point, ...]
    pausing: bool = False
    """The walk goes on after this, as when a door has been opened."""
    label: ClassVar[str] = "move"

    def run(self, step: Step) -> None:
        start = step[self.who]
        path = (start.at, *self.through)
        step.breach(breaches(step.encounter, start, path, self.pausing))
        step.start_playing()

        # A foe whom the walker did not know of stops the move, and is then seen [house].
        found, path = surprise(step.encounter, start, path) or (None, path)

        # Coming into a guard's view stops the move there. Beyond a zone's edge, guards look only at where it ends.
        system, told = system_of(step.encounter), len(step.events)
        in_view = None
        if any(who.watch for who in step.encounter.combatants):
            clear = next((so_far for _, so_far in zones.along(step.encounter, start, path)), path)
            if (unseen := spotting.walk(step, start, clear)) != clear:
                found, path, in_view = None, unseen, None if start.watch else unseen

        # Whoever walks into suppressive fire meets it at the zone's edge, and may get no further.
        for zone, so_far in zones.along(step.encounter, start, path):
            step.update_combatant(self.who, at=so_far[-1])
            crossing = system.cross(step, self.who, zone, rising=False)
            if crossing != "goes_on":
                # One who is stopped on top of a friend falls a step short.
                walked = paths.length_of(so_far)
                on_someone = crossing == "stops" and bodies.stood_on(step.encounter, step[self.who], so_far[-1])
                stopped = bodies.stopped(step.encounter, start, so_far, walked) if on_someone else so_far
                found, path = None, stopped if crossing == "stops" else path[:1]
                break
        step.update_combatant(self.who, at=start.at)
        if len(path) > 1:
            self._arrive(step, start, path, told, halted=path == in_view)
        if found:
            self._run_into(step, found)

    def _run_into(self, step: Step, foe: Combatant) -> None:
        step.update_combatant(foe.id, hiding=False)
        step.face(self.who, foe.at)
        text = f"{step[self.who].name} runs into {foe.name}, and stops."
        step.log("action", text, target=foe.id, effect=f"{foe.name} is in the way")

    def _arrive(self, step: Step, start: Combatant, path: tuple[Point, ...], told: int, halted: bool) -> None:
        length = paths.length_of(path)
        cost = cost_of(step.encounter, start, path)
        how_far = _in_words(step.encounter, start, length, cost)
        facing = bearing(path[-2], path[-1]) if path[-2] != path[-1] else start.facing
        vehicles.drive(step, self.who, path[-1], facing)
        why = ", and stops in a guard's view" if halted else ""
        step.log("move", f"{start.name} moves {how_far}{why}.", actor=self.who, path=path)
        # How far it got is known only now, but it reads better before what it ran into.
        step.events.insert(told, step.events.pop())
        if step.encounter.fight is not None:
            system_of(step.encounter).moved(step, self.who, length if math.isinf(cost) else cost)


@dataclass(frozen=True)
class Place:
    """Puts a combatant wherever the GM says, at no cost."""

    who: int
    at: Point
    floor: int | None = None
    """None is its own floor or, where that is open air, the one below."""
    label: ClassVar[str] = "place"

    def run(self, step: Step) -> None:
        who = step[self.who]
        on = step.encounter.map
        floor = on.floor(floor_under(on, who.floor, self.at) if self.floor is None else self.floor)
        step.update_combatant(self.who, at=self.at, floor=floor.id)
        vehicles.check_seats(step)
        if step.encounter.fight is not None:
            step.log("gm", f"The GM moves {who.name}.")


@dataclass(frozen=True)
class Face:
    """Turns a combatant on the spot, at no cost."""

    who: int
    facing: float
    label: ClassVar[str] = "turn"

    def run(self, step: Step) -> None:
        step.update_combatant(self.who, facing=self.facing % 360)


@dataclass(frozen=True)
class TakeStance:
    """Has a combatant take another stance, such as prone."""

    who: int
    stance: Stance
    label: ClassVar[str] = "change stance"

    def run(self, step: Step) -> None:
        before = step[self.who]
        if before.stance == self.stance:
            return
        step.update_combatant(self.who, stance=self.stance)

        # Rising inside a zone of suppressive fire counts as entering it.
        rising = HEIGHT[self.stance] > HEIGHT[before.stance]
        for zone in zones.around(step.encounter, before) if rising else ():
            crossing = system_of(step.encounter).cross(step, self.who, zone, rising=True)
            if crossing == "stays_put":
                step.update_combatant(self.who, stance=before.stance)
            if crossing != "goes_on":
                return
        if step.encounter.fight is not None:
            step.log("action", f"{before.name} is {self.stance}.", actor=self.who)


@dataclass(frozen=True)
class UseDoor:
    """Opens, closes or locks a door. Opening a locked one breaks a rule."""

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
        step.update_encounter(map=step.encounter.map.with_floor(edits.replace(floor, [door.but(door=self.state)])))
        step.log("action", f"A door is now {self.state}.")


def ways_under(encounter: Encounter, who: Combatant) -> dict[int, Stairs]:
    """The floors that a combatant can go to from where it stands, each with its stairs, ladder or lift.

    A lift goes to every floor of its shaft.
    """
    on, found = encounter.map, dict[int, Stairs]()
    others, floors = {floor.id for floor in on.floors} - {who.floor}, [who.floor]
    for floor in floors:
        for stairs in on.floor(floor).stairs:
            usable = stairs.to_floor in others - found.keys() and (floor == who.floor or stairs.kind == "lift")
            if usable and shapely.intersects_xy(polygon(stairs.outline), *who.at):
                found[stairs.to_floor] = stairs
                floors += [stairs.to_floor] if stairs.kind == "lift" else []
    return found


def stairs_under(encounter: Encounter, who: Combatant) -> Stairs | None:
    """The first stairs to another floor on which a combatant stands."""
    return next(iter(ways_under(encounter, who).values()), None)


@dataclass(frozen=True)
class TakeStairs:
    """Takes a combatant to another floor by the stairs, ladder or lift on which it stands."""

    who: int
    to_floor: int | None = None
    """None is the first that they lead to."""
    label: ClassVar[str] = "take the stairs"

    def run(self, step: Step) -> None:
        who, on = step[self.who], step.encounter.map
        ways = ways_under(step.encounter, who)
        to = next(iter(ways), None) if self.to_floor is None else self.to_floor
        if to is None or to not in ways:
            raise Refusal(f"{who.name} is not on any stairs to {'another' if to is None else 'that'} floor.")
        step.start_playing()

        # A lift carries everyone who is in it.
        stairs, inside = ways[to], polygon(ways[to].outline)
        company = step.encounter.on_floor(who.floor) if stairs.kind == "lift" else []
        for rider in (
            who,
            *(other for other in company if other is not who and shapely.intersects_xy(inside, *other.at)),
        ):
            step.update_combatant(rider.id, floor=to, riding=None)
            step.update_combatant(rider.id, at=bodies.free_spot(step.encounter, step[rider.id]))
            step.narrate(rider.id, f"takes the {stairs.kind}", f" to {on.floor(to).name}")

        # Each metre of a ladder costs two of movement [house].
        if stairs.kind == "ladder" and step.encounter.fight is not None:
            height = abs(level_of(on, to).elevation - level_of(on, who.floor).elevation)
            system_of(step.encounter).moved(step, self.who, height * fall_rules(step.encounter).ladder_cost)
