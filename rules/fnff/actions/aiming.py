"""Aiming: +2 for each phase in a row on one mark. `combat.attack` adds it to the shot."""

from rules.firefight.actions import aiming
from rules.fnff.combat.attack import phases_counted
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation
from rules.fnff.turn import movement


def aim(situation: Situation) -> Plan:
    """Plans a phase of aiming. Whoever has aimed may not then break into a run [house]."""
    rules = situation.rules
    running = movement.gait(situation.state.moved, rules) == "running"

    def bonus(phases: int) -> int:
        return phases_counted(phases, rules) * rules.modifiers.aim

    return Plan.of(aiming.aim(situation, bonus, running, steady=not running))


AIM, AIM_ELSEWHERE = aiming.aiming_actions(aim)
