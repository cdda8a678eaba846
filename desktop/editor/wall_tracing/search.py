"""The strokes and clicks of one search for walls, and the slider's place among them."""

from dataclasses import dataclass, replace
from typing import TypeGuard

from maps.tracing.proposal import RoomClick, WallStroke
from maps.tracing.raster import Raster
from maps.tracing.tracer import Traced

SLIDER_STEPS = 10


@dataclass(frozen=True)
class Search:
    """What the GM has pointed out so far, and what came of it."""

    raster: Raster | None = None
    clues: tuple[WallStroke | RoomClick, ...] = ()
    found: Traced = Traced()  # noqa: RUF009 - it is frozen.
    more: int = 0
    """Where the slider stands. It works on the last wall that was pointed out, as each style needs its own."""

    @property
    def ends_alone(self) -> bool:
        """Whether the last clue is a stroke that stands only for itself."""
        return any(_is_wall(clue) and clue.alone for clue in self.clues[-1:])

    def going_on(self) -> "Search":
        """Before a stroke along another wall. The earlier ones keep what they have, and the slider starts again."""
        more = self.more / SLIDER_STEPS
        clues = (replace(clue, more=more) if _is_wall(clue) and clue.more is None else clue for clue in self.clues)
        return replace(self, clues=tuple(clues), more=0)

    def taken_back(self) -> "Search":
        """Without the last clue. The slider goes back to the wall before."""
        clues, more = list(self.clues[:-1]), self.more
        for place, clue in reversed(list(enumerate(clues))):
            if _is_wall(clue):
                more = more if clue.more is None else round(clue.more * SLIDER_STEPS)
                clues[place] = replace(clue, more=None)
                break
        return replace(self, clues=tuple(clues), more=more)


def _is_wall(clue: WallStroke | RoomClick) -> TypeGuard[WallStroke]:
    return isinstance(clue, WallStroke) and clue.is_wall
