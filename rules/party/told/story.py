"""Writes down what the party saw of each action, at the time. Nothing is worked out later from the GM's log."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from maps.base.limits import COMBATANTS
from rules.effects.attacks import attacks_in
from rules.engine.apply import turn_of
from rules.engine.systems import statuses
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event
from rules.model.story import MOST_CHAPTERS, MOST_IN_A_CHAPTER, Chapter, Hits, SeenInTurn, Story, Trace
from rules.party.names import public_names
from rules.party.sight import seen

BEFORE, AFTERWARDS = "Before the fight", "Afterwards"
_GUNFIRE = ("shot", "burst", "suppression", "shotgun", "arrow")


def story_after(
    story: Story,
    before: Encounter,
    after: Encounter,
    events: Sequence[Event],
    lines: Sequence[str],
    traces: Sequence[Trace],
    glimpsed: Collection[Combatant] = (),
) -> Story:
    """The story with one more action, of which the party heard these lines and saw these traces."""
    turn = turn_of(before) or turn_of(after)
    title = turn.title if turn else AFTERWARDS if any(chapter.title != BEFORE for chapter in story) else BEFORE
    earlier, chapter = (story[:-1], story[-1]) if story and story[-1].title == title else (story, Chapter(title=title))

    # Whoever leaves the party's sight stays in the chapter as they were last seen.
    people = {one.who: one for one in chapter.people}
    fired = Counter({one.who: one.rounds for one in chapter.people}) + _rounds_fired(before, after, events)
    in_view = {who.id: (state, who) for state in (before, after) for who in state.combatants if who.id in seen(state)}
    in_view |= {who.id: (before, who) for who in glimpsed}
    for state, who in in_view.values():
        # One who is just as before keeps the same record, or Undo would hold a copy for every action.
        if (sighting := _sighting(state, who, fired[who.id])) != people.get(who.id):
            people[who.id] = sighting

    # One who is seen to go down may fall out of sight.
    for who in after.combatants:
        heard_of = who.id in in_view and any(event.target == who.id and event.effect for event in events)
        if heard_of and (condition := statuses(after)[who.id].condition).out:
            people[who.id] = people[who.id].but(harm=condition.harm, stance=who.stance)

    hits = Counter({(each.by, each.on): each.count for each in chapter.hits})
    for by, on, count in _hits_seen(before, after, events, in_view):
        hits[by, on] += count
    chapter = chapter.but(
        passages=(*chapter.passages, *([tuple(lines)] if lines else []))[:MOST_IN_A_CHAPTER],
        people=tuple(people.values())[:COMBATANTS],
        hits=tuple(Hits(by=by, on=on, count=count) for (by, on), count in hits.items())[:MOST_IN_A_CHAPTER],
        traces=tuple(dict.fromkeys((*chapter.traces, *traces)))[:MOST_IN_A_CHAPTER],
    )
    return (*earlier, chapter)[-MOST_CHAPTERS:]


def _sighting(encounter: Encounter, who: Combatant, rounds: int) -> SeenInTurn:
    side, status = encounter.side_of(who), statuses(encounter)[who.id]
    return SeenInTurn(
        who=who.id,
        name=public_names(encounter)[who.id],
        in_party=side.players,
        floor=who.floor,
        at=who.at,
        facing=who.facing,
        stance=who.stance,
        size=who.size,
        colour=encounter.colour_of(who),
        emblem=side.emblem,
        portrait=who.portrait,
        harm=status.condition.harm,
        army=status.condition.army,
        gear=status.gear,
        wounds=status.wounds if side.players else (),
        rounds=rounds if side.players else 0,
    )


def _rounds_fired(before: Encounter, after: Encounter, events: Sequence[Event]) -> Counter[int]:
    """What each gun lost, where rounds are counted. Elsewhere it is as many as the attack is drawn with."""
    drawn: Counter[int] = Counter()
    for attack in attacks_in(before, after, events):
        if attack.actor and attack.strike.form in _GUNFIRE and events[attack.place].act:
            drawn[attack.actor.id] += attack.strike.rounds
    for who in filter(before.find, drawn):
        was, now = (statuses(state)[who].loaded for state in (before, after))
        if was and now and was.holds == now.holds and was.left > now.left:
            drawn[who] = was.left - now.left
    return drawn


def _hits_seen(
    before: Encounter, after: Encounter, events: Sequence[Event], in_view: Collection[int]
) -> Iterator[tuple[int | None, int, int]]:
    """Who struck whom, and how often. A hit on one who is out of sight is not counted."""
    attacks: Mapping[int, Event] = {attack.place: events[attack.place] for attack in attacks_in(before, after, events)}
    cause: Event | None = None
    caught: set[int] = set()
    for place, event in enumerate(events):
        # What follows an attack on an area is put down to it, until the clock moves on.
        if place in attacks or event.kind == "clock":
            cause, caught = attacks.get(place), set()
        if not (event.effect and event.target is not None and event.target in in_view):
            continue
        if event.strike:
            count = event.strike.hits
        else:
            by_blast = event.kind == "wound" and bool(cause and cause.strike and cause.strike.form == "blast")
            count = int((by_blast or event.kind == "attack") and not event.act and event.target not in caught)
        if count:
            caught.add(event.target)
            yield cause.actor if cause and cause.actor in in_view else None, event.target, count
