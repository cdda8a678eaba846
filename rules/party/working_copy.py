"""The encounter without what the party cannot see, for asking the rules about goes, reach and previews.

The rules need the sheets of the enemies in view, so the copy still holds secrets. Only answers worked out from it may
be shown or sent, never the copy itself. An import contract keeps it from the window, the files and the scripts.
"""

from dataclasses import dataclass
from functools import lru_cache

from maps.base.caching import by_identity
from maps.model.map import Floor, Map
from rules.battlefield.perception import floors_reached
from rules.engine.apply import own_dice, turn_of
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.party import sight
from rules.party.names import public_names
from rules.party.other_floors import with_known_heights

_NEEDED_BY_THE_RULES = (
    *("id", "side", "character"),
    *("floor", "at", "facing", "stance", "size", "hiding", "riding"),
    *("light", "senses", "muzzle_flash", "dazzled", "throwables"),
)
"""The fields of a combatant that are copied. Any other takes its default."""


@dataclass(frozen=True, eq=False)
class WorkingCopy:
    """The known encounter, with its clock run past the goes of the unseen.

    The two differ when dice fell on the way. What those dice did has not really happened, so it is not drawn.
    """

    present: Encounter
    """Where to read how everything stands."""
    next_go: Encounter
    """Where to read whose go it is."""
    acting: tuple[Combatant, ...]
    """Those whose go it is."""


@by_identity(4)
def working_copy(encounter: Encounter, *floors: Floor) -> WorkingCopy:
    """Makes the copy, with what is known of these floors of the encounter. Floors shut off from them are left bare."""
    floor_ids = {other for floor in floors for other in floors_reached(encounter, floor.id)}
    present, next_go = _past_the_unseen(_known_encounter(encounter, floor_ids))
    return WorkingCopy(present, next_go, _acting(next_go))


def following(copy: WorkingCopy) -> tuple[int, ...]:
    """The ids of those who are next. It is nobody if dice will decide that, or if those who are up go again."""
    if (turn := turn_of(copy.next_go)) is None:
        return ()
    if waiting := next((slot.who for slot in turn.slots if slot.state == "waiting"), ()):
        return waiting
    step, system = Step(copy.next_go, own_dice(copy.next_go), anyway=True), system_of(copy.next_go)
    for who in turn.acting:
        system.end_go(step, who)
    system.settle(step)
    then = system.turn(step.encounter).acting
    return () if step.rolled or set(then) == set(turn.acting) else then


def _known_encounter(encounter: Encounter, floor_ids: set[int]) -> Encounter:
    """The seed is left out: with it, the copy would foretell the real dice."""
    real, seen = encounter.map, sight.seen(encounter)
    floors = tuple(
        sight.known_floor(encounter, floor.id) if floor.id in floor_ids else _bare(floor.id) for floor in real.floors
    )
    floors = with_known_heights(encounter, floors)
    return Encounter.model_construct(
        system=encounter.system,
        rules=encounter.rules,
        map=Map.model_construct(width=real.width, height=real.height, grid=real.grid, floors=floors),
        sides=encounter.sides,
        rulings=encounter.rulings,
        combatants=tuple(
            _for_the_rules(who, public_names(encounter)[who.id]) for who in encounter.combatants if who.id in seen
        ),
        fight=encounter.fight and system_of(encounter).known_fight(encounter.fight, seen),
        zones=tuple(zone for zone in encounter.zones if zone.owner in seen),
    )


def _for_the_rules(who: Combatant, public_name: str) -> Combatant:
    """Everyone in the copy is known to the party, and by the table's name, so that no rule can write another."""
    return Combatant.model_construct(
        name=public_name, shown="always", **{name: getattr(who, name) for name in _NEEDED_BY_THE_RULES}
    )


@lru_cache(maxsize=64)
def _bare(floor_id: int) -> Floor:
    return Floor(id=floor_id)


def _past_the_unseen(known: Encounter) -> tuple[Encounter, Encounter]:
    """Runs the clock past the goes of those who are not there. Gives `present` and `next_go`."""
    if known.fight is None:
        return known, known
    step = Step(known, own_dice(known), anyway=True)
    system_of(known).settle(step)
    if not step.rolled:
        return step.encounter, step.encounter

    # The clock waits for attacks that have yet to land.
    if any(event.kind == "attack" for event in step.events):
        return known, known

    # Any other dice only guess at who is next, and nobody is dropped by them.
    return known, step.encounter.but(combatants=known.combatants)


def _acting(next_go: Encounter) -> tuple[Combatant, ...]:
    """While their attacks wait to land, it is still the go of those who declared them."""
    if (turn := turn_of(next_go)) is None:
        return ()
    ids = turn.acting or [who for slot in turn.slots if slot.state == "now" for who in slot.who]
    return tuple(who for who in next_go.combatants if who.id in ids)
