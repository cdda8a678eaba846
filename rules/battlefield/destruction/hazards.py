"""Blasts that nobody threw, fuel that explodes, and burns, under any rule system. All are house defaults."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from maps.base.words import metres
from maps.editing import edits
from maps.model.library import PROPS
from maps.model.map import Map, Point, Prop
from maps.model.shapes import Shape
from rules.battlefield import fires, perception
from rules.battlefield.destruction import blasts, breakage, lamps
from rules.battlefield.destruction.blasts import BlastLine
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.gunfire.in_the_way import Toughness, can_be_hurt
from rules.dice.asking import Roll
from rules.dice.notation import parse_sum
from rules.engine.apply import turn_of
from rules.engine.protocols.hazards import Injury
from rules.engine.results import is_blow
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.engine.wearing_off import time_of
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event, Strike

_SOOT = "#3a3634"
_FIRE_OF_FUEL = 0.5
"""The share of an explosion's radius that it leaves burning."""


def roll_damage(step: Step, damage: str, labels: Sequence[str]) -> list[int]:
    """Rolls damage such as "2d6+1" once for each label. A plain number needs no dice."""
    terms, constant = parse_sum(damage)
    rolls = iter(step.roll_together(*(Roll(label, dice, purpose="damage") for label in labels for _, dice in terms)))
    return [max(constant + sum(sign * next(rolls).total for sign, _ in terms), 0) for _ in labels]


def _most(damage: str) -> int:
    terms, constant = parse_sum(damage)
    return constant + sum(sign * dice.count * dice.faces[-1 if sign > 0 else 0] for sign, dice in terms)


def _toughness(encounter: Encounter) -> Toughness:
    toughness: Toughness = encounter.rules.toughness
    return toughness


def start_fire(step: Step, floor: int, at: Point, radius: float, turns: int | None) -> None:
    """Lights a fire for so many turns, which outside a fight count from its start. None burns until it is put out."""
    turn = turn_of(step.encounter)
    until = None if turns is None else (time_of(turn) if turn else 1.0) + turns
    step.update_encounter(map=fires.with_fire(step.encounter.map, floor, at, radius, until))


@dataclass(frozen=True)
class Blast:
    """An explosion at a point."""

    floor: int
    at: Point
    damage: str
    radius: float
    burns_for: int = 0
    """The turns of fire that it leaves."""
    told: str = "A blast goes off"

    @property
    def _source(self) -> Combatant:
        """The rules of blasts measure from a thrower's floor, so a nobody stands on the spot."""
        return Combatant.model_construct(name="", character=None, floor=self.floor, at=self.at)

    def ground(self, encounter: Encounter) -> Shape:
        """The ground that it covers, as it is drawn."""
        return blasts.template(encounter, self._source, self.at, self.radius, _toughness(encounter), _most(self.damage))

    def caught(self, encounter: Encounter) -> list[tuple[Combatant, BlastLine]]:
        """Those whom it could hurt, nearest first."""
        people = [who for who in perception.candidates(encounter, self._source) if can_be_hurt(encounter, who)]
        near = blasts.within_reach(encounter, self._source, self.at, self.radius, people, _toughness(encounter))
        return [
            (who, reached)
            for who, reached in near
            if min(reached.cover.values()) < self._left(encounter, _most(self.damage), reached.line.distance)
        ]

    def go_off(self, step: Step) -> None:
        """Rolls its damage for each person caught, and once for all the things round it."""
        encounter, source, caught = step.encounter, self._source, self.caught(step.encounter)
        text = f"{self.told}{'' if caught else ', and catches nobody'}."
        step.log(
            "attack",
            text,
            effect=self.told,
            path=(self.at,),
            floor=self.floor,
            strike=Strike(form="blast", radius=self.radius),
        )

        injuries = []
        rolls = roll_damage(step, self.damage, [f"Blast damage to {who.name}" for who, _ in caught])
        for (who, reached), rolled in zip(caught, rolls, strict=True):
            points = self._left(encounter, rolled, reached.line.distance)
            cause = f"At {metres(reached.line.distance)}, the blast"
            injuries.append(Injury(who.id, points, cause, reached.in_the_open or tuple(reached.cover), reached.cover))
        system_of(encounter).hazards.injure(step, injuries)

        if things := breakage.things_in_blast(step.encounter, source, self.at, self.radius, _toughness(encounter)):
            (force,) = roll_damage(step, self.damage, ["Damage to things in the blast"])
            breakage.damage_by_blast(
                step, source, things, lambda distance: self._left(encounter, force, distance), _toughness(encounter)
            )
        lamps.put_out_by_blast(step, source, self.at, self.radius, self.floor)
        if self.burns_for:
            start_fire(step, self.floor, self.at, self.radius * _FIRE_OF_FUEL, self.burns_for)

    def is_among(self, events: Sequence[Event]) -> bool:
        """Whether these events tell that it has gone off already."""
        return any((event.effect, event.path, event.floor) == (self.told, (self.at,), self.floor) for event in events)

    def _left(self, encounter: Encounter, points: int, distance: float) -> int:
        return max(system_of(encounter).hazards.at_distance(encounter, points, distance, self.radius), 0)


