"""Task rolls: d10 + stat + skill, to meet a difficulty or to beat somebody else's roll."""

from dataclasses import dataclass

from maps.words import in_words
from rules.asking import Roll
from rules.dice import D10
from rules.fnff.fight import Person, Play
from rules.fnff.situation import Situation
from rules.modifiers import Check, Overrides
from rules.odds import chance, combined, totals
from rules.orders import Choice

_DIFFICULTIES = ("average", "easy", "difficult", "very_difficult", "nearly_impossible")


def check_of(who: Person, key: str, what: str, overrides: Overrides, *parts: str) -> Check:
    """d10 plus these stats and skills."""
    return Check(key, f"{who.name}'s {what}", D10, tuple(map(who.character.adds, parts))).overruled(overrides)


def roll_for(check: Check, who: int) -> Roll:
    return Roll(check.label, D10, who)


def roll_checks(step: Play, checks: list[tuple[Person, Check]]) -> list[int]:
    rolls = step.roll_together(*(roll_for(check, who.id) for who, check in checks))
    return [check.total + rolled.total for (_, check), rolled in zip(checks, rolls, strict=True)]


def chance_to_beat(one: Check, other: Check) -> float:
    margins = combined(totals(D10), totals(D10), lambda own, theirs: one.total + own - other.total - theirs)
    return chance(margins, lambda margin: margin > 0)


@dataclass(frozen=True)
class Task:
    who: int
    check: Check
    needs: int

    @property
    def chance(self) -> float:
        return sum(self.met_by(face) for face in D10.faces) / len(D10.faces)

    @property
    def roll(self) -> Roll:
        return roll_for(self.check, self.who)

    def met_by(self, die: int) -> bool:
        return self.check.total + die >= self.needs

    def working(self, die: int) -> str:
        return f"{self.check.total + die}, needing {self.needs}: d10 {die}, {self.check.reasons()}"

    def attempt(self, step: Play) -> tuple[bool, str]:
        """Whether it succeeds, and the working for the log."""
        die = step.roll(self.roll).total
        return self.met_by(die), self.working(die)


def rated_task(now: Situation, what: str, *parts: str) -> tuple[Task, Choice]:
    """A task whose difficulty the GM chooses."""
    needs = {key: getattr(now.rules.tasks, key) for key in _DIFFICULTIES}
    options = {key: f"{in_words(key)} ({number})" for key, number in needs.items()}
    choice = now.pick("difficulty", "Difficulty", options)
    return Task(now.who.id, check_of(now.who, "task", what, now.order.overrides, *parts), needs[choice.value]), choice
