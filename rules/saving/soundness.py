"""Faults in an encounter that each of its parts, taken alone, would not show."""

from collections.abc import Sequence

from maps.caching import by_identity
from maps.errors import Refusal
from maps.model import Floor
from rules.encounter import Encounter
from rules.engine import turn_of
from rules.systems import system_of


def check(encounter: Encounter) -> None:
    """Raises a `Refusal` for whatever would break the window later."""
    _distinct([side.id for side in encounter.sides], "sides")
    for state in encounter.states:
        _distinct([floor.id for floor in state.map.floors], "floors")
        for floor in state.map.floors:
            _check_floor(floor)
    if not {zone.owner for zone in encounter.zones} <= {each.id for each in encounter.combatants}:
        raise Refusal("a zone of fire belongs to a combatant who is not there.")
    try:
        ask_the_rules(encounter)
    except Exception as error:
        raise Refusal("its rule system cannot make sense of the fight or of a combatant.") from error


@by_identity(2)
def _check_floor(floor: Floor) -> None:
    _distinct([thing.id for thing in floor.things()], f"things on “{floor.name}”")


def _distinct(ids: Sequence[int], what: str) -> None:
    if len(set(ids)) < len(ids):
        raise Refusal(f"two {what} have the same number.")


def ask_the_rules(encounter: Encounter) -> None:
    """A system's state is its own affair, so the one way to check it is to ask what the window will ask."""
    system = system_of(encounter)
    turn_of(encounter)
    for each in encounter.combatants:
        system.status(encounter, each)
    for floor in encounter.map.floors:
        system.figures(encounter, floor.id)
