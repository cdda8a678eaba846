"""Shooting at people: one or two shots, a burst, and full auto at one target or several."""

from dataclasses import replace

from maps.model.facts import LineOfFire
from rules.battlefield import distances, perception
from rules.battlefield.destruction.breakage import notes_on_panes, panes_before
from rules.battlefield.targets import target_problem
from rules.dice.modifiers import Modifier
from rules.engine.orders import Choice, Offer, Preview, TargetPreview, count
from rules.firefight.actions.handler import ATTACK
from rules.firefight.actions.hiding import opponents_of
from rules.firefight.combat.hits import called_choice
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range, range_in_words
from rules.firefight.combat.situation import has_gun_in_hand
from rules.fnff2020.actions.attacks.gun_choices import Grip, ammunition_note, grip_of, gun_problem, mode_choices
from rules.fnff2020.actions.attacks.shotguns import fire_shotgun
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat import fumbles
from rules.fnff2020.combat.attack import Attack, Shot, shot_at
from rules.fnff2020.combat.exchange import bystander_previews, hindrances, play_out, target_preview
from rules.fnff2020.combat.fire_modes import FireMode
from rules.fnff2020.combat.outcomes import outcomes
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step
from rules.fnff2020.model.gear import Carried
from rules.model.view import Line

_MOST_TARGETS = 6
_WIDEST_SWEEP = 45
"""Degrees to either side of the first target within which full auto can take in others [house]."""


def _others_in_the_sweep(
    situation: Situation, gun: Carried, target: Fnff2020Combatant
) -> list[tuple[Fnff2020Combatant, LineOfFire, int]]:
    """The other foes that the shooter makes out near the target, nearest to it first, with their lines and bands."""
    encounter, who = situation.encounter, situation.who
    heading = distances.heading(who, target.at)
    near = [
        foe
        for foe in distances.nearest_first(opponents_of(encounter, who), target.at)
        if foe.id != target.id and not (foe.hiding or foe.gave_up)
        if abs((distances.heading(who, foe.at) - heading + 180) % 360 - 180) <= _WIDEST_SWEEP
    ]
    lines = zip(near, perception.perceive(encounter, who.but(facing=heading), near), strict=True)
    banded = ((foe, line, band_of(line, gun.range, situation.rules)) for foe, line in lines if line.made_out)
    return [(foe, line, band) for foe, line, band in banded if band is not None]


