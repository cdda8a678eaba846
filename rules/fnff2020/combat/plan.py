"""The plan that is made of an order. One plan serves the preview, the odds and the roll."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.dice.odds import Odds
from rules.engine.system import Outcome
from rules.firefight.combat import plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import FightState
from rules.fnff2020.model.house_rules import Rules


@dataclass(frozen=True)
class Plan(plan.Plan[Character, FightState, Rules]):
    """An order worked out once, with how it counts in the round."""

    rolls: int = 1
    """How often the actor's check is rolled. LUCK is paid for each."""
    more: bool = False
    """It fires the first of two guns, and the second is still to come."""
    whole_round: bool = False
    """No other action can follow it."""
    outcomes: Callable[[], Odds[Outcome] | None] | None = None
    """Counts how it may leave its first target."""


refused = Plan.refused
state_change = Plan.state_change


def taking_the_round(situation: Situation, plan: Plan, what: str) -> Plan:
    """The plan of something that takes the round, which is a breach for someone who has already acted in it."""
    if not situation.state.action:
        return replace(plan, whole_round=True)
    breaches = (f"{what} takes a whole round.", *plan.preview.breaches)
    return replace(plan, preview=replace(plan.preview, breaches=breaches), whole_round=True)
