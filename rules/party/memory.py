"""What the party learns from each action, and remembers afterwards."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from maps.height.levels import open_to
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.model.shapes import Shape
from maps.queries import fog
from rules.effects.marks import with_marks
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.model.knowledge import Knowledge
from rules.party.ground import last_seen
from rules.party.known_marks import marks_after_looking
from rules.party.names import having_met, with_those_seen
from rules.party.seen_attackers import glimpsed, is_seen_attacking
from rules.party.sight import fog_view, ground_across, ground_glimpsed, viewers
from rules.party.told.news import with_news
from rules.party.whereabouts import with_whereabouts

_STRIDE = 0.5
"""Metres between the points of a path from which a walker looks round."""
_MOST_STRIDES = 30
_STRIDES_A_GLANCE = 3


def update_party_knowledge(before: Encounter, after: Encounter, events: Sequence[Event]) -> Encounter:
    """Adds to `after` the marks that an action left, and what the party saw and heard of it.

    No rule reads the marks, so they are made here, where a rehearsal does not pay for them.
    """
    # Nothing is remembered until play has started, and then the opening view is.
    if after.setup is None:
        return after
    after = with_marks(before, after, events, partial(is_seen_attacking, before, after))
    knowledge = after.knowledge
    if before.setup is None:
        knowledge = _with_view_remembered(knowledge, before, {})

    # Ground is remembered along each path walked, and from where everyone ends up.
    walked: dict[int, list[Shape]] = defaultdict(list)
    for floor, shape in views_on_the_way(before, after, events):
        walked[floor].append(shape)
    if walked or before.setup is None or _view_may_differ(before, after):
        knowledge = _with_view_remembered(knowledge, after, walked)

    briefly = glimpsed(before, after, events)
    met = with_those_seen(having_met(with_those_seen(knowledge.met, before), briefly.values()), after)
    if met is not knowledge.met:
        knowledge = knowledge.but(met=met)
    knowledge = with_whereabouts(knowledge, before, after, events, briefly)
    knowledge = with_news(knowledge, before, after, events, briefly)
    return after if knowledge is after.knowledge else after.but(knowledge=knowledge)


def views_on_the_way(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterator[tuple[int, Shape]]:
    """The shapes that were in view at the strides of the party's moves, each given once, with its floor."""
    by_id = {who.id: who for who in viewers(before)}
    start_is_known = before.map is after.map and not after.knowledge.by_facing
    # Shapes are told apart by identity, and kept here so that no identity is used twice.
    given: dict[tuple[int, int], Shape] = {}
    for event in events:
        if event.kind == "move" and event.actor is not None and (who := by_id.get(event.actor)):
            for at, facing in strides(event.path):
                if at == who.at and start_is_known:
                    continue
                for shape in ground_glimpsed(after, who, at, facing):
                    if (who.floor, id(shape)) not in given:
                        given[who.floor, id(shape)] = shape
                        yield who.floor, shape

            # Other floors cost more to look at, so they are looked at less often.
            for floor in open_to(after.map, who.floor):
                for at, facing in islice(strides(event.path), 0, None, _STRIDES_A_GLANCE):
                    if not (shape := ground_across(after, who.but(at=at, facing=facing), floor)).is_empty:
                        yield floor, shape


def _view_may_differ(before: Encounter, after: Encounter) -> bool:
    def eyes(encounter: Encounter) -> list[object]:
        """The party's eyes, and every carried light: an enemy's torch shows them ground too."""
        bearers = [who for who in encounter.combatants if who.light]
        return [
            (who.floor, who.at, who.stance, who.facing, who.light, who.eyes, who.dazzled)
            for who in (*viewers(encounter), *bearers)
        ]

    ground_changed = before.map is not after.map or before.marks is not after.marks
    return ground_changed or before.knowledge is not after.knowledge or eyes(before) != eyes(after)


def _with_view_remembered(knowledge: Knowledge, encounter: Encounter, walked: dict[int, list[Shape]]) -> Knowledge:
    for floor in encounter.map.floors:
        known, memory = fog_view(encounter, floor.id), knowledge.memory(floor.id)
        shapes = [*(known.visible if known else ()), *walked.get(floor.id, ())]
        if shapes or memory.revealed.tiles:
            remembered = fog.with_shapes(memory.remembered, shapes, fog.pixel_for(encounter.map))
            things = last_seen.updated(memory.things, floor, shapes, memory.revealed)
            marks = marks_after_looking(encounter, memory, shapes)
            if remembered is not memory.remembered or things is not memory.things or marks is not memory.marks:
                knowledge = knowledge.with_memory(memory.but(remembered=remembered, things=things, marks=marks))
    return knowledge


def strides(path: Sequence[Point]) -> Iterator[tuple[Point, float]]:
    """Points along a path, each with the way that the walker faces there."""
    stride = max(_STRIDE, sum(math.dist(*leg) for leg in pairwise(path)) / _MOST_STRIDES)
    for start, end in pairwise(path):
        length, facing = math.dist(start, end), bearing(start, end)
        for step in range(math.ceil(length / stride)):
            yield towards(start, facing, step * stride), facing
