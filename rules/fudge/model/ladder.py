"""The ladder of words from Terrible to Impossible, and the four dice that move a trait along it."""

from functools import lru_cache
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field

from rules.dice.asking import Option
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.dice.notation import Dice
from rules.dice.odds import chance, totals
from rules.pages.fields import Listed

WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary", "Impossible")
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY, IMPOSSIBLE = range(-3, 6)
FOUR = Dice(4, "F")

_BY_WORD = {name.casefold(): level for level, name in enumerate(WORDS, TERRIBLE)}


@lru_cache(64)
def word(level: int) -> str:
    """The ladder's word for a level. Past either end, it is the last word and how far beyond it.

    >>> word(FAIR + 2), word(TERRIBLE - 1)
    ('Great', 'Terrible −1')
    """
    nearest = max(TERRIBLE, min(IMPOSSIBLE, level))
    return WORDS[nearest - TERRIBLE] + (f" {signed(level - nearest)}" if level != nearest else "")


def signed(number: int) -> str:
    """A number with its sign, and a true minus: "+2", "−1"."""
    return f"{number:+}".replace("-", "−")


def sum_in_words(level: int, dice: int) -> str:
    """How the dice moved a level along the ladder.

    >>> sum_in_words(GREAT, -2), sum_in_words(TERRIBLE - 1, 1)
    ('Great −2 = Fair', '(Terrible −1) +1 = Terrible')
    """
    start = word(level) if TERRIBLE <= level <= IMPOSSIBLE else f"({word(level)})"
    return f"{start} {signed(dice)} = {word(level + dice)}"


def _from_word(value: object) -> object:
    if isinstance(value, str) and value.strip().isalpha():
        if (level := _BY_WORD.get(value.strip().casefold())) is None:
            raise ValueError(f"{value.strip()[:40]!r} is not a level from Terrible to Legendary")
        return level
    return value


@lru_cache(16)
def rungs(highest: int) -> tuple[Option, ...]:
    """The levels from `highest` down to Terrible, as options to choose from."""
    return tuple(Option(str(level), word(level)) for level in range(highest, TERRIBLE - 1, -1))


Level: TypeAlias = Annotated[
    int, Field(ge=TERRIBLE, le=LEGENDARY), BeforeValidator(_from_word), Listed(rungs(LEGENDARY))
]
"""May be given as its word. Impossible is a result, never a trait."""


@lru_cache(1024)
def rung(key: str, label: str, level: int) -> Modifier:
    """The modifier that a roll starts from: a level, shown as its word."""
    return Modifier(key, level, label, word(level))


def shift(key: str, label: str, by: int) -> Modifier | None:
    """A modifier that moves a roll along the ladder. It is None if it moves it by nothing."""
    return Modifier(key, by, label) if by else None


def rated(key: str, label: str, overrides: Overrides, *modifiers: Modifier | None, rolled: bool = True) -> Check:
    """A check with the GM's rulings on it, whose total reads as a word."""
    check = Check.of(key, label, FOUR if rolled else None, *modifiers).overruled(overrides)
    return Check(key, label, check.dice, check.modifiers, word(check.total))


def meets(level: int, difficulty: int) -> float:
    """The chance that an unopposed roll of this level meets the difficulty (Fudge SRD).

    A Fair trait reaches Good when the four dice total +1 or more, which is 31 of the 81 ways they can fall:

    >>> round(81 * meets(FAIR, GOOD))
    31
    """
    return chance(totals(FOUR), lambda dice: level + dice >= difficulty)


def verdict(result: int, against: int) -> str:
    """Compares two results in the ladder's words. The margin is the relative degree.

    >>> verdict(GREAT, FAIR)
    'Great beats Fair by 2'
    >>> verdict(POOR, FAIR)
    'Poor falls short of Fair by 2'
    """
    if result == against:
        return f"{word(result)} meets {word(against)}"
    verb = "beats" if result > against else "falls short of"
    return f"{word(result)} {verb} {word(against)} by {abs(result - against)}"
