"""Whose go it is, and how a combatant is faring, in terms that fit any rule system."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from maps.body import Location
from rules.view import Harm

SLACK = 0.05
"""Metres that a move may run over, since nobody drags to the centimetre."""


@dataclass(frozen=True)
class Slot:
    who: tuple[int, ...]
    """More than one act at the same moment."""
    state: Literal["done", "now", "waiting"]
    note: str = ""
    """Why it comes here: "REF 9"."""
    moves_only: bool = False
    """They have no action now, so one key passes them all."""


@dataclass(frozen=True)
class Turn:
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
        return any(slot.moves_only for slot in self.slots if slot.state == "now")

    @property
    def clock(self) -> str:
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


@dataclass(frozen=True)
class Box:
    """One level of a wound or morale track."""

    label: str
    filled: int
    size: int
    harm: Harm


@dataclass(frozen=True)
class Status:
    headline: str
    """The figure that matters most: "REF 9"."""
    weapon: str = ""
    harm: Harm = "unhurt"
    body: Mapping[Location, Harm] = field(default_factory=dict)
    """Wounded locations, for the diagram."""
    wounds: tuple[str, ...] = ()
    """Each wound and its effect, in words."""
    track: tuple[Box, ...] = ()
    tags: tuple[str, ...] = ()
    """A word or two for each thing that an onlooker could tell, never a number: "aiming", "stunned"."""
    army: bool = False
    track_of: str = ""
    """Which track it is, where there are several: "Left arm"."""

    @property
    def out(self) -> bool:
        return self.harm in ("out", "dead")
