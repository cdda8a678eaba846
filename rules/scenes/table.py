"""The table's scene.

All that stands on it is drawn from the players' view. Reach, the threat map and what the GM is placing or dragging
are laid over that, worked out from the copy of the encounter that leaves out the unseen.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.model.map import Floor, Point
from rules.actions.movement import distance_in_words
from rules.battlefield.perception import floors_reached
from rules.dice.odds import percent
from rules.engine.apply import Asking
from rules.engine.handlers import floor_aimed_at
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.seats import Seat
from rules.model.view import Figure, FogView, Glow, Heat, Line, Ring, Scene, ShapeFigure, Token
from rules.party import sight
from rules.party.ground.known_ground import shaded_within_known, within_known
from rules.party.other_floors import known_air
from rules.party.player_view import PlayerView, floors_known, numbered_combatants, player_view, while_asking
from rules.party.reach import way
from rules.party.told.public_facts import KnownFloor, KnownShape, SeenCombatant, SeenShot
from rules.party.working_copy import WorkingCopy, working_copy
from rules.planning.threat import Threat, threat_figures
from rules.scenes.gm import guides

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
    asking: Asking | None = None,
) -> Scene:
    """Builds what the table shows of a floor. A floor that is not there, or None, is the first.

    Without fog, secrets are still kept. Of several who share a go, the reach shown is that of `chosen`, or else of
    the first. `asking` is the action that waits for dice.
    """
    if not fog:
        encounter = encounter.but(knowledge=encounter.knowledge.but(mode="off"))
    floor = encounter.map.floor_or_first(floor_id)
    view, copy = view_of_floor(encounter, floor)
    mover, asked = _mover(copy, chosen), while_asking(view, encounter, asking)
    scene = _still_scene(encounter, asked, mover)
    if mover and asked is view:
        scene = _with_guides(scene, copy.next_go, mover)

    known = copy.present
    overlays = (
        *(_shading(threat_figures(known, floor.id, threat), scene.fog_view) if threat else ()),
        *_being_placed(known, floor.id, draft),
        *_being_dragged(encounter, known, floor.id, dragging),
    )
    return replace(scene, figures=(*scene.figures, *overlays)) if overlays else scene


def table_seats(encounter: Encounter, floor_id: int, asking: Asking | None = None) -> tuple[Seat, ...]:
    """What each player's seat says while the table shows this floor."""
    view, _ = view_of_floor(encounter, encounter.map.floor_or_first(floor_id))
    return while_asking(view, encounter, asking).seats


def acting_on_table(encounter: Encounter, floor_id: int) -> set[int]:
    """The ids of those on a floor whom the table shows to be up."""
    floor = encounter.map.floor_or_first(floor_id)
    return {who.id for who in view_of_floor(encounter, floor)[1].acting if who.floor == floor.id}


def prepare_table_scene(encounter: Encounter, floor_id: int, chosen: int | None) -> Iterator[object]:
    """Does the slow parts of `table_scene` in short pieces, so that it then finds them ready."""
    _, copy = view_of_floor(encounter, encounter.map.floor_or_first(floor_id))
    if (mover := _mover(copy, chosen)) and mover.floor == floor_id:
        yield from guides(copy.next_go, mover)
    yield table_scene(encounter, floor_id, chosen=chosen)


def _mover(copy: WorkingCopy, chosen: int | None) -> Combatant | None:
    return next((who for who in copy.acting if who.id == chosen), copy.acting[0] if copy.acting else None)


def scene_of_view(view: PlayerView, floor: KnownFloor, shooter: int | None = None) -> Scene:
    """Builds the scene of one floor of a player's view, from nothing else. Its tokens go by the view's numbers.

    The targets that are marked are those of `shooter`, or else of the first who is up.
    """
    acting, following = (view.turn.acting, view.turn.following) if view.turn else ((), ())
    shooter, ground = shooter or next(iter(acting), None), floor.ground
    shots = {shot.target: _in_words(shot) for shot in (view.turn.shots if view.turn else ()) if shot.shooter == shooter}

    def token(who: SeenCombatant) -> Token:
        return _token(who, who.number in acting, shots.get(who.number, ""))

    lasting = (
        ShapeFigure(figure.role, figure.shape, figure.label) if isinstance(figure, KnownShape) else figure
        for figure in (*floor.zones, *floor.figures)
    )
    heights = {other.things.id: other.elevation for other in view.floors}
    lower = [other for other in view.floors if floor.open_air and other.elevation < floor.elevation]
    below = scene_of_view(view, max(lower, key=lambda other: other.elevation)) if lower else None
    return Scene(
        width=view.width,
        height=view.height,
        grid=view.grid,
        floor=floor.things,
        tokens=tuple(token(who) for who in view.combatants if who.floor == floor.things.id),
        figures=(
            *lasting,
            *(Line("trail", points) for points in floor.trails),
            *(_tracer(points, view.grid.cell) for points in floor.traces),
        ),
        fog_view=FogView(ground.visible, ground.remembered, ground.revealed) if ground else None,
        clock=view.turn.clock if view.turn else "",
        up=", ".join(who.name for who in view.combatants if who.number in acting),
        following=", ".join(who.name for who in view.combatants if who.number in following),
        news=view.news,
        last_seen=tuple(
            Token(0, mark.name, mark.at, 0.0, "standing", mark.size, mark.colour, mark.emblem)
            for mark in floor.last_seen
        ),
        glows=tuple(Glow(light.source, light.ground) for light in floor.lights if light.source),
        marks=floor.marks,
        open_air=floor.open_air,
        below=below and replace(below, tokens=(), other_tokens=(), last_seen=()),
        other_tokens=tuple(
            replace(token(who), rise=heights.get(who.floor, floor.elevation) - floor.elevation)
            for who in view.combatants
            if who.number in floor.also_shown
        ),
    )


