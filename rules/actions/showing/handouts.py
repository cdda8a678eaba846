"""Keeping pictures ready to show to the players."""

from dataclasses import dataclass

from maps.base.errors import Refusal
from rules.engine.step import Step
from rules.model.handouts import MOST_HANDOUTS, Handout


@dataclass(frozen=True)
class SetHandouts:
    """Replaces the encounter's list of handouts."""

    handouts: tuple[Handout, ...]
    label: str

    def run(self, step: Step) -> None:
        if len(self.handouts) > MOST_HANDOUTS:
            raise Refusal(f"An encounter holds at most {MOST_HANDOUTS} handouts.")
        step.update_encounter(handouts=self.handouts)
