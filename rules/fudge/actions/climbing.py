"""Climbing, jumping down, and throwing someone over an edge (house)."""

from dataclasses import replace

from maps.base.words import metres
from maps.model.body import LEGS, LOCATIONS, Location
from rules.battlefield import falls
from rules.battlefield.fall_rules import fall_rules
from rules.battlefield.targets import target_problem, touch_problem
from rules.dice.modifiers import Modifier
from rules.engine.handlers import Plan
from rules.engine.orders import JUMP_DOWN, Offer, Preview
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, is_person
from rules.fudge.actions.trait_rolls import TraitRoll, opposed_roll
from rules.fudge.combat.damage import fall_check
from rules.fudge.combat.defence import Bar
from rules.fudge.combat.hit_location import roll_uncalled
from rules.fudge.combat.wielding import OrderChoices
from rules.fudge.model.fight import FudgeStep, grabbing
from rules.fudge.model.ladder import FAIR, IMPOSSIBLE, rated, rung, rungs, shift
from rules.fudge.model.traits import rating
from rules.fudge.model.wounds import grade_for, inflict


def _fall(step: FudgeStep, who: int, steps: int, among: tuple[Location, ...]) -> None:
    """A fall has a damage factor of 2 for each full 3 m, and armour is no help."""
    if not steps:
        return
    victim, rules = step[who], step.encounter.rules
    damage = fall_check(rules, victim, steps)
    told, seen = "no wound", f"{victim.name} is unhurt"
    if level := grade_for(rules.wounds, damage.total):
        told, seen = inflict(step, who, [level], roll_uncalled(step, victim, victim, among))
    text = f"{victim.name} hits the ground. Damage {damage.total}: {told}."
    step.log("wound", text, detail=damage.reasons(), target=who, effect=seen)


def _harm(situation: FudgeSituation, steps: int) -> str:
    return f"damage factor {steps * situation.rules.injury.fall}, past armour" if steps else "no damage"


def _feat(situation: FudgeSituation, names: str, *more: Modifier | None) -> TraitRoll:
    """A roll of the first of these traits, against a difficulty that the GM chooses."""
    who, card, overrides = situation.who, OrderChoices(situation.order), situation.order.overrides
    level = int(card.ruling("difficulty", "Difficulty", rungs(IMPOSSIBLE), str(FAIR)))
    trait = who.character.trait(names)[0]
    check = rated("trait", trait, overrides, *rating(situation.encounter, who, names, LEGS), *more)
    against = rated("difficulty", "Difficulty", overrides, rung("difficulty", "Set at", level), rolled=False)
    return TraitRoll(who, trait, check, against, Bar(against.total, False), tuple(card.choices))


def _card(situation: FudgeSituation, shown: Preview, way: falls.WayOver, furthest: float, note: str) -> Preview:
    held = (f"{situation.who.name} is grabbed.",) if grabbing(situation.encounter, situation.who.id) else ()
    breaches = (*way.breaches(furthest), *held)
    return replace(shown, notes=(note,), figures=way.figures, breaches=breaches, free=situation.encounter.fight is None)


def _attempt(step: FudgeStep, roll: TraitRoll, done: str, failed: str) -> bool:
    result, against, succeeds = roll.roll(step)
    words = roll.bar.words(result, against - roll.bar.level)
    step.narrate(roll.who.id, done if succeeds else failed, f": {words}", detail=roll.check.reasons())
    return succeeds


def _plan_climb(situation: FudgeSituation) -> FudgePlan:
    """A climb is a level harder for each full 3 m after the first. Failure is a fall."""
    encounter, who, to = situation.encounter, situation.who, situation.order.point
    way = falls.way_to_climb(encounter, who, to) if to and encounter.map.holds(to) else None
    if way is None or way.is_level:
        return Plan(Preview("Climb", refusal="Click a higher or a lower spot.", free=encounter.fight is None))
    height = shift("height", "Height", -falls.further_steps(encounter, way))
    roll, steps = (
        _feat(situation, situation.rules.roles.climbing, height),
        falls.steps_fallen(encounter, falls.slip(way)),
    )

    def run(step: FudgeStep) -> None:
        succeeds = _attempt(step, roll, f"climbs {way.words}", "slips and falls")
        falls.end_attempt(step, who.id, way, succeeds)
        if not succeeds:
            _fall(step, who.id, steps, LEGS)

    note = f"Failure is a fall of {metres(falls.slip(way))}: {_harm(situation, steps)}."
    shown = roll.preview(f"Climb {way.words}", "to climb")
    return Plan(_card(situation, shown, way, fall_rules(encounter).climb_across, note), run)


