"""The plan that is made of an order. One plan serves the preview, the odds and the roll."""

from dataclasses import dataclass
from typing import Self

from rules.engine import handlers
from rules.engine.orders import Choice, Preview
from rules.engine.step import Step
from rules.firefight.combat.situation import Situation
from rules.firefight.model.fight import update_shared_state
from rules.model.encounter import C, F, R


@dataclass(frozen=True)
class Plan(handlers.Plan[C, F, R]):
    """An order worked out once, with how it counts in the turn."""

    hostile: bool = False
    """It is an attack."""
    spends: bool = True
    """It counts as an action, unless the preview calls it free."""

    @classmethod
    def refused(cls, title: str, reason: str, *choices: Choice | None, free: bool = False) -> Self:
        """The plan of an order that cannot be carried out. Its card gives the reason, and keeps these choices."""
        return cls(Preview(title, offered(*choices), refusal=reason, free=free))

    @classmethod
    def state_change(
        cls, situation: Situation, title: str, doing: str, note: str, breach: str = "", **changes: object
    ) -> Self:
        """The plan of an action that rolls nothing, and only makes these changes to the actor's `CombatState`."""

        def run(step: Step) -> None:
            update_shared_state(step, situation.who.id, **changes)
            step.narrate(situation.who.id, doing)

        return cls(Preview(title, notes=(note,), breaches=(breach,) if breach else (), button=title), run)

    @classmethod
    def of(cls, plan: "Plan") -> Self:
        """The plan of a shared action as an edition's own kind of plan."""
        return plan if isinstance(plan, cls) else cls(**vars(plan))


def offered(*choices: Choice | None) -> tuple[Choice, ...]:
    """The choices worth showing on a card: those that leave something to choose."""
    return tuple(choice for choice in choices if choice and len(choice.options) != 1)


refused = Plan.refused
