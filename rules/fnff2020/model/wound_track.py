"""The wound track: ten steps of four boxes, and what each step does to stats and saves."""

from math import ceil

from rules.fnff2020.model.house_rules import Rules
from rules.model.view import Harm

STEPS = ("Light", "Serious", "Critical", *(f"Mortal {number}" for number in range(7)))
LIGHT, SERIOUS, CRITICAL, MORTAL = 1, 2, 3, 4
"""Steps are counted from 1, and 0 is unhurt."""

_HARM: tuple[Harm, ...] = ("unhurt", "light", "serious", "grave")


def last_box(rules: Rules) -> int:
    """The most damage that anyone lives through."""
    return len(STEPS) * rules.wounds.boxes


def step_of(damage: int, rules: Rules) -> int:
    """The step of the track that this much damage reaches.

    >>> from rules.fnff2020.model.house_rules import BOOK
    >>> [STEPS[step_of(damage, BOOK.defaults) - 1] for damage in (4, 5, 9, 13, 17)]
    ['Light', 'Serious', 'Critical', 'Mortal 0', 'Mortal 1']
    """
    return min(ceil(damage / rules.wounds.boxes), len(STEPS))


def filled(step: int, damage: int, rules: Rules) -> int:
    """How many boxes of a step this much damage fills."""
    return min(max(damage - (step - 1) * rules.wounds.boxes, 0), rules.wounds.boxes)


def named(damage: int, rules: Rules) -> str:
    """The name of the step that this much damage reaches."""
    return STEPS[step_of(damage, rules) - 1] if damage else "Unhurt"


def harm_of(step: int) -> Harm:
    """How someone at this step looks."""
    return _HARM[min(step, CRITICAL)]


def wounded(stat: str, level: int, damage: int, rules: Rules) -> int:
    """A stat as wounds leave it. Serious is REF -2; Critical halves REF, INT and COOL, and Mortal leaves a third.

    >>> from rules.fnff2020.model.house_rules import BOOK
    >>> [wounded("ref", 9, damage, BOOK.defaults) for damage in (4, 5, 9, 13)]
    [9, 7, 5, 3]
    """
    step, table = step_of(damage, rules), rules.wounds
    if step < SERIOUS or stat not in ("ref", "intelligence", "cool"):
        return level
    if step == SERIOUS:
        return max(level + table.serious, 1) if stat == "ref" else level
    return ceil(level / (table.critical_divisor if step == CRITICAL else table.mortal_divisor))


def stun_save(body: int, damage: int, rules: Rules) -> int:
    """The highest d10 that is not stunned: BODY, less 1 for each step past Light."""
    return body - max(step_of(damage, rules) - LIGHT, 0) * rules.wounds.stun_step


def death_save(body: int, damage: int, rules: Rules) -> int:
    """The highest d10 that lives: BODY, less the Mortal number."""
    return body - max(step_of(damage, rules) - MORTAL, 0)
