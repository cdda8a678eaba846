"""Saving work on snapshots, which are too large to hash but never change."""

import operator
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import compress, count
from typing import TypeVar, TypeVarTuple

A = TypeVarTuple("A")
T = TypeVar("T")


def by_identity(size: int) -> Callable[[Callable[[*A], T]], Callable[[*A], T]]:
    """Keeps the answers last used, and gives one again for the very same arguments."""

    def decorate(function: Callable[[*A], T]) -> Callable[[*A], T]:
        kept: list[tuple[tuple[*A], T]] = []

        @wraps(function)
        def remembering(*args: *A) -> T:
            for entry in tuple(kept):
                if len(entry[0]) == len(args) and all(map(operator.is_, entry[0], args)):
                    break
            else:
                entry = args, function(*args)
            if not kept or kept[0] is not entry:
                kept[:] = [entry, *(other for other in tuple(kept) if other is not entry)][:size]
            return entry[1]

        return remembering

    return decorate


def replaced(old: Sequence[object], new: Sequence[object]) -> list[int] | None:
    """The places at which `new` holds another object; None if the two differ in length."""
    return list(compress(count(), map(operator.is_not, old, new))) if len(old) == len(new) else None
