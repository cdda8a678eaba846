"""Leaps and acrobatics."""

from collections.abc import Callable
from typing import Any

from maps.base.words import metres
from rules.battlefield import bodies, falls, perception
from rules.battlefield.gunfire import zones
from rules.engine.orders import Choice, Offer, Preview
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.firefight.actions.handler import MOVE, SharedAction
from rules.firefight.combat.plan import Plan, offered
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import Task, rated_task
from rules.firefight.model.fight import holder_of
from rules.model.view import Line, Ring


def stunt_preview(title: str, task: Task, note: str, *choices: Choice, **more: Any) -> Preview:
    """The card of a stunt."""
    return Preview(
        title, offered(*choices), (task.check,), chance=task.chance, chance_of="to succeed", notes=(note,), **more
    )


def leap(situation: Situation, most: float) -> Plan:
    """Plans a leap of at most so many metres to a spot: a task of REF and Athletics."""
    task, difficulty = rated_task(situation, "leap", "ref", "athletics")
    who, to = situation.who, situation.order.point
    note, reach = f"Up to {metres(most)}. Failure is a fall.", Ring("reach", who.at, most)
    if to is None or not situation.encounter.map.holds(to):
        return Plan(stunt_preview("Leap", task, note, difficulty, figures=(reach,), refusal="Click where to land."))

    way = falls.way_down(situation.encounter, who, to)
    if way.floor != who.floor or falls.steps_fallen(situation.encounter, -way.rise):
        refusal = f"That is a drop of {metres(way.height)}. Choose Jump down."
        return Plan(stunt_preview("Leap", task, note, difficulty, figures=(reach,), refusal=refusal))

    # A leap carries over whatever leaves a way through.
    line = perception.line_to_spot(situation.encounter, who, to)
    breaches = {
        f"That is {metres(line.distance)}, and {who.name} leaps {metres(most)}.": round(line.distance, 1) > most,
        "There is no way through.": not any(line.unshielded.values()),
        f"{who.name} is held, and must escape first.": holder_of(situation.encounter, who.id) is not None,
    }

    # Bodies take up room [house]: a leap neither passes through a foe nor lands on anyone but the fallen.
    if under := bodies.stood_on(situation.encounter, who, to):
        breaches[f"{who.name} cannot land on {under[0].name}."] = True
    elif met := bodies.foes_met(situation.encounter, who, (who.at, to)):
        breaches[f"There is no way past {met[0][1].name}."] = True

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        step.narrate(situation.who.id, "leaps" if done else "leaps and falls", detail=working)

        # Failure is a fall, where the leap began.
        if not done:
            step.update_combatant(who.id, stance="prone")
            return

        # Suppressive fire catches a leaper, but cannot stop one in mid-air.
        step.face(who.id, to)
        step.update_combatant(who.id, riding=None)
        for zone, so_far in zones.along(step.encounter, who, (who.at, to)):
            step.update_combatant(who.id, at=so_far[-1])
            system_of(step.encounter).cross(step, who.id, zone, rising=False)
        step.update_combatant(who.id, at=to)

    broken = tuple(breach for breach, applies in breaches.items() if applies)
    return Plan(
        stunt_preview("Leap", task, note, difficulty, figures=(reach, Line("path", (who.at, to))), breaches=broken),
        run,
    )


def leaping(reach: Callable[[Any, Any], float]) -> SharedAction:
    """The action of leaping, in an edition that gives a character this `reach` under its rules."""
    return SharedAction(
        Offer("leap", "Leap", "debug-step-over", "Jump onto, over or out of something.", "point", MOVE),
        lambda situation: leap(situation, reach(situation.character, situation.rules)),
    )


def acrobatics(situation: Situation) -> Plan:
    """Plans a climb, roll or swing: a task of REF and Athletics. Failure is a fall."""
    task, difficulty = rated_task(situation, "acrobatics", "ref", "athletics")

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        if not done:
            step.update_combatant(situation.who.id, stance="prone")
        step.narrate(situation.who.id, "pulls off a stunt" if done else "tries a stunt and falls", detail=working)

    return Plan(stunt_preview("Acrobatics", task, "Climb, roll, swing or balance. Failure is a fall.", difficulty), run)


ACROBATICS = SharedAction(
    Offer("acrobatics", "Acrobatics", "gymnastics", "Climb, roll or balance.", group=MOVE), acrobatics
)
