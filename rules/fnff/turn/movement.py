"""How far a character moves in a phase, and when that is running."""

from maps.model.body import LEGS
from rules.engine.turns import Allowance
from rules.firefight.model.fight import Gait, holder_of
from rules.firefight.turn import aim
from rules.firefight.turn.pace import fast_pace
from rules.fnff.model.character import Character
from rules.fnff.model.fight import (
    PHASES,
    FnffCombatant,
    FnffEncounter,
    FnffStep,
    combat_state,
    has_declared,
    update_combat_state,
)
from rules.fnff.model.house_rules import Rules

_SLACK = 0.01
"""The share of an allowance by which a walk may run over, since nobody drags to the centimetre."""


def run(character: Character, rules: Rules) -> float:
    """The metres that a character runs in a turn: MA × 5. A Serious leg wound halves it [house].

    >>> from rules.fnff.model.house_rules import BOOK
    >>> run(Character(ma=6), BOOK.defaults)
    30
    """
    movement = rules.movement
    metres = character.ma * (movement.short_run if rules.options.short_run else movement.run)
    return metres / movement.hurt_leg_divisor if character.wounded(LEGS, "serious") else metres


def leap(character: Character, rules: Rules) -> float:
    """The metres that a character leaps: a tenth of the run.

    >>> from rules.fnff.model.house_rules import BOOK
    >>> leap(Character(ma=6), BOOK.defaults)
    3.0
    """
    return run(character, rules) / rules.movement.leap_divisor


def _speed(who: FnffCombatant, rules: Rules) -> float:
    """Metres a phase: a third of the run. Crouching is half speed, and crawling a third [house]."""
    movement = rules.movement
    if who.riding is not None:
        return movement.vehicle
    if who.stance == "prone" or who.character.wounded(LEGS, "critical"):
        return run(who.character, rules) / PHASES / movement.crawl_divisor
    return run(who.character, rules) / PHASES / (movement.crouch_divisor if who.stance == "crouching" else 1)


def gait(moved: float, rules: Rules) -> Gait:
    """The gait of someone who has used this share of the allowance. More than half is running [house].

    >>> from rules.fnff.model.house_rules import BOOK
    >>> [gait(share, BOOK.defaults) for share in (0, 0.5, 0.6)]
    ['still', 'walking', 'running']
    """
    if moved > rules.movement.walk_percent / 100 + _SLACK:
        return "running"
    return "walking" if moved else "still"


def gait_seen(who: FnffCombatant, moved: float, rules: Rules) -> Gait:
    """The gait that others find in someone who has moved this much. Nobody runs while lying down."""
    going = gait(moved, rules)
    return "walking" if going == "running" and who.stance == "prone" and who.riding is None else going


def allowance(encounter: FnffEncounter, who: FnffCombatant) -> Allowance:
    """How far a combatant may still move in this phase, and how far without running."""
    rules, state = encounter.rules, combat_state(encounter, who.id)
    if encounter.fight is None:
        return Allowance(costs=rules.terrain)
    speed, walk = _speed(who, rules), rules.movement.walk_percent / 100

    # The held, the stunned and passengers stay put. Whoever has aimed or attacked at a walk may not run [house].
    stuck = state.done or state.stunned or who.character.out or holder_of(encounter, who.id)
    if stuck or has_declared(encounter, who.id) or (state.passenger and who.riding is not None):
        most = 0.0
    else:
        most = walk if state.steady else 1.0

    left, free = (max(share - state.moved, 0.0) * speed for share in (most, min(most, walk)))
    return Allowance(left, free, state.moved * speed, fast_pace(who).lower(), rules.terrain)


def moved(step: FnffStep, who: int, metres: float) -> None:
    """Counts a move against the allowance. Moving spoils an aim, and so does being driven [house]."""
    rules, state = step.encounter.rules, combat_state(step.encounter, who)
    share = state.moved + metres / _speed(step[who], rules)
    mover = step[who]
    update_combat_state(step, who, moved=share, gait=gait_seen(mover, share, rules))
    if metres:
        aim.lose_by_moving(step, mover)
