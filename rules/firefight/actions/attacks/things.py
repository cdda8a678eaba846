"""Doors, walls and props: which one an order is aimed at, and repairing it."""

from maps.editing import edits
from maps.model.facts import LineOfFire
from rules.battlefield.destruction import breakage
from rules.battlefield.destruction.breakage import (
    StruckThing,
    put_floor,
)
from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import HELP, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import rated_task

CLICK_A_THING = "Click a door, a wall or a prop."
SIZES = {"large": "Large", "person": "Like a person", "small": "Small", "tiny": "Tiny"}


def thing_aimed_at(situation: Situation) -> tuple[StruckThing, LineOfFire] | None:
    """The wall or prop that the order names, with the line to it. None if it names none."""
    return breakage.thing_aimed_at(situation.encounter, situation.who, situation.order)


def repair(situation: Situation) -> Plan:
    """Plans a repair: a task, which gives the thing back all its points."""
    task, difficulty = rated_task(situation, "repair", situation.character.REPAIR_STAT)
    if (found := thing_aimed_at(situation)) is None:
        return refused("Repair", CLICK_A_THING, difficulty)
    struck, line = found

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        if done:
            put_floor(step, edits.replace(step.encounter.map.floor(situation.who.floor), [struck.thing.but(damage=0)]))
        text = f"{situation.who.name} {'mends' if done else 'fails to mend'} {struck.name}."
        step.log("action", text, detail=working, actor=situation.who.id, act=f"{situation.who.name} works on a repair")

    preview = Preview(
        "Repair",
        (difficulty,),
        (task.check,),
        chance=task.chance,
        chance_of="to mend it",
        breaches=() if line.adjacent else (f"{struck.name.capitalize()} is out of reach.",),
    )
    return Plan(preview, run)


REPAIR = SharedAction(Offer("repair", "Repair", "wrench", "Mend a door, a wall or a prop.", "thing", HELP), repair)
