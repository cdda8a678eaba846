"""The party's eyes and ears: who and what is in view, and what is learnt from each action."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from maps import fog
from maps.body import EYE
from maps.caching import by_identity
from maps.cover import sees
from maps.grid import bearing, towards
from maps.model import Floor, Point
from maps.shapes import Shape, ground, mended
from maps.sight import view
from maps.survey import Survey, per_survey, survey
from rules.encounter import Combatant, Encounter
from rules.events import Event
from rules.party import disguise, last_seen
from rules.party.knowledge import Knowledge, News, Trace
from rules.systems import system_of
from rules.view import Veil

_STRIDE = 0.5
_MOST_STRIDES = 30
_STRAIGHT = 1e-5
_NEWS_LINES = 4


def party(encounter: Encounter) -> list[Combatant]:
    sides = {side.id for side in encounter.sides if side.players}
    return [each for each in encounter.combatants if each.side in sides]


@by_identity(4)
def viewers(encounter: Encounter) -> list[Combatant]:
    """Those through whose eyes the table looks. If the one chosen has left the party, the whole party looks."""
    knowledge, members = encounter.knowledge, party(encounter)
    if knowledge.mode not in ("party", "one"):
        return []
    chosen = [each for each in members if knowledge.mode == "one" and each.id == knowledge.viewer]
    return [each for each in chosen or members if not system_of(encounter).status(encounter, each).out]


@by_identity(4)
def seen(encounter: Encounter) -> frozenset[int]:
    """The combatants that the table may show."""
    found = {each.id for each in encounter.combatants if each.shown == "always"}
    found |= {each.id for each in party(encounter) if each.shown != "never"}
    others = [each for each in encounter.combatants if each.shown == "when_seen" and each.id not in found]
    for floor in {each.floor for each in others}:
        there = [each for each in others if each.floor == floor and not each.hiding]
        found.update(each.id for each, shows in zip(there, _showing(encounter, floor, there), strict=True) if shows)
    return frozenset(found)


def veil(encounter: Encounter, floor_id: int) -> Veil | None:
    """None when fog is off."""
    if encounter.knowledge.mode == "off":
        return None
    memory = encounter.knowledge.memory(floor_id)
    visible = tuple(_view(encounter, each) for each in viewers(encounter) if each.floor == floor_id)
    return Veil(visible, memory.remembered, memory.revealed)


def in_sight(encounter: Encounter, floor_id: int, at: Point) -> bool:
    """Whether the table shows that spot brightly."""
    now = veil(encounter, floor_id)
    return not now or fog.contains(now.revealed, at) or any(shapely.intersects_xy(each, *at) for each in now.visible)


def known_floor(encounter: Encounter, floor_id: int) -> Floor:
    """The floor as the party believes it to be."""
    real, now = encounter.map.floor(floor_id), veil(encounter, floor_id)
    if now is None:
        return disguise.shown(real, real)
    return disguise.shown(_things(encounter.knowledge.memory(floor_id).things, real, now.revealed, *now.visible), real)


def witness(before: Encounter, after: Encounter, events: Sequence[Event]) -> Encounter:
    """`after`, with what the party saw and heard of an action. Nothing is remembered until play has started."""
    if after.setup is None:
        return after
    knowledge = after.knowledge
    if before.setup is None:
        knowledge = _looking(knowledge, before, {})
    walked: dict[int, list[Shape]] = defaultdict(list)
    for floor, shape in views_on_the_way(before, after, events):
        walked[floor].append(shape)
    if walked or before.setup is None or _outlook_changed(before, after):
        knowledge = _looking(knowledge, after, walked)
    if (news := _news(before, after, events)) != knowledge.news:
        knowledge = knowledge.but(news=news)
    return after if knowledge is after.knowledge else after.but(knowledge=knowledge)


def views_on_the_way(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterator[tuple[int, Shape]]:
    """What was in view at each stride of the party's moves, and on which floor."""
    eyes = {each.id: each for each in viewers(before)}
    for event in events:
        if event.kind == "move" and event.actor is not None and (who := eyes.get(event.actor)):
            for at, facing in _strides(event.path):
                yield who.floor, _view(after, who.but(at=at, facing=facing))


