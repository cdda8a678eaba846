"""Shooting out a lamp, or smashing it: a small object, which any hit puts out [house]."""

from dataclasses import replace

from rules.battlefield.destruction import lamps
from rules.battlefield.destruction.breakage import break_panes, notes_on_panes
from rules.battlefield.destruction.lamps import LampShot
from rules.engine.orders import Choice, Preview
from rules.firefight.combat.ammunition import ammunition_problem, spend_rounds
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range
from rules.fnff.actions.attacks.hand_to_hand import techniques
from rules.fnff.actions.attacks.shotguns import choke_choice
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat import defence
from rules.fnff.combat.attack import Attack, attack_check, roll_attack
from rules.fnff.combat.exchange import (
    face_and_reveal,
    hindrances,
    score_in_words,
    seen_doing,
    strike_of,
    target_previews,
    workings,
)
from rules.fnff.combat.fire_modes import mode_choice
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffStep
from rules.fnff.model.gear import Carried
from rules.model.view import Line

_SHOOT, _SMASH = lamps.OFFER.label, "Smash a lamp"


def _put_out_a_lamp(situation: Situation) -> Plan:
    if (shot := lamps.aimed_at(situation.encounter, situation.who, situation.order)) is None:
        return refused(_SHOOT, "Click a lamp.")
    weapon = situation.weapon
    return _shoot(situation, shot, weapon) if weapon and weapon.firearm else _smash(situation, shot)


def _shoot(situation: Situation, shot: LampShot, gun: Carried) -> Plan:
    # One round is enough for a lamp, so that is the usual way.
    order = situation.order.but(choices={"fire": "one", **situation.order.choices})
    fire, mode = mode_choice(replace(situation, order=order), gun)
    if (band := band_of(shot.line, gun.range, situation.rules)) is None or not gun.loaded:
        return refused(_SHOOT, ammunition_problem(gun) or out_of_range(situation, "That", gun.range), fire)

    choke, column = choke_choice(situation, gun, mode)[:2] if gun.scatters else (None, mode.column)
    against = defence.of_object(situation, "The lamp", "small", Approach(shot.line, band, column))
    to_hit = attack_check(situation, gun.skill, gun.accuracy, shot.line.in_front, aimed=True)
    attack = Attack(situation.who, to_hit, (against,), None, mode.repeats, panes=shot.panes)
    plan = _plan(situation, shot, attack, mode.verb, mode.rounds, hindrances(situation, gun), fire, choke)
    return replace(plan, half=mode.half, more=mode.more)


def _smash(situation: Situation, shot: LampShot) -> Plan:
    blows = [way for key, way in techniques(situation).items() if key in ("weapon", "kick", "strike")]
    if not (blows and shot.line.adjacent):
        return refused(_SMASH, f"{situation.who.name} has no gun in hand, and cannot reach the lamp.")

    # One action is two blows, or the one that is left of it.
    blow, second = blows[0], situation.state.half == "blow"
    against = defence.of_object(situation, "The lamp", "small", Approach(shot.line, 0, melee=True))
    to_hit = attack_check(situation, blow.skill, blow.accuracy, shot.line.in_front)
    attack = Attack(situation.who, to_hit, (against,), None, repeats=1 if second else 2)
    return replace(_plan(situation, shot, attack, blow.verb, 0, ()), half="blow" if second else "")


def _plan(
    situation: Situation,
    shot: LampShot,
    attack: Attack,
    verb: str,
    rounds: int,
    breaches: tuple[str, ...],
    *choices: Choice | None,
) -> Plan:
    who, flight = situation.who, (situation.who.at, shot.lamp.at)

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, shot.lamp.at)
        if rounds:
            spend_rounds(step, who.id, situation.character.in_hand, rounds)
        rolls = roll_attack(step, attack, attack.defences[0].checks)[1]
        hits, act = sum(roll.hits for roll in rolls), seen_doing(who, verb)
        text = f"{who.name} {verb} a lamp: {score_in_words(rolls, hits)}."
        step.log(
            "attack",
            text,
            detail=workings(rolls),
            actor=who.id,
            act=act,
            path=flight,
            floor=shot.floor,
            strike=strike_of(attack, "shot" if rounds else "blow", hits),
        )
        break_panes(step, who, attack.panes)
        if hits:
            lamps.put_out(step, who, shot.floor, [shot.lamp])

    (shown,) = target_previews(situation, attack)
    preview = Preview(
        _SHOOT if rounds else _SMASH,
        offered(*choices),
        (attack.to_hit.check,),
        () if shot.problem else (shown,),
        None if shot.problem else shown.chance,
        "to put it out" if attack.repeats == 1 else "to put it out, each try",
        notes=(lamps.NOTE, *notes_on_panes(attack.panes)),
        figures=(Line("fire", flight),),
        breaches=(shot.problem, *breaches) if shot.problem else breaches,
    )
    return Plan(preview, run, hostile=True)


SHOOT_A_LAMP = FnffAction(
    lamps.OFFER, _put_out_a_lamp, available=lambda situation: lamps.any_to_shoot(situation.encounter, situation.who)
)
