"""The shared kit for actions (`rules.engine.handlers`), with what Fudge adds to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from rules.engine.handlers import ActionHandler, Plan, Situation
from rules.engine.orders import Preview
from rules.fudge.model.character import Character
from rules.fudge.model.fight import FightState, FudgeCombatant, FudgeStep, pacing
from rules.fudge.model.house_rules import Rules

FudgePlan: TypeAlias = Plan[Character, FightState, Rules]


class FudgeSituation(Situation[Character, FightState, Rules]):
    """An order in a Fudge encounter."""

    @property
    def other(self) -> FudgeCombatant | None:
        """The order's target, unless that is the actor."""
        return None if self.order.target == self.order.actor else self.target


def is_person(situation: FudgeSituation) -> bool:
    """Whether the actor is one person rather than an army."""
    return situation.character.army is None


def is_army(situation: FudgeSituation) -> bool:
    """Whether the actor is an army."""
    return situation.character.army is not None


def fights_blow_by_blow(situation: FudgeSituation) -> bool:
    """Whether the actor is a person in a fight that goes by rounds rather than by story elements."""
    return is_person(situation) and pacing(situation.encounter) != "story"


def unless_refused(preview: Preview, run: Callable[[FudgeStep], None]) -> FudgePlan:
    """The plan for a preview that may hold a refusal, in which case there is nothing to carry out."""
    return Plan(preview, None if preview.refusal else run)


@dataclass(frozen=True)
class FudgeAction(ActionHandler[FudgeSituation, FudgePlan]):
    """An action that uses up one of the actions of a go. By default any person is offered it."""

    available: Callable[[FudgeSituation], bool] = is_person


class FreeAction(FudgeAction):
    """An action that uses nothing up, and needs neither a go nor a fight."""
