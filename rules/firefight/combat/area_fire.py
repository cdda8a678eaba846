"""The card for fire at an area: where it is aimed, and who is caught."""

from maps.model.map import Point
from rules.battlefield import perception
from rules.battlefield.targets import target_problem
from rules.engine.orders import TargetPreview
from rules.firefight.combat.situation import Situation


def aim_problem(situation: Situation, spot: Point | None) -> str:
    """Why the order gives nowhere to fire at. It is empty if all is well."""
    if (
        situation.order.point is None
        and situation.target
        and (problem := target_problem(situation.encounter, situation.who, situation.target))
    ):
        return problem
    return "Click where to fire." if spot is None or spot == situation.who.at else ""


def leading_target(situation: Situation, caught: tuple[TargetPreview, ...]) -> TargetPreview | None:
    """The one whose odds the card leads with: the target, or else the nearest enemy."""
    return min(caught, key=lambda row: (row.target != situation.order.target, row.friend), default=None)


def notes_on_caught(caught: tuple[TargetPreview, ...]) -> tuple[str, ...]:
    """Warnings for the card: nobody is in the area, or friends are."""
    if not caught:
        return ("Nobody is in the way.",)
    friends = [row.name for row in caught if row.friend]
    return (f"Friends in the way: {', '.join(friends)}.",) if friends else ()


def out_of_the_pattern(situation: Situation, caught: tuple[TargetPreview, ...]) -> str:
    """The refusal for a shotgun that is aimed at someone whom it cannot reach. It is empty if all is well."""
    target = situation.target
    if not target or target.at != situation.spot or target.character.dead:
        return ""
    if any(row.target == target.id for row in caught):
        return ""
    why = perception.behind_what(perception.line_through_bodies(situation.encounter, situation.who, target))
    return f"The shot cannot reach {target.name}: {why or 'too far'}. Click the ground to fire there anyway."
