"""Who is in the encounter: combatants and their sides."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from maps.errors import Refusal
from maps.limits import COMBATANTS
from rules.encounter import Combatant, Side
from rules.step import Step


def _unique(name: str, taken: Collection[str]) -> str:
    """The name itself, or it with the next free number."""
    if name not in taken:
        return name
    stem = re.sub(r"\s+[0-9]+$", "", name)
    return next(numbered for number in count(2) if (numbered := f"{stem} {number}") not in taken)


@dataclass(frozen=True)
class Add:
    """Adds combatants after those already there, with new ids and names that differ."""

    combatants: tuple[Combatant, ...]
    label: ClassVar[str] = "add combatants"

    def run(self, step: Step) -> None:
        now = step.encounter
        if len(now.combatants) + len(self.combatants) > COMBATANTS:
            raise Refusal(f"An encounter holds at most {COMBATANTS:,} combatants.")
        # The log may still speak of one that was removed, and so may the fight: an id is never given out twice.
        names, added = {each.name for each in now.combatants}, []
        first = max([now.last_id, *(each.id for each in now.combatants)]) + 1
        for number, new in enumerate(self.combatants, first):
            now.map.floor(new.floor)
            if all(side.id != new.side for side in now.sides):
                raise Refusal(f"{new.name} belongs to no side of this encounter.")
            added.append(new.but(id=number, name=_unique(new.name, names)))
            names.add(added[-1].name)
        step.change(combatants=(*now.combatants, *added), last_id=first + len(added) - 1)
        if now.fight is not None:
            step.tell("gm", f"Joining the fight: {', '.join(each.name for each in added)}.")


@dataclass(frozen=True)
class Remove:
    who: tuple[int, ...]
    label: ClassVar[str] = "remove combatants"

    def run(self, step: Step) -> None:
        names = ", ".join(step[who].name for who in self.who)
        step.encounter = step.encounter.without(self.who)
        if step.encounter.fight is not None:
            step.tell("gm", f"Taken off the map: {names}.")


@dataclass(frozen=True)
class Amend:
    """Puts this combatant in the place of the one that has its id."""

    combatant: Combatant
    label: str = "change a combatant"

    def run(self, step: Step) -> None:
        before = step[self.combatant.id]
        step.encounter = step.encounter.with_combatants(self.combatant)
        if step.encounter.fight is not None and before.character != self.combatant.character:
            step.tell("gm", f"The GM changes {before.name}'s sheet.")


@dataclass(frozen=True)
class SetSides:
    sides: tuple[Side, ...]
    label: ClassVar[str] = "change the sides"

    def run(self, step: Step) -> None:
        now, kept = step.encounter, {side.id for side in self.sides}
        if not kept:
            raise Refusal("An encounter needs at least one side.")
        for each in (each for state in now.states for each in state.combatants):
            if each.side not in kept:
                raise Refusal(f"{each.name} is on that side, now or in the set-up.")
        step.change(sides=self.sides)
