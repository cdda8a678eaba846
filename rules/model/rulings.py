"""A ruling of the GM's that stands for more than one roll, as it is saved."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.base.frozen import Frozen
from maps.model.map import Id, Outline

LARGEST, REASON_LETTERS, MOST_RULINGS = 20, 40, 50

RollKind: TypeAlias = Literal["shots", "blows", "defence", "tasks"]
"""A throw counts as a shot."""
Bearing: TypeAlias = Literal[RollKind, "attacks", "rolls"]


class Ruling(Frozen):
    """A modifier to some rolls of some people, such as "Rain -1 to all shots"."""

    reason: Annotated[str, Field(min_length=1, max_length=REASON_LETTERS)]
    value: Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
    on: Bearing = "shots"
    who: tuple[Id, ...] = ()
    """Whose rolls it bears on. With nobody named, it is anyone's."""
    area: Outline | None = None
    floor: Id = 1
    """With an area, it bears only on those who stand in it, on this floor."""
    until: NonNegativeInt | Literal["end_of_fight", "lifted"] = "lifted"
    """A number is the last turn in which it stands."""
