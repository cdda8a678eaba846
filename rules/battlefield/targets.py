"""Whom an action can be aimed at, under any rule system."""

from maps.base.words import metres
from maps.queries import touch
from rules.battlefield.distances import geometry_at
from rules.battlefield.perception import line_to, may_perceive
from rules.model.encounter import Combatant, Encounter


def target_problem(encounter: Encounter, who: Combatant, target: Combatant | None) -> str:
    """Says why `who` cannot aim an action at this target. It is empty if they can."""
    if target is None or target.id == who.id:
        return "Click a target."
    if not may_perceive(encounter, who, target):
        return f"{target.name} is on another floor."
    return ""


def barrier_problem(encounter: Encounter, who: Combatant, other: Combatant) -> str:
    """Says what stands between the two at arm height, however far apart they are. It is empty if nothing does.

    Glass and closed doors stop an arm or a blade, and a counter does not [house].
    """
    if who.floor != other.floor:
        return f"{other.name} is on another floor."
    barrier = touch.barrier_between(geometry_at(encounter, who), who.body, other.body)
    return f"The {barrier} is in the way of {other.name}." if barrier else ""


def touch_problem(encounter: Encounter, who: Combatant, other: Combatant) -> str:
    """Says why `who` cannot lay a hand on the other. It is empty if they can, and for oneself.

    A blow, a grapple, aid and healing need adjacency and a clear way at arm height [house]. The answer is a breach,
    which the GM may overrule.
    """
    if who.id == other.id:
        return ""
    if who.floor == other.floor and not (line := line_to(encounter, who, other)).adjacent:
        return f"{other.name} is {metres(line.distance)} away. Move next to them first."
    return barrier_problem(encounter, who, other)
