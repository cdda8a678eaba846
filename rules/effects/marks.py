"""Puts down the marks of an action: holes where its misses ended, wreckage, scorch and blood."""

import math
from collections.abc import Callable, Iterator, Sequence

from maps.geometry.floor import floor_geometry
from maps.model.grid import bearing, towards
from maps.model.map import Point
from rules.effects.attacks import SeenAttack, Victim, attacks_in, bleeds, victims
from rules.effects.rounds import first_struck, rounds_of
from rules.effects.wreckage import wreckage
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.model.marks import MOST_MARKS, WIDEST_MARK, FightMark

_HOLE, _SPATTER, _POOL = 0.2, 0.55, 0.8
"""Radii in metres. They are larger than life, to be seen from across a table."""
_SCORCHED, _LEAST_SCORCH = 0.4, 0.7
"""The share of a blast's radius that is scorched, and the least radius of that."""


def with_marks(
    before: Encounter, after: Encounter, events: Sequence[Event], is_seen: Callable[[SeenAttack], bool]
) -> Encounter:
    """The encounter with the marks of these events. No mark points back to an attacker who is not seen."""
    if not any(event.strike or event.kind in ("attack", "wound") for event in events):
        return after

    def traceable(attack: SeenAttack | None) -> bool:
        return bool(attack and attack.actor and attack.actor.floor == attack.floor and is_seen(attack))

    made = [mark for attack in attacks_in(before, after, events) for mark in _of(before, attack, traceable(attack))]
    made += [mark for floor in before.map.floors for mark in wreckage(floor, after.map.floor(floor.id))]
    for victim, cause in victims(before, after, events):
        if cause and bleeds(after, victim, cause):
            made += _blood(after, victim, cause, traceable(cause))
    return after.but(marks=tuple(dict.fromkeys((*after.marks, *made)))[-MOST_MARKS:]) if made else after


def marks_on(encounter: Encounter, floor_id: int) -> tuple[FightMark, ...]:
    """All the marks on a floor."""
    return tuple(mark for mark in encounter.marks if mark.floor == floor_id)


def travelling(attack: SeenAttack, to: Point, traceable: bool) -> float | None:
    """The way in which an attack comes at a point, if that may be told. A blast comes from where it went off."""
    source = attack.aim if attack.strike.form == "blast" else attack.origin if traceable else to
    return None if source == to else bearing(source, to) % 360


def _of(before: Encounter, attack: SeenAttack, traceable: bool) -> Iterator[FightMark]:
    form, floor = attack.strike.form, attack.floor
    if form == "blast" and attack.strike.radius:
        radius = min(_SCORCHED * attack.strike.radius, WIDEST_MARK)
        yield FightMark(kind="scorch", floor=floor, at=attack.aim, radius=_room_round(before, attack, radius))
    if form in ("shot", "burst", "suppression", "shotgun"):
        for shot in rounds_of(floor_geometry(before.map, floor), attack, traceable):
            if shot.lands_in in ("thing", "ground") and before.map.holds(shot.end):
                # A hole has no material, which would tell a secret door from its wall. One with a facing is a graze.
                yield FightMark(
                    kind="hole",
                    floor=floor,
                    at=shot.end,
                    radius=_HOLE * (0.6 if form == "shotgun" else 1),
                    facing=travelling(attack, shot.end, traceable) if shot.lands_in == "ground" else None,
                )


def _room_round(encounter: Encounter, attack: SeenAttack, radius: float) -> float:
    """A scorch is made smaller, so that it does not reach through a wall."""
    geometry = floor_geometry(encounter.map, attack.floor)
    met = (first_struck(geometry, attack.aim, heading, radius, math.inf, 0.0) for heading in range(0, 360, 45))
    return max(min([radius, *(math.dist(attack.aim, wall.end) + 0.3 for wall in met if wall)]), _LEAST_SCORCH)


def _blood(encounter: Encounter, victim: Victim, cause: SeenAttack, traceable: bool) -> Iterator[FightMark]:
    who = victim.who
    at, facing = who.at, travelling(cause, who.at, traceable)
    # It is thrown the way that the blow went, and stops at a wall.
    if facing is not None:
        wall = first_struck(floor_geometry(encounter.map, who.floor), at, facing, 2 * _SPATTER, 0.0, 0.0)
        at = towards(at, facing, max(math.dist(at, wall.end) - _SPATTER, 0.0) if wall else 1.2 * _SPATTER)
    if facing is not None or not victim.falls:
        yield FightMark(kind="blood", floor=who.floor, at=at, radius=_SPATTER, facing=facing)
    if victim.falls:
        yield FightMark(kind="blood", floor=who.floor, at=who.at, radius=_POOL)
