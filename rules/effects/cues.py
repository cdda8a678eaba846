"""Turns an action into cues: what a witness sees happen on one floor, and when.

What the witness does not see takes no time either, so that no pause tells of it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maps.geometry.floor import FloorGeometry
from maps.height.levels import level_of
from maps.model.grid import bearing, towards
from maps.model.map import Lamp, Point
from maps.model.shapes import Shape
from maps.queries.paths import length_of, short_of
from maps.queries.sight import sight_within, with_walls
from rules.battlefield.lighting.light import carried_lamp, is_day
from rules.effects.attacks import SeenAttack, attacks_in, bleeds, victims
from rules.effects.marks import travelling
from rules.effects.rounds import rounds_of
from rules.effects.witness import Witness
from rules.model.cues import FLIGHT, Blast, Blow, Cue, Fire, Hit, Round, Shatter, SightOnTheWay, Swing, Torch, Walk
from rules.model.events import Event

LONGEST = 1.0
"""The seconds within which all of one action is shown."""
_SETTING_OFF, _PACE, _LONGEST_WALK = 0.25, 14.0, 0.85
_OUT_OF_SIGHT = 0.12
"""The pause for a walker who passes behind something, however far that is."""
_DOOR, _BLOW, _BLAST, _HIT, _FALL, _SHATTER = 0.4, 0.3, 0.72, 0.32, 0.55, 0.45
_BETWEEN_ATTACKS = 0.14
_BETWEEN_ROUNDS, _LONGEST_VOLLEY = 0.085, 0.55
_GUNS = ("shot", "burst", "suppression", "shotgun")
_FLASH = 6.0
"""The metres that a muzzle flash lights."""
_BLAST_LIGHT = 1.7
"""How far a blast lights, in its own radii."""
_MOST_BEAMS = 10
"""The most places along a path at which the shadows of a carried light are worked out."""
_INTO_THE_DARK = 3.0
"""How far rounds are shown flying at a target who is not seen."""


def cues_of(witness: Witness, events: Sequence[Event], floor: int) -> tuple[Cue, ...]:
    """The cues of an action. Doors swing first, then people walk, then attacks are made, and then attackers retire."""
    if not events or any(
        floor not in {known.id for known in state.map.floors} for state in (witness.before, witness.after)
    ):
        return ()
    cues: list[Cue] = list(_swings(witness, floor))
    attackers, retreats = set[int | None](), list[Event]()
    for event in events:
        if event.kind == "attack":
            attackers.add(event.actor)
        elif event.kind == "move" and len(event.path) > 1:
            if event.actor in attackers:
                retreats.append(event)
                continue
            # A walker does not wait for a door to stand wide.
            cues += _walks(
                witness, event, floor, _end(cues) - (_DOOR / 2 if cues and isinstance(cues[-1], Swing) else 0)
            )
    cues += _fighting(witness, events, floor, _end(cues))
    for event in retreats:
        cues += _walks(witness, event, floor, _end(cues))
    return timed(cues, 0.0, min(1.0, LONGEST / _end(cues))) if cues else ()


def timed(cues: Sequence[Cue], delay: float, factor: float = 1.0) -> tuple[Cue, ...]:
    """The cues, with their times multiplied and then put off."""
    return tuple(replace(cue, start=cue.start * factor + delay, end=cue.end * factor + delay) for cue in cues)


def _end(cues: Sequence[Cue]) -> float:
    return max((cue.end for cue in cues), default=0.0)


def _swings(witness: Witness, floor: int) -> Iterator[Swing]:
    real = [state.map.floor(floor).walls for state in (witness.before, witness.after)]
    if real[0] is real[1]:
        return
    was, now = ({wall.id for wall in walls if wall.door == "open"} for walls in real)
    known = {wall.id: wall for wall in witness.floor(witness.before, floor).walls if wall.door}
    for door in witness.floor(witness.after, floor).walls:
        earlier = known.get(door.id) if door.door and door.id in was ^ now else None
        if earlier and (earlier.door == "open") != (door.door == "open"):
            yield Swing(0.0, _DOOR, door)


def _walks(witness: Witness, event: Event, floor: int, start: float) -> Iterator[Walk | SightOnTheWay | Torch]:
    if (who := witness.before.find(event.actor)) is None:
        return
    for path in witness.stretches(who, event.path):
        end = start + min(_SETTING_OFF + length_of(path) / _PACE, _LONGEST_WALK)
        yield Walk(start, end, who.id, path, enters=path[0] != event.path[0], leaves=path[-1] != event.path[-1])
        if who.floor == floor and (views := witness.views(who, path)):
            yield SightOnTheWay(start, end, views)
        if who.floor == floor and (lamp := carried_lamp(witness.before, who)) and not is_day(witness.before, floor):
            # Where it was, and how it pointed, before its bearer came into view is not for the witness.
            lamp = lamp if path[0] == event.path[0] else lamp.but(at=path[0], facing=bearing(*path[:2]))
            yield Torch(start, end, lamp, path, _open_to(witness.geometry(floor, afterwards=True), lamp, path))
        start = end + _OUT_OF_SIGHT


def _open_to(geometry: FloorGeometry, lamp: Lamp, path: tuple[Point, ...]) -> tuple[Shape, ...]:
    length = length_of(path)
    steps = min(math.ceil(length) + 1, _MOST_BEAMS)
    places = (short_of(path, length * step / steps)[-1] for step in range(steps, -1, -1))
    return tuple(sight_within(geometry, at, lamp.reach, lamp.height) for at in places)


def _fighting(witness: Witness, events: Sequence[Event], floor: int, start: float) -> list[Cue]:
    before, after, cues = witness.before, witness.after, list[Cue]()
    landed: dict[int, float] = {}
    for attack in attacks_in(before, after, events):
        here = floor in (attack.floor, attack.actor.floor if attack.actor else None)
        if here and (shown := list(_attack(witness, attack, floor, start + _BETWEEN_ATTACKS * len(landed)))):
            cues += shown
            landed[attack.place] = _landing(shown[-1])

    for victim, cause in victims(before, after, events):
        who = victim.who
        if witness.sees(who, who.at):
            time = landed.get(cause.place, start) if cause else start
            facing = travelling(cause, who.at, witness.sees_attacker(cause)) if cause else None
            end = time + (_FALL if victim.falls else _HIT)
            cues.append(
                Hit(time, end, who.id, who.at, facing, victim.struck, bleeds(after, victim, cause), victim.falls)
            )

    old, time = set(before.marks), min(landed.values(), default=start)
    for mark in witness.marks(floor) if before.marks is not after.marks else ():
        if mark.kind in ("glass", "rubble") and mark not in old:
            cues.append(Shatter(time, time + _SHATTER, mark.at, mark.material or "brick"))
    return cues


def _landing(cue: Cue) -> float:
    """When an attack first tells."""
    if isinstance(cue, Fire):
        first = next((number for number, shot in enumerate(cue.rounds) if shot.lands_in == "body"), 0)
        return cue.flight_of(first).end
    return cue.start + (0.45 * _BLOW if isinstance(cue, Blow) else 0.06)


def _attack(witness: Witness, attack: SeenAttack, floor: int, start: float) -> Iterator[Cue]:
    form, actor = attack.strike.form, attack.actor if witness.sees_attacker(attack) else None
    aim = attack.aim
    if attack.target and not witness.sees(attack.target, aim):
        if actor is None:
            return
        # The attacker's facing already tells the way, but nothing may tell how far.
        aim = towards(attack.origin, bearing(attack.origin, aim), _INTO_THE_DARK)

    if form == "blast":
        yield from _blast(witness, attack, floor, start)
    elif form in ("blade", "blow"):
        if actor:
            yield Blow(start, start + _BLOW, actor.id, attack.origin, aim, blade=form == "blade")
    elif rounds := _rounds(witness, attack, aim):
        volley = 0.0 if form == "shotgun" else min(_BETWEEN_ROUNDS * (len(rounds) - 1), _LONGEST_VOLLEY)
        cue = Fire(start, start + volley + FLIGHT[form], form, None, None, rounds)
        if actor and form in _GUNS and actor.floor == floor:
            cue = replace(cue, lit=with_walls(sight_within(witness.geometry(floor), attack.origin, _FLASH)))
        yield replace(cue, who=actor.id, origin=attack.origin) if actor else cue


def _rounds(witness: Witness, attack: SeenAttack, aim: Point) -> tuple[Round, ...]:
    if aim != attack.aim:
        return (Round(aim, "nothing"),) * min(attack.strike.rounds, 3)
    seen_firing = witness.sees_attacker(attack)
    level = attack.actor is not None and attack.actor.floor == attack.floor
    rounds = rounds_of(witness.geometry(attack.floor), attack, seen_firing and level)
    if seen_firing:
        return rounds
    return tuple(shot for shot in rounds if shot.lands_in == "body" or witness.sees_spot(attack.floor, shot.end))


def _blast(witness: Witness, attack: SeenAttack, floor: int, start: float) -> Iterator[Cue]:
    thrower = attack.actor if witness.sees_attacker(attack) and math.dist(attack.origin, attack.aim) > 0 else None
    if thrower:
        yield Fire(start, start + FLIGHT["blast"], "blast", thrower.id, attack.origin, (Round(attack.aim, "nothing"),))
        start += FLIGHT["blast"]
    # A blast on the floor above is hidden by the slab.
    above = level_of(witness.before.map, attack.floor).elevation > level_of(witness.before.map, floor).elevation
    if attack.strike.radius and not above and (thrower or witness.sees_spot(attack.floor, attack.aim, flashing=True)):
        radius = attack.strike.radius
        lit = with_walls(sight_within(witness.geometry(attack.floor), attack.aim, _BLAST_LIGHT * radius))
        yield Blast(start, start + _BLAST, attack.aim, radius, lit)
