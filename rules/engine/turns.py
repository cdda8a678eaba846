"""Whose go it is, and how a combatant is faring, in terms that fit any rule system."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from maps.model.body import Location
from rules.model.view import Gear, Harm

SLACK = 0.05
"""Metres that a move may run over, since nobody drags to the centimetre."""


@dataclass(frozen=True)
class Slot:
    """One place in the order of play."""

    who: tuple[int, ...]
    """More than one act at the same moment."""
    state: Literal["done", "now", "waiting"]
    note: str = ""
    """Why it comes here: "REF 9"."""
    moves_only: bool = False
    """They have no action now, so one key passes them all."""


@dataclass(frozen=True)
class Turn:
    """The clock of a fight, and its order of play."""

    number: int
    title: str
    """ "Turn 2", "Round 5", "Ambush"."""
    slots: tuple[Slot, ...]
    acting: tuple[int, ...]
    """Those of the present slot who have yet to finish."""
    phase: int = 0
    phases: int = 0
    """0 where a turn has no phases."""

    @property
    def moves_only(self) -> bool:
        """Whether those who are up can only move."""
        return any(slot.moves_only for slot in self.slots if slot.state == "now")

    @property
    def clock(self) -> str:
        """The time in words: "Turn 2, phase 1"."""
        return f"{self.title}, phase {self.phase}" if self.phases else self.title


@dataclass(frozen=True)
class Allowance:
    """Movement, in metres of open ground at the present pace."""

    left: float = math.inf
    free: float = math.inf
    """The part of what is left that brings no penalty."""
    used: float = 0.0
    penalty: str = ""
    """What going beyond `free` means: "running"."""
    costs: Mapping[str, float] = field(default_factory=dict)
    """What a metre costs, by terrain."""
    supply: float = 0.0
    """The supplies that an army uses up for each metre of open ground."""

    def in_tenths(self, cost: float) -> tuple[float, float]:
        """A cost and what it would leave, rounded so that they add up to the figure that is shown for `left`."""
        after = round(self.left - cost, 1)
        return round(round(self.left, 1) - after, 1), after

    def shown(self, cost: float) -> float:
        """The figure for a cost, wherever it is shown."""
        return self.in_tenths(cost)[0] if cost <= self.left < math.inf else cost


@dataclass(frozen=True)
class Box:
    """One level of a wound or morale track."""

    label: str
    filled: int
    size: int
    harm: Harm


@dataclass(frozen=True)
class Condition:
    """How a combatant is faring, without the words. The engine and the tactics ask for it very often."""

    harm: Harm = "unhurt"
    army: bool = False
    may_recover: bool = False
    """Whether it is out only for now, and gets a roll to come back into this fight."""

    @property
    def out(self) -> bool:
        """Whether it is out of the fight."""
        return self.harm in ("out", "dead")


PERSON_WHO_IS: Mapping[Harm, Condition] = {harm: Condition(harm) for harm in get_args(Harm)}
"""The plain conditions, made once."""


@dataclass(frozen=True)
class Loaded:
    """A weapon whose rounds are counted."""

    weapon: str
    """Its name, and whatever else a player needs to know of it."""
    left: int
    holds: int


@dataclass(frozen=True)
class Status:
    """How a combatant is faring, in words and boxes for the GM to read."""

    condition: Condition
    headline: str
    """The figure that matters most: "REF 9"."""
    weapon: str = ""
    body: Mapping[Location, Harm] = field(default_factory=dict)
    """Wounded locations, for the diagram."""
    wounds: tuple[str, ...] = ()
    """Each wound and its effect, in words."""
    track: tuple[Box, ...] = ()
    tags: tuple[str, ...] = ()
    """A word or two for each thing that an onlooker could tell, never a number: "aiming", "stunned"."""
    track_of: str = ""
    """Which track it is, where there are several: "Left arm"."""
    gear: Gear = field(default_factory=Gear)
    loaded: Loaded | None = None
    """For a player's seat to draw the rounds. Without it, the seat has `weapon` as it is."""
