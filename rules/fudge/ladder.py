"""The ladder of words from Terrible to Impossible, and the four dice that move a trait along it."""

from dataclasses import replace
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field

from rules.asking import Option
from rules.dice import Dice
from rules.fudge.fields import Listed
from rules.modifiers import Check, Modifier, Overrides
from rules.odds import chance, totals

WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary", "Impossible")
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY, IMPOSSIBLE = range(-3, 6)
FOUR = Dice(4, "F")

_BY_WORD = {name.casefold(): level for level, name in enumerate(WORDS, TERRIBLE)}


def word(level: int) -> str:
    """Past either end of the ladder, the last word and how far beyond it: "Terrible −1"."""
    nearest = max(TERRIBLE, min(IMPOSSIBLE, level))
    return WORDS[nearest - TERRIBLE] + (f" {signed(level - nearest)}" if level != nearest else "")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _from_word(value: object) -> object:
    if isinstance(value, str) and value.strip().isalpha():
        if (level := _BY_WORD.get(value.strip().casefold())) is None:
            raise ValueError(f"{value.strip()[:40]!r} is not a level from Terrible to Legendary")
        return level
    return value


def rungs(highest: int) -> tuple[Option, ...]:
    return tuple(Option(str(level), word(level)) for level in range(highest, TERRIBLE - 1, -1))


Level: TypeAlias = Annotated[
    int, Field(ge=TERRIBLE, le=LEGENDARY), BeforeValidator(_from_word), Listed(rungs(LEGENDARY))
]
"""May be given as its word. Impossible is a result, never a trait."""


def rung(key: str, label: str, level: int) -> Modifier:
    return Modifier(key, level, label, word(level))


def shift(key: str, label: str, by: int) -> Modifier | None:
    return Modifier(key, by, label) if by else None


def rated(key: str, label: str, overrides: Overrides, *modifiers: Modifier | None, rolled: bool = True) -> Check:
    """A check with the GM's rulings on it, whose total reads as a word."""
    check = Check.of(key, label, FOUR if rolled else None, *modifiers).overruled(overrides)
    return replace(check, shown=word(check.total))


def meets(level: int, difficulty: int) -> float:
    """The chance that a roll of this level does."""
    return chance(totals(FOUR), lambda dice: level + dice >= difficulty)


def verdict(result: int, against: int) -> str:
    """ "Great beats Fair by 2"."""
    if result == against:
        return f"{word(result)} meets {word(against)}"
    verb = "beats" if result > against else "falls short of"
    return f"{word(result)} {verb} {word(against)} by {abs(result - against)}"
