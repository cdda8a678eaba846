"""What a rule system says of sneaking past guards, which is only its roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event


@dataclass(frozen=True)
class Contest:
    """One guard's roll against someone's Stealth, before light is counted."""

    lead: int
    """By how much Stealth is ahead. The guard misses the sneak only if this is above 0."""
    sneak: str
    """The sneak's result in the system's words: "Stealth 17"."""
    guard: str

    def in_words(self, light: int, guard: str) -> str:
        """Both results, with what poor light adds beside the one that it is added to.

        >>> Contest(-1, "Stealth 17", "Awareness 18").in_words(2, "Luger")
        "Stealth 17 + 2 for poor light, against Luger's Awareness 18"
        """
        helped = f" {'+' if light > 0 else '−'} {abs(light)} for poor light," if light else ""
        return f"{self.sneak}{helped} against {guard}'s {self.guard}"


class Stealth(Protocol):
    """A system subclasses `rules.stealth.follow_up.SharedStealth`, which leaves it the first three of these."""

    narrowly: int
    """A guard who wins by no more than this has only caught a glimpse."""

    def in_dim_light(self, encounter: Encounter) -> int:
        """What dim light adds to Stealth."""

    def contest(self, step: Step, sneak: Combatant, guards: Sequence[Combatant], in_secret: bool) -> list[Contest]:
        """Rolls Stealth once, and each guard's roll against it. Dice rolled `in_secret` are no player's to throw."""

    def follow_up(self, step: Step, before: Encounter, events: Sequence[Event]) -> None:
        """Lets the guards see and hear what these events did, and finds the triggers that they set off."""
