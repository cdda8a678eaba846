"""The ground that a combatant's fire or explosive covers, and who is caught there."""

import math
from collections.abc import Iterable, Sequence

import shapely

from maps import areas
from maps.cover import from_blast
from maps.facts import LineOfFire
from maps.model import Point
from maps.shapes import Shape, ground, polygon
from rules.encounter import C, Combatant, Encounter
from rules.ground import apart, survey_at

_EDGE = 1e-6


def wedge(encounter: Encounter, who: Combatant, aim: Point, width: float, beyond: float) -> Shape:
    return areas.wedge(survey_at(encounter, who), who.at, aim, width, beyond)


def spread(encounter: Encounter, who: Combatant, aim: Point, widths: Sequence[tuple[float, float]]) -> Shape:
    return areas.spread(survey_at(encounter, who), who.at, aim, widths)


def blast(encounter: Encounter, who: Combatant, at: Point, radius: float) -> Shape:
    return areas.blast(survey_at(encounter, who), at, radius)


def marked(encounter: Encounter, who: Combatant, outline: Sequence[Point], reach: float) -> Shape:
    """The part of an outline that it can fire into."""
    in_range = ground(polygon(outline) & shapely.Point(who.at).buffer(reach))
    return areas.within_sight(survey_at(encounter, who), who.at, in_range)


def middle(shape: Shape) -> Point:
    """Always inside it."""
    point = shape.representative_point()
    return point.x, point.y


def scatter(encounter: Encounter, who: Combatant, spot: Point, angle: float, metres: float) -> tuple[Point, float]:
    """Where a throw that goes astray comes to rest, and how far from the spot that is."""
    rest = areas.scatter(survey_at(encounter, who), spot, angle, metres)
    return rest, math.dist(spot, rest)


def caught(shape: Shape, people: "Iterable[Combatant[C]]") -> "list[Combatant[C]]":
    by_id = {each.id: each for each in people}
    return [by_id[body.id] for body in areas.caught(shape, (each.body for each in by_id.values()))]


def caught_in_blast(
    encounter: Encounter, who: Combatant, at: Point, radius: float, people: "Iterable[Combatant[C]]"
) -> "list[tuple[Combatant[C], LineOfFire]]":
    """Those within the radius who are not wholly shielded, nearest first, each with its line from the blast."""
    near = [each for each in people if apart(each, at) <= radius + _EDGE]
    lines = from_blast(survey_at(encounter, who), at, [each.body for each in near]) if near else []
    reached = (each for each in zip(near, lines, strict=True) if any(each[1].unshielded.values()))
    return sorted(reached, key=lambda each: each[1].distance)
