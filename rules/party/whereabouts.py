"""What the party remembers of people's movements: the trails of those moved, and where enemies were last seen."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from maps.model.map import Point
from rules.engine.apply import turn_of
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event
from rules.model.knowledge import Knowledge, LastSeen, Trail
from rules.party import sight
from rules.party.names import name_without_number, public_names
from rules.party.seen_walks import stretches_seen


def with_whereabouts(
    knowledge: Knowledge,
    before: Encounter,
    after: Encounter,
    events: Sequence[Event],
    glimpsed: Mapping[int, Combatant],
) -> Knowledge:
    """The knowledge, with who was seen to go where. It is the very same object if there is nothing new."""
    was_seen, is_seen = sight.seen(before), sight.seen(after)
    with_miniatures = filter(after.has_miniature, after.combatants)
    ways = {who.id: way for who in with_miniatures if (way := _way_seen(before, after, who, events))}

    # A mark goes when its owner is seen again, or when the party comes back and finds the place empty.
    marks = [mark for mark in knowledge.last_seen if mark.who not in is_seen and not _found_empty(before, after, mark)]
    marks = [_renamed(before, after, mark) for mark in marks if mark.who not in glimpsed]
    for who in after.combatants:
        if who.id in was_seen and who.id not in is_seen and _is_worth_a_mark(after, who):
            was = before.combatant(who.id)
            marks.append(_mark(before, was, (was.at, *_way_seen(before, after, who, events))[-1]))
        elif (then := glimpsed.get(who.id)) and _is_worth_a_mark(after, who):
            marks.append(_mark(before.but(knowledge=knowledge), then, then.at))

    trails = _trails(knowledge.trails, before, after, ways, events)
    if before.fight is not None and after.fight is None:
        marks, trails = [], ()
    changed = (tuple(marks), trails) != (knowledge.last_seen, knowledge.trails)
    return knowledge.but(last_seen=tuple(marks), trails=trails) if changed else knowledge


def _is_worth_a_mark(encounter: Encounter, who: Combatant) -> bool:
    """Neither the fallen, nor one whom the GM has taken off the table."""
    return who.shown != "never" and not system_of(encounter).condition(encounter, who).out


def _mark(encounter: Encounter, who: Combatant, at: Point) -> LastSeen:
    side = encounter.side_of(who)
    return LastSeen(
        who=who.id,
        name=public_names(encounter)[who.id],
        floor=who.floor,
        at=at,
        size=who.size,
        colour=encounter.colour_of(who),
        emblem=side.emblem,
    )


def _renamed(before: Encounter, after: Encounter, mark: LastSeen) -> LastSeen:
    """A mark follows a public name that is given or taken away, but no other change to someone unseen."""
    was, now = before.find(mark.who), after.find(mark.who)
    if not (was and now) or was.public_name == now.public_name:
        return mark
    return mark.but(name=public_names(after).get(now.id) or name_without_number(now))


def _found_empty(before: Encounter, after: Encounter, mark: LastSeen) -> bool:
    if not all(any(floor.id == mark.floor for floor in state.map.floors) for state in (before, after)):
        return True
    return sight.in_sight(after, mark.floor, mark.at) and not sight.in_sight(before, mark.floor, mark.at)


def _way_seen(before: Encounter, after: Encounter, who: Combatant, events: Sequence[Event]) -> tuple[Point, ...]:
    """The last stretch of a combatant's move that the party saw."""
    was = before.find(who.id)
    if was is None or was.at == who.at or was.floor != who.floor or who.shown == "never":
        return ()
    walked = [at for event in events if event.kind == "move" and event.actor == who.id for at in event.path]
    if not walked:
        # One whom the GM lifted, or who was thrown, went in a straight line.
        return (was.at, who.at) if who.id in sight.seen(before) & sight.seen(after) else ()
    path = [at for at, _ in groupby((was.at, *walked, who.at))]
    return next(reversed(stretches_seen(before, after, was, path)), ())


def _trails(
    old: tuple[Trail, ...],
    before: Encounter,
    after: Encounter,
    ways: dict[int, tuple[Point, ...]],
    events: Sequence[Event],
) -> tuple[Trail, ...]:
    """Trails last until another player does something, by when the miniatures have been moved."""
    turn, members = turn_of(before), {who.id for who in sight.party(before)}
    clock = turn.clock if turn else ""
    doers = {event.actor for event in events if event.kind in ("move", "action", "attack")} | ways.keys()
    doers &= members & set(turn.acting) if turn else members
    kept = {trail.who: trail for trail in old if not doers or (trail.who in doers and clock and trail.clock == clock)}
    for who, way in ways.items():
        earlier, floor = kept.pop(who, None), after.combatant(who).floor
        joined = earlier and clock and (earlier.clock, earlier.floor, earlier.points[-1]) == (clock, floor, way[0])
        points = (*earlier.points, *way[1:]) if earlier and joined else way
        kept[who] = Trail(who=who, floor=floor, points=points, clock=clock)
    return tuple(kept.values())
