"""The GM's changes to the map and the rules, in prep or in mid-fight."""

from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from pydantic import JsonValue, ValidationError

from maps.errors import Refusal
from maps.frozen import Frozen
from maps.model import Map
from rules import vehicles
from rules.encounter import Combatant, Encounter
from rules.step import Step
from rules.systems import NAMES, system_named


@dataclass(frozen=True)
class EditMap:
    map: Map
    label: str = "edit the map"

    def run(self, step: Step) -> None:
        floors = {floor.id for floor in self.map.floors}
        for each in step.encounter.combatants:
            if each.floor not in floors:
                raise Refusal(f"{each.name} is on that floor. Move or remove them first.")
        vehicles.change_map(step, self.map)
        knowledge = step.encounter.knowledge
        # A floor added later may take the id of one that has gone.
        if (kept := tuple(each for each in knowledge.memories if each.floor in floors)) != knowledge.memories:
            step.change(knowledge=knowledge.but(memories=kept))
        if step.encounter.fight is not None:
            step.tell("gm", f"The GM changes the map: {self.label}.")


def check_nobody_cut_off(encounter: Encounter, resized: Map) -> None:
    for each in encounter.combatants:
        if encounter.map.holds(each.at) and not resized.holds(each.at):
            raise Refusal(f"{each.name} would be off the map.")


@dataclass(frozen=True)
class Rename:
    name: str
    label: ClassVar[str] = "rename"

    def run(self, step: Step) -> None:
        step.change(name=self.name)


@dataclass(frozen=True)
class SetRules:
    rules: Frozen
    label: ClassVar[str] = "change the rules"

    def run(self, step: Step) -> None:
        step.change(rules=self.rules)
        if step.encounter.fight is not None:
            step.tell("gm", "The GM changes the rules.")


def _unshelved(saved: JsonValue, model: type[Frozen], otherwise: Frozen) -> Any:
    try:
        return otherwise if saved is None else model.model_validate(saved)
    except ValidationError as error:
        raise Refusal("What was kept from that rule system is damaged.") from error


@dataclass(frozen=True)
class SwitchSystem:
    """Plays the same map under another system. Any fight ends; sheets and house rules are kept for switching back."""

    system: str
    rules: Frozen | None = None
    """House rules to start from, if the encounter has none for that system."""
    label: ClassVar[str] = "switch rule system"

    def run(self, step: Step) -> None:
        now, system = step.encounter, system_named(self.system)
        if now.system == self.system:
            return
        rules = _unshelved(now.shelved.get(self.system), system.rules_type, self.rules or system.default_rules())
        plain = system.templates(rules)[0]

        def recast(combatants: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
            return tuple(
                each.but(
                    character=_unshelved(
                        each.shelved.get(self.system), system.character_type, plain.make(Random(each.id))
                    ),
                    shelved={**each.shelved, now.system: each.character.model_dump(mode="json")},
                )
                for each in combatants
            )

        step.change(
            system=self.system,
            rules=rules,
            shelved={**now.shelved, now.system: now.rules.model_dump(mode="json")},
            combatants=recast(now.combatants),
            setup=now.setup and now.setup.but(combatants=recast(now.setup.combatants)),
            fight=None,
            zones=(),
        )
        step.tell("gm", f"The rules are now {NAMES[self.system]}.")
