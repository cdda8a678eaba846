"""Waiting: anyone may put off a go, and take it later."""

from collections.abc import Callable
from typing import Any

from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.firefight.actions.handler import GET_READY, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation
from rules.firefight.model.fight import shared_state, update_shared_state
from rules.model.encounter import Encounter


def _is_up(encounter: Encounter, who: int) -> bool:
    return who in system_of(encounter).turn(encounter).acting


def is_waiting(encounter: Encounter, who: int) -> bool:
    """Whether a combatant has put off a go that has yet to come."""
    state = shared_state(encounter, who)
    return state.delay == "waiting" and not state.done and not _is_up(encounter, who)


def _delay(situation: Situation, title: str) -> Plan:
    """Plans a delay: the character goes last, and keeps its action."""
    encounter, who, go = situation.encounter, situation.who, situation.rules.GO
    if situation.state.action or situation.state.done:
        return refused(title, f"{who.name} has already acted in this {go}.")
    if encounter.fight and _is_up(encounter.fight.STATES.changed(encounter, who.id, delay="waiting"), who.id):
        return refused(title, f"{who.name} would still be next, so there is nobody to wait for.")

    def run(step: Step) -> None:
        update_shared_state(step, who.id, delay="waiting")
        step.narrate(who.id, "waits")

    note = f"Goes last in this {go}, or earlier with Act now."
    return Plan(Preview(title, notes=(note,), button=title), run, spends=False)


def delaying(title: str, go: str, has_a_go: Callable[[Any], bool]) -> SharedAction:
    """The action, under an edition's word for it and for the time in which each has a `go`."""

    def can_delay(situation: Situation) -> bool:
        state = situation.state
        return bool(situation.encounter.fight and state.delay != "waiting" and not state.action and has_a_go(situation))

    offer = Offer("delay", title, "timer-sand", f"Act later in this {go}.", group=GET_READY, instant=True)
    return SharedAction(offer, lambda situation: _delay(situation, title), can_delay)


def act_now(situation: Situation) -> Plan:
    """Plans the taking of a delayed go, ahead of all who are still to come."""
    if not is_waiting(situation.encounter, situation.who.id):
        return refused("Act now", f"{situation.who.name} is not waiting.", free=True)
    preview = Preview("Act now", free=True, button="Act now")
    return Plan(preview, lambda step: update_shared_state(step, situation.who.id, delay="now"))


ACT_NOW = SharedAction(
    Offer("act_now", "Act now", "play", "Take the delayed go at once.", group=GET_READY, instant=True),
    act_now,
    available=lambda situation: is_waiting(situation.encounter, situation.who.id),
)
