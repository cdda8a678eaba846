"""What is saved of a fight in progress."""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.base.frozen import Frozen
from maps.model.map import Point
from rules.engine.combat_state import CombatStates
from rules.engine.step import Step
from rules.firefight.model.fight import SharedState, rescale_marks
from rules.fnff.model.character import Character
from rules.fnff.model.declared import Declared
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Rules
from rules.model.encounter import Combatant, Encounter

PHASES = 3

Half: TypeAlias = Literal["", "shot", "blow"]


class Barrage(Frozen):
    """Suppressive fire that is still in the air."""

    total: int
    rounds: NonNegativeInt
    weapon: Carried
    defended: tuple[int, ...] = ()


class CombatState(SharedState):
    """How one combatant stands in the fight. The first group of fields lasts only for the present phase."""

    half: Half = ""
    """The kind of attack of which the second half is still to come."""
    steady: bool = False
    """Has aimed or attacked without running, and so may not break into a run."""
    unaware_of: tuple[int, ...] = ()

    feint: bool = False
    guard: Literal["", "dodge", "parry"] = ""
    stunned: int = Field(default=0, ge=0, le=1000)
    """Phases, counting this one."""
    barrage: Barrage | None = None


class FightState(Frozen):
    """The clock, the declared attacks, and in `footings` each combatant's `CombatState`."""

    turn: int = Field(default=1, ge=0)
    """Turn 0 is the one free phase of an ambush."""
    phase: int = Field(default=1, ge=1, le=PHASES)
    ambushers: tuple[int, ...] = ()
    footings: Mapping[int, CombatState] = {}
    declared: tuple[Declared, ...] = ()

    STATES: ClassVar[CombatStates[CombatState]] = CombatStates(CombatState())


FnffCombatant: TypeAlias = Combatant[Character]
FnffEncounter: TypeAlias = Encounter[Character, FightState, Rules]
FnffStep: TypeAlias = Step[Character, FightState, Rules]

combat_state = FightState.STATES.of
with_combat_state = FightState.STATES.changed
update_combat_state = FightState.STATES.update
_NO_FIGHT = FightState()


def fight_of(encounter: FnffEncounter) -> FightState:
    """The state of the fight. Before one begins, things stand as they will in its first phase."""
    return encounter.fight or _NO_FIGHT


def has_declared(encounter: FnffEncounter, who: int) -> bool:
    """Whether this combatant has an attack waiting to land."""
    return who in [order.actor for order in fight_of(encounter).declared]


def rescale(step: FnffStep, factors: Point) -> None:
    """Keeps declared attacks, marks and poses in place when the map's scale changes."""
    if fight := step.encounter.fight:
        step.update_encounter(fight=fight.but(declared=tuple(order.scaled(factors) for order in fight.declared)))
    rescale_marks(step, factors)
