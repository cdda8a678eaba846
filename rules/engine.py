"""The one way in which an encounter changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from maps.caching import by_identity
from maps.errors import Refusal
from maps.model import Map
from rules.asking import Question, Seeded, Source, Unanswered
from rules.encounter import UNTITLED, Encounter
from rules.events import Event
from rules.orders import Order, Preview
from rules.step import Step
from rules.systems import system_named, system_of
from rules.turns import Turn


class Action(Protocol):
    @property
    def label(self) -> str:
        """What Undo calls it."""

    def run(self, step: Step) -> None: ...


@dataclass(frozen=True)
class Applied:
    encounter: Encounter
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Asking:
    """Nothing has happened yet. Apply the action again with a source that can answer these, by their keys."""

    questions: Mapping[str, Question]
    so_far: tuple[str, ...] = ()
    """What has led up to them."""


def new_encounter(system: str, on: Map | None = None, name: str = UNTITLED) -> Encounter:
    return Encounter(name=name, system=system, rules=system_named(system).default_rules(), map=on or Map())


def own_dice(encounter: Encounter) -> Seeded:
    return Seeded(f"{encounter.seed}/{encounter.steps}")


def apply(encounter: Encounter, action: Action, dice: Source | None = None, anyway: bool = False) -> Applied | Asking:
    """Raises `Refusal` for what cannot be done, and `Breach` for what breaks a rule, unless `anyway`."""
    step = Step(encounter, dice or own_dice(encounter), anyway)
    try:
        action.run(step)
        if step.encounter.fight is not None:
            system_of(step.encounter).settle(step)
    except Unanswered as unanswered:
        return Asking(unanswered.questions, step.so_far())
    after = step.encounter
    return Applied(after.but(log=after.log.plus(step.events), steps=after.steps + step.rolled), tuple(step.events))


def answered(result: Applied | Asking) -> Applied:
    """For callers that have nobody to ask."""
    if isinstance(result, Asking):
        raise Refusal(f"No answer was given for {', '.join(each.label for each in result.questions.values())}.")
    return result


def play(encounter: Encounter, *actions: Action, dice: Source | None = None, anyway: bool = False) -> Encounter:
    """Applies actions one after another, with dice that can answer every question."""
    for action in actions:
        encounter = answered(apply(encounter, action, dice, anyway)).encounter
    return encounter


@by_identity(4)
def turn_of(encounter: Encounter) -> Turn | None:
    return None if encounter.fight is None else system_of(encounter).turn(encounter)


def out_of_turn(encounter: Encounter, who: int) -> tuple[str, ...]:
    """The breach, if any, of this combatant doing something now."""
    combatant, turn = encounter.combatant(who), turn_of(encounter)
    if turn is None or who in turn.acting:
        return ()
    if system_of(encounter).status(encounter, combatant).out:
        return (f"{combatant.name} is out of the fight.",)
    return (f"It is not {combatant.name}'s go.",)


def preview(encounter: Encounter, order: Order) -> Preview:
    """What an order would do, and all that stands in its way."""
    shown = system_of(encounter).preview(encounter, order)
    if shown.free:
        return shown
    if encounter.fight is None:
        return replace(shown, refusal=shown.refusal or "Begin the fight first.")
    return replace(shown, breaches=(*out_of_turn(encounter, order.actor), *shown.breaches))
