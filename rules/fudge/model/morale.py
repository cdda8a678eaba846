"""An army's traits as they stand, and its morale track (Fudge Battles)."""

from collections import Counter

from rules.dice.asking import Option
from rules.fudge.model.character import VERY_HURT, Army
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import rung, shift
from rules.fudge.model.traits import Reasons
from rules.fudge.model.wounds import BROKEN, HARM, boxes_of, spilled
from rules.model.view import Harm


def greenness(army: Army, rules: Rules) -> Reasons:
    """The penalty to Morale for having few veterans."""
    if army.veterans < 25:
        return [shift("veterans", "Veterans under a quarter", rules.battles.under_quarter)]
    return [shift("veterans", "Veterans under a half", rules.battles.under_half if army.veterans < 50 else 0)]


def morale(army: Army, rules: Rules) -> Reasons:
    """An army's Morale, with its penalty for few veterans.

    Great Morale with a fifth veterans counts as Fair:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import GREAT, word
    >>> from rules.fudge.model.traits import total
    >>> word(total(morale(Army(morale=GREAT, veterans=20), preset())))
    'Fair'
    """
    return [rung("morale", "Morale", army.morale), *greenness(army, rules)]


def offensive_factor(army: Army) -> Reasons:
    """What the winner of a detailed battle adds to its margin: Ferocity and arms."""
    return [shift("ferocity", "Ferocity", army.ferocity), shift("arms", "Arms", army.arms)]


def defensive_factor(army: Army, rules: Rules) -> Reasons:
    """What the loser of a detailed battle takes off the margin: Morale and defences."""
    return [*morale(army, rules), shift("defences", "Defences", army.defences)]


def battle_roll(army: Army, rules: Rules) -> Reasons:
    """The modifiers of an army's roll in a battle."""
    # A battle is rolled on Morale, and a detailed one on Training.
    trait = [rung("training", "Training", army.training)] if rules.options.detailed_battles else morale(army, rules)

    # As with wounds, only the worst checked box hinders.
    worst = [rules.morale[max(army.marks) - 1]] if army.marks else []
    shaken = [shift("track", grade.name, grade.penalty) for grade in worst]
    return [*trait, *shaken, shift("heroes", "Heroes' bonus", army.bonus)]


def box_options(rules: Rules) -> tuple[Option, ...]:
    """The levels of the morale track, as options to choose from."""
    return tuple(Option(str(level), grade.name) for level, grade in enumerate(rules.morale, 1))


def box_for(army: Army, rules: Rules, level: int) -> int:
    """The level of the box that a result checks, spilling upward."""
    return min(BROKEN, spilled(boxes_of(rules.morale), Counter(army.marks), level))


def harm_of(level: int) -> Harm:
    """How badly off an army looks at this level of its morale track. A Cornered army fights on."""
    return "out" if level == BROKEN else HARM[min(level, VERY_HURT)]
