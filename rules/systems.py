"""The rule systems, by key. Each is the package `rules.KEY`, which is imported on first use and exports SYSTEM."""

from functools import cache
from importlib import import_module

from maps.errors import Refusal
from rules.encounter import Combatant, Encounter, Side
from rules.system import System

NAMES = {"fnff": "Friday Night Firefight", "fudge": "Fudge"}


@cache
def system_named(key: str) -> System:
    if key not in NAMES:
        raise Refusal(f"There is no rule system called {key!r}.")
    system: System = import_module(f"rules.{key}").SYSTEM
    return system


def system_of(encounter: Encounter) -> System:
    return system_named(encounter.system)


def standing(encounter: Encounter) -> list[Combatant]:
    """Those who are not out of the fight."""
    system = system_of(encounter)
    return [each for each in encounter.combatants if not system.status(encounter, each).out]


def winners(encounter: Encounter) -> list[Side] | None:
    """The sides left standing once a fight is decided, which may be none. None until then, or with no fight."""
    if encounter.fight is None:
        return None
    left = standing(encounter)
    if len(left) == len(encounter.combatants) or not all(encounter.allied(left[0], each) for each in left):
        return None
    return [side for side in encounter.sides if any(each.side == side.id for each in left)]
