"""What an action is made of under these rules."""

from rules.firefight.actions.handler import EditionAction
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation


class FnffAction(EditionAction[Situation, Plan]):
    """Everything about one action. Write it beside its rule, and name it in `offers.REGISTRY`."""
