"""Noises: which events make them, how far they carry through walls and floors, and what guards make of them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import shapely

from maps.base.caching import by_identity
from maps.base.words import listed
from maps.height.levels import levels
from maps.model.map import Floor, Point, Wall
from rules.battlefield.leads import tell_side
from rules.effects.attacks import attacks_in
from rules.effects.wreckage import wreckage
from rules.engine.step import Step
from rules.model.briefing import Lead, Spot
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event, Form
from rules.model.watch import Alertness
from rules.party.sight import party, seen
from rules.stealth.guards import on_watch, rouse, watch_of
from rules.stealth.house_rules import GuardRules, guard_rules

Sound: TypeAlias = Literal["blast", "shot", "shout", "crash", "scuffle"]

SOUNDS: dict[Sound, str] = {
    "scuffle": "a faint noise",
    "crash": "something breaking",
    "shout": "a shout",
    "shot": "a shot",
    "blast": "a blast",
}
_ALARMING = ("blast", "shot", "shout")
_GUNFIRE: tuple[Form, ...] = ("shot", "burst", "suppression", "shotgun")
_MASONRY = ("brick", "block", "stone", "steel", "engine_block")
_OVERHEAD = 2.0
"""Sound goes over a wall that is lower than this many metres."""
_ONE_WALL = 0.05
"""Pieces that a line meets within this many metres are one wall, met at a joint."""


@dataclass(frozen=True)
class Noise:
    """A sound, and where it was made."""

    sound: Sound
    spot: Spot
    maker: int | None = None
    about: Lead | None = None
    """What a shout tells of, if not the place of whoever shouts."""


def noises_in(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterator[Noise]:
    """The shots, blasts, blows and breakages of an action."""
    for attack in attacks_in(before, after, events):
        form, landing = attack.strike.form, Spot(floor=attack.floor, at=attack.aim)
        if form == "blast" and (attack.strike.radius or _threw_a_flash(before, attack.actor)):
            yield Noise("blast", landing)
        elif attack.actor and form in _GUNFIRE:
            yield Noise("shot", Spot(floor=attack.actor.floor, at=attack.origin), attack.actor.id)
        else:
            yield Noise("scuffle", landing, attack.actor.id if attack.actor else None)

    # A wall that the GM rubs out makes no sound.
    if before.map is not after.map and any(event.kind != "gm" for event in events):
        earlier = {floor.id: floor for floor in before.map.floors}
        for floor in after.map.floors:
            if heap := next(wreckage(earlier.get(floor.id, floor), floor), None):
                yield Noise("crash", Spot(floor=floor.id, at=heap.at))


def _threw_a_flash(before: Encounter, thrower: Combatant | None) -> bool:
    """A flash grenade bangs, while a flare or smoke only clatters."""
    was = before.find(thrower.id) if thrower else None
    return bool(was and thrower and thrower.throwables.flash < was.throwables.flash)


def carries(encounter: Encounter, noise: Noise, listener: Combatant) -> float:
    """The metres that a noise carries towards a listener, once each wall and floor between has taken its share."""
    rules, on = guard_rules(encounter), encounter.map
    storeys = [level.id for level in levels(on)]
    floors = abs(storeys.index(listener.floor) - storeys.index(noise.spot.floor))

    # Between floors, the sound goes through the walls of whichever muffles it less.
    walls = max(
        _through_walls(rules, on.floor(floor), noise.spot.at, listener.at)
        for floor in {listener.floor, noise.spot.floor}
    )
    return float(getattr(rules, noise.sound) * walls * (rules.floor / 100) ** floors)


def effect_on(encounter: Encounter, noise: Noise, listener: Combatant) -> Alertness:
    """A shot, a blast or a shout alerts within half of its reach. Anything else that is heard only raises suspicion."""
    distance = math.dist(noise.spot.at, listener.at)
    if distance > getattr(guard_rules(encounter), noise.sound) or distance > (
        reach := carries(encounter, noise, listener)
    ):
        return "unaware"
    return "alert" if noise.sound in _ALARMING and distance <= reach / 2 else "suspicious"


def listeners(encounter: Encounter, noise: Noise) -> list[tuple[Combatant, Alertness]]:
    """The guards who would hear a noise, each with what it would make of it."""
    found = ((guard, effect_on(encounter, noise, guard)) for guard in on_watch(encounter) if guard.id != noise.maker)
    return [(guard, state) for guard, state in found if state != "unaware"]


def hear(step: Step, noise: Noise) -> None:
    """Rouses the guards who hear a noise, and draws them to it."""
    maker, roused = step.encounter.find(noise.maker), dict[Alertness, list[str]]()
    for guard, state in listeners(step.encounter, noise):
        # Words are made out only from near by. From further off there is just the noise to go to.
        lead = noise.about if noise.about and state == "alert" else Lead(spot=noise.spot, heard=True)
        # Those who are in the fight know their own side's guns.
        if step.encounter.fight and watch_of(guard).state == "alert" and maker and step.encounter.allied(guard, maker):
            continue
        if rouse(step, guard.id, state, lead.spot):
            roused.setdefault(state, []).append(guard.name)
            tell_side(step, guard, lead)
        elif step.encounter.fight is None or maker is None:
            tell_side(step, guard, lead)
    for state, names in roused.items():
        verbs = ("hears", "is") if len(names) == 1 else ("hear", "are")
        step.log("action", f"{listed(names)} {verbs[0]} {SOUNDS[noise.sound]}, and {verbs[1]} {state}.")


def raise_the_alarm(step: Step, guard_id: int, lead: Lead) -> None:
    """Alerts a guard to what it has seen or felt. If it was not alert before, it shouts to the others."""
    tell_side(step, step[guard_id], lead)
    if rouse(step, guard_id, "alert", lead.spot):
        step.narrate(guard_id, "shouts the alarm")
        shout = Noise("shout", step[guard_id].spot, guard_id, lead)

        # The party is told that it hears an unseen guard, but not who or where.
        earshot = (who for who in party(step.encounter) if effect_on(step.encounter, shout, who) != "unaware")
        if guard_id not in seen(step.encounter) and (hearer := next(earshot, None)):
            step.log("action", "The party hears it.", target=hearer.id, effect="Someone shouts the alarm")
        hear(step, shout)


def _through_walls(rules: GuardRules, floor: Floor, start: Point, end: Point) -> float:
    line, share, last = shapely.LineString((start, end)), 1.0, -math.inf
    if not (floor.walls and line.length):
        return share
    index = _walls_of(floor.walls)
    met = index.query(line, predicate="intersects")
    metres = shapely.distance(shapely.intersection(index.geometries[met], line), shapely.Point(start))
    for along, place in sorted(zip(metres.tolist(), met.tolist(), strict=True)):
        if along - last > _ONE_WALL:
            share, last = share * _lets_through(rules, floor.walls[place]), along
    return share


def _lets_through(rules: GuardRules, wall: Wall) -> float:
    low = wall.top is not None and wall.top < _OVERHEAD
    if low or wall.door == "open" or (wall.window and wall.window.broken) or wall.material in ("railing", "curtain"):
        return 1.0
    return (rules.masonry if wall.material in _MASONRY and not wall.window else rules.partition) / 100


@by_identity(8)
def _walls_of(walls: tuple[Wall, ...]) -> shapely.STRtree:
    return shapely.STRtree(shapely.linestrings([(wall.a, wall.b) for wall in walls]))
