"""How far a character moves in a phase, and when that is running."""

from maps.body import LEGS
from rules.fnff.character import Character
from rules.fnff.fight import PHASES, Firefight, Gait, Person, Play, footing, has_declared, holder_of, refoot
from rules.fnff.tables import Rules
from rules.turns import Allowance

_SLACK = 0.01
"""The share of an allowance by which a walk may run over, since nobody drags to the centimetre."""


def run(character: Character, rules: Rules) -> float:
    """Metres a turn, upright and on open ground."""
    movement = rules.movement
    metres = character.ma * (movement.short_run if rules.options.short_run else movement.run)
    return metres / movement.hurt_leg_divisor if character.wounded(LEGS, "serious") else metres


def leap(character: Character, rules: Rules) -> float:
    return run(character, rules) / rules.movement.leap_divisor


def _speed(who: Person, rules: Rules) -> float:
    movement = rules.movement
    if who.riding is not None:
        return movement.vehicle
    if who.stance == "prone" or who.character.wounded(LEGS, "critical"):
        return run(who.character, rules) / PHASES / movement.crawl_divisor
    return run(who.character, rules) / PHASES / (movement.crouch_divisor if who.stance == "crouching" else 1)


def gait(moved: float, rules: Rules) -> Gait:
    if moved > rules.movement.walk_percent / 100 + _SLACK:
        return "running"
    return "walking" if moved else "still"


def allowance(encounter: Firefight, who: Person) -> Allowance:
    rules, state = encounter.rules, footing(encounter, who.id)
    if encounter.fight is None:
        return Allowance(costs=rules.terrain)
    speed, walk = _speed(who, rules), rules.movement.walk_percent / 100
    stuck = state.done or state.stunned or who.character.out or holder_of(encounter, who.id)
    if stuck or has_declared(encounter, who.id) or (state.passenger and who.riding is not None):
        most = 0.0
    else:
        most = walk if state.steady else 1.0
    left, free = (max(share - state.moved, 0.0) * speed for share in (most, min(most, walk)))
    return Allowance(left, free, state.moved * speed, "running" if who.riding is None else "speeding", rules.terrain)


def moved(step: Play, who: int, metres: float) -> None:
    rules, state = step.encounter.rules, footing(step.encounter, who)
    share = state.moved + metres / _speed(step[who], rules)
    going = gait(share, rules)
    refoot(step, who, moved=share, gait=going, aim=0 if going == "running" else state.aim)
