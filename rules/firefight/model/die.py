"""The d10 of a check. In the first edition it is plain; in the second a 10 is rolled again and a 1 fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.dice.asking import Roll
from rules.dice.notation import D10
from rules.dice.odds import Odds
from rules.engine.step import Step

ONE_FAILS = "A 1 always fails"
_TENS_COUNTED = 12
"""The odds follow a run of tens this far. What is left, one chance in a million million, goes to the last total."""


@dataclass(frozen=True)
class CheckDie:
    """How the d10 of a check is read."""

    open_ended: bool = False
    """A 10 is rolled again and added, as often as it comes."""
    one_fails: bool = False

    @cached_property
    def odds(self) -> Odds[int]:
        """The chance of each number that the die can come to.

        >>> [round(CheckDie(open_ended=True).odds.get(number, 0), 3) for number in (9, 10, 14, 23)]
        [0.1, 0, 0.01, 0.001]
        """
        if not self.open_ended:
            return dict.fromkeys(D10.faces, 0.1)
        found = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(_TENS_COUNTED) for face in range(1, 10)}
        return found | {10 * _TENS_COUNTED + 1: 0.1**_TENS_COUNTED}

    def fails(self, number: int) -> bool:
        """Whether this number on the die fails, whatever is added to it."""
        return self.one_fails and number == 1

    def throw(self, step: Step, rolls: Sequence[Roll]) -> list[int]:
        """Rolls one of these dice for each question, all at once, and gives what each comes to."""
        first = [replace(roll, sum_in_words=self._if_it_fails) for roll in rolls] if self.one_fails else rolls
        numbers = [rolled.total for rolled in step.roll_together(*first)]
        while self.open_ended and (tens := [place for place, number in enumerate(numbers) if number % 10 == 0]):
            asked = (replace(rolls[place], modifier=rolls[place].modifier + numbers[place]) for place in tens)
            again = [
                replace(roll, label=f"{roll.label}, added to the 10", repeats=roll.label, goal="to add to the 10")
                for roll in asked
            ]
            for place, rolled in zip(tens, step.roll_together(*again), strict=True):
                numbers[place] += rolled.total
        return numbers

    def _if_it_fails(self, modifier: int, number: int) -> str:
        """The sum would mislead, since it does not count."""
        return ONE_FAILS if self.fails(number) else ""

    def spelled(self, number: int) -> str:
        """The die as it fell, for the log.

        >>> CheckDie(open_ended=True).spelled(24)
        'd10 10+10+4'
        """
        tens = number // 10 if self.open_ended else 0
        return f"d10 {'10+' * tens}{number - 10 * tens}"


PLAIN = CheckDie()
