"""What the players' report says and shows. It reads nothing but the party's story and the players' view."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, groupby

from maps.base.errors import Refusal
from rules.model.encounter import Encounter
from rules.model.story import Chapter, SeenInTurn
from rules.model.view import FogView, Line, Ring, Scene, Token
from rules.party.player_view import PlayerView, player_view
from rules.party.told.public_facts import KnownFloor
from rules.party.told.story import AFTERWARDS
from rules.scenes.table import scene_of_view

UNSEEN = "Unknown"
_MOST_PICTURES = 24
_STRUCK = 0.8


@dataclass(frozen=True)
class ReportedPerson:
    """How someone came out of the fight, as far as the party knows."""

    last_seen: SeenInTurn
    hits_given: int
    hits_taken: int
    rounds: int


@dataclass(frozen=True)
class ReportedTurn:
    """One turn of the report."""

    title: str
    passages: tuple[tuple[str, ...], ...]
    scenes: tuple[Scene, ...]
    """One for each floor on which something happened."""


@dataclass(frozen=True)
class PlayersReport:
    """All that the report holds."""

    people: tuple[ReportedPerson, ...]
    hits: tuple[tuple[str, str, int], ...]
    """Who hit whom, and how often."""
    parts: tuple[ReportedTurn, ...]


def report_of(encounter: Encounter) -> PlayersReport:
    """The report of all that has been played. Raises `Refusal` if the party has seen nothing happen."""
    story = encounter.knowledge.story
    told = [chapter for chapter in story if chapter.passages]
    if not told:
        raise Refusal("The party has seen nothing happen yet, so there is nothing to report.")
    latest = {one.who: one for chapter in story for one in chapter.people}
    # The party is told of as the fight left it, however it has rested or fought since.
    latest |= {one.who: one for each in story if each.title != AFTERWARDS for one in each.people if one.in_party}
    hits: Counter[tuple[int | None, int]] = Counter()
    for chapter in story:
        hits.update({(each.by, each.on): each.count for each in chapter.hits if each.on in latest})
    people = tuple(
        ReportedPerson(
            one,
            hits_given=sum(count for (by, _), count in hits.items() if by == one.who),
            hits_taken=sum(count for (_, on), count in hits.items() if on == one.who),
            rounds=sum(each.rounds for chapter in story for each in chapter.people if each.who == one.who),
        )
        for one in latest.values()
    )

    # A long fight has pictures of the turns in which most hits landed.
    view = player_view(encounter)
    busiest = sorted(told, key=lambda chapter: -sum(each.count for each in chapter.hits))[:_MOST_PICTURES]
    pictured = {id(chapter) for chapter in busiest if chapter.traces or chapter is told[0]}
    return PlayersReport(
        people,
        tuple(
            (latest[by].name if by in latest and by is not None else UNSEEN, latest[on].name, count)
            for (by, on), count in hits.most_common()
        ),
        tuple(
            ReportedTurn(
                chapter.title, _paragraphs(chapter.passages), _scenes(view, chapter) if id(chapter) in pictured else ()
            )
            for chapter in told
        ),
    )


def _paragraphs(passages: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    """A run of actions that came to nothing, such as aiming and dodging, makes one paragraph."""
    runs = ((brief, tuple(run)) for brief, run in groupby(passages, key=lambda lines: len(lines) == 1))
    return tuple(lines for brief, run in runs for lines in ((tuple(chain(*run)),) if brief else run))


def _scenes(view: PlayerView, chapter: Chapter) -> tuple[Scene, ...]:
    floors = {trace.floor for trace in chapter.traces} or {one.floor for one in chapter.people if one.in_party}
    return tuple(_scene(view, floor, chapter) for floor in view.floors if floor.things.id in floors)


def _scene(view: PlayerView, floor: KnownFloor, chapter: Chapter) -> Scene:
    """The people and shots of a turn, on the map as the party came to know it. It is lit, for paper and phones."""
    here = floor.things.id
    tracers = (
        Line("tracer", trace.points) if len(trace.points) > 1 else Ring("tracer", trace.points[0], _STRUCK)
        for trace in chapter.traces
        if trace.floor == here
    )
    tokens = (_token(number, one) for number, one in enumerate(chapter.people, 1) if one.floor == here)
    return replace(_bare(scene_of_view(view, floor)), tokens=tuple(tokens), figures=tuple(tracers))


def _bare(scene: Scene) -> Scene:
    fog, floor = scene.fog_view, scene.floor
    return Scene(
        scene.width,
        scene.height,
        scene.grid,
        floor.but(ambient="bright", areas=tuple(area for area in floor.areas if area.kind != "light")),
        fog_view=fog and FogView(fog.visible, fog.revealed, fog.remembered),
        open_air=scene.open_air,
        below=scene.below and _bare(scene.below),
    )


def _token(number: int, one: SeenInTurn) -> Token:
    token = Token(number, one.name, one.at, one.facing, one.stance, one.size, one.colour, one.emblem)
    return replace(token, harm=one.harm, portrait=one.portrait, army=one.army, gear=one.gear)
