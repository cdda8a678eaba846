"""Shooting out a lamp, or smashing it."""

from dataclasses import replace

from rules.battlefield.destruction import lamps
from rules.firefight.combat.hits import Damage
from rules.fnff2020.actions.attacks.objects import TargetObject, blows_at_objects, shoot_object, smash_object
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step


def put_out_a_lamp(situation: Situation) -> Plan:
    """Plans a shot or a blow at a lamp: a small target, which any hit puts out [house]."""
    who, title = situation.who, lamps.OFFER.label
    if (aimed := lamps.aimed_at(situation.encounter, who, situation.order)) is None:
        return refused(title, "Click a lamp.")

    def suffer(step: Fnff2020Step, hits: int, harm: Damage) -> None:
        lamps.put_out(step, who, aimed.floor, [aimed.lamp])

    lamp = TargetObject("a lamp", aimed.lamp.at, aimed.floor, aimed.line, "small", suffer, tuple(aimed.panes))
    if (gun := situation.weapon) and gun.firearm:
        # One round is enough for a lamp, so that is the usual way.
        order = situation.order.but(choices={"fire": "one", **situation.order.choices})
        plan = shoot_object(replace(situation, order=order), title, gun, lamp)
    elif aimed.line.adjacent:
        plan = smash_object(situation, "Smash a lamp", next(iter(blows_at_objects(situation).values())), lamp)
    else:
        return refused("Smash a lamp", f"{who.name} has no gun in hand, and cannot reach the lamp.")
    shown = replace(plan.preview, chance_of="to put it out", notes=(lamps.NOTE, *plan.preview.notes[1:]))
    if aimed.problem:
        shown = replace(shown, targets=(), chance=None, breaches=(aimed.problem, *shown.breaches))
    return replace(plan, preview=shown)


SHOOT_A_LAMP = Fnff2020Action(
    lamps.OFFER, put_out_a_lamp, available=lambda situation: lamps.any_to_shoot(situation.encounter, situation.who)
)
