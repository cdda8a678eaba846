"""A trigger as it is saved: what sets it off, and what the GM is then offered."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from maps.editing.scaling import scaled_points
from maps.model.map import Id, Outline, Point
from rules.model.briefing import MOST_TURNS

Cause: TypeAlias = Literal["alarm", "turn", "door", "area"]

MOST_TRIGGERS = 200
NOTE_LETTERS = 500


class Trigger(Frozen):
    """Something prepared that waits for its cause. Nothing comes of it until the GM confirms it."""

    id: Id = 0
    cause: Cause = "alarm"
    turn: Annotated[int, Field(ge=1, le=MOST_TURNS)] = 3
    """The turn of the fight that it waits for."""
    floor: Id = 1
    door: Id | None = None
    area: Outline | None = None
    brings: Annotated[tuple[Id, ...], Field(max_length=COMBATANTS)] = ()
    """Those of the encounter's reserves who then arrive."""
    circuit: Annotated[str, Field(max_length=NOTE_LETTERS)] = ""
    lit: bool = True
    """Whether the lamps of the circuit are switched on, or off."""
    alerts: bool = False
    """It puts every guard on the alert, as a siren or a radio would."""
    note: Annotated[str, Field(max_length=NOTE_LETTERS)] = ""
    state: Literal["set", "due", "done"] = "set"

    def scaled(self, factors: Point) -> Self:
        return self.but(area=self.area and scaled_points(self.area, factors))
