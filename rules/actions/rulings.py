"""Making and lifting standing rulings."""

from dataclasses import dataclass

from maps.base.errors import Refusal
from maps.base.words import listed
from rules.engine.step import Step
from rules.model.encounter import Encounter
from rules.model.rulings import MOST_RULINGS, Bearing, Ruling

BEARINGS: dict[Bearing, str] = {
    "shots": "shots",
    "blows": "blows",
    "attacks": "attacks",
    "defence": "defence",
    "tasks": "tasks",
    "rolls": "attacks, defence and tasks",
}
_MOST_NAMED = 3


def headline(ruling: Ruling) -> str:
    """What a ruling does.

    >>> headline(Ruling(reason="Rain", value=-1))
    'Rain: -1 to shots'
    """
    return f"{ruling.reason}: {ruling.value:+} to {BEARINGS[ruling.on]}"


def terms(encounter: Encounter, ruling: Ruling) -> str:
    """Whom a ruling is for, and how long: "for everyone, to the end of turn 3"."""
    names = [who.name for who in encounter.combatants if who.id in ruling.who]
    whom = listed(names) if 0 < len(names) <= _MOST_NAMED else f"{len(names)} combatants"
    ends = {"lifted": "until lifted", "end_of_fight": "to the end of the fight"}
    end = ends[ruling.until] if isinstance(ruling.until, str) else f"to the end of turn {ruling.until}"
    return f"for {whom if ruling.who else 'those in its area' if ruling.area else 'everyone'}, {end}"


@dataclass(frozen=True)
class MakeRuling:
    """Adds a standing ruling."""

    ruling: Ruling

    @property
    def label(self) -> str:
        return f"rule “{headline(self.ruling)}”"

    def run(self, step: Step) -> None:
        if len(step.encounter.rulings) >= MOST_RULINGS:
            raise Refusal(f"At most {MOST_RULINGS} rulings can stand at once.")
        step.update_encounter(rulings=(*step.encounter.rulings, self.ruling))
        if step.encounter.fight is not None:
            step.log("gm", f"GM's standing ruling. {headline(self.ruling)}, {terms(step.encounter, self.ruling)}.")


@dataclass(frozen=True)
class LiftRuling:
    """Ends a standing ruling before its time."""

    ruling: Ruling

    @property
    def label(self) -> str:
        return f"lift “{self.ruling.reason}”"

    def run(self, step: Step) -> None:
        if self.ruling not in (rulings := list(step.encounter.rulings)):
            raise Refusal("That ruling no longer stands.")
        rulings.remove(self.ruling)
        step.update_encounter(rulings=tuple(rulings))
        if step.encounter.fight is not None:
            step.log("gm", f"The GM lifts a ruling: {self.ruling.reason}.")
