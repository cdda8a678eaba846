"""What the players are told of an action: the part of its events that the party saw."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby

from rules.engine.results import by_attacker
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event
from rules.model.knowledge import MOST_HEARD, Knowledge, News
from rules.model.story import Trace
from rules.party.names import having_met, retelling, with_those_seen
from rules.party.seen_attackers import as_witnessed, glimpsed
from rules.party.sight import in_sight, party, seen
from rules.party.told.story import story_after
from rules.party.told.throws import throws_of

_MOST_LINES = 4
_MOST_ATTACKS = _MOST_LINES // 2
_THING, _FALLEN, _OTHER, _PARTY = range(4)


def with_news(
    knowledge: Knowledge, before: Encounter, after: Encounter, events: Sequence[Event], briefly: Mapping[int, Combatant]
) -> Knowledge:
    """The knowledge, with what the party heard of these events. It is the very same object if they heard nothing."""
    if before.fight is not None and after.fight is None:
        return knowledge.but(
            news=News(), story=knowledge.story and story_after(knowledge.story, before, after, (), (), ())
        )
    if not events:
        return knowledge

    in_view = {who.id: who for state in (before, after) for who in state.combatants if who.id in seen(state)}
    in_view, events = {**in_view, **briefly}, as_witnessed(before, after, events, briefly)
    lines: list[str] = []
    traces: list[Trace] = []
    for event in events:
        actor, target = in_view.get(event.actor or 0), in_view.get(event.target or 0)
        lines += _seen_of(after, event, in_view)

        # A tracer gives away both of its ends, so an attack from out of sight shows only where it fell.
        if event.kind != "attack":
            continue
        if actor and event.act and len(event.path) > 1 and (target or event.target is None):
            ends = (actor.floor, target.floor if target else event.floor)
            traces += [Trace(floor=floor, points=event.path) for floor in ends if floor is not None]
        elif target and event.effect:
            traces.append(Trace(floor=target.floor, points=(target.at,)))

    retold = retelling(knowledge.met, before, after)
    throws = tuple((who.id, throw) for who in party(after) for throw in throws_of(who.id, events, in_view, retold))

    # The old news stands until the party sees something else happen.
    if not (lines or throws) and not any(event.kind == "move" and event.actor in in_view for event in events):
        return knowledge

    # The story asks the encounter for names, and those seen only briefly have just been given theirs.
    named = before.but(knowledge=before.knowledge.but(met=knowledge.met)) if briefly else before
    passage = [retold(line) for line, _ in groupby(lines)]
    story = story_after(knowledge.story, named, after, events, passage, traces, briefly.values())
    if (lines or after.fight is not None) and story != knowledge.story:
        knowledge = knowledge.but(story=story)

    def told_of(some: Sequence[Event]) -> list[str]:
        return list(dict.fromkeys(retold(line) for event in some for line in _seen_of(after, event, in_view)))

    heard = (*knowledge.heard, *told_of(events))[-MOST_HEARD:]
    weights = {retold(event.effect): _weight(before, event) for event in events}
    attacks = [attack for attack in map(told_of, by_attacker(events)) if attack]
    if len(attacks) > 1:
        # Of attacks that land together, each keeps its own outcome.
        told = [line for attack in attacks[-_MOST_ATTACKS:] for line in _shortened(attack, 2, weights)]
    else:
        told = _shortened(told_of(events), _MOST_LINES, weights)
    news = News(lines=tuple(told), traces=tuple(dict.fromkeys(traces)), throws=throws)
    return knowledge.but(news=news, heard=heard) if lines or news != knowledge.news else knowledge


def news_so_far(encounter: Encounter, events: Sequence[Event]) -> tuple[str, ...]:
    """The last that the party has seen of an action that is still waiting for dice."""
    briefly = glimpsed(encounter, encounter, events)
    in_view, events = seen(encounter) | briefly.keys(), as_witnessed(encounter, encounter, events, briefly)
    retold = retelling(having_met(with_those_seen(encounter.knowledge.met, encounter), briefly.values()), encounter)
    heard = (each for event in events for each in ((event.actor, event.act), (event.target, event.effect)))
    return tuple(dict.fromkeys(retold(text) for who, text in heard if text and who in in_view))[-_MOST_LINES:]


def _seen_of(encounter: Encounter, event: Event, in_view: Container[int | None]) -> list[str]:
    """What a seen actor does, and what befalls a seen target or a thing in sight."""
    lines = [text for who, text in ((event.actor, event.act), (event.target, event.effect)) if text and who in in_view]
    return [*lines, event.effect] if _befalls_a_thing_in_sight(encounter, event) else lines


def _weight(before: Encounter, event: Event) -> int:
    """How much an effect matters to the players: least on a thing, then on the fallen, on others, and on their own."""
    target = before.find(event.target)
    if target is None:
        return _THING
    if system_of(before).condition(before, target).out:
        return _FALLEN
    return _PARTY if before.side_of(target).players else _OTHER


def _shortened(lines: list[str], most: int, weights: Mapping[str, int]) -> list[str]:
    """The first line, which is the cause, and of the rest those that matter most, or else the last."""
    if len(lines) <= most:
        return lines
    return [lines[0], *sorted(lines[1:], key=lambda line: weights.get(line, _OTHER))[1 - most :]]


def _befalls_a_thing_in_sight(encounter: Encounter, event: Event) -> bool:
    if not (event.effect and event.path and event.target is None):
        return False
    actor = encounter.find(event.actor)
    floor = actor.floor if actor and event.floor is None else event.floor
    return floor is not None and in_sight(encounter, floor, event.path[-1])
