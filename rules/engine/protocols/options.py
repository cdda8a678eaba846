"""What a rule system tells the tactics: what a combatant can do, and what each thing is worth.

The tactics in `rules.planning` make every choice. Worth is counted as harm, where 1 takes someone out of the fight.
"""

import math
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias

from rules.engine.orders import Order
from rules.model.encounter import C
from rules.model.view import Harm

WORTH: dict[Harm, float] = {"unhurt": 0, "light": 0.1, "serious": 0.35, "grave": 0.6, "out": 1, "dead": 1}
"""The harm that a wound of each kind counts as."""

Ploy: TypeAlias = Literal["defend", "suppress", "aid"]
"""Something to do in place of an attack: defend against a foe, suppress the ground round one, or aid a friend."""


@dataclass(frozen=True)
class Armament(Generic[C]):
    """A weapon that a combatant could fight with."""

    name: str
    sheet: C
    """The character with this in hand and loaded, and with no wounds, so that one set of odds serves all fight."""
    drawing: Order | None = None
    """The order that puts it in hand. None if it is there."""
    delay: int = 0
    """The actions that it takes to draw and load."""
    uses: int | None = None
    """How many there are to throw. None for a weapon that is not used up."""
    blast: float = 0.0
    """The radius of its explosion, in metres."""
    unarmed: bool = False


@dataclass(frozen=True)
class Estimate:
    """One way to attack, with a quick reckoning of what it would do to its target."""

    label: str
    order: Order
    chance: float
    harm: float
    """What is to be expected, misses included."""
    spends: float = 0.0
    """The share of a full magazine that it uses."""
    last: bool = True
    """No other action of the go follows it."""
    answers: tuple["Estimate", ...] = ()
    """The same attack against each defence for which its target could give up a go."""
    moves_after_landing: bool = False
    """If it is only declared, what is left of the move can be kept until it has landed."""


def harm_of_hits(each: float, hits: float) -> float:
    """The harm of several hits, of which the later ones may fall on someone who is already out.

    >>> harm_of_hits(0.5, 2)
    0.75
    """
    return 1 - math.pow(max(1 - each, 0), hits)
