"""What happened, and who may hear of it."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from maps.frozen import Frozen
from maps.model import Id, Point
from rules.dice import Rolled

Kind: TypeAlias = Literal["clock", "move", "action", "attack", "wound", "save", "roll", "breach", "gm"]

_PAGE = 64


class Event(Frozen):
    """The GM reads `text`. Players hear `act` if they see the actor and `effect` if they see the target, so
    neither may name the other combatant or give anyone's numbers. With both empty it is for the GM alone.

    An `effect` with no target befalls a thing, and is for those who see the end of `path` on the actor's floor.
    """

    kind: Kind
    text: str
    detail: str = ""
    actor: Id | None = None
    target: Id | None = None
    act: str = ""
    effect: str = ""
    path: tuple[Point, ...] = ()
    """The way walked, or the flight of an attack."""
    rolls: tuple[Rolled, ...] = ()


class Log(Frozen):
    """Kept in pages, so that a snapshot shares all but the last page with the one before it."""

    pages: tuple[tuple[Event, ...], ...] = ()

    def events(self) -> Iterator[Event]:
        for page in self.pages:
            yield from page

    def plus(self, events: Sequence[Event]) -> "Log":
        if not events:
            return self
        if self.pages and len(self.pages[-1]) < _PAGE:
            return self.but(pages=(*self.pages[:-1], (*self.pages[-1], *events)))
        return self.but(pages=(*self.pages, tuple(events)))
