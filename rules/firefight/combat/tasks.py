"""Task rolls: d10 + stat + skill, to meet a difficulty or to beat somebody else's roll."""

from dataclasses import dataclass, replace
from typing import Any

from maps.base.words import in_words
from rules.battlefield.rulings import standing_rulings
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.dice.notation import D10
from rules.dice.odds import chance, combined
from rules.engine.orders import Choice
from rules.engine.step import Step
from rules.firefight.combat.situation import Situation
from rules.firefight.model.die import PLAIN, CheckDie
from rules.model.encounter import Combatant

_HAND_TO_HAND = ("melee", "brawling", "martial_arts", "fencing")
_DIFFICULTIES = ("average", "easy", "difficult", "very_difficult", "nearly_impossible")


def check_of(rules: Any, who: Combatant, key: str, what: str, overrides: Overrides, *parts: str) -> Check:
    """A check of d10 plus these stats and skills, as they count under these house rules."""
    modifiers = tuple(modifier for part in parts for modifier in who.character.parts(part, rules))
    return Check(key, f"{who.name}'s {what}", D10, modifiers).overruled(overrides)


def rulings_on_attack(situation: Situation, skill: str) -> list[Modifier]:
    """The GM's standing rulings on an attack with this skill."""
    return standing_rulings(situation.encounter, situation.who, "blows" if skill in _HAND_TO_HAND else "shots")


def roll_for(check: Check, who: int | None) -> Roll:
    """The d10 that a check asks of this combatant."""
    what = check.label.rpartition("'s ")[2]
    return Roll(check.label, D10, who, purpose="skill", goal=f"for {what}", modifier=check.total)


def roll_checks(step: Step, checks: list[tuple[Combatant, Check]], in_secret: bool = False) -> list[int]:
    """Rolls these checks together, and returns their totals. No player throws those that are `in_secret`."""
    die: CheckDie = step.encounter.rules.die
    numbers = die.throw(step, [roll_for(check, None if in_secret else who.id) for who, check in checks])
    return [_total(check, number, die) for (_, check), number in zip(checks, numbers, strict=True)]


def _total(check: Check, number: int, die: CheckDie) -> int:
    """A check's total in a contest. A die that fails makes it 0."""
    return 0 if die.fails(number) else check.total + number


def chance_to_beat(one: Check, other: Check, die: CheckDie = PLAIN) -> float:
    """The chance that one check beats another. A tie is not enough.

    >>> even = Check.of("stealth", "Stealth", D10)
    >>> round(chance_to_beat(even, even), 2)
    0.45
    """
    margins = combined(die.odds, die.odds, lambda own, theirs: _total(one, own, die) - _total(other, theirs, die))
    return chance(margins, lambda margin: margin > 0)


@dataclass(frozen=True)
class Task:
    """A check that succeeds if it meets a difficulty: 10, 15, 20, 25 or 30 [2020].

    >>> from rules.dice.modifiers import Modifier
    >>> task = Task(1, Check.of("task", "Leap", D10, Modifier("skill", 9, "REF and Athletics")), needs=15)
    >>> task.met_by(5), task.met_by(6), task.chance
    (False, True, 0.5)
    """

    who: int
    check: Check
    needs: int
    die: CheckDie = PLAIN

    @property
    def chance(self) -> float:
        """The chance of success."""
        return round(chance(self.die.odds, self.met_by), 14)

    @property
    def roll(self) -> Roll:
        """The die to ask for."""
        return roll_for(self.check, self.who)

    def met_by(self, die: int) -> bool:
        """Whether this number on the die succeeds."""
        return self.check.total + die >= self.needs and not self.die.fails(die)

    def working(self, die: int) -> str:
        """The sum, written out for the log."""
        return f"{self.check.total + die} against {self.needs} ({self.die.spelled(die)}, {self.check.reasons()})"

    def attempt(self, step: Step) -> tuple[bool, str]:
        """Rolls the task. Returns whether it succeeds, and the working for the log."""
        (die,) = self.die.throw(step, [self.roll])
        return self.met_by(die), self.working(die)


def rated_task(situation: Situation, what: str, *parts: str) -> tuple[Task, Choice]:
    """A task whose difficulty the GM chooses."""
    needs = {key: getattr(situation.rules.tasks, key) for key in _DIFFICULTIES}
    options = {key: f"{in_words(key)} ({number})" for key, number in needs.items()}
    choice = situation.pick("difficulty", "Difficulty", options).for_the_gm()
    own = check_of(situation.rules, situation.who, "task", what, Overrides(), *parts)
    ruled = replace(own, modifiers=(*own.modifiers, *standing_rulings(situation.encounter, situation.who, "tasks")))
    check = ruled.overruled(situation.order.overrides)
    return Task(situation.who.id, check, needs[choice.value], situation.rules.die), choice
