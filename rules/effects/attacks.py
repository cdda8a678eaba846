"""Reads the attacks of an action from its events, and whom they harmed from the encounter before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from maps.model.map import Point
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event, Form, Pose, Strike
from rules.model.view import WeaponShape

_FORMS: dict[WeaponShape, Form] = {
    "pistol": "shot",
    "submachine_gun": "shot",
    "rifle": "shot",
    "shotgun": "shotgun",
    "launcher": "shot",
    "grenade": "thrown",
    "bow": "arrow",
    "knife": "blade",
    "sword": "blade",
    "axe": "blade",
    "spear": "blade",
}


def form_of(weapon: WeaponShape) -> Form:
    """What a plain attack with such a weapon looks like."""
    return _FORMS.get(weapon, "blow")


@dataclass(frozen=True)
class Victim:
    """Someone whom an action struck, wounded or felled."""

    who: Combatant
    struck: bool
    wounded: bool
    falls: bool


@dataclass(frozen=True)
class SeenAttack:
    """One attack as an onlooker would tell it."""

    strike: Strike
    actor: Combatant | None
    """None for a blast that nobody threw."""
    target: Combatant | None
    origin: Point
    aim: Point
    floor: int
    """The floor that it lands on."""
    dice: tuple[int, ...]
    """What was rolled for it. With the aim, this decides where its misses go."""
    place: int
    """The index of its event."""
    pose: Pose | None = None


def attacks_in(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterator[SeenAttack]:
    """The attacks among an action's events, in order."""
    for place, event in enumerate(events):
        actor, target = after.find(event.actor), after.find(event.target)
        if not event.path or not (event.strike or (event.kind == "attack" and actor)):
            continue
        floor = target.floor if target else actor.floor if actor and event.floor is None else event.floor
        if floor is not None:
            strike = event.strike or _plain_strike(before, after, event)
            dice = tuple(rolled.total for rolled in event.rolls)
            yield SeenAttack(strike, actor, target, event.path[0], event.path[-1], floor, dice, place, event.pose)


def _plain_strike(before: Encounter, after: Encounter, event: Event) -> Strike:
    """For a system that says no more: one attack with the weapon in hand, which hit if it wounded."""
    state = before if before.find(event.actor) else after
    weapon = system_of(state).describe(state, state.combatant(event.actor)).gear.weapon
    return Strike(form=form_of(weapon), hits=int(_is_wounded(before, after, event.target)))


def victims(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterator[tuple[Victim, SeenAttack | None]]:
    """Each one whom the action struck or felled, with the last attack that was told before that."""
    attacks, system = list(attacks_in(before, after, events)), system_of(after)
    named = {event.target: place for place, event in reversed(list(enumerate(events))) if event.kind != "save"}
    hit = {event.target for event in events if event.strike and event.strike.hits}
    for who in after.combatants if events else ():
        if (earlier := before.find(who.id)) is None:
            continue
        own = [attack for attack in attacks if attack.target is who and attack.strike.hits]
        told = [attack for attack in attacks if attack.place <= named.get(who.id, -1)]
        cause = own[0] if own else told[-1] if told else None
        wounded = cause is not None and _is_wounded(before, after, who.id)
        changed = earlier.character is not who.character
        falls = changed and system.condition(after, who).out and not system.condition(before, earlier).out
        if who.id in hit or wounded or falls:
            yield Victim(who, who.id in hit or wounded, wounded, falls), cause


def bleeds(encounter: Encounter, victim: Victim, cause: SeenAttack | None) -> bool:
    """Whether a hit draws blood. Fists and clubs draw none, and an army is too far off for it to show."""
    if cause is None or not victim.wounded or cause.strike.form == "blow":
        return False
    return not system_of(encounter).condition(encounter, victim.who).army


def _is_wounded(before: Encounter, after: Encounter, who: int | None) -> bool:
    earlier, later = before.find(who), after.find(who)
    if earlier is None or later is None or earlier.character is later.character:
        return False
    was, now = system_of(before).describe(before, earlier), system_of(after).describe(after, later)
    return (was.condition.harm, was.wounds, was.track) != (now.condition.harm, now.wounds, now.track)
