"""An army's traits as they stand, and its morale track."""

from collections import Counter

from rules.asking import Option
from rules.fudge.character import VERY_HURT, Army
from rules.fudge.ladder import rung, shift
from rules.fudge.settings import Rules
from rules.fudge.traits import Reasons
from rules.fudge.wounds import BROKEN, HARM, boxes_of, spilled
from rules.view import Harm


def greenness(army: Army, rules: Rules) -> Reasons:
    if army.veterans < 25:
        return [shift("veterans", "Veterans under a quarter", rules.battles.under_quarter)]
    return [shift("veterans", "Veterans under a half", rules.battles.under_half if army.veterans < 50 else 0)]


def morale(army: Army, rules: Rules) -> Reasons:
    return [rung("morale", "Morale", army.morale), *greenness(army, rules)]


def offensive_factor(army: Army) -> Reasons:
    return [shift("ferocity", "Ferocity", army.ferocity), shift("arms", "Arms", army.arms)]


def defensive_factor(army: Army, rules: Rules) -> Reasons:
    return [*morale(army, rules), shift("defences", "Defences", army.defences)]


def battle_roll(army: Army, rules: Rules) -> Reasons:
    trait = [rung("training", "Training", army.training)] if rules.options.detailed_battles else morale(army, rules)
    worst = [rules.morale[max(army.marks) - 1]] if army.marks else []
    shaken = [shift("track", grade.name, grade.penalty) for grade in worst]
    return [*trait, *shaken, shift("heroes", "Heroes' bonus", army.bonus)]


def box_options(rules: Rules) -> tuple[Option, ...]:
    return tuple(Option(str(level), grade.name) for level, grade in enumerate(rules.morale, 1))


def box_for(army: Army, rules: Rules, level: int) -> int:
    """The level of the box that a result checks, spilling upward."""
    return min(BROKEN, spilled(boxes_of(rules.morale), Counter(army.marks), level))


def harm_of(level: int) -> Harm:
    """A Cornered army fights on."""
    return "out" if level == BROKEN else HARM[min(level, VERY_HURT)]
