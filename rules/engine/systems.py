"""The rule systems, by key. Each is the package `rules.KEY`, which is imported on first use and exports SYSTEM."""

import math
from dataclasses import replace
from functools import cache
from importlib import import_module

from maps.base.caching import by_fields, by_identity
from maps.base.errors import Refusal
from rules.engine.system import System
from rules.engine.system_names import NAMES
from rules.engine.turns import Status
from rules.model.briefing import GOAL_RADIUS
from rules.model.encounter import Combatant, Encounter, Side


@cache
def system_named(key: str) -> System:
    """The rule system with this key."""
    if key not in NAMES:
        raise Refusal(f"There is no rule system called {key!r}.")
    system: System = import_module(f"rules.{key}").SYSTEM
    return system


def system_of(encounter: Encounter) -> System:
    """The rule system that an encounter is played under."""
    return system_named(encounter.system)


@by_identity(4)
def statuses(encounter: Encounter) -> dict[int, Status]:
    """How each combatant is faring, by its id."""
    system = system_of(encounter)
    found = {who.id: system.describe(encounter, who) for who in encounter.combatants}
    gave_up = (who for who in encounter.combatants if who.gave_up and not found[who.id].condition.out)
    return found | {who.id: replace(found[who.id], tags=(who.gave_up,)) for who in gave_up}


@by_fields(4, "combatants", "fight", "rules")
def standing(encounter: Encounter) -> list[Combatant]:
    """Those who are not out of the fight."""
    system = system_of(encounter)
    return [who for who in encounter.combatants if not system.condition(encounter, who).out]


@by_fields(4, "combatants", "fight", "rules")
def in_the_fight(encounter: Encounter) -> list[Combatant]:
    """Those who are standing, and have neither fled nor surrendered."""
    return [who for who in standing(encounter) if not who.gave_up]


def goals_met(encounter: Encounter) -> list[Side]:
    """The sides that have done what they came to do, other than beat everyone."""
    sides = [side for side in encounter.sides if side.goal.kind != "defeat"]
    return [side for side in sides if _has_met_goal(encounter, side)] if encounter.fight else []


def _has_met_goal(encounter: Encounter, side: Side) -> bool:
    goal, left = side.goal, [who for who in in_the_fight(encounter) if who.side == side.id]
    if goal.kind == "take_down":
        quarry = encounter.find(goal.who)
        down = quarry and (quarry.gave_up == "surrendered" or system_of(encounter).condition(encounter, quarry).out)
        return bool(down)
    if goal.kind == "hold_out":
        return bool(left) and system_of(encounter).turn(encounter).number > goal.turns
    if goal.spot is None or not left:
        return False
    there = [who.floor == goal.spot.floor and math.dist(who.at, goal.spot.at) <= GOAL_RADIUS * who.size for who in left]
    return all(there) if goal.kind == "escape" else any(there)


def foes_who_may_recover(encounter: Encounter) -> list[Combatant]:
    """Where those left in a fight are all allies, the foes of theirs who are down but may yet recover."""
    left, system = in_the_fight(encounter), system_of(encounter)
    if encounter.fight is None or not left or not all(encounter.allied(left[0], who) for who in left):
        return []
    foes = (who for who in encounter.combatants if not (who.gave_up or encounter.allied(left[0], who)))
    return [who for who in foes if system.condition(encounter, who).may_recover]


def winners(encounter: Encounter) -> list[Side] | None:
    """The sides that have met their goals, or else those left once a fight is decided, which may be none.

    It is None until then, or with no fight.
    """
    if encounter.fight is None:
        return None
    if met := goals_met(encounter):
        return met
    left = in_the_fight(encounter)
    if len(left) == len(encounter.combatants) or not all(encounter.allied(left[0], who) for who in left):
        return None
    if foes_who_may_recover(encounter):
        return None
    return [side for side in encounter.sides if any(who.side == side.id for who in left)]
