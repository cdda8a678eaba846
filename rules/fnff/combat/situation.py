"""An order in its setting, as these rules see it."""

from dataclasses import dataclass
from functools import cached_property

from rules.firefight.combat import situation
from rules.fnff.model.character import Character
from rules.fnff.model.fight import CombatState, FightState, combat_state
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Rules


@dataclass(frozen=True)
class Situation(situation.Situation[Character, FightState, Rules]):
    """An order in its setting, with the actor's state in the fight and the weapon in hand."""

    @property
    def state(self) -> CombatState:
        """How the actor stands in the fight."""
        return combat_state(self.encounter, self.who.id)

    @cached_property
    def weapon(self) -> Carried | None:
        """The weapon in the actor's hand."""
        return self.character.weapon(self.rules)
