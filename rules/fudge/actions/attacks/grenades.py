"""Grenades and rockets (house): aiming an explosive at a spot. Scatter and the blast are in `combat/blasts.py`."""

from dataclasses import replace

from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Order
from rules.fudge.actions.attacks.attack_sequence import plan_sequence, with_declaring
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow
from rules.fudge.combat import blasts
from rules.fudge.combat.wielding import use_for
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.in_hand import to_hand


def plan_blast(situation: FudgeSituation) -> FudgePlan:
    """Plans to land the order's explosive on a spot, or at a target's feet."""
    encounter, order = situation.encounter, situation.order
    shown, spot = blasts.preview(encounter, situation.who, order), blasts.spot_of(encounter, order)
    if spot is None or shown.refusal:
        return Plan(with_declaring(situation, shown))

    def land(step: FudgeStep, settled: Order) -> None:
        blasts.explode(step, blasts.plan(step.encounter, settled, spot))

    return plan_sequence(situation, shown, blasts.plan(encounter, order, spot), land)


def _explosives(situation: FudgeSituation) -> list[int]:
    """The slots of the explosives that the actor has to hand."""
    rules, character = situation.rules, situation.character
    return [slot for slot in to_hand(character, rules) if rules.weapon_of(character.weapons[slot]).blast]


def _plan_blast_a_spot(situation: FudgeSituation) -> FudgePlan:
    """With no weapon chosen and no explosive in hand, the actor reaches for the first one carried."""
    order = situation.order
    if "weapon" not in order.choices and not use_for(situation.encounter, situation.who, order).weapon.blast:
        order = order.choosing(weapon=str(_explosives(situation)[0]))
    return plan_blast(replace(situation, order=order))


BLAST_A_SPOT = FudgeAction(
    Offer("blast", "Blast a spot", "bomb", "Land an explosive on a spot.", "point", "Attack"),
    _plan_blast_a_spot,
    lambda situation: fights_blow_by_blow(situation) and bool(_explosives(situation)),
)
