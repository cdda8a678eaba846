"""Leads: where each side last saw or heard its foes. The tactics act on these, and on nothing else.

Sides learn here from each action of a fight, and `rules.stealth` adds what guards see and hear. The members of a side
tell each other at once, and so do all the players' sides. What the table shows the players is in `rules.party`.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import compress

from maps.model.map import Point
from maps.queries import paths
from rules.battlefield import distances, perception
from rules.engine.step import Step
from rules.engine.systems import in_the_fight
from rules.model.briefing import Lead, SideMemory, Spot
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event

_WATCHERS = 3
"""How many of the nearest foes may see a move. The others look for themselves when their go comes."""
_STRIDE = 1.5
"""Metres between the points of a path at which a walker may be seen."""
_MOST_STRIDES = 12


def memory_for(encounter: Encounter, who: Combatant) -> SideMemory:
    """What a combatant's side knows."""
    side = encounter.side_of(who)
    return encounter.memory_of(
        next(other for other in encounter.sides if other.players).id if side.players else side.id
    )


def is_placed(memory: SideMemory, foe: Combatant) -> bool:
    """Whether the side's lead on a foe is where that foe really is."""
    return any(lead.who == foe.id and lead.spot.at == foe.at and lead.spot.floor == foe.floor for lead in memory.leads)


def told_of(memory: SideMemory, foes: Iterable[Combatant], heard: bool = False) -> SideMemory:
    """The memory with a lead on each of these foes, where it stands."""
    for foe in foes:
        if not is_placed(memory, foe):
            memory = memory.with_lead(Lead(spot=foe.spot, who=foe.id, heard=heard))
    return memory


def tell_side(step: Step, who: Combatant, lead: Lead) -> None:
    """Gives a lead to a combatant's side, unless it has that one already."""
    if lead not in (memory := memory_for(step.encounter, who)).leads:
        step.encounter = step.encounter.with_memory(memory.with_lead(lead))


def makes_out(encounter: Encounter, viewer: Combatant, others: Sequence[Combatant]) -> list[bool]:
    """Whether the viewer sees each of the others. One who is hiding shows only at arm's length."""
    seen = perception.sees(encounter, viewer, others) if others else []
    return [
        shows and (not other.hiding or distances.adjacent(encounter, viewer, other))
        for shows, other in zip(seen, others, strict=True)
    ]


def looked_round(encounter: Encounter, who: Combatant, foes: Sequence[Combatant]) -> SideMemory:
    """What a side knows once one of its members has looked for these foes."""
    memory = memory_for(encounter, who)
    missing = [foe for foe in foes if not is_placed(memory, foe)]
    return told_of(memory, compress(missing, makes_out(encounter, who, missing)))


def noticed(encounter: Encounter, events: Sequence[Event]) -> Encounter:
    """The encounter with what the foes of those who acted have seen and heard of it."""
    if encounter.fight is None:
        return encounter
    walked: dict[int, tuple[Point, ...]] = {}
    attackers = {event.actor for event in events if event.kind == "attack"}
    for event in events:
        if event.actor is not None and event.kind in ("move", "attack"):
            walked[event.actor] = (*walked.get(event.actor, ()), *(event.path if event.kind == "move" else ()))
    for who in filter(None, map(encounter.find, walked)):
        for memory, watchers in _hostile_sides(encounter, who):
            # An attack gives the attacker away, seen or not.
            if who.id in attackers:
                encounter = encounter.with_memory(told_of(memory, [who], heard=True))
            elif lead := _last_seen(encounter, watchers, who, walked[who.id]):
                encounter = encounter.with_memory(memory.with_lead(lead))
    return encounter


def _hostile_sides(encounter: Encounter, who: Combatant) -> list[tuple[SideMemory, list[Combatant]]]:
    """Each side that has yet to learn where a combatant is, with those of it who are on the watch."""
    by_side: dict[int, list[Combatant]] = {}
    for other in in_the_fight(encounter):
        if not (other.sits_out or encounter.allied(who, other)):
            by_side.setdefault(0 if encounter.side_of(other).players else other.side, []).append(other)
    known = ((memory_for(encounter, watchers[0]), watchers) for watchers in by_side.values())
    return [(memory, watchers) for memory, watchers in known if not is_placed(memory, who)]


def _last_seen(
    encounter: Encounter, watchers: Sequence[Combatant], who: Combatant, path: tuple[Point, ...]
) -> Lead | None:
    """The point furthest along a walk at which any of the nearest watchers saw the walker."""
    near = distances.nearest_first((one for one in watchers if perception.may_perceive(encounter, one, who)), who.at)
    length = paths.length_of(path) if path[-1:] == (who.at,) else 0.0
    stride = max(_STRIDE, length / _MOST_STRIDES)
    earlier = (paths.short_of(path, stride * number)[-1] for number in range(1, math.ceil(length / stride)))
    places, last = [who, *(who.but(at=at) for at in earlier)], None
    for watcher in near[:_WATCHERS]:
        if places and any(seen := makes_out(encounter, watcher, places)):
            last, places = places[seen.index(True)], places[: seen.index(True)]
    return Lead(spot=Spot(floor=who.floor, at=last.at), who=who.id) if last else None
