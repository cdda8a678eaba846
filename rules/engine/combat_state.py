"""What a rule system keeps about each combatant for the length of a fight: its aim, its guard, how far it has moved."""

from typing import Any, Generic, TypeVar

from maps.base.frozen import Frozen
from rules.engine.step import Step
from rules.model.encounter import C, Encounter, F, R

S = TypeVar("S", bound=Frozen)


class CombatStates(Generic[S]):
    """Reads and changes a fight's `footings`, the saved field that holds each combatant's state by its id."""

    def __init__(self, fresh: S) -> None:
        self._fresh = fresh

    def of(self, encounter: Encounter, who: int) -> S:
        """A combatant's state. It is fresh outside a fight, and for a newcomer."""
        fight = encounter.fight
        state: S = self._fresh if fight is None else fight.footings.get(who, self._fresh)
        return state

    def changed(self, encounter: "Encounter[C, F, R]", who: int, **changes: object) -> "Encounter[C, F, R]":
        """The encounter with a combatant's state changed. Outside a fight there is none to change."""
        fight: Any = encounter.fight
        if fight is None:
            return encounter
        state = self.of(encounter, who).but(**changes)
        return encounter.but(fight=fight.but(footings={**fight.footings, who: state}))

    def update(self, step: Step, who: int, **changes: object) -> None:
        step.encounter = self.changed(step.encounter, who, **changes)
