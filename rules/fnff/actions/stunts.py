"""Leaps, falls and juggling."""

from rules.engine.orders import Offer
from rules.firefight.actions.athletics import leaping, stunt_preview
from rules.firefight.actions.climbing import Falling
from rules.firefight.actions.handler import MOVE
from rules.firefight.combat.tasks import rated_task
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat import damage
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffStep
from rules.fnff.turn import movement

LEAP = leaping(movement.leap)
FALLING = Falling(movement.leap, damage.inflict)


def juggle(situation: Situation) -> Plan:
    """Plans a catch, snatch or toss: a task of REF and Athletics. Failure is a drop."""
    task, difficulty = rated_task(situation, "juggling", "ref", "athletics")
    what = situation.pick(
        "what", "With", {"other": "Something else"} | ({"weapon": situation.weapon.name} if situation.weapon else {})
    )

    def run(step: FnffStep) -> None:
        done, working = task.attempt(step)
        if not done and what.value == "weapon":
            step.update_character(situation.who.id, in_hand=-1)
        step.narrate(situation.who.id, "makes the catch" if done else "fumbles and drops it", detail=working)

    return Plan(stunt_preview("Juggle", task, "Catch, snatch or toss. Failure is a drop.", difficulty, what), run)


JUGGLE = FnffAction(Offer("juggle", "Juggle", "hand-coin", "Catch, snatch or toss something.", group=MOVE), juggle)
