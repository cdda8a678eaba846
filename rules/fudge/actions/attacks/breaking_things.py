"""Attacking a door, a wall or a prop (house default). A hit deals the weapon's factor and the margin."""

from rules.battlefield.destruction import breakage
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview
from rules.fudge.actions.attacks.objects import StillTarget, plan_attack_on
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow
from rules.fudge.combat.wielding import Use
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.ladder import rung

_OFFER = Offer(
    "attack_thing", "Attack a thing", "hammer", "Shoot or smash a door, a wall or a prop.", "thing", "Attack"
)


def _plan(situation: FudgeSituation) -> FudgePlan:
    encounter, who, rules = situation.encounter, situation.who, situation.rules
    if (found := breakage.thing_aimed_at(encounter, who, situation.order)) is None:
        return Plan(Preview(_OFFER.label, refusal="Click a door, a wall or a prop."))
    struck, line = found

    def hit(step: FudgeStep, use: Use, margin: int) -> None:
        strength = who.character.trait(rules.roles.strength)[1] if use.weapon.muscle_powered else 0
        damage = rules.factors.blunt(use.weapon) + strength + who.character.scale + margin
        breakage.damage_thing(step, who, struck, [damage], rules.toughness)

    stops, points = struck.stops(rules.toughness), struck.points(rules.toughness)
    target = StillTarget(
        name=struck.name,
        at=struck.at,
        floor=who.floor,
        line=line,
        difficulty=rung("thing", "It does not defend", rules.combat.unaware),
        problem="" if line.seen else f"{who.name} cannot see {struck.name}.",
        panes=tuple(breakage.panes_before(encounter, who, struck.at, line, ("torso",))),
        note=f"The margin adds to the damage. It stops {stops}, and breaks after {points} more.{struck.warning}",
        hit=hit,
    )
    return plan_attack_on(situation, target, f"Attack {struck.name}", f"Smash {struck.name}", "to hit")


ATTACK_A_THING = FudgeAction(_OFFER, _plan, fights_blow_by_blow)
