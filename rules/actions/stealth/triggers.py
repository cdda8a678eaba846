"""Setting triggers, keeping reinforcements waiting for them, and confirming them when they are due."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from maps.base.errors import Refusal
from maps.editing.lamps import with_circuit_lit
from rules.battlefield import bodies
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter
from rules.model.triggers import MOST_TRIGGERS, Trigger
from rules.stealth import guards
from rules.stealth.triggers import cause_in_words, effects_in_words


def _trigger(encounter: Encounter, number: int) -> Trigger:
    if found := next((trigger for trigger in encounter.triggers if trigger.id == number), None):
        return found
    raise Refusal("That trigger is no longer there.")


def _put(step: Step, trigger: Trigger) -> None:
    step.update_encounter(triggers=tuple(trigger if old.id == trigger.id else old for old in step.encounter.triggers))


def _bring_in(step: Step, ids: Collection[int]) -> list[Combatant]:
    """Moves reserves onto the map, each where it was put or, if someone stands there, beside."""
    coming = [who for who in step.encounter.reserves if who.id in ids]
    step.update_encounter(reserves=tuple(who for who in step.encounter.reserves if who.id not in ids))
    for who in coming:
        step.update_encounter(combatants=(*step.encounter.combatants, who))
        step.update_combatant(who.id, at=bodies.free_spot(step.encounter, who))
    return coming


def _release_the_unwanted(step: Step) -> None:
    """Reserves whom no trigger would bring go back on the map, so that none is lost."""
    wanted = {who for trigger in step.encounter.triggers for who in trigger.brings}
    if unwanted := {who.id for who in step.encounter.reserves} - wanted:
        _bring_in(step, unwanted)


@dataclass(frozen=True)
class SetTrigger:
    """Adds a trigger, or replaces the one with its id. Those whom it brings leave the map to wait."""

    trigger: Trigger
    label: ClassVar[str] = "set a trigger"

    def run(self, step: Step) -> None:
        encounter, trigger = step.encounter, self.trigger
        if any(old.id == trigger.id for old in encounter.triggers):
            _put(step, trigger)
        elif len(encounter.triggers) < MOST_TRIGGERS:
            number = max((old.id for old in encounter.triggers), default=0) + 1
            step.update_encounter(triggers=(*encounter.triggers, trigger.but(id=number)))
        else:
            raise Refusal(f"An encounter holds at most {MOST_TRIGGERS} triggers.")
        leaving = [who for who in encounter.combatants if who.id in trigger.brings and trigger.state != "done"]
        if leaving:
            reserves = (*encounter.reserves, *(who.but(riding=None) for who in leaving))
            step.encounter = step.encounter.without(who.id for who in leaving).but(reserves=reserves)
        _release_the_unwanted(step)


@dataclass(frozen=True)
class RemoveTrigger:
    """Removes a trigger. Those who waited only for it go back on the map."""

    trigger: int
    label: ClassVar[str] = "remove a trigger"

    def run(self, step: Step) -> None:
        gone = _trigger(step.encounter, self.trigger)
        step.update_encounter(triggers=tuple(other for other in step.encounter.triggers if other is not gone))
        _release_the_unwanted(step)


@dataclass(frozen=True)
class ConfirmTrigger:
    """Does all that a trigger holds, whether or not it is due."""

    trigger: int
    label: ClassVar[str] = "confirm a trigger"

    def run(self, step: Step) -> None:
        trigger = _trigger(step.encounter, self.trigger)
        step.start_playing()
        told = (f"{cause_in_words(trigger)}.", *effects_in_words(step.encounter, trigger), trigger.note)
        _put(step, trigger.but(state="done"))
        step.log("action", " ".join(filter(None, told)))
        if trigger.circuit:
            step.update_encounter(map=with_circuit_lit(step.encounter.map, trigger.circuit, trigger.lit))

        # Those who are called to an alarm make for the last that their side has seen or heard.
        arrived, alarm = _bring_in(step, trigger.brings), guards.is_alarm_raised(step.encounter)
        theirs = [guard for guard in guards.on_watch(step.encounter) if not step.encounter.side_of(guard).players]
        called = [who for who in arrived if (alarm or trigger.alerts) and not step.encounter.side_of(who).players]
        for who in (*called, *(theirs if trigger.alerts else ())):
            if guards.watch_of(step[who.id]).state != "alert" or who in called:
                leads = step.encounter.memory_of(who.side).leads
                guards.rouse(step, who.id, "alert", leads[-1].spot if leads else None)


@dataclass(frozen=True)
class SkipTrigger:
    """Lets a trigger go by with nothing done. Its reinforcements go on waiting."""

    trigger: int
    label: ClassVar[str] = "skip a trigger"

    def run(self, step: Step) -> None:
        _put(step, _trigger(step.encounter, self.trigger).but(state="done"))
