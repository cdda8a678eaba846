"""All that a player may be told of an encounter. It is the only thing that is safe to send to one.

The view is built up field by field, and nothing is copied into it wholesale but the party's own sheets. So two
encounters that differ only in secrets give the same bytes, and a new field is secret until it is listed.
"""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import JsonValue

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.height.levels import level_of
from maps.model.map import Floor, Grid, Point
from rules.battlefield.gunfire import zones
from rules.engine.apply import Asking, turn_of
from rules.engine.systems import statuses, system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.seats import Seat
from rules.model.view import FogView, Heat, Line, Mark, Ring, ShapeFigure
from rules.party import sight
from rules.party.ground.known_ground import within_known
from rules.party.known_marks import known_marks
from rules.party.other_floors import known_air, shown_across
from rules.party.told.news import news_so_far
from rules.party.told.public_facts import (
    KnownFloor,
    KnownGround,
    KnownLight,
    KnownShape,
    LastSighting,
    PartySheet,
    SeenCombatant,
    SeenSlot,
    SeenTurn,
)
from rules.party.told.seats import seat_of
from rules.party.told.shots import shots_on_offer
from rules.party.told.throws import dice_wanted
from rules.party.working_copy import WorkingCopy, following, working_copy


class PlayerView(Frozen):
    """An encounter as one player knows it. `model_dump_json` writes it, and `model_validate_json` reads it back.

    Combatants go by their numbers in this view. `numbered_combatants` says who each one really is.
    """

    system: str
    viewer: int | None
    """The player's own character. None is the table, which all the players share."""
    width: float
    height: float
    grid: Grid
    floors: tuple[KnownFloor, ...]
    combatants: tuple[SeenCombatant, ...]
    sheets: tuple[PartySheet, ...]
    seats: tuple[Seat, ...]
    """For each of the party, the little of its sheet that matters in a fight, and its player's dice."""
    turn: SeenTurn | None
    """None outside a fight."""
    news: tuple[str, ...]
    """The last thing that the party saw happen, in a few lines."""
    log: tuple[str, ...]
    """What the party has heard of the log, oldest first."""


def player_view(encounter: Encounter, viewer: int | None = None, floors: Sequence[Floor] | None = None) -> PlayerView:
    """Builds the view of the player whose character has the id `viewer`, or of the table.

    The party shares what it knows. The view holds each floor of which they know anything, unless `floors` says which.
    """
    encounter = showing_the_viewer(encounter, viewer)
    floors = floors_known(encounter) if floors is None else floors
    copy, numbered = working_copy(encounter, *floors), numbered_combatants(encounter)
    numbers = {who.id: number for number, who in numbered.items()}
    members = [who for who in copy.present.combatants if encounter.side_of(who).players]
    turn, throws = _seen_turn(encounter, copy, numbers), encounter.knowledge.news.throws
    known = {who.id: _as_seen(copy.present, who, encounter, numbers[who.id]) for who in copy.present.combatants}
    return PlayerView(
        system=encounter.system,
        viewer=None if viewer is None else numbers[viewer],
        width=encounter.map.width,
        height=encounter.map.height,
        grid=encounter.map.grid,
        floors=tuple(_known_floor(encounter, copy.present, floor.id, numbers) for floor in floors),
        combatants=tuple(known.values()),
        sheets=tuple(_sheet(copy.present, who, numbers[who.id]) for who in members),
        seats=tuple(
            seat_of(
                known[who.id],
                statuses(copy.present)[who.id],
                turn,
                tuple(dice for thrower, dice in throws if thrower == who.id),
            )
            for who in members
        ),
        turn=turn,
        news=encounter.knowledge.news.lines,
        log=encounter.knowledge.heard,
    )


def while_asking(
    view: PlayerView, encounter: Encounter, asking: Asking | None, viewer: int | None = None
) -> PlayerView:
    """The view while an action waits for dice. It is the very same view unless some are the players' to throw.

    What led up to the question takes the place of the last news, which would be taken for its cause.
    """
    numbered = numbered_combatants(encounter, viewer)
    wanted = (
        {seat.number: dice_wanted(asking.questions, numbered[seat.number].id) for seat in view.seats} if asking else {}
    )
    if asking is None or not any(wanted.values()):
        return view
    return view.but(
        seats=tuple(seat.but(dice_wanted=wanted[seat.number], throws=()) for seat in view.seats),
        floors=tuple(floor.but(traces=()) for floor in view.floors),
        turn=view.turn and view.turn.but(shots=()),
        news=news_so_far(encounter, asking.events),
    )


def numbered_combatants(encounter: Encounter, viewer: int | None = None) -> dict[int, Combatant]:
    """The real combatant behind each number of a view.

    The party comes first, so that its numbers stay the same as enemies come into view and leave it.
    """
    encounter = showing_the_viewer(encounter, viewer)
    seen = sight.seen(encounter)
    shown = [who for who in encounter.combatants if who.id in seen]
    return dict(enumerate(sorted(shown, key=lambda who: not encounter.side_of(who).players), 1))


def showing_the_viewer(encounter: Encounter, viewer: int | None) -> Encounter:
    """A player sees their own character, even one whom the GM keeps off the table."""
    if viewer is None:
        return encounter
    who = encounter.find(viewer)
    # One message for both, so that asking cannot tell which ids are in use.
    if who is None or not encounter.side_of(who).players:
        raise Refusal("That is not one of the players' characters.")
    return encounter.with_combatants(who.but(shown="always")) if who.shown == "never" else encounter


