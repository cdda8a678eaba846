"""First aid, which stops the death saves of someone who is dying."""

from collections.abc import Callable
from typing import Any, TypeAlias

from rules.battlefield.targets import touch_problem
from rules.engine.orders import Offer, Preview, TargetPreview
from rules.engine.step import Step
from rules.firefight.actions.handler import HELP, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import Task

Stabilising: TypeAlias = Callable[[Any, Any], Task | None]
"""An edition's task, given the situation and the patient. It is None for one who is not dying."""


def _aid(situation: Situation, stabilising: Stabilising) -> Plan:
    """Plans first aid for someone who is dying."""
    who, patient, free = situation.who, situation.target, situation.encounter.fight is None
    if patient is None:
        return refused("Aid", "Click who is dying.", free=free)
    if (task := stabilising(situation, patient)) is None:
        return refused("Aid", f"{patient.name} is not dying.", free=free)

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        if done:
            step.update_character(patient.id, stabilised=True)
        text = f"{who.name} {'stabilises' if done else 'fails to stabilise'} {patient.name}."
        effect = f"{patient.name} is {'stable' if done else 'still dying'}"
        step.log(
            "action", text, detail=working, actor=who.id, target=patient.id, act=f"{who.name} gives aid", effect=effect
        )

    out_of_reach = touch_problem(situation.encounter, who, patient)
    preview = Preview(
        f"Aid {patient.name}",
        checks=(task.check,),
        targets=(TargetPreview(patient.id, patient.name, task.chance, note="dying"),),
        chance=task.chance,
        chance_of="to stop the death saves",
        notes=(f"Needs {task.needs}.",),
        breaches=(out_of_reach,) if out_of_reach else (),
        free=free,
    )
    return Plan(preview, run)


def aiding(stabilising: Stabilising) -> SharedAction:
    """The action of giving aid."""
    offer = Offer("aid", "Aid", "medical-bag", "Stop someone's death saves.", "combatant", HELP)
    return SharedAction(offer, lambda situation: _aid(situation, stabilising))
