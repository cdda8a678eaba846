"""What a fight leaves on the ground. Marks are only to be looked at: no rule reads them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from maps.model.library import MaterialName
from maps.model.map import Id, Point

MarkKind: TypeAlias = Literal["scorch", "rubble", "glass", "blood", "hole"]

MOST_MARKS = 1000
"""Past so many, the oldest go."""
WIDEST_MARK = 3.0


class FightMark(Frozen):
    """A bullet hole, a patch of broken glass, a scorch, a heap of rubble or a bloodstain."""

    kind: MarkKind
    floor: Id
    at: Point
    radius: Annotated[float, Field(gt=0, le=WIDEST_MARK)]
    facing: Annotated[float, Field(ge=0, le=360)] | None = None
    """The way in which it was thrown, if it has one."""
    material: MaterialName | None = None
    """What was broken."""


FightMarks: TypeAlias = Annotated[tuple[FightMark, ...], Field(max_length=MOST_MARKS)]
