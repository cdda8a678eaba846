"""The rule systems, by key. Each is the package `rules.KEY`, which is imported on first use and exports SYSTEM."""

from functools import cache
from importlib import import_module

from maps.errors import Refusal
from rules.encounter import Combatant, Encounter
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
