"""What a seat tells its player. It is plain data that fits any rule system, for the table or for a phone."""

from collections.abc import Mapping
from typing import Literal

from maps.base.frozen import Frozen
from maps.model.body import Location
from rules.dice.notation import Purpose
from rules.model.view import Harm


class TrackLevel(Frozen):
    """One level of a wound or morale track."""

    label: str
    filled: int
    size: int
    harm: Harm


class DiceWanted(Frozen):
    """A handful of dice that the fight is waiting for."""

    dice: str
    """What to pick up: "d10", "3 × 2d6"."""
    purpose: Purpose
    wanted: str
    """What they are for: "3 or less to stay conscious"."""

    def __str__(self) -> str:
        return f"{self.dice}{',' if self.wanted[:1].isdigit() else ''} {self.wanted}".strip()


class Throw(Frozen):
    """A handful of a player's dice as they fell, and what came of them."""

    fell: tuple[str, ...]
    """What each roll came to: "7", or "+2" on Fudge dice."""
    wanted: str
    outcome: str = ""
    made: bool | None = None
    """Whether it succeeded, where the dice alone decide that."""


class Seat(Frozen):
    """How one of the party is faring, and what is asked of its player."""

    number: int
    """That of its combatant in the player's view."""
    name: str
    colour: str
    go: Literal["", "now", "next"] = ""
    harm: Harm = "unhurt"
    body: Mapping[Location, Harm] = {}
    """Wounded locations."""
    track: tuple[TrackLevel, ...] = ()
    """Empty under rules that have no track."""
    wounds: tuple[str, ...] = ()
    weapon: str = ""
    rounds: tuple[int, int] | None = None
    """How many are in the weapon, and how many it holds. None where they are not counted."""
    dice_wanted: tuple[DiceWanted, ...] = ()
    throws: tuple[Throw, ...] = ()
    """Those of the last thing that happened."""
