"""Cleaning up after a fight."""

from dataclasses import dataclass
from typing import ClassVar

from rules.engine.step import Step


@dataclass(frozen=True)
class ClearMarks:
    """Takes away every bullet hole, stain and heap of wreckage, and the party's memory of them."""

    label: ClassVar[str] = "clear the fight's marks"

    def run(self, step: Step) -> None:
        knowledge = step.encounter.knowledge
        memories = tuple(memory.but(marks=()) for memory in knowledge.memories)
        step.update_encounter(marks=(), knowledge=knowledge.but(memories=memories))
