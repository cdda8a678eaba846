"""The spots of orders and goals, on the GM's map only."""

from collections.abc import Iterator

from desktop.context.gm_context import GmContext
from rules.model.briefing import GOAL_RADIUS, GUARDED
from rules.model.encounter import BASE
from rules.model.view import Figure, Ring


def briefing_figures(context: GmContext) -> Iterator[Figure]:
    """A ring round each side's goal, and round what those who are selected are to guard or get to."""
    floor, rings = context.floor.id, []
    for side in context.encounter.sides:
        if side.goal.kind in ("reach", "escape") and (spot := side.goal.spot) and spot.floor == floor:
            rings.append(Ring("ruling", spot.at, GOAL_RADIUS * BASE, f"Goal of {side.name}"))
    for who in context.chosen:
        task, spot = who.briefing.task, who.briefing.spot
        if task in ("guard", "go_to") and spot and spot.floor == floor:
            bases, text = (GUARDED, "Guard this") if task == "guard" else (GOAL_RADIUS, "Get to here")
            rings.append(Ring("ruling", spot.at, bases * who.size, text))
    return iter(dict.fromkeys(rings))
