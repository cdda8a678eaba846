"""The plan that is made of an order. One plan serves the preview, the odds and the roll."""

from dataclasses import dataclass

from rules.firefight.combat import plan
from rules.fnff.combat.attack import Attack
from rules.fnff.model.character import Character
from rules.fnff.model.fight import FightState, Half
from rules.fnff.model.house_rules import Rules


@dataclass(frozen=True)
class Plan(plan.Plan[Character, FightState, Rules]):
    """An order worked out once, with how it counts in the turn."""

    half: Half = ""
    """It is half an action, of this kind."""
    more: bool = False
    """The other half is still to come."""
    attack: Attack | None = None


refused = Plan.refused
state_change = Plan.state_change
