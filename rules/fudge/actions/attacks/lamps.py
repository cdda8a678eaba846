"""Shooting out a lamp (house default): a roll against a difficulty, since a lamp does not defend."""

from rules.battlefield.destruction import lamps
from rules.engine.handlers import Plan
from rules.engine.orders import Preview
from rules.fudge.actions.attacks.objects import StillTarget, plan_attack_on
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow
from rules.fudge.model.ladder import rung


def _plan(situation: FudgeSituation) -> FudgePlan:
    encounter, who, rules = situation.encounter, situation.who, situation.rules
    if (shot := lamps.aimed_at(encounter, who, situation.order)) is None:
        return Plan(Preview(lamps.OFFER.label, refusal="Click a lamp."))

    target = StillTarget(
        name="a lamp",
        at=shot.lamp.at,
        floor=shot.floor,
        line=shot.line,
        difficulty=rung("lamp", "A small target", rules.darkness.lamp),
        problem=shot.problem,
        panes=shot.panes,
        note=lamps.NOTE,
        hit=lambda step, _use, _margin: lamps.put_out(step, who, shot.floor, [shot.lamp]),
    )
    return plan_attack_on(situation, target, lamps.OFFER.label, "Smash a lamp", "to put it out")


SHOOT_A_LAMP = FudgeAction(
    lamps.OFFER,
    _plan,
    lambda situation: fights_blow_by_blow(situation) and lamps.any_to_shoot(situation.encounter, situation.who),
)
