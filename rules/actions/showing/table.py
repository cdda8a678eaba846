"""The GM's say in what the table tells the players."""

from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from rules.engine.step import Step
from rules.model.knowledge import TargetMarks


@dataclass(frozen=True)
class RevealName:
    """Lets the table call a combatant by its real name from now on."""

    who: int
    label: ClassVar[str] = "reveal a name"

    def run(self, step: Step) -> None:
        who = step[self.who]
        if not who.public_name:
            raise Refusal(f"{who.name} has no public name.")
        step.update_combatant(who.id, public_name="")
        if step.encounter.setup is not None:
            told = f"{who.public_name} is {who.name}"
            step.log("gm", f"The players learn that {told}.", target=who.id, effect=told)


@dataclass(frozen=True)
class SetTargetMarks:
    """Chooses what the table writes under those whom a player can attack. It outlasts a restart."""

    marks: TargetMarks
    label: ClassVar[str] = "change the marks on targets"

    def run(self, step: Step) -> None:
        encounter = step.encounter
        step.update_encounter(knowledge=encounter.knowledge.but(target_marks=self.marks))
        if setup := encounter.setup:
            step.update_encounter(setup=setup.but(knowledge=setup.knowledge.but(target_marks=self.marks)))
