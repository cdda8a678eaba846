"""What a rule system provides for the time between fights. Nothing here rolls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.model.encounter import C, R

WEEK, MONTH = 7, 30
"""In days."""
MOST_DAYS = 3650


@dataclass(frozen=True)
class Supply:
    """Something that is used up in a fight: a gun's spare magazines, or grenades."""

    place: int
    """That of its weapon on the sheet."""
    name: str
    count: int
    full: int = 0
    """How many make a full load, where the sheet says. Otherwise it is as many as were ever taken into a fight."""
    most: int = 99
    in_hand: bool = False
    """It is for the weapon in hand, whose line in the panel already counts it."""


class Downtime(Protocol[C, R]):
    """Healing, reloading and supplies under one rule system."""

    def healing(self, rules: R) -> str:
        """The rule by which time heals, in a sentence or two."""

    def rested(self, character: C, rules: R, days: int) -> C:
        """A living character after so many days under care. 0 is a few hours. Short rests add up."""

    def has_mended(self, wound: Mapping[str, Any], later: Mapping[str, Any]) -> bool:
        """Whether one wound could have healed to another. Both are as they are saved."""

    def can_stand(self, character: C, rules: R) -> bool:
        """Whether its wounds let it begin a fight on its feet."""

    def reloaded(self, character: C, rules: R) -> C:
        """The character with weapons gathered, cleared and loaded, from its spares where those are counted."""

    def repaired(self, character: C, rules: R) -> C:
        """The character with whatever is broken or worn replaced."""

    def counts_spares(self, rules: R) -> bool:
        """Whether spare magazines can run out."""

    def counting_spares(self, rules: R, on: bool) -> R:
        """The house rules with that switched on or off."""

    def supplies(self, character: C, rules: R) -> Sequence[Supply]:
        """All that it counts under these rules, beside the rounds in its guns."""

    def stocked(self, character: C, rules: R, supply: Supply, count: int) -> C:
        """The character with so many of one of its supplies."""


def has_little_left(left: int, holds: int) -> bool:
    """Between fights, a counted spare is opened only for a magazine that is at least half empty [house]."""
    return 2 * left <= holds