def _showing(encounter: Encounter, floor: int, others: Sequence[Combatant]) -> list[bool]:
    knowledge = encounter.knowledge
    if knowledge.mode == "off" or not others:
        return [True] * len(others)
    if knowledge.mode == "by_hand":
        return list(fog.contains_each(knowledge.memory(floor).revealed, [each.at for each in others]))
    bodies = [each.body for each in others]
    looks = [
        sees(survey(encounter.map, floor), viewer.body, bodies, knowledge.by_facing)
        for viewer in viewers(encounter)
        if viewer.floor == floor
    ]
    return [any(look[index] for look in looks) for index in range(len(others))]


def _view(encounter: Encounter, who: Combatant) -> Shape:
    facing = who.facing if encounter.knowledge.by_facing else None
    return _tidy_view(survey(encounter.map, who.floor), who.at, EYE[who.stance], facing)


@per_survey(128)
def _tidy_view(ground_plan: Survey, at: Point, eye: float, facing: float | None) -> Shape:
    """Without the corners in straight edges, which tell where unseen walls and secret doors join."""
    rough = shapely.set_precision(view(ground_plan, at, eye, facing), _STRAIGHT / 10)
    return ground(mended(rough.simplify(_STRAIGHT)).normalize())


@by_identity(4)
def _things(known: Floor, real: Floor, revealed: fog.Fog, *visible: BaseGeometry) -> Floor:
    return last_seen.updated(known, real, visible, revealed)


def _outlook_changed(before: Encounter, after: Encounter) -> bool:
    def eyes(encounter: Encounter) -> list[object]:
        return [(each.floor, each.at, each.stance, each.facing) for each in viewers(encounter)]

    return before.map is not after.map or before.knowledge is not after.knowledge or eyes(before) != eyes(after)


def _looking(knowledge: Knowledge, encounter: Encounter, walked: dict[int, list[Shape]]) -> Knowledge:
    for floor in encounter.map.floors:
        now, memory = veil(encounter, floor.id), knowledge.memory(floor.id)
        shapes = [*(now.visible if now else ()), *walked.get(floor.id, ())]
        if shapes or memory.revealed.tiles:
            remembered = fog.with_shapes(memory.remembered, shapes, fog.pixel_for(encounter.map))
            things = last_seen.updated(memory.things, floor, shapes, memory.revealed)
            if remembered is not memory.remembered or things is not memory.things:
                knowledge = knowledge.with_memory(memory.but(remembered=remembered, things=things))
    return knowledge


def _strides(path: Sequence[Point]) -> Iterator[tuple[Point, float]]:
    stride = max(_STRIDE, sum(math.dist(*leg) for leg in pairwise(path)) / _MOST_STRIDES)
    for start, end in pairwise(path):
        length, facing = math.dist(start, end), bearing(start, end)
        for step in range(math.ceil(length / stride)):
            yield towards(start, facing, step * stride), facing


def _befalls_a_thing_in_sight(encounter: Encounter, event: Event) -> bool:
    actor = encounter.find(event.actor) if event.effect and event.path and event.target is None else None
    return actor is not None and in_sight(encounter, actor.floor, event.path[-1])


def _news(before: Encounter, after: Encounter, events: Sequence[Event]) -> News:
    """It stands until the party sees something else happen."""
    if before.fight is not None and after.fight is None:
        return News()
    watched = {
        each.id: each for state in (before, after) for each in state.combatants if events and each.id in seen(state)
    }
    lines: list[str] = []
    traces: list[Trace] = []
    for event in events:
        actor, target = watched.get(event.actor or 0), watched.get(event.target or 0)
        lines += [text for who, text in ((actor, event.act), (target, event.effect)) if who and text]
        if _befalls_a_thing_in_sight(after, event):
            lines.append(event.effect)
        if event.kind != "attack":
            continue
        # A tracer gives away both of its ends.
        if actor and event.act and len(event.path) > 1 and (target or event.target is None):
            traces.append(Trace(floor=actor.floor, points=event.path))
        elif target and event.effect:
            traces.append(Trace(floor=target.floor, points=(target.at,)))
    if lines or any(event.kind == "move" and event.actor in watched for event in events):
        told = list(dict.fromkeys(lines))
        # The first line is the cause, and the last ones what came of it.
        del told[1 : 1 - _NEWS_LINES]
        return News(lines=tuple(told), traces=tuple(dict.fromkeys(traces)))
    return after.knowledge.news
