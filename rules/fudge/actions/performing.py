"""Showing an order's card, and carrying the order out. All that is not free uses up an action of the go."""

from dataclasses import replace

from rules.engine.orders import Order, Preview
from rules.fudge.actions.attacks import (
    gunpoint,
)
from rules.fudge.actions.handler import FreeAction, FudgeSituation
from rules.fudge.actions.offers import REGISTRY
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, combat_state, with_combat_state
from rules.fudge.model.wounds import is_out
from rules.fudge.turn.turn_order import actions_choice, actions_left, is_acting, spend


def with_actions_declared(encounter: FudgeEncounter, who: FudgeCombatant, order: Order) -> FudgeEncounter:
    """The encounter once the number of actions that the order asks for has been declared."""
    choice = actions_choice(encounter, who, order)
    if choice is None or int(choice.value) == combat_state(encounter, who.id).actions:
        return encounter
    return with_combat_state(encounter, who.id, actions=int(choice.value))


def preview(encounter: FudgeEncounter, order: Order) -> Preview:
    """The card for an order."""
    situation, handler = FudgeSituation.of(encounter, order), REGISTRY.find(order.action)
    who = situation.who
    if handler is None or not handler.available(situation):
        return Preview(handler.offer.label if handler else "", refusal=f"{who.name} cannot do that now.")
    if isinstance(handler, FreeAction):
        return replace(handler.plan(situation).preview, free=True)

    # Multiple actions (Firefight!): their number is declared with the first, whose odds already bear the cost.
    declared = with_actions_declared(encounter, who, order)
    shown = handler.plan(FudgeSituation(declared, who, order)).preview
    if encounter.fight and (choice := actions_choice(encounter, who, order)):
        shown = replace(shown, choices=(*shown.choices, choice))

    if actions_left(declared, who) <= 0:
        why = "has used the action to run" if combat_state(encounter, who.id).ran else "has no action left"
        shown = replace(shown, breaches=(*shown.breaches, f"{who.name} {why}."))
    return shown


def perform(step: FudgeStep, order: Order) -> None:
    """Carries out an order, and uses up the action that it takes."""
    if isinstance(REGISTRY.find(order.action), FreeAction) or step.encounter.fight is None:
        _run_if_possible(step, order)
        return

    actor, rules = order.actor, step.encounter.rules
    in_turn, was_out = is_acting(step.encounter, actor), is_out(step[actor].character, rules)
    step.encounter = with_actions_declared(step.encounter, step[actor], order)

    # Gunpoint (Firefight!): whoever holds the actor may fire first, which can leave the order impossible.
    gunpoint.provoke(step, actor, order)
    if was_out or not is_out(step[actor].character, rules):
        _run_if_possible(step, order)

    if in_turn:
        spend(step, order)


def _run_if_possible(step: FudgeStep, order: Order) -> None:
    situation, handler = FudgeSituation.of(step.encounter, order, on_the_card=False), REGISTRY.find(order.action)
    if handler and handler.available(situation) and (run := handler.plan(situation).run):
        run(step)
