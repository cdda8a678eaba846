"""Attacking doors, walls and props."""

from dataclasses import replace

from maps.model.facts import LineOfFire
from rules.battlefield.destruction.breakage import (
    StruckThing,
    break_panes,
    damage_thing,
    has_pane,
    notes_on_panes,
    panes_before,
)
from rules.engine.orders import Choice, Offer, Preview
from rules.firefight.actions.attacks.things import CLICK_A_THING, SIZES, thing_aimed_at
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.ammunition import ammunition_problem, spend_rounds
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range
from rules.fnff.actions.attacks.hand_to_hand import techniques
from rules.fnff.actions.attacks.shotguns import choke_choice
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat import defence
from rules.fnff.combat.attack import Attack, attack_check, roll_attack
from rules.fnff.combat.damage import points_of, softened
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

_TITLE = "Break something"


def break_thing(situation: Situation) -> Plan:
    """Plans an attack on a door, a wall or a prop, which does not roll: its size gives the number to beat [house]."""
    if (found := thing_aimed_at(situation)) is None:
        return refused(_TITLE, CLICK_A_THING)
    (struck, line), part = found, None
    if has_pane(struck.thing):
        part = situation.pick("part", "Aim at", {"pane": "The glass", "wall": "The wall"})
        struck = replace(struck, pane=part.value == "pane")
    if not line.seen:
        return refused(_TITLE, f"{struck.name.capitalize()} is out of sight.")

    # A gun works at any range, and a blow only from next to the thing.
    gun = situation.weapon if situation.weapon and situation.weapon.firearm else None
    blows = {key: way for key, way in techniques(situation).items() if key in ("weapon", "kick", "strike")}
    ways = {key: way.label for key, way in blows.items() if line.adjacent or not gun}
    how, size = (
        situation.pick("technique", "With", ({"gun": gun.name} if gun else {}) | ways),
        situation.pick("size", "Size", SIZES).for_the_gm(),
    )
    if gun and how.value == "gun":
        return _shoot_thing(situation, gun, struck, line, size, how, part)
    if not line.adjacent:
        return refused(_TITLE, f"Move next to {struck.name} first.", how)

    # One action is two blows, or the one that is left of it.
    technique, second = blows[how.value], situation.state.half == "blow"
    against = defence.of_object(situation, struck.name, size.value, Approach(line, 0, melee=True))
    to_hit = attack_check(situation, technique.skill, technique.accuracy, line.in_front)
    attack = Attack(situation.who, to_hit, (against,), technique.damage, repeats=1 if second else 2)
    return replace(
        _plan_attack(situation, attack, technique.verb, struck, 0, how, part, size), half="blow" if second else ""
    )


def _shoot_thing(
    situation: Situation, gun: Carried, struck: StruckThing, line: LineOfFire, size: Choice, *choices: Choice | None
) -> Plan:
    fire, mode = mode_choice(situation, gun)
    band = band_of(line, gun.range, situation.rules)
    if band is None or not gun.loaded:
        return refused(_TITLE, ammunition_problem(gun) or out_of_range(situation, "That", gun.range), *choices, fire)

    choke, column, damage = choke_choice(situation, gun, mode) if gun.scatters else (None, mode.column, Damage.of(gun))
    against = defence.of_object(situation, struck.name, size.value, Approach(line, band, column))
    to_hit = attack_check(situation, gun.skill, gun.accuracy, line.in_front, aimed=True)
    attack = Attack(situation.who, to_hit, (against,), damage, mode.repeats, mode.most)
    plan = _plan_attack(situation, attack, mode.verb, struck, mode.rounds, *choices, fire, choke, size)
    return replace(
        plan, preview=replace(plan.preview, breaches=hindrances(situation, gun)), half=mode.half, more=mode.more
    )


def _plan_attack(
    situation: Situation, attack: Attack, verb: str, struck: StruckThing, rounds: int, *choices: Choice | None
) -> Plan:
    who, rules, damage, flight = situation.who, situation.rules, attack.damage, (situation.who.at, struck.at)
    line = attack.defences[0].approach.line
    panes = panes_before(situation.encounter, who, struck.at, line, ("torso",)) if rounds else []

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, struck.at)
        spend_rounds(step, who.id, situation.character.in_hand, rounds)
        opposed_rolls = roll_attack(step, attack, attack.defences[0].checks)[1]
        margins = [opposed.margin for opposed in opposed_rolls for _ in range(opposed.hits)]
        text, detail = (
            f"{who.name} {verb} {struck.name}: {score_in_words(opposed_rolls, len(margins))}.",
            workings(opposed_rolls),
        )
        strike = strike_of(attack, "shot" if rounds else "blow", len(margins))
        step.log("attack", text, detail=detail, actor=who.id, act=seen_doing(who, verb), path=flight, strike=strike)

        break_panes(step, who, panes)

        # Each hit rolls its own damage.
        if damage and margins:
            rolls = step.roll_together(*[damage.roll(f"Damage to {struck.name}", who.id)] * len(margins))
            points = (
                points_of(damage, rolled.total, margin, rules) for rolled, margin in zip(rolls, margins, strict=True)
            )
            damage_thing(step, who, struck, [softened(damage, blow, rules) for blow in points], rules.toughness)

    (shown,) = target_previews(situation, attack)
    stops, left = struck.stops(rules.toughness), struck.points(rules.toughness)
    preview = Preview(
        _TITLE,
        offered(*choices),
        (attack.to_hit.check,),
        (replace(shown, name=struck.name.capitalize()),),
        shown.chance,
        notes=(
            f"{damage} damage. It stops {stops}, and breaks after {left} more.{struck.warning}",
            *notes_on_panes(panes),
        ),
        figures=(Line("fire", flight),),
    )
    return Plan(preview, run, hostile=True)


BREAK_SOMETHING = FnffAction(
    Offer("break_something", "Break something", "hammer", "Attack a door, a wall or a prop.", "thing", ATTACK),
    break_thing,
)
