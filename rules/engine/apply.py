"""The one way in which an encounter changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.model.map import Map
from rules.dice.asking import Question, Seeded, Source, Unanswered
from rules.engine.orders import Order, Preview
from rules.engine.step import Step
from rules.engine.systems import standing, system_named, system_of
from rules.engine.turns import Turn
from rules.engine.wearing_off import wear_off
from rules.model.encounter import UNTITLED, Encounter
from rules.model.events import Event

_MOST_GOES_PASSED = 12
"""For each combatant, in one action."""


class Action(Protocol):
    """Anything that can be done to an encounter, from a shot to drawing a wall."""

    @property
    def label(self) -> str:
        """Its name in "Undid: …"."""

    def run(self, step: Step) -> None:
        """Makes its changes to the step, or raises a `Refusal`."""


@dataclass(frozen=True)
class Applied:
    """What came of an action: the new encounter, and the events that it logged."""

    encounter: Encounter
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Asking:
    """An action that needs answers first. Apply it again with a source that can answer these, by their keys."""

    questions: Mapping[str, Question]
    so_far: tuple[str, ...] = ()
    """What has led up to them."""
    events: tuple[Event, ...] = ()
    """What has been logged so far. None of it has happened until they are answered."""
    involved: frozenset[int] = frozenset()
    """The ids of those whom the action concerns."""


def new_encounter(system: str, on: Map | None = None, name: str = UNTITLED) -> Encounter:
    """An encounter with nobody in it, under that system's default rules."""
    return Encounter(name=name, system=system, rules=system_named(system).default_rules(), map=on or Map())


def own_dice(encounter: Encounter) -> Seeded:
    """The dice for the next action. The same encounter always rolls the same."""
    return Seeded(f"{encounter.seed}/{encounter.steps}")


def apply(encounter: Encounter, action: Action, dice: Source | None = None, anyway: bool = False) -> Applied | Asking:
    """Runs an action on an encounter, and gives the result or the questions that must be answered first.

    Raises `Refusal` for what cannot be done, and `Breach` for what breaks a rule, unless `anyway`.
    """
    step = Step(encounter, dice or own_dice(encounter), anyway)
    try:
        action.run(step)
        _follow_up(step, encounter, 0)
        watch = _Watch(step, encounter)
        watch.catch_up()
        if step.encounter.fight is not None:
            acted, told = step.encounter, len(step.events)
            _settle(step, watch)
            # Attacks that land as the clock moves on may ignite fuel, and a turn's end lets fires burn.
            if _follow_up(step, acted, told):
                _settle(step, watch)
        wear_off(step, encounter)
    except Unanswered as unanswered:
        return Asking(unanswered.questions, step.so_far(), tuple(step.events), step.involved())
    after = step.encounter
    return Applied(after.but(log=after.log.plus(step.events), steps=after.steps + step.rolled), tuple(step.events))


def _follow_up(step: Step, before: Encounter, told: int) -> bool:
    """Lets hazards follow from the events after the first so many. Gives whether anything came of them."""
    logged = len(step.events)
    system_of(step.encounter).hazards.follow_up(step, before, step.events[told:])
    return len(step.events) > logged


class _Watch:
    """Shows the guards and the triggers each part of an action once, as it happens."""

    def __init__(self, step: Step, before: Encounter) -> None:
        self._step, self._before, self._told = step, before, 0

    def catch_up(self) -> None:
        step = self._step
        if step.encounter.triggers or any(who.watch for who in step.encounter.combatants):
            system_of(step.encounter).stealth.follow_up(step, self._before, step.events[self._told :])
        self._before, self._told = step.encounter, len(step.events)


def _settle(step: Step, watch: _Watch) -> None:
    """Moves the clock of a fight on, past the goes of those who sit out, until somebody has a go."""
    system = system_of(step.encounter)
    system.settle(step)
    # A guard whom a shot has just roused must not have its go passed.
    watch.catch_up()
    if not any(who.sits_out for who in step.encounter.combatants):
        return
    # The clock stands still when nobody else is left, and the count ends it if those who are never get a go.
    for _ in range(_MOST_GOES_PASSED * len(step.encounter.combatants)):
        idle = [who for who in system.turn(step.encounter).acting if step[who].sits_out]
        if not idle or all(who.sits_out for who in standing(step.encounter)):
            return
        for who in idle:
            system.end_go(step, who)
        system.settle(step)
        watch.catch_up()


def answered(result: Applied | Asking) -> Applied:
    """The result of an action, for a caller with nobody to ask. A question raises a `Refusal`."""
    if isinstance(result, Asking):
        raise Refusal(f"No answer was given for {', '.join(question.label for question in result.questions.values())}.")
    return result


def play(encounter: Encounter, *actions: Action, dice: Source | None = None, anyway: bool = False) -> Encounter:
    """Applies actions one after another, with dice that can answer every question."""
    for action in actions:
        encounter = answered(apply(encounter, action, dice, anyway)).encounter
    return encounter


@by_identity(4)
def turn_of(encounter: Encounter) -> Turn | None:
    """The clock and the order of play, or None when there is no fight."""
    return None if encounter.fight is None else system_of(encounter).turn(encounter)


def out_of_turn(encounter: Encounter, who: int) -> tuple[str, ...]:
    """The breach, if any, of this combatant doing something now."""
    combatant, turn = encounter.combatant(who), turn_of(encounter)
    if turn is None or who in turn.acting:
        return ()
    if system_of(encounter).condition(encounter, combatant).out:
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
