"""What the players know, as it is saved."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from maps.fog import Fog
from maps.frozen import Frozen
from maps.model import Floor, Id, Point

FogMode: TypeAlias = Literal["party", "one", "by_hand", "off"]


class Memory(Frozen):
    """What the party knows of one floor."""

    floor: Id
    remembered: Fog = Fog()
    revealed: Fog = Fog()
    """Ground that the GM uncovered by hand."""
    things: Floor = Floor()
    """Each thing that the party has seen, as it was then."""


class Trace(Frozen):
    """The flight of an attack; or only where it fell, when the party did not see where it came from."""

    floor: Id
    points: Annotated[tuple[Point, ...], Field(min_length=1)]


class News(Frozen):
    lines: tuple[str, ...] = ()
    traces: tuple[Trace, ...] = ()


class Knowledge(Frozen):
    mode: FogMode = "party"
    viewer: Id | None = None
    """Whose eyes count in the mode "one"."""
    by_facing: bool = False
    memories: tuple[Memory, ...] = ()
    news: News = News()

    def memory(self, floor: int) -> Memory:
        return next((each for each in self.memories if each.floor == floor), None) or _NOTHING.but(floor=floor)

    def with_memory(self, memory: Memory) -> "Knowledge":
        others = (each for each in self.memories if each.floor != memory.floor)
        return self.but(memories=tuple(sorted((*others, memory), key=lambda each: each.floor)))


# Shared, so that what was worked out from an empty memory is found again.
_NOTHING = Memory(floor=0)
