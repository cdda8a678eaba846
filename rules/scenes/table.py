"""The table's scene. It is built from an encounter that holds only what the party knows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import shapely

from maps.caching import by_identity
from maps.errors import Refusal
from maps.model import Floor, Map, Point
from rules.encounter import Combatant, Encounter
from rules.engine import own_dice, turn_of
from rules.orders import Order
from rules.party import watching
from rules.party.knowledge import Trace
from rules.party.known_ground import shaded_within_known, within_known
from rules.planning.threat import Threat, threat_figures
from rules.scenes.gm import guides
from rules.scenes.parts import lasting_figures, token, way
from rules.step import Step
from rules.systems import system_of
from rules.view import Figure, Heat, Line, Mark, Ring, Scene, Shape, Token, Veil

_EDGE = 0.5
_STRUCK = 0.8
"""The radius, in squares, of the ring round one who is hit from out of sight."""
_PLACED = ("template", "fire", "zone", "warning")
"""The roles of an order's figures that the players may watch being placed."""


def table_scene(
    encounter: Encounter,
    floor_id: int | None,
    draft: Order | None = None,
    dragging: tuple[int, Point] | None = None,
    fog: bool = True,
    threat: Threat | None = None,
    chosen: int | None = None,
) -> Scene:
    """A floor that is not there, or None, is the first. Without fog, secrets are still kept.

    Of several who share a go, the reach shown is that of `chosen`, or else of the first.
    """
    if not fog:
        encounter = encounter.but(knowledge=encounter.knowledge.but(mode="off"))
    floor = encounter.map.floor_or_first(floor_id)
    scene, known, settled = _at_rest(encounter, floor)
    if acting := _acting(settled):
        scene = _guided(scene, settled, next((each for each in acting if each.id == chosen), acting[0]))
    passing = (
        *(_shading(threat_figures(known, floor.id, threat), scene.veil) if threat else ()),
        *_placing(known, floor.id, draft),
        *_dragged(encounter, known, floor.id, dragging),
    )
    return replace(scene, figures=(*scene.figures, *passing)) if passing else scene


def known_encounter(encounter: Encounter, floor_id: int) -> Encounter:
    """The encounter as the party knows it. Floors other than this one are left bare."""
    real, seen = encounter.map, watching.seen(encounter)
    floors = tuple(
        watching.known_floor(encounter, floor_id) if each.id == floor_id else _bare(each.id) for each in real.floors
    )
    return Encounter.model_construct(
        system=encounter.system,
        rules=encounter.rules,
        map=Map.model_construct(width=real.width, height=real.height, grid=real.grid, floors=floors),
        sides=encounter.sides,
        combatants=tuple(each for each in encounter.combatants if each.id in seen),
        fight=encounter.fight,
        zones=tuple(zone for zone in encounter.zones if zone.owner in seen),
        seed=encounter.seed,
        steps=encounter.steps,
    )


@lru_cache(maxsize=64)
def _bare(floor_id: int) -> Floor:
    return Floor(id=floor_id)


@by_identity(2)
def _at_rest(encounter: Encounter, floor: Floor) -> tuple[Scene, Encounter, Encounter]:
    known, veil = known_encounter(encounter, floor.id), watching.veil(encounter, floor.id)
    known, settled = _settled(known)
    turn, acting = turn_of(settled), _acting(settled)
    figures = [each for each in _lasting(known, floor.id, veil) if not _out_of_sight(encounter, floor.id, each)]
    news = encounter.knowledge.news
    figures += (_traced(each, known.map.grid.cell) for each in news.traces if each.floor == floor.id)
    scene = Scene(
        width=known.map.width,
        height=known.map.height,
        grid=known.map.grid,
        floor=known.map.floor(floor.id),
        tokens=tuple(_token(known, each, any(each.id == up.id for up in acting)) for each in known.on_floor(floor.id)),
        figures=tuple(figures),
        veil=veil,
        clock=turn.clock if turn else "",
        up=", ".join(each.name for each in acting),
        news=news.lines,
    )
    return scene, known, settled


