"""What happened, and who may hear of it."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from pydantic import NonNegativeInt

from maps.base.frozen import Frozen
from maps.model.body import Stance
from maps.model.map import Id, Point, Radius
from rules.dice.notation import Rolled

Kind: TypeAlias = Literal["clock", "move", "action", "attack", "wound", "save", "roll", "breach", "gm"]

Form: TypeAlias = Literal["shot", "burst", "suppression", "shotgun", "arrow", "thrown", "blade", "blow", "blast"]
"""What kind of attack an onlooker would call it, whatever the rule system does."""

_PAGE = 64

FIGHT_ENDED = "The fight is over."
"""The line by which the log shows that the GM has ended a fight."""


class Strike(Frozen):
    """What an attack looked like. The displays draw it from this and its event's path, and it decides no rule."""

    form: Form
    rounds: NonNegativeInt = 1
    hits: NonNegativeInt = 0
    """How many of them reached the target, or the thing that was aimed at, whether or not they did harm."""
    radius: Radius = 0.0
    """That of a blast, or half the width of fire on an area, at the end of the path."""


class Pose(Frozen):
    """Where and how a combatant stood at one moment, which decides who could see it."""

    floor: Id
    at: Point
    facing: float
    stance: Stance
    muzzle_flash: bool = False


class Event(Frozen):
    """One line of the log.

    The GM reads `text`. Players hear `act` if they see the actor and `effect` if they see the target, so
    neither may name the other combatant or give anyone's numbers. With both empty it is for the GM alone.

    An `effect` with no target befalls a thing, and is for those who see the end of `path` on its floor.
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
    floor: Id | None = None
    """The floor on which the path ends, if that is not the actor's."""
    strike: Strike | None = None
    """An attack with a path and none of this is drawn as one plain attack with the weapon in hand."""
    pose: Pose | None = None
    """That of an attacker who had moved or changed stance since the action began."""
    rolls: tuple[Rolled, ...] = ()
    action: NonNegativeInt = 0
    """The number of the action that it belongs to. The actions that log anything are counted from 1."""


class Log(Frozen):
    """All the events so far. They are kept in pages, so that snapshots share all but the last page."""

    pages: tuple[tuple[Event, ...], ...] = ()

    @property
    def last_action(self) -> int:
        """The number of the last action that logged anything, or 0."""
        return next((event.action for event in self.newest_first()), 0)

    def newest_first(self) -> Iterator[Event]:
        """Every event, from the last to the first."""
        for page in reversed(self.pages):
            yield from reversed(page)

    def events(self) -> Iterator[Event]:
        """Every event, from the first to the last."""
        for page in self.pages:
            yield from page

    def plus(self, events: Sequence[Event]) -> "Log":
        """A log with these events added at the end."""
        if not events:
            return self
        if self.pages and len(self.pages[-1]) < _PAGE:
            return self.but(pages=(*self.pages[:-1], (*self.pages[-1], *events)))
        return self.but(pages=(*self.pages, tuple(events)))
