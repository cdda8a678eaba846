"""Who is in the encounter: combatants and their sides."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from rules.engine.step import Step
from rules.model.encounter import Combatant, Side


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
        encounter = step.encounter
        everyone = *encounter.combatants, *encounter.reserves
        if len(everyone) + len(self.combatants) > COMBATANTS:
            raise Refusal(f"An encounter holds at most {COMBATANTS:,} combatants.")
        # The log may still speak of one that was removed, and so may the fight: an id is never given out twice.
        names = {who.name for who in everyone}
        added: list[Combatant] = []
        first = max([encounter.last_id, *(who.id for who in everyone)]) + 1
        for number, new in enumerate(self.combatants, first):
            encounter.map.floor(new.floor)
            if all(side.id != new.side for side in encounter.sides):
                raise Refusal(f"{new.name} belongs to no side of this encounter.")
            # A copy of a member of the party is somebody else.
            is_copy = new.member and any(who.member == new.member for who in (*encounter.combatants, *added))
            added.append(new.but(id=number, name=_unique(new.name, names), member="" if is_copy else new.member))
            names.add(added[-1].name)
        step.update_encounter(combatants=(*encounter.combatants, *added), last_id=first + len(added) - 1)
        if encounter.fight is not None:
            step.log("gm", f"Joining the fight: {', '.join(who.name for who in added)}.")


@dataclass(frozen=True)
class Remove:
    """Takes combatants off the map."""

    who: tuple[int, ...]
    label: ClassVar[str] = "remove combatants"

    def run(self, step: Step) -> None:
        names = ", ".join(step[who].name for who in self.who)
        step.encounter = step.encounter.without(self.who)
        if step.encounter.fight is not None:
            step.log("gm", f"Taken off the map: {names}.")


@dataclass(frozen=True)
class ReplaceCombatant:
    """Puts this combatant in the place of the one that has its id."""

    combatant: Combatant
    label: str = "change a combatant"

    def run(self, step: Step) -> None:
        before = step[self.combatant.id]
        step.encounter = step.encounter.with_combatants(self.combatant)
        if step.encounter.fight is not None and before.character != self.combatant.character:
            step.log("gm", f"The GM changes {before.name}'s sheet.")


@dataclass(frozen=True)
class GiveSheets:
    """Gives combatants other sheets, by their ids. They keep their names and places."""

    characters: Mapping[int, Frozen]
    label: ClassVar[str] = "give a sheet"

    def run(self, step: Step) -> None:
        for who, character in self.characters.items():
            ReplaceCombatant(step[who].but(character=character)).run(step)


@dataclass(frozen=True)
class SetSides:
    """Replaces the list of sides. A side that anyone is on must stay."""

    sides: tuple[Side, ...]
    label: ClassVar[str] = "change the sides"

    def run(self, step: Step) -> None:
        encounter, kept = step.encounter, {side.id for side in self.sides}
        if not kept:
            raise Refusal("An encounter needs at least one side.")
        for who in (who for state in encounter.states for who in (*state.combatants, *state.reserves)):
            if who.side not in kept:
                raise Refusal(f"{who.name} is on that side, now or in the set-up.")
        step.update_encounter(sides=self.sides)