def _sweep(
    situation: Situation, gun: Carried, mode: FireMode, target: Fnff2020Combatant, grip: Grip
) -> tuple[FireMode, list[Shot], Choice | None]:
    """Several targets share the rounds of full auto evenly, and each has its own roll."""
    if mode.kind != "auto" or not (others := _others_in_the_sweep(situation, gun, target)):
        return mode, [], None
    choice = count(situation.order, "targets", "Targets", (1, min(1 + len(others), mode.rounds, _MOST_TARGETS)), 1)
    number, shots = int(choice.value), []
    mode = replace(mode, rounds=mode.rounds // number)
    for foe, line, band in others[: number - 1]:
        at_them = replace(situation, order=situation.order.but(target=foe.id))
        shot = shot_at(at_them, gun, mode, foe, line, band, grip.modifier)
        check = replace(shot.check, key=f"attack:{foe.id}").overruled(situation.order.overrides)
        shots.append(replace(shot, check=check))
    return mode, shots, choice


def _blind_fire_choice(situation: Situation, line: LineOfFire) -> Choice | None:
    if line.seen:
        return None
    return situation.pick("cover", "Cover", {"around": "Shoot at what shows", "through": "Fire through it"})


def _shoot_at_one(situation: Situation, gun: Carried, grip: Grip) -> Plan:
    encounter, who, rules, target = situation.encounter, situation.who, situation.rules, situation.target
    mode, choices = mode_choices(situation, gun)
    if (problem := target_problem(encounter, who, target)) or target is None:
        return refused("Shoot", gun_problem(gun) or problem, *choices)
    title = f"Shoot {target.name}"

    # The target must be within extreme range, and in sight unless the GM fires through the cover.
    line = perception.line_to(encounter, who, target)
    blind, band = _blind_fire_choice(situation, line), band_of(line, gun.range, rules)
    hidden = blind is not None and blind.value != "through"
    if (problem := gun_problem(gun)) or band is None or hidden:
        unseen = f"{target.name} is out of sight. You can still fire through the cover."
        problem = problem or (out_of_range(situation, target.name, gun.range) if band is None else unseen)
        shown = TargetPreview(target.id, target.name, None, line, note=range_in_words(line, band))
        return Plan(Preview(title, offered(*choices, blind), targets=(shown,), refusal=problem))

    mode, others, targets = _sweep(situation, gun, mode, target, grip)
    shot = shot_at(situation, gun, mode, target, line, band, grip.modifier)
    (exposed,) = shot.exposed

    # A called location is -4. It must show, and automatic fire cannot pick one.
    can_call = mode.kind == "single" and line.made_out
    call, called = called_choice(situation, exposed.cover.open) if can_call else (None, None)
    if called:
        penalty = Modifier("called", rules.modifiers.called, "Called shot")
        exposed = replace(exposed, called=called)
        shot = replace(shot_at(situation, gun, mode, target, line, band, grip.modifier, penalty), exposed=(exposed,))

    panes = tuple(panes_before(encounter, who, target.at, line, exposed.cover.open))
    attack = Attack(who, gun, mode, (shot, *others), panes)
    rows = [target_preview(situation, exposed, shot.chance(rules), shot.needs)]
    rows += [target_preview(situation, one.exposed[0], one.chance(rules), one.check, one.needs) for one in others]
    preview = Preview(
        title,
        offered(*choices, targets, call, grip.choice, blind),
        (shot.check,),
        tuple(rows),
        shot.chance(rules),
        "to hit, each shot" if mode.repeats > 1 else "to hit",
        risks=(fumbles.risk(gun, rules),),
        notes=(ammunition_note(attack, exposed.damage), *notes_on_panes(panes)),
        figures=tuple(Line("fire", (who.at, one.exposed[0].target.at)) for one in attack.shots),
        breaches=hindrances(situation, gun),
        bystanders=bystander_previews(situation, shot),
    )
    return Plan(
        preview,
        lambda step: play_out(step, attack, target.at),
        hostile=True,
        rolls=mode.repeats,
        outcomes=lambda: outcomes(exposed.hit, attack.hits(rules), target.character, rules),
    )


def shoot(situation: Situation) -> Plan:
    """Plans the firing of the gun in hand. The first of two guns hands over to the second."""
    gun = situation.weapon
    if not (gun and gun.firearm):
        return refused("Shoot", f"{situation.who.name} has no gun in hand.")
    grip = grip_of(situation, gun)
    planned = (fire_shotgun if gun.scatters else _shoot_at_one)(situation, gun, grip)
    if (other := grip.other_gun) is None or (fire := planned.run) is None:
        return planned

    def run(step: Fnff2020Step) -> None:
        fire(step)
        step.update_character(situation.who.id, in_hand=other)

    note = f"{situation.character.weapons[other].name} fires next, as part of the same action."
    return replace(planned, preview=replace(planned.preview, notes=(*planned.preview.notes, note)), run=run, more=True)


def _offer_for_the_gun(situation: Situation, offer: Offer) -> Offer:
    """A shotgun is aimed at a spot, and any other gun at a person."""
    if situation.weapon and situation.weapon.scatters:
        return replace(offer, aims="point", hint="Everyone in the pattern is hit.")
    return offer


SHOOT = Fnff2020Action(
    Offer("shoot", "Shoot", "pistol", "Fire the gun in hand.", "combatant", ATTACK),
    shoot,
    available=has_gun_in_hand,
    reworded=_offer_for_the_gun,
)
