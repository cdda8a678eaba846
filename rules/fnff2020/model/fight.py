"""What is saved of a fight in progress."""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeAlias

from pydantic import Field, NonNegativeInt, PositiveInt

from maps.base.frozen import Frozen
from rules.engine.combat_state import CombatStates
from rules.engine.step import Step
from rules.firefight.model.fight import SharedState
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules
from rules.model.encounter import Combatant, Encounter

Grip: TypeAlias = Literal["grapple", "hold", "choke"]


class Suppression(Frozen):
    """Suppressive fire that is still in the air."""

    rounds: PositiveInt
    width: PositiveInt
    left: NonNegativeInt
    """The rounds that have hit nobody."""
    weapon: Carried
    rolled: tuple[int, ...] = ()
    """Those who have made their roll against it."""


class CombatState(SharedState):
    """How one combatant stands in the fight. The first group of fields lasts only for the present round."""

    initiative: int | None = None
    """None until it is rolled."""
    actions: NonNegativeInt = 0
    """How many it has taken, a run among them."""
    fast_draw: bool = False
    ambushing: bool = False
    """It began the fight from ambush, and so goes first."""
    surprises: tuple[int, ...] = ()
    """Those against whom it has the bonus for an ambush."""
    other_gun: bool = False
    """It has fired the first of two guns, and the second belongs to the same action."""

    dodging: bool = False
    grip: Grip = "grapple"
    """How it is held, if it is."""
    suppression: Suppression | None = None


class FightState(Frozen):
    """The number of the round, and in `footings` each combatant's `CombatState`."""

    round: int = Field(default=1, ge=1)
    footings: Mapping[int, CombatState] = {}

    STATES: ClassVar[CombatStates[CombatState]] = CombatStates(CombatState())


Fnff2020Combatant: TypeAlias = Combatant[Character]
Fnff2020Encounter: TypeAlias = Encounter[Character, FightState, Rules]
Fnff2020Step: TypeAlias = Step[Character, FightState, Rules]

combat_state = FightState.STATES.of
with_combat_state = FightState.STATES.changed
update_combat_state = FightState.STATES.update
