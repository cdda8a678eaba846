"""Shooting at one target: single shots, bursts and full auto."""

from dataclasses import replace

from maps.model.facts import LineOfFire
from rules.battlefield import perception
from rules.battlefield.destruction.breakage import notes_on_panes, panes_before
from rules.battlefield.targets import target_problem
from rules.engine.orders import Choice, Offer, Preview, TargetPreview
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.ammunition import ammunition_problem, spend_rounds
from rules.firefight.combat.hits import Damage, called_choice
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range, range_in_words
from rules.firefight.combat.situation import has_gun_in_hand
from rules.fnff.actions.attacks.shotguns import fire_shotgun
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat import defence, facing
from rules.fnff.combat.attack import Attack, attack_check
from rules.fnff.combat.bystanders import bystander_previews, bystanders_of
from rules.fnff.combat.exchange import face_and_reveal, hindrances, play_out, target_previews
from rules.fnff.combat.fire_modes import ammunition_note, mode_choice
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, FnffStep
from rules.fnff.model.gear import Carried
from rules.model.view import Line

_BY_TABLE = "After a hit, one Fudge die: + lands as called, 0 where the target says, − misses."


def _through_choice(situation: Situation, line: LineOfFire) -> Choice | None:
    if not any(obstacle.hides for obstacle in line.obstacles):
        return None
    return situation.pick("cover", "Cover", {"around": "Shoot at what shows", "through": "Fire through it"})


def _shoot_at_one(situation: Situation, weapon: Carried) -> Plan:
    """Plans a shot, two shots, a burst or full auto at one target."""
    fire, mode = mode_choice(situation, weapon)
    if (problem := target_problem(situation.encounter, situation.who, situation.target)) or (
        target := situation.target
    ) is None:
        return refused("Shoot", ammunition_problem(weapon) or problem, fire)
    title = f"Shoot {target.name}"

    # The target must be within extreme range, and in sight unless the GM fires through the cover [house].
    line = perception.line_to(situation.encounter, situation.who, target)
    through, band = _through_choice(situation, line), band_of(line, weapon.range, situation.rules)
    approach = Approach(line, band or 0, mode.column, through=through is not None and through.value == "through")
    if problem := ammunition_problem(weapon) or _unreachable(situation, target, weapon, approach, band):
        shown = TargetPreview(target.id, target.name, None, line, note=range_in_words(line, band))
        return Plan(Preview(title, offered(fire, through), targets=(shown,), refusal=problem))

    # A location may be called, but never with automatic fire, nor on someone unseen [house].
    against, damage = defence.of_person(situation, target, approach), Damage.of(weapon)
    call, called = (None, None) if mode.automatic or line.light == "dark" else called_choice(situation, against.among)
    by_table = called is not None and situation.rules.options.universal_called_shot
    to_hit = attack_check(
        situation, weapon.skill, weapon.accuracy, line.in_front, aimed=True, called=called is not None
    )
    attack = Attack(
        situation.who,
        to_hit,
        (against,),
        damage,
        mode.repeats,
        mode.most,
        called=called,
        by_table=by_table,
        bystanders=bystanders_of(situation, target, against),
        panes=tuple(panes_before(situation.encounter, situation.who, target.at, line, against.among)),
    )

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, target.at)
        spend_rounds(step, situation.who.id, situation.character.in_hand, mode.rounds)
        play_out(step, attack, mode.verb)

    notes = [ammunition_note(weapon, mode, damage)]
    if stops := max((against.cover.get(location, 0) for location in against.among), default=0):
        notes.append(f"What is in the way stops up to {stops}, like armour.")
    notes += notes_on_panes(attack.panes)

    aimed_at = target_previews(situation, attack)
    preview = Preview(
        title,
        offered(fire, call, through, facing.awareness_choice(situation)),
        (to_hit.check,),
        aimed_at,
        aimed_at[0].chance,
        mode.chance_of,
        notes=(*notes, _BY_TABLE) if by_table else tuple(notes),
        figures=(Line("fire", (situation.who.at, target.at)),),
        breaches=hindrances(situation, weapon),
        bystanders=bystander_previews(situation, attack),
    )
    return Plan(preview, run, hostile=True, half=mode.half, more=mode.more, attack=attack)


def _unreachable(
    situation: Situation, target: FnffCombatant, weapon: Carried, approach: Approach, band: int | None
) -> str:
    if band is None:
        return out_of_range(situation, target.name, weapon.range)
    if not (approach.line.seen or approach.through):
        return f"{target.name} is out of sight. You can still fire through the cover."
    return ""


def shoot(situation: Situation) -> Plan:
    """Plans the firing of the gun in hand."""
    weapon = situation.weapon
    if not (weapon and weapon.firearm):
        return refused("Shoot", f"{situation.who.name} has no gun in hand.")
    return fire_shotgun(situation, weapon) if weapon.scatters else _shoot_at_one(situation, weapon)


def _offer_for_the_gun(situation: Situation, offer: Offer) -> Offer:
    """A shotgun is aimed at a spot, and any other gun at a person."""
    if situation.weapon and situation.weapon.scatters:
        return replace(offer, aims="point", hint="Everyone in the pattern is a target.")
    return offer


SHOOT = FnffAction(
    Offer("shoot", "Shoot", "pistol", "Fire the gun in hand.", "combatant", ATTACK),
    shoot,
    available=has_gun_in_hand,
    reworded=_offer_for_the_gun,
)
