"""How far a character moves in a round, and when that is a run."""

from rules.engine.turns import Allowance
from rules.firefight.model.fight import Gait, holder_of
from rules.firefight.turn import aim
from rules.firefight.turn.pace import fast_pace
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import (
    Fnff2020Combatant,
    Fnff2020Encounter,
    Fnff2020Step,
    combat_state,
    update_combat_state,
)
from rules.fnff2020.model.house_rules import Rules

_SLACK = 0.01
"""The share of a run by which a walk may go over, since nobody drags to the centimetre."""


def run(character: Character, rules: Rules) -> float:
    """The metres that a character runs in a round: MA × 3."""
    return max(character.level("ma"), 1) * rules.movement.run


def leap(character: Character, rules: Rules) -> float:
    """The metres that a character leaps: a quarter of the run.

    >>> from rules.fnff2020.model.house_rules import BOOK
    >>> run(Character(ma=8), BOOK.defaults), leap(Character(ma=8), BOOK.defaults)
    (24, 6.0)
    """
    return run(character, rules) / rules.movement.leap_divisor


def _speed(who: Fnff2020Combatant, rules: Rules) -> float:
    """Metres a round at the most. Crouching is half speed, and crawling a third [house]."""
    movement = rules.movement
    if who.riding is not None:
        return movement.vehicle
    if who.stance == "prone" or not who.character.can_stand(rules):
        return run(who.character, rules) / movement.crawl_divisor
    return run(who.character, rules) / (movement.crouch_divisor if who.stance == "crouching" else 1)


def _free_share(rules: Rules) -> float:
    return min(rules.movement.free / rules.movement.run, 1.0)


def gait(moved: float, rules: Rules) -> Gait:
    """The gait of someone who has used this share of a run. Up to MA metres is a walk, and is free [house]."""
    if moved > _free_share(rules) + _SLACK:
        return "running"
    return "walking" if moved else "still"


def allowance(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> Allowance:
    """How far a combatant may still move in this round, and how far without running."""
    rules, state = encounter.rules, combat_state(encounter, who.id)
    if encounter.fight is None:
        return Allowance(costs=rules.terrain)

    # The held and passengers stay put. Whoever has begun to run goes on at no further cost.
    stuck = state.done or who.character.out or holder_of(encounter, who.id)
    most = 0.0 if stuck or (state.passenger and who.riding is not None) else 1.0
    speed = _speed(who, rules)
    left, free = (max(share - state.moved, 0.0) * speed for share in (most, min(most, _free_share(rules))))
    return Allowance(left, free, state.moved * speed, fast_pace(who).lower(), rules.terrain)


def moved(step: Fnff2020Step, who: int, metres: float) -> None:
    """Counts a move against the allowance. A run is an action. Moving spoils an aim, and so does being driven."""
    rules, state, mover = step.encounter.rules, combat_state(step.encounter, who), step[who]
    share = state.moved + metres / _speed(mover, rules)
    breaks_into_a_run = gait(share, rules) == "running" != gait(state.moved, rules)
    update_combat_state(step, who, moved=share, gait=gait(share, rules), actions=state.actions + breaks_into_a_run)
    if metres:
        aim.lose_by_moving(step, mover)
