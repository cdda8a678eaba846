"""When a combatant has had enough. No dice are rolled, so that the GM can tell beforehand."""

from typing import NamedTuple

from rules.engine.protocols.options import WORTH
from rules.engine.systems import system_of
from rules.model.briefing import Nerve
from rules.model.view import Harm
from rules.planning.tactics.beliefs import Beliefs


class BreakingPoint(NamedTuple):
    """Either of these is enough."""

    losses: float
    """The share of its side that is out of the fight."""
    wound: Harm
    in_words: str


BREAKING_POINTS: dict[Nerve, BreakingPoint] = {
    "shaky": BreakingPoint(1 / 4, "serious", "a quarter of the side is down"),
    "steady": BreakingPoint(1 / 2, "grave", "half of the side is down"),
    "brave": BreakingPoint(3 / 4, "out", "three quarters of the side are down"),
}


def in_words(nerve: Nerve) -> str:
    """When someone of this nerve runs or surrenders."""
    if (point := BREAKING_POINTS.get(nerve)) is None:
        return "Fights to the end."
    wound = "" if point.wound == "out" else f", or on a {point.wound} wound"
    return f"Runs or surrenders when {point.in_words}{wound}."


def why_beaten(beliefs: Beliefs) -> str:
    """The reason why its nerve has gone, or nothing while it holds."""
    encounter, who = beliefs.encounter, beliefs.who
    if (point := BREAKING_POINTS.get(who.briefing.nerve)) is None:
        return ""
    if WORTH[system_of(encounter).condition(encounter, who).harm] >= WORTH[point.wound]:
        return "too badly hurt to go on"
    side = sum(encounter.allied(who, other) for other in encounter.combatants)
    return point.in_words if side - 1 - len(beliefs.friends) >= point.losses * side else ""
