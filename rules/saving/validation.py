"""Faults in an encounter that each of its parts, taken alone, would not show."""

from collections.abc import Sequence

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.height.levels import check_open_floors
from maps.model.map import Floor
from rules.engine.apply import turn_of
from rules.engine.systems import statuses, system_of
from rules.model.encounter import Encounter


def check(encounter: Encounter) -> None:
    """Raises a `Refusal` for whatever would break the window later."""
    _distinct([side.id for side in encounter.sides], "sides")
    for state in encounter.states:
        _distinct([floor.id for floor in state.map.floors], "floors")
        _distinct([trigger.id for trigger in state.triggers], "triggers")
        check_open_floors(state.map)
        for floor in state.map.floors:
            _check_floor(floor)
    if not {zone.owner for zone in encounter.zones} <= {who.id for who in encounter.combatants}:
        raise Refusal("a zone of fire belongs to a combatant who is not there.")
    try:
        check_system_state(encounter)
    except Exception as error:
        raise Refusal("its rule system cannot make sense of the fight or of a combatant.") from error


@by_identity(2)
def _check_floor(floor: Floor) -> None:
    _distinct([thing.id for thing in floor.things()], f"things on “{floor.name}”")


def _distinct(ids: Sequence[int], what: str) -> None:
    if len(set(ids)) < len(ids):
        raise Refusal(f"two {what} have the same number.")


def check_system_state(encounter: Encounter) -> None:
    """Asks the rule system what the window will ask, which is the only way to check the system's own state."""
    system = system_of(encounter)
    turn_of(encounter)
    statuses(encounter)
    for floor in encounter.map.floors:
        system.figures(encounter, floor.id)
