"""Saving work on snapshots, which are too large to hash but never change."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from itertools import compress, count
from threading import Lock
from typing import Any, Generic, TypeVar, TypeVarTuple

A = TypeVarTuple("A")
S = TypeVar("S")
T = TypeVar("T")


class RecentItems(Generic[T]):
    """The few items that were used last. Any thread may read them or add to them.

    Nothing is computed under the lock, so two threads that want the same new item may each make one.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = Lock()
        self.items: tuple[T, ...] = ()
        """The latest first. The tuple is replaced and never changed, so reading it needs no lock."""

    def use(self, item: T) -> T:
        """Puts an item first, drops the oldest if there are too many, and gives the item back."""
        items = self.items
        if not items or items[0] is not item:
            with self._lock:
                self.items = (item, *(other for other in self.items if other is not item))[: self._size]
        return item


def by_identity(size: int) -> Callable[[Callable[[*A], T]], Callable[[*A], T]]:
    """Keeps the answers last used, and gives one again for the very same arguments."""

    def decorate(function: Callable[[*A], T]) -> Callable[[*A], T]:
        place_for = _places(size)

        @wraps(function)
        def remembering(*args: *A) -> T:
            if not (place := place_for(*map(id, args))):
                place.append((function(*args), args))
            answer: T = place[0][0]
            return answer

        return remembering

    return decorate


def by_fields(size: int, *names: str) -> Callable[[Callable[[S], T]], Callable[[S], T]]:
    """As `by_identity`, for a function that reads only these fields of a snapshot. Copies then share the answer."""

    def decorate(function: Callable[[S], T]) -> Callable[[S], T]:
        place_for, fields_of = _places(size), operator.attrgetter(*names)

        @wraps(function)
        def remembering(snapshot: S) -> T:
            fields = fields_of(snapshot)
            if not (place := place_for(*map(id, fields))):
                place.append((function(snapshot), fields))
            answer: T = place[0][0]
            return answer

        return remembering

    return decorate


def _places(size: int) -> Callable[..., list[tuple[Any, object]]]:
    """A list for each of the sets of identities last used, which is empty at first. Any thread may ask.

    The objects must be put in it beside the answer, so that their identities are not given to others.
    """
    return lru_cache(size)(lambda *identities: [])


def replaced(old: Sequence[object], new: Sequence[object]) -> list[int] | None:
    """The places at which `new` holds another object; None if the two differ in length."""
    return list(compress(count(), map(operator.is_not, old, new))) if len(old) == len(new) else None
