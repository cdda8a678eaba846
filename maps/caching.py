"""Saving work on snapshots, which are too large to hash but never change."""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import compress, count
from typing import TypeVar, TypeVarTuple

A = TypeVarTuple("A")
T = TypeVar("T")


def by_identity(size: int) -> Callable[[Callable[[*A], T]], Callable[[*A], T]]:
    """Keeps the latest answers, and gives one again for the very same arguments."""

    def decorate(function: Callable[[*A], T]) -> Callable[[*A], T]:
        kept: deque[tuple[tuple[*A], T]] = deque(maxlen=size)

        @wraps(function)
        def remembering(*args: *A) -> T:
            for known, answer in tuple(kept):
                if len(known) == len(args) and all(map(operator.is_, known, args)):
                    return answer
            answer = function(*args)
            kept.appendleft((args, answer))
            return answer

        return remembering

    return decorate


def replaced(old: Sequence[object], new: Sequence[object]) -> list[int] | None:
    """The places at which `new` holds another object; None if the two differ in length."""
    return list(compress(count(), map(operator.is_not, old, new))) if len(old) == len(new) else None