def blast_of(encounter: Encounter, floor: int, prop: Prop) -> Blast:
    """The explosion of a prop's fuel."""
    rules, middle = fire_rules(encounter), shapely.MultiPoint(prop.outline).centroid
    damage = rules.fuel_damage or system_of(encounter).hazards.usual.blast
    return Blast(floor, (middle.x, middle.y), damage, rules.fuel_radius, rules.fuel_burns, f"The {prop.noun} explodes")


def explode(step: Step, ignited: Sequence[tuple[int, Prop]]) -> None:
    """Blows up these props, each on its floor, and then whatever they ignite.

    A vehicle leaves a burnt-out wreck, which is still cover.
    """
    waiting = list(ignited)
    _take_away(step, waiting)
    for floor, prop in waiting:
        before = step.encounter.map
        blast_of(step.encounter, floor, prop).go_off(step)
        _take_away(step, more := _ignited(step.encounter, before))
        waiting += more
    for floor, prop in waiting:
        if PROPS[prop.kind].vehicle:
            wreck = prop.but(burnt_out=True, colour=_SOOT, damage=max(prop.damage, 1))
            breakage.put_floor(step, edits.add(step.encounter.map.floor(floor), [wreck]))


def _take_away(step: Step, props: Sequence[tuple[int, Prop]]) -> None:
    """What is about to go off leaves the map at once, so that nothing is ignited twice."""
    for floor_id, prop in props:
        floor = step.encounter.map.floor(floor_id)
        # Something new may have been given the id of one that was wrecked.
        if isinstance(there := floor.thing(prop.id), Prop) and there.fuel:
            breakage.put_floor(step, edits.remove(floor, [prop.id]))


def _ignited(encounter: Encounter, before: Map) -> list[tuple[int, Prop]]:
    """The props with fuel that have been wrecked since, and the volatile ones that have been damaged at all."""
    found = []
    for old, new in zip(before.floors, encounter.map.floors, strict=False):
        if old.props is not new.props and fire_rules(encounter).fuel_explodes:
            left = {prop.id: prop for prop in new.props if prop.fuel}
            for prop in (prop for prop in old.props if prop.fuel):
                if prop.id not in left or (prop.fuel == "volatile" and left[prop.id].damage > prop.damage):
                    found.append((old.id, prop))
    return found


def _burnt(encounter: Encounter, before: Encounter, events: Sequence[Event]) -> Iterator[Combatant]:
    """Those who have walked into a fire, and those who stand in one as a turn ends."""
    walks = {event.actor: event.path for event in events if event.kind == "move" and event.path}
    was = turn_of(before)
    now = was and turn_of(encounter)
    turn_over = was is not None and now is not None and now.number > was.number
    for who in encounter.combatants:
        floor = before.map.floor_or_first(who.floor)
        walked = who.id in walks and fires.walks_into_fire(floor, walks[who.id])
        if (walked or (turn_over and fires.fires_met(floor, [who.at]))) and can_be_hurt(encounter, who):
            yield who


class SharedHazards:
    """The part of `rules.engine.protocols.hazards.Hazards` that is the same under every rule system."""

    def follow_up(self, step: Step, before: Encounter, events: Sequence[Event]) -> None:
        """Sets off the fuel that these events have damaged, and lets fires burn."""
        if before.map is not step.encounter.map and any(map(is_blow, events)):
            ignited = _ignited(step.encounter, before.map)
            explode(step, [pair for pair in ignited if not blast_of(step.encounter, *pair).is_among(events)])

        # A burn ignores armour.
        if any(map(fires.fires_on, before.map.floors)) and (burnt := list(_burnt(step.encounter, before, events))):
            hazards = system_of(step.encounter).hazards
            damage = fire_rules(step.encounter).fire_damage or hazards.usual.fire
            rolls = roll_damage(step, damage, [f"Fire damage to {who.name}" for who in burnt])
            burns = zip(burnt, rolls, strict=True)
            hazards.injure(step, [Injury(who.id, points, "The fire", ignores_armour=True) for who, points in burns])
