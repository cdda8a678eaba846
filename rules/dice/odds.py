"""Exact odds, by counting."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias, TypeVar

import numpy as np

from rules.dice.notation import Dice

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

Odds: TypeAlias = Mapping[A, float]
"""The chance of each thing that can happen. They add up to 1."""


@lru_cache(maxsize=256)
def totals(dice: Dice | None) -> Odds[int]:
    """The chance of each total of some dice."""
    if dice is None:
        return {0: 1.0}
    faces = dice.faces
    chances = np.ones(1)
    for _ in range(dice.count):
        chances = np.convolve(chances, np.full(len(faces), 1 / len(faces)))
    return dict(enumerate(chances.tolist(), dice.count * faces[0] + dice.bonus))


def mapped(odds: Odds[A], result: Callable[[A], B]) -> Odds[B]:
    """The odds of a result that follows from each outcome."""
    return then(odds, lambda first: {result(first): 1.0})


def combined(first: Odds[A], second: Odds[B], result: Callable[[A, B], C]) -> Odds[C]:
    """The odds of a result of two independent things."""
    return then(first, lambda one: mapped(second, lambda other: result(one, other)))


def then(odds: Odds[A], following: Callable[[A], Odds[B]]) -> Odds[B]:
    """The odds of a second thing, which depends on how the first came out."""
    found: defaultdict[B, float] = defaultdict(float)
    for first, chance in odds.items():
        for second, next_chance in following(first).items():
            found[second] += chance * next_chance
    return dict(found)


def chance(odds: Odds[A], happens: Callable[[A], bool]) -> float:
    """The chance that something happens."""
    return sum(share for result, share in odds.items() if happens(result))


def percent(share: float) -> str:
    """A chance as text. It never rounds a small chance to nothing or a large one to certainty."""
    if 1e-9 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def percents(shares: Sequence[float]) -> list[str]:
    """The parts of a whole as text. The running total is what is rounded, so that the parts add up.

    >>> percents([0.384, 0.432, 0.171, 0.012, 0.001])
    ['38%', '44%', '17%', '1%', '<1%']
    """
    points = (round(100 * high) - round(100 * low) for low, high in pairwise(accumulate(shares, initial=0.0)))
    return [
        f"{whole}%" if 0 < whole < 100 else percent(max(share, 0.995) if whole else min(share, 0.004))
        for share, whole in zip(shares, points, strict=True)
    ]
