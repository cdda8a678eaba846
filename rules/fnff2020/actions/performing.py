"""Actions in a round: showing an order's card, and carrying the order out."""

from dataclasses import replace

from maps.base.errors import Refusal
from rules.engine.orders import Order, Preview
from rules.firefight.actions.escaping import ESCAPE
from rules.firefight.model.fight import holder_of
from rules.fnff2020.actions.attacks.shooting import SHOOT
from rules.fnff2020.actions.offers import plan
from rules.fnff2020.combat.plan import Plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import (
    Fnff2020Encounter,
    Fnff2020Step,
    combat_state,
    update_combat_state,
    with_combat_state,
)
from rules.fnff2020.turn import initiative


def _situation(encounter: Fnff2020Encounter, order: Order) -> Situation:
    """The order in its setting. Only a shot can be the second of two guns."""
    if order.action != SHOOT.offer.key and combat_state(encounter, order.actor).other_gun:
        encounter = with_combat_state(encounter, order.actor, other_gun=False)
    return Situation.of(encounter, order)


def _keeping_the_go(situation: Situation, planned: Plan) -> str:
    """The words for keeping the go. Each action after the first is a further -3."""
    if planned.more or planned.whole_round or not planned.spends:
        return ""
    penalty = (situation.state.actions + (not situation.state.other_gun)) * situation.rules.round.further_action
    return f"Then move, or act again at {penalty:+}".replace("-", "−")


def preview(encounter: Fnff2020Encounter, order: Order) -> Preview:
    """The card for an order: its action's own preview, with what the rules of the round add to it."""
    situation = _situation(encounter, order)
    planned = plan(situation)
    shown = planned.preview
    if shown.free or shown.refusal or encounter.fight is None:
        return shown

    # Someone in a hold or a choke can only try to escape.
    pinned = holder_of(encounter, order.actor) and situation.state.grip != "grapple"
    if pinned and planned.spends and order.action != ESCAPE.offer.key:
        shown = replace(shown, breaches=(f"{situation.who.name} is pinned, and can only try to escape.",))
    return replace(shown, goes_on=_keeping_the_go(situation, planned))


def perform(step: Fnff2020Step, order: Order) -> None:
    """Carries out an order, and counts it as an action of the round unless it is free."""
    situation = _situation(step.encounter, order)
    planned, state, who = plan(situation), situation.state, order.actor
    if planned.run is None or planned.preview.refusal:
        raise Refusal(planned.preview.refusal)
    if planned.preview.free or not planned.spends:
        planned.run(step)
        return

    if not state.action:
        initiative.end_lasting_actions(step, who)
    actions = state.actions + (not state.other_gun)
    update_combat_state(step, who, action=order.action, actions=actions, other_gun=planned.more)
    planned.run(step)

    # The go ends, unless the second gun, a move or another action is still to come.
    if not (planned.more or order.then_move):
        initiative.end_go(step, who)
