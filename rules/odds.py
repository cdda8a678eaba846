"""Exact odds, by counting."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import TypeAlias, TypeVar

import numpy as np

from rules.dice import Dice

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

Odds: TypeAlias = Mapping[A, float]
"""The chance of each thing that can happen. They add up to 1."""


@lru_cache(maxsize=256)
def totals(dice: Dice | None) -> Odds[int]:
    if dice is None:
        return {0: 1.0}
    faces = dice.faces
    chances = np.ones(1)
    for _ in range(dice.count):
        chances = np.convolve(chances, np.full(len(faces), 1 / len(faces)))
    return dict(enumerate(chances.tolist(), dice.count * faces[0] + dice.bonus))


def mapped(odds: Odds[A], result: Callable[[A], B]) -> Odds[B]:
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
    return sum(share for result, share in odds.items() if happens(result))


def percent(share: float) -> str:
    """Never rounds a small chance to nothing or a large one to certainty."""
    if 1e-9 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
