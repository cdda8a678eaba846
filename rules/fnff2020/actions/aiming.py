"""Aiming: +1 for each round in a row on one mark, up to three. `combat.modifiers` adds it to the shot."""

from rules.firefight.actions import aiming
from rules.fnff2020.combat.plan import Plan, taking_the_round
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.turn.movement import gait


def aim(situation: Situation) -> Plan:
    """Plans a round of aiming, which is +1 for each in a row, up to three."""
    table, running = situation.rules.modifiers, gait(situation.state.moved, situation.rules) == "running"
    plan = aiming.aim(situation, lambda rounds: min(rounds, table.aim_limit) * table.aim, running)
    return taking_the_round(situation, Plan.of(plan), "Aiming")


AIM, AIM_ELSEWHERE = aiming.aiming_actions(aim)
