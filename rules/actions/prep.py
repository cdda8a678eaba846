"""The GM's changes to the map and the rules, in prep or in mid-fight."""

from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.map import Map
from rules.actions.switching import switched
from rules.battlefield import vehicles
from rules.engine.step import Step
from rules.engine.system_names import NAMES
from rules.model.encounter import Encounter


@dataclass(frozen=True)
class EditMap:
    """Replaces the map with an edited one. Riders go with their vehicles."""

    map: Map
    label: str = "edit the map"

    def run(self, step: Step) -> None:
        floors = {floor.id for floor in self.map.floors}
        for who in (*step.encounter.combatants, *step.encounter.reserves):
            if who.floor not in floors:
                raise Refusal(f"{who.name} is on that floor. Move or remove them first.")
        vehicles.change_map(step, self.map)
        knowledge = step.encounter.knowledge
        # A floor added later may take the id of one that has gone.
        if (kept := tuple(memory for memory in knowledge.memories if memory.floor in floors)) != knowledge.memories:
            step.update_encounter(knowledge=knowledge.but(memories=kept))
        if step.encounter.fight is not None:
            step.log("gm", f"The GM changes the map: {self.label}.")


def check_nobody_cut_off(encounter: Encounter, resized: Map) -> None:
    """Refuses a new size of map that would leave someone off it."""
    for who in (*encounter.combatants, *encounter.reserves):
        if encounter.map.holds(who.at) and not resized.holds(who.at):
            raise Refusal(f"{who.name} would be off the map.")


@dataclass(frozen=True)
class Rename:
    """Gives the encounter a new name."""

    name: str
    label: ClassVar[str] = "rename"

    def run(self, step: Step) -> None:
        step.update_encounter(name=self.name)


@dataclass(frozen=True)
class SetRules:
    """Replaces the house rules."""

    rules: Frozen
    label: ClassVar[str] = "change the rules"

    def run(self, step: Step) -> None:
        step.update_encounter(rules=self.rules)
        if step.encounter.fight is not None:
            step.log("gm", "The GM changes the rules.")


@dataclass(frozen=True)
class SwitchSystem:
    """Plays the same map under another system. Any fight ends; sheets and house rules are kept for switching back."""

    system: str
    rules: Frozen | None = None
    """House rules to start from, if the encounter has none for that system."""
    label: ClassVar[str] = "switch rule system"

    def run(self, step: Step) -> None:
        if step.encounter.system == self.system:
            return
        step.encounter = switched(step.encounter, self.system, self.rules)
        step.log("gm", f"The rules are now {NAMES[self.system]}.")