@by_identity(2)
def _acting(settled: Encounter) -> list[Combatant]:
    """While their attacks wait to land, it is still the go of those who declared them."""
    turn = turn_of(settled)
    up = (turn.acting or [who for slot in turn.slots if slot.state == "now" for who in slot.who]) if turn else ()
    return [each for each in settled.combatants if each.id in up]


@by_identity(4)
def _guided(scene: Scene, settled: Encounter, who: Combatant) -> Scene:
    if who.floor != scene.floor.id:
        return scene
    return replace(scene, figures=(*_guides(settled, who, scene.veil), *scene.figures))


def _settled(known: Encounter) -> tuple[Encounter, Encounter]:
    """Runs the clock past the goes of those who are not there. Gives what to draw, and where to read whose go it is.

    They differ when dice fell on the way, since what those did has not really happened: nobody is dropped by them, and
    the clock waits for attacks that have yet to land.
    """
    if known.fight is None:
        return known, known
    step = Step(known, own_dice(known), anyway=True)
    system_of(known).settle(step)
    if not step.rolled:
        return step.encounter, step.encounter
    if any(event.kind == "attack" for event in step.events):
        return known, known
    return known, step.encounter.but(combatants=known.combatants)


def _token(known: Encounter, who: Combatant, acting: bool) -> Token:
    """What the GM has written on an enemy is the GM's note."""
    return token(known, who if known.side_of(who).players else who.but(conditions=()), acting)


def _traced(trace: Trace, cell: float) -> Figure:
    return Line("tracer", trace.points) if len(trace.points) > 1 else Ring("tracer", trace.points[0], _STRUCK * cell)


def _guides(known: Encounter, who: Combatant, veil: Veil | None) -> Iterator[Figure]:
    for figure in (each for each in guides(known, who) if isinstance(each, Shape)):
        if figure.role in ("reach", "walk") and veil and figure.shape.area:
            # Its own edge only: a line along the edge of the fog would ring each dark patch as if it held something.
            ground = within_known(figure.shape.envelope.buffer(_EDGE), veil, known.map.grid.cell)
            yield replace(figure, shape=figure.shape.boundary & ground)
        elif figure.role in ("reach", "walk", "facing"):
            yield figure


@by_identity(2)
def _shading(figures: tuple[Figure, ...], veil: Veil | None) -> tuple[Figure, ...]:
    return tuple(shaded_within_known(each, veil) if veil and isinstance(each, Heat) else each for each in figures)


def _lasting(known: Encounter, floor: int, veil: Veil | None) -> Iterator[Figure]:
    for figure in lasting_figures(known, floor):
        if isinstance(figure, Shape) and veil:
            # A zone was cut by the real walls, so its outline would map the dark.
            yield replace(figure, shape=within_known(figure.shape, veil))
        elif not isinstance(figure, Heat):
            yield figure


def _out_of_sight(encounter: Encounter, floor: int, figure: Figure) -> bool:
    """A mark on remembered ground would vanish when someone unseen picked the thing up."""
    return isinstance(figure, Mark) and not watching.in_sight(encounter, floor, figure.at)


def _placing(known: Encounter, floor: int, draft: Order | None) -> Iterable[Figure]:
    who = known.find(draft.actor) if draft else None
    if not draft or not who or who.floor != floor or (draft.target is not None and not known.find(draft.target)):
        return ()
    try:
        figures = system_of(known).preview(known, draft).figures
    except Refusal:
        return ()
    return (
        each if known.side_of(who).players else replace(each, label="")
        for each in figures
        if not isinstance(each, Heat) and each.role in _PLACED
    )


def _dragged(
    encounter: Encounter, known: Encounter, floor: int, dragging: tuple[int, Point] | None
) -> Iterator[Figure]:
    if not dragging or not (who := known.find(dragging[0])) or who.floor != floor:
        return
    ours = known.side_of(who).players
    if ours or watching.in_sight(encounter, floor, dragging[1]):
        path = way(known, who, dragging[1])
        yield Line("path", path, f"{shapely.LineString(path).length:.1f} m" if ours and len(path) > 1 else "")
