"""Orders and nerve for the tactics, and leaving a fight by running away or surrendering."""

from dataclasses import dataclass
from typing import ClassVar

from rules.battlefield.gunfire import zones
from rules.engine.step import Step
from rules.model.briefing import Briefing, GivenUp


@dataclass(frozen=True)
class Brief:
    """Gives each of these combatants, by id, a standing order and a nerve."""

    briefings: tuple[tuple[int, Briefing], ...]
    label: ClassVar[str] = "give an order"

    def run(self, step: Step) -> None:
        for who, briefing in self.briefings:
            step.update_combatant(who, briefing=briefing)


@dataclass(frozen=True)
class GiveUp:
    """Takes a combatant out of the fight with no wound, or with "" puts it back in."""

    who: int
    how: GivenUp
    label: ClassVar[str] = "give up"

    def run(self, step: Step) -> None:
        if step[self.who].gave_up == self.how:
            return
        step.start_playing()
        step.update_combatant(self.who, gave_up=self.how)
        zones.lift(step, self.who)
        step.narrate(self.who, {"": "fights on", "fled": "gets away", "surrendered": "surrenders"}[self.how])
