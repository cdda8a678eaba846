"""What the players know, as it is saved."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from maps.model.map import Colour, Floor, Id, Length, Point
from maps.queries.fog import GroundBitmap
from rules.model.marks import FightMarks
from rules.model.seats import Throw
from rules.model.story import Story, Trace
from rules.model.view import Emblem

FogMode: TypeAlias = Literal["party", "one", "by_hand", "off"]
TargetMarks: TypeAlias = Literal["off", "cover", "chance"]
"""What the table writes under those whom a player can attack: nothing, band and cover, or the chance to hit too."""

MOST_HEARD = 200


class Memory(Frozen):
    """What the party knows of one floor."""

    floor: Id
    remembered: GroundBitmap = GroundBitmap()
    revealed: GroundBitmap = GroundBitmap()
    """Ground that the GM uncovered by hand."""
    things: Floor = Floor()
    """Each thing that the party has seen, as it was then."""
    marks: FightMarks = ()


class News(Frozen):
    """The last thing that the party saw happen, as the table tells it."""

    lines: tuple[str, ...] = ()
    traces: tuple[Trace, ...] = ()
    throws: tuple[tuple[Id, Throw], ...] = ()
    """The party's own dice, each with the id of its thrower."""


class Met(Frozen):
    """Someone outside the party whom it has seen."""

    who: Id
    gang: str
    """The name that it shares with its fellows, among whom it is numbered."""


class LastSeen(Frozen):
    """Where an enemy left the party's sight, and how it looked then."""

    who: Id
    name: str
    floor: Id
    at: Point
    size: Length
    colour: Colour
    emblem: Emblem


class Trail(Frozen):
    """As much of a move as the party saw, for a hand to follow with the miniature."""

    who: Id
    floor: Id
    points: Annotated[tuple[Point, ...], Field(min_length=2)]
    clock: str = ""
    """When it was made. The moves of one go make one trail."""


class Knowledge(Frozen):
    """How fog is set, and all that the party remembers."""

    mode: FogMode = "party"
    viewer: Id | None = None
    """Whose eyes count in the mode "one"."""
    by_facing: bool = False
    memories: tuple[Memory, ...] = ()
    news: News = News()
    heard: Annotated[tuple[str, ...], Field(max_length=MOST_HEARD)] = ()
    """The latest lines of the log as the party heard them at the time, oldest first."""
    story: Story = ()
    met: tuple[Met, ...] = ()
    """In order of first sighting."""
    last_seen: tuple[LastSeen, ...] = ()
    trails: tuple[Trail, ...] = ()
    target_marks: TargetMarks = "cover"

    def memory(self, floor: int) -> Memory:
        """What the party knows of a floor, which may be nothing."""
        return next((known for known in self.memories if known.floor == floor), None) or _NOTHING.but(floor=floor)

    def with_memory(self, memory: Memory) -> "Knowledge":
        """The knowledge with this in place of what was known of its floor."""
        others = (known for known in self.memories if known.floor != memory.floor)
        return self.but(memories=tuple(sorted((*others, memory), key=lambda known: known.floor)))


# Shared, so that what was worked out from an empty memory is found again.
_NOTHING = Memory(floor=0)
