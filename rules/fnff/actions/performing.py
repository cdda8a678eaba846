"""One action a phase: showing an order's card, and carrying the order out."""

from dataclasses import replace

from maps.base.errors import Refusal
from rules.engine.orders import Order, Preview
from rules.fnff.actions.declared_attacks import declare, others_to_declare
from rules.fnff.actions.offers import plan
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffEncounter, FnffStep, fight_of, update_combat_state
from rules.fnff.turn import clock
from rules.fnff.turn.movement import gait


def _breach(situation: Situation, planned: Plan) -> str:
    """The rule of the turn that acting now would break, or nothing."""
    state, name = situation.state, situation.who.name
    if state.stunned:
        return f"{name} is stunned."

    # There is one action a phase, though it may be two shots or two blows taken one at a time.
    if state.action and not (state.half and state.half == planned.half):
        return (
            f"{name} has only a second {state.half} left." if state.half else f"{name} has already acted in this phase."
        )

    # REF decides in which phases a character has an action.
    if (
        not situation.character.out
        and fight_of(situation.encounter).turn
        and not clock.acts_now(situation.encounter, situation.who)
    ):
        return f"With REF {situation.character.ref}, {name} has no action in this phase."
    return ""


def preview(encounter: FnffEncounter, order: Order) -> Preview:
    """The card for an order: its action's own preview, with what the rules of the turn add to it."""
    situation = Situation.of(encounter, order)
    planned = plan(situation)
    shown = planned.preview
    if shown.free or shown.refusal or encounter.fight is None:
        return shown

    if breach := _breach(situation, planned):
        shown = replace(shown, breaches=(breach, *shown.breaches))
    if planned.hostile and (others := others_to_declare(situation)) is not None:
        note = f"All REF {situation.character.ref} attacks land together."
        shown = replace(shown, notes=(*shown.notes, note), button="Declare" if others or planned.more else "Roll")
    return shown


def perform(step: FnffStep, order: Order) -> None:
    """Carries out an order, and counts it as the action of the phase unless it is free."""
    situation = Situation.of(step.encounter, order)
    planned, who = plan(situation), order.actor
    if planned.run is None or planned.preview.refusal:
        raise Refusal(planned.preview.refusal)

    if planned.preview.free or not planned.spends:
        planned.run(step)
        return

    # Acting ends a dodge, a parry or suppressive fire, and a walker who attacks may not then run [house].
    waits = planned.hostile and others_to_declare(situation) is not None
    clock.end_lasting_actions(step, who)
    steady = planned.hostile and gait(situation.state.moved, situation.rules) != "running"
    update_combat_state(step, who, action=order.action, half=planned.half if planned.more else "", steady=steady)

    # Equal REF is simultaneous: an attack waits until all have declared.
    if waits:
        declare(step, situation, planned.preview)
    else:
        planned.run(step)

    # The go ends, unless half an action or a move is still to come.
    if not (planned.more or order.then_move):
        clock.end_go(step, who)