def _plan_jump_down(situation: FudgeSituation) -> FudgePlan:
    """A good leap takes 3 m off the fall. After a bad one the jumper lies where he lands."""
    encounter, who, to = situation.encounter, situation.who, situation.order.point
    way = falls.way_down(encounter, who, to) if to and encounter.map.holds(to) else None
    if way is None or not way.goes_down:
        return Plan(Preview("Jump down", refusal="Click a lower spot.", free=encounter.fight is None))
    roll = _feat(situation, situation.rules.roles.jumping)
    good, bad = (falls.steps_fallen(encounter, way.height, good_leap) for good_leap in (True, False))

    def run(step: FudgeStep) -> None:
        succeeds = _attempt(step, roll, f"jumps {way.words}", f"jumps {way.words} and lands badly")
        falls.end_attempt(step, who.id, way, succeeds)
        _fall(step, who.id, good if succeeds else bad, LEGS)

    note = f"A good landing: {_harm(situation, good)}. A bad one: prone, and {_harm(situation, bad)}."
    shown = roll.preview(f"Jump {way.words}", "to land well")
    return Plan(_card(situation, shown, way, situation.rules.movement.leap, note), run)


def _plan_throw_over(situation: FudgeSituation) -> FudgePlan:
    """Throwing someone over an edge is an opposed roll of Strength plus Scale."""
    encounter, who, target, title = situation.encounter, situation.who, situation.other, "Throw over the edge"
    if target is None or target.character.army or target_problem(encounter, who, target):
        return Plan(Preview(title, refusal="Click a target."))
    if (way := falls.way_thrown(encounter, who, target)) is None:
        return Plan(Preview(title, refusal=f"{target.name} is not beside an edge or a broken window."))
    strength, steps = situation.rules.roles.strength, falls.steps_fallen(encounter, way.height)
    roll = opposed_roll(situation, OrderChoices(situation.order), strength, target, strength, prefer_earlier=False)
    if scale := shift("scale", "Scale", who.character.scale - target.character.scale):
        with_scale = (*rating(encounter, who, strength), scale)
        roll = replace(roll, check=rated("trait", roll.trait, situation.order.overrides, *with_scale))

    def run(step: FudgeStep) -> None:
        step.face(who.id, target.at)
        step.update_combatant(who.id, hiding=False)
        result, against, succeeds = roll.roll(step)
        step.log(
            "attack",
            f"{who.name} {'throws' if succeeds else 'fails to throw'} {target.name} over the edge: "
            f"{roll.bar.words(result, against - roll.bar.level)}.",
            detail=roll.check.reasons(),
            actor=who.id,
            target=target.id,
            act=f"{who.name} heaves",
            effect=f"{target.name} {'goes over the edge' if succeeds else 'holds on'}",
        )
        if succeeds:
            falls.arrive(step, target.id, way)
            step.update_combatant(target.id, stance="prone")
            _fall(step, target.id, steps, LOCATIONS)

    note = f"{target.name} falls {metres(way.height)}: {_harm(situation, steps)}."
    breaches = tuple(filter(None, [touch_problem(encounter, who, target)]))
    return Plan(replace(roll.preview(title, "to throw"), notes=(note,), figures=way.figures, breaches=breaches), run)


def _near_heights(situation: FudgeSituation) -> bool:
    return is_person(situation) and falls.has_edges(situation.encounter, situation.who)


CLIMB = FudgeAction(
    Offer("climb", "Climb", "stairs-up", "Up or down, over an edge or through a broken window.", "point", "Move"),
    _plan_climb,
    _near_heights,
)
JUMP = FudgeAction(
    Offer(JUMP_DOWN, "Jump down", "arrow-down-bold", "Over an edge or out of a broken window.", "point", "Move"),
    _plan_jump_down,
    _near_heights,
)
THROW_OVER = FudgeAction(
    Offer("throw_over", "Throw over the edge", "human-handsup", "Strength against Strength.", "combatant", "Move"),
    _plan_throw_over,
    _near_heights,
)
