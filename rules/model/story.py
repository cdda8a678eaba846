"""The fight as the party saw it, turn by turn. The players' report is made from this."""

from typing import Annotated, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from maps.editing.scaling import scaled_point, scaled_points
from maps.model.body import Stance
from maps.model.map import Colour, Id, Length, Point
from rules.model.view import Emblem, Gear, Harm

MOST_CHAPTERS = 100
MOST_IN_A_CHAPTER = 500
"""Of its passages, its traces or its counts of hits."""


class Trace(Frozen):
    """The flight of an attack; or only where it fell, when the party did not see where it came from."""

    floor: Id
    points: Annotated[tuple[Point, ...], Field(min_length=1)]


class SeenInTurn(Frozen):
    """Someone as the party last saw them in a turn."""

    who: Id
    name: str
    in_party: bool = False
    floor: Id
    at: Point
    facing: float = 0.0
    stance: Stance = "standing"
    size: Length
    colour: Colour
    emblem: Emblem
    portrait: str | None = None
    harm: Harm = "unhurt"
    army: bool = False
    gear: Gear = Gear()
    wounds: tuple[str, ...] = ()
    """In words, for one of the party alone."""
    rounds: NonNegativeInt = 0
    """How many it fired in the turn, for one of the party alone."""


class Hits(Frozen):
    """How often one struck another in a turn."""

    by: Id | None
    """None when the party did not see who."""
    on: Id
    count: NonNegativeInt


class Chapter(Frozen):
    """A turn, or the time before or after a fight."""

    title: str
    passages: Annotated[tuple[tuple[str, ...], ...], Field(max_length=MOST_IN_A_CHAPTER)] = ()
    """The lines that the party heard of each action."""
    people: Annotated[tuple[SeenInTurn, ...], Field(max_length=COMBATANTS)] = ()
    hits: Annotated[tuple[Hits, ...], Field(max_length=MOST_IN_A_CHAPTER)] = ()
    traces: Annotated[tuple[Trace, ...], Field(max_length=MOST_IN_A_CHAPTER)] = ()

    def scaled(self, factors: Point) -> "Chapter":
        """The chapter on a map that has been stretched."""
        return self.but(
            people=tuple(one.but(at=scaled_point(one.at, factors)) for one in self.people),
            traces=tuple(trace.but(points=scaled_points(trace.points, factors)) for trace in self.traces),
        )


Story: TypeAlias = Annotated[tuple[Chapter, ...], Field(max_length=MOST_CHAPTERS)]