@by_identity(4)
def view_of_floor(encounter: Encounter, floor: Floor) -> tuple[PlayerView, WorkingCopy]:
    """The table's view of a floor, which comes first in it, and of the floors that show from there."""
    floors = _floors_shown(encounter, floor)
    return player_view(encounter, floors=floors), working_copy(encounter, *floors)


def prepare_view(encounter: Encounter, floor_id: int) -> Iterator[object]:
    """Does the slow parts of `view_of_floor` in short pieces."""
    floors = _floors_shown(encounter, encounter.map.floor_or_first(floor_id))
    for floor in floors:
        yield sight.light_in_view(encounter, floor.id)
        yield known_air(encounter, floor.id)
    yield working_copy(encounter, *floors)


def _floors_shown(encounter: Encounter, floor: Floor) -> list[Floor]:
    others = floors_reached(encounter, floor.id)[1:]
    return [floor, *(other for other in (floors_known(encounter) if others else ()) if other.id in others)]


@by_identity(4)
def _still_scene(encounter: Encounter, view: PlayerView, mover: Combatant | None) -> Scene:
    """The scene with nothing laid over it. Its tokens take their real ids, as on the GM's map."""
    numbered = numbered_combatants(encounter)
    shooter = next((number for number, who in numbered.items() if mover and who.id == mover.id), None)
    scene = scene_of_view(view, view.floors[0], shooter)
    own, across = (
        tuple(replace(token, id=numbered[token.id].id) for token in tokens)
        for tokens in (scene.tokens, scene.other_tokens)
    )
    return replace(scene, tokens=own, other_tokens=across)


def _in_words(shot: SeenShot) -> str:
    return " · ".join((shot.band, shot.cover, *([] if shot.chance is None else [percent(shot.chance)])))


def _token(who: SeenCombatant, acting: bool, shot: str) -> Token:
    return Token(
        id=who.number,
        name=who.name,
        at=who.at,
        facing=who.facing,
        stance=who.stance,
        size=who.size,
        colour=who.colour,
        emblem=who.emblem,
        harm=who.harm,
        portrait=who.portrait,
        tags=who.tags,
        army=who.army,
        gear=who.gear,
        acting=acting,
        miniature=who.miniature,
        shot=shot,
    )


def _tracer(points: tuple[Point, ...], cell: float) -> Figure:
    return Line("tracer", points) if len(points) > 1 else Ring("tracer", points[0], _STRUCK * cell)


@by_identity(4)
def _with_guides(scene: Scene, known: Encounter, who: Combatant) -> Scene:
    if who.floor != scene.floor.id:
        return scene
    return replace(scene, figures=(*_known_guides(known, who, scene.fog_view), *scene.figures))


def _known_guides(known: Encounter, who: Combatant, fog_view: FogView | None) -> Iterator[Figure]:
    """Reach and facing, as far as known ground goes. Range bands are left out: they would tell an enemy's weapon."""
    ground = None
    for figure in guides(known, who):
        if not isinstance(figure, ShapeFigure):
            continue
        if figure.role in ("reach", "walk") and fog_view and figure.shape.area:
            # Its own edge only: a line along the edge of the fog would ring each dark patch as if it held something.
            if ground is None:  # The reach comes first, and holds the walk.
                ground = within_known(figure.shape.envelope.buffer(_EDGE), fog_view, known.map.grid.cell)
            yield replace(figure, shape=figure.shape.boundary & ground)
        elif figure.role in ("reach", "walk", "facing"):
            yield figure


@by_identity(2)
def _shading(figures: tuple[Figure, ...], fog_view: FogView | None) -> tuple[Figure, ...]:
    return tuple(
        shaded_within_known(figure, fog_view) if fog_view and isinstance(figure, Heat) else figure for figure in figures
    )


def _being_placed(known: Encounter, floor: int, draft: Order | None) -> Iterable[Figure]:
    """The templates and lines of an order that the GM is filling in. An enemy's have no labels."""
    who = known.find(draft.actor) if draft else None
    if not draft or not who or (draft.target is not None and not known.find(draft.target)):
        return ()
    if floor not in (who.floor, floor_aimed_at(known, draft)):
        return ()
    try:
        figures = system_of(known).preview(known, draft).figures
    except Refusal:
        return ()
    return (
        figure if known.side_of(who).players else replace(figure, label="")
        for figure in figures
        if not isinstance(figure, Heat) and figure.role in _PLACED
    )


def _being_dragged(
    encounter: Encounter, known: Encounter, floor: int, dragging: tuple[int, Point] | None
) -> Iterator[Figure]:
    """The path of a dragged token. An enemy's has no length, and shows only while it ends in sight."""
    if not dragging or not (who := known.find(dragging[0])) or who.floor != floor:
        return
    in_party = known.side_of(who).players
    if in_party or sight.in_sight(encounter, floor, dragging[1]):
        path = way(known, who, dragging[1])
        yield Line("path", path, distance_in_words(known, who, path) if in_party and len(path) > 1 else "")
