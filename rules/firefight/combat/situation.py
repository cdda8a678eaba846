"""An order in its setting, as both editions see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from rules.dice.asking import Option
from rules.engine import handlers
from rules.engine.orders import Choice, pick
from rules.firefight.model.character import SharedCharacter
from rules.firefight.model.fight import SharedState, shared_state
from rules.firefight.model.gear import Carried
from rules.firefight.model.house_rules import SharedRules
from rules.model.encounter import C, F, R


@dataclass(frozen=True)
class Situation(handlers.Situation[C, F, R]):
    """An order in its setting, with what the actor has been doing and the weapon in hand."""

    @property
    def state(self) -> SharedState:
        """What the actor has been doing."""
        return shared_state(self.encounter, self.who.id)

    @cached_property
    def weapon(self) -> Carried | None:
        """The weapon in the actor's hand."""
        return cast(SharedCharacter[Carried], self.character).weapon(cast(SharedRules, self.rules))

    def pick(self, key: str, label: str, options: dict[str, str]) -> Choice:
        """A choice for the card, set to what the order says, or else to the first option."""
        return pick(self.order, key, label, tuple(Option(value, words) for value, words in options.items()))


def has_gun_in_hand(situation: Situation) -> bool:
    """Whether the actor holds a firearm, loaded or not."""
    return situation.weapon is not None and situation.weapon.firearm