def floors_known(encounter: Encounter) -> list[Floor]:
    """That there is a cellar is a secret until the party has seen some of it, or someone in it."""
    seen = sight.seen(encounter)
    occupied = {who.floor for who in encounter.combatants if who.id in seen}

    def is_known(floor: Floor) -> bool:
        fog = sight.fog_view(encounter, floor.id)
        return fog is None or floor.id in occupied or bool(fog.visible or fog.remembered.tiles or fog.revealed.tiles)

    return [floor for floor in encounter.map.floors if is_known(floor)]


def _as_seen(known: Encounter, who: Combatant, encounter: Encounter, number: int) -> SeenCombatant:
    side, status, real = known.side_of(who), statuses(known)[who.id], encounter.combatant(who.id)
    # What the GM has written on an enemy is the GM's note.
    conditions = real.conditions if side.players else ()
    return SeenCombatant(
        number=number,
        name=who.name,
        in_party=side.players,
        floor=who.floor,
        at=who.at,
        facing=who.facing,
        stance=who.stance,
        size=who.size,
        colour=real.colour or side.colour,
        emblem=side.emblem,
        portrait=real.portrait,
        harm=status.condition.harm,
        army=status.condition.army,
        tags=(*status.tags, *(("dazzled",) if real.dazzled else ()), *conditions),
        gear=status.gear,
        miniature=encounter.has_miniature(real),
    )


def _sheet(known: Encounter, who: Combatant, number: int) -> PartySheet:
    status = statuses(known)[who.id]
    return PartySheet.model_construct(
        number=number,
        character=_as_data(who.character),
        headline=status.headline,
        weapon=status.weapon,
        wounds=status.wounds,
        hiding=who.hiding,
    )


@by_identity(16)
def _as_data(character: Frozen) -> JsonValue:
    return character.model_dump(mode="json")


def _seen_turn(encounter: Encounter, copy: WorkingCopy, numbers: Mapping[int, int]) -> SeenTurn | None:
    if (turn := turn_of(copy.next_go)) is None:
        return None
    return SeenTurn(
        clock=turn.clock,
        slots=tuple(SeenSlot(who=tuple(numbers[who] for who in slot.who), state=slot.state) for slot in turn.slots),
        acting=tuple(numbers[who.id] for who in copy.acting),
        # To name a foe whose go is then passed would tell the players that it is an unaware guard.
        following=tuple(numbers[who] for who in following(copy) if encounter.side_of(encounter.combatant(who)).players),
        shots=tuple(shots_on_offer(encounter, copy, numbers)),
    )


def _known_floor(encounter: Encounter, known: Encounter, floor_id: int, numbers: Mapping[int, int]) -> KnownFloor:
    fog, air = sight.fog_view(encounter, floor_id), known_air(encounter, floor_id)
    across = shown_across(encounter, floor_id, air, numbers.keys(), sight.party(encounter))
    return KnownFloor(
        things=known.map.floor(floor_id),
        ground=fog and KnownGround(visible=fog.visible, remembered=fog.remembered, revealed=fog.revealed),
        lights=tuple(
            KnownLight(ground=lit, colour=lamp.colour, source=lamp)
            for lamp, lit in sight.light_in_view(encounter, floor_id)
        ),
        zones=tuple(_known_shape(zone, fog) for zone in zones.figures(known, floor_id)),
        figures=tuple(_known_figures(encounter, known, floor_id, fog)),
        traces=tuple(trace.points for trace in encounter.knowledge.news.traces if trace.floor == floor_id),
        marks=known_marks(encounter, floor_id),
        trails=tuple(_trails(encounter, floor_id)),
        last_seen=tuple(
            LastSighting(name=mark.name, at=mark.at, size=mark.size, colour=mark.colour, emblem=mark.emblem)
            for mark in encounter.knowledge.last_seen
            if mark.floor == floor_id and mark.who not in numbers
        ),
        elevation=level_of(encounter.map, floor_id).elevation,
        open_air=None if air.is_empty else air,
        also_shown=tuple(numbers[who.id] for who in across),
    )


def _trails(encounter: Encounter, floor_id: int) -> Iterator[tuple[Point, ...]]:
    """A drawn figure is moved by the app, so only a miniature needs one."""
    for trail in encounter.knowledge.trails:
        if trail.floor == floor_id and (who := encounter.find(trail.who)) and encounter.has_miniature(who):
            yield trail.points


def _known_shape(figure: ShapeFigure, fog: FogView | None) -> KnownShape:
    """A zone was cut by the real walls, so its whole outline would map the dark."""
    shape = within_known(figure.shape, fog) if fog else figure.shape
    return KnownShape(role=figure.role, shape=shape, label=figure.label)


def _known_figures(
    encounter: Encounter, known: Encounter, floor_id: int, fog: FogView | None
) -> Iterator[KnownShape | Line | Ring | Mark]:
    for figure in system_of(known).figures(known, floor_id):
        if isinstance(figure, ShapeFigure):
            yield _known_shape(figure, fog)
        elif isinstance(figure, Mark):
            # A mark on remembered ground would vanish when someone unseen picked the thing up.
            if sight.in_sight(encounter, floor_id, figure.at):
                yield figure
        elif not isinstance(figure, Heat):
            yield figure
