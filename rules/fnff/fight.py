"""What is saved of a fight in progress."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from pydantic import Field, NonNegativeFloat, NonNegativeInt

from maps.frozen import Frozen
from maps.model import Point
from rules.encounter import Combatant, Encounter
from rules.fnff.character import Character
from rules.fnff.declared import Declared
from rules.fnff.gear import Carried
from rules.fnff.tables import Rules
from rules.step import Step

PHASES = 3

Half: TypeAlias = Literal["", "shot", "blow"]
Gait: TypeAlias = Literal["still", "walking", "running"]


class Barrage(Frozen):
    """Suppressive fire that is still in the air."""

    total: int
    rounds: NonNegativeInt
    weapon: Carried
    defended: tuple[int, ...] = ()


class Footing(Frozen):
    """How one combatant stands in the fight. The first group of fields lasts only for the present phase."""

    action: str = ""
    half: Half = ""
    """The kind of attack of which the second half is still to come."""
    done: bool = False
    delay: Literal["", "waiting", "now"] = ""
    moved: NonNegativeFloat = 0.0
    """As a share of the allowance, which changes with every change of stance."""
    steady: bool = False
    """Has aimed or attacked without running, and so may not break into a run."""
    turned: bool = False
    unaware_of: tuple[int, ...] = ()

    gait: Gait = "still"
    """In its latest go, which is how others find it until its next."""
    aim: NonNegativeInt = 0
    feint: bool = False
    guard: Literal["", "dodge", "parry"] = ""
    stunned: int = Field(default=0, ge=0, le=1000)
    """Phases, counting this one."""
    held_by: int | None = None
    passenger: bool = False
    barrage: Barrage | None = None


class Fight(Frozen):
    turn: int = Field(default=1, ge=0)
    """Turn 0 is the one free phase of an ambush."""
    phase: int = Field(default=1, ge=1, le=PHASES)
    ambushers: tuple[int, ...] = ()
    footings: Mapping[int, Footing] = {}
    declared: tuple[Declared, ...] = ()


Person: TypeAlias = Combatant[Character]
Firefight: TypeAlias = Encounter[Character, Fight, Rules]
Play: TypeAlias = Step[Character, Fight, Rules]

_FRESH = Footing()
_NO_FIGHT = Fight()


def fight_of(encounter: Firefight) -> Fight:
    """Before a fight begins, things stand as they will in its first phase."""
    return encounter.fight or _NO_FIGHT


def footing(encounter: Firefight, who: int) -> Footing:
    return fight_of(encounter).footings.get(who, _FRESH)


def refooted(encounter: Firefight, who: int, **changes: Any) -> Firefight:
    fight = fight_of(encounter)
    return encounter.but(fight=fight.but(footings={**fight.footings, who: footing(encounter, who).but(**changes)}))


def refoot(step: Play, who: int, **changes: Any) -> None:
    """Changes how a combatant stands in the fight, if there is one."""
    if step.encounter.fight is not None:
        step.encounter = refooted(step.encounter, who, **changes)


def holder_of(encounter: Firefight, who: int) -> Person | None:
    held_by = footing(encounter, who).held_by
    return None if held_by is None else encounter.find(held_by)


def has_declared(encounter: Firefight, who: int) -> bool:
    return any(order.actor == who for order in fight_of(encounter).declared)


def rescale(step: Play, factors: Point) -> None:
    if fight := step.encounter.fight:
        step.change(fight=fight.but(declared=tuple(each.scaled(factors) for each in fight.declared)))
