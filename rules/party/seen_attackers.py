"""Whether the party saw an attacker at the moment of the attack, wherever it was before and afterwards."""

from collections.abc import Container, Sequence

from rules.effects.attacks import SeenAttack
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event, Pose
from rules.party import sight


def attacker_in_view(before: Encounter, after: Encounter, who: int | None, pose: Pose | None) -> Combatant | None:
    """The attacker as it stood, if the party saw it then. Without a pose, it stood as the action found it."""
    was, now = before.find(who), after.find(who)
    if was is None or now is None:
        return next((each for each in (was, now) if each and sight.is_seen_in(before, after, each)), None)
    then = was.but(**dict(pose)) if pose else was
    for state, other in (before, was), (after, now):
        if other.id in sight.seen(state) and (other.floor, other.at) == (then.floor, then.at):
            return then
    if len({(each.floor, each.at, each.stance) for each in (was, then, now)}) == 1 or now.shown == "never":
        return None
    if now.shown == "always" or after.side_of(now).players:
        return then

    # The eyes are those from before, since the attack may fell whoever saw it. The attacker may have opened a door.
    then = then.but(muzzle_flash=then.muzzle_flash or (now.muzzle_flash and now.at == then.at))
    moment = before.but(map=after.map).with_combatants(then)
    return then if not now.hiding and sight.those_in_view(moment, [then]) else None


def is_seen_attacking(before: Encounter, after: Encounter, attack: SeenAttack) -> bool:
    """Whether an attack may be traced to where it came from."""
    return attack.actor is not None and attacker_in_view(before, after, attack.actor.id, attack.pose) is not None


def glimpsed(before: Encounter, after: Encounter, events: Sequence[Event]) -> dict[int, Combatant]:
    """Those who were seen only while they attacked, as they then stood, by id."""
    known = sight.seen(before) | sight.seen(after) if events else frozenset()
    attacks = (event for event in events if event.kind == "attack" and event.act and event.actor not in known)
    return {who.id: who for event in attacks if (who := attacker_in_view(before, after, event.actor, event.pose))}


def as_witnessed(
    before: Encounter, after: Encounter, events: Sequence[Event], briefly: Container[int | None]
) -> list[Event]:
    """The events, with nobody named for an attack from out of sight, nor for all else done by those seen `briefly`."""

    def cut(event: Event) -> Event:
        if event.kind == "attack" and (who := after.find(event.actor)) and not after.side_of(who).players:
            known = sight.is_seen_in(before, after, who) or who.id in briefly
            unseen = known and attacker_in_view(before, after, who.id, event.pose) is None
        else:
            unseen = event.actor in briefly
        if unseen:
            floor = after.combatant(event.actor).floor if event.floor is None else event.floor
            event = event.but(actor=None, act="", floor=floor)
        return event.but(effect="") if event.target in briefly else event

    return [cut(event) for event in events]
