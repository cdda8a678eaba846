"""A guard on watch, as it is saved: how alert it is, its post or patrol, and whom it has had in view."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from maps.editing.scaling import scaled_points
from maps.model.map import Id, Point
from rules.model.briefing import Spot

Alertness: TypeAlias = Literal["unaware", "suspicious", "alert"]
Verdict: TypeAlias = Literal["missed", "glimpsed", "spotted"]

ALERTNESS: tuple[Alertness, ...] = ("unaware", "suspicious", "alert")
MOST_WAYPOINTS = 100


class GuardLook(Frozen):
    """What came of someone's being in a guard's view. It stands for as long as they stay there."""

    who: Id
    verdict: Verdict
    lead: Annotated[int, Field(ge=-100_000, le=100_000)] = 0
    """By how much their Stealth beat the guard's roll, before light is counted."""


class Post(Frozen):
    """Where a guard stands, and the way that it looks."""

    spot: Spot
    facing: float = 0.0


class Watch(Frozen):
    """All that makes a combatant a guard."""

    state: Alertness = "unaware"
    post: Post | None = None
    """Where it returns to, kept from when something first drew it away."""
    patrol_floor: Id = 1
    patrol: Annotated[tuple[Point, ...], Field(max_length=MOST_WAYPOINTS)] = ()
    """One that ends where it began is walked round and round, and any other back and forth."""
    leg: NonNegativeInt = 0
    """The place in `circuit` that it is making for."""
    drawn_to: Spot | None = None
    """What it has seen or heard, and means to look into."""
    searched: Annotated[int, Field(ge=0, le=1000)] = 0
    """How many times it has looked round there."""
    looks: Annotated[tuple[GuardLook, ...], Field(max_length=COMBATANTS)] = ()
    found: Annotated[tuple[Id, ...], Field(max_length=COMBATANTS)] = ()
    """The fallen friends whom it already knows of."""

    @property
    def circuit(self) -> tuple[Point, ...]:
        """The points of one whole round of its patrol."""
        if len(self.patrol) > 1 and self.patrol[0] == self.patrol[-1]:
            return self.patrol[:-1]
        return (*self.patrol, *self.patrol[-2:0:-1])

    def look_at(self, who: int) -> GuardLook | None:
        """What it made of someone who is in its view, if that has been settled."""
        return next((look for look in self.looks if look.who == who), None)

    def with_look(self, look: GuardLook) -> Self:
        return self.but(looks=(*(old for old in self.looks if old.who != look.who), look))

    def scaled(self, factors: Point) -> Self:
        return self.but(
            post=self.post and self.post.but(spot=self.post.spot.scaled(factors)),
            patrol=scaled_points(self.patrol, factors),
            drawn_to=self.drawn_to and self.drawn_to.scaled(factors),
        )
