"""The ground that a combatant's fire covers, and who is caught there. Explosives are in `blasts`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import shapely

from maps.model.facts import FireArea
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.model.shapes import Shape
from maps.queries import areas
from rules.battlefield.distances import geometry_at
from rules.battlefield.perception import geometry_towards
from rules.model.encounter import C, Combatant, Encounter


def wedge(
    encounter: Encounter, who: Combatant, aim: Point, width: float, beyond: float, floor: int | None = None
) -> FireArea:
    """The wedge of ground that fire sweeps, `width` metres across where it is aimed."""
    return areas.wedge(geometry_towards(encounter, who, floor), who.at, aim, width, beyond)


def spread(
    encounter: Encounter, who: Combatant, aim: Point, widths: Sequence[tuple[float, float]], floor: int | None = None
) -> FireArea:
    """The ground that a spreading shot covers, given its width at each distance."""
    return areas.spread(geometry_towards(encounter, who, floor), who.at, aim, widths)


def marked(
    encounter: Encounter, who: Combatant, outline: Sequence[Point], reach: float, floor: int | None = None
) -> Shape:
    """The part of an outline that a combatant can fire into."""
    return areas.marked(geometry_towards(encounter, who, floor), who.at, tuple(outline), reach)


def half_width(shape: Shape, muzzle: Point, aim: Point) -> float:
    """Half the width of an area, across the line of fire at the point that is aimed at."""
    across = [towards(aim, bearing(muzzle, aim) + turn, math.dist(muzzle, aim)) for turn in (-90, 90)]
    return float((shape & shapely.LineString(across)).length / 2)


def middle(shape: Shape) -> Point:
    """A point near the middle of a shape, and always inside it."""
    point = shape.representative_point()
    return point.x, point.y


def caught(
    encounter: Encounter, who: Combatant, area: FireArea, people: "Iterable[Combatant[C]]"
) -> "list[Combatant[C]]":
    """Those of these people who show the shooter any part of the body inside an area. A centre decides nothing."""
    by_id = {person.id: person for person in people}
    by_floor = {who.floor: area}
    if area.floor is not None and area.at_muzzle is not None:
        by_floor = {who.floor: replace(area, outline=area.at_muzzle), area.floor: area}
    found = []
    for floor, part in by_floor.items():
        bodies = [person.body for person in by_id.values() if person.floor == floor]
        found += areas.caught(geometry_towards(encounter, who, floor), who.body, part, bodies)
    return [by_id[body.id] for body in found]


def standing_in(encounter: Encounter, shape: Shape, people: "Iterable[Combatant[C]]") -> "list[Combatant[C]]":
    """Those of these people who have any part of the body in a shape, whether or not it shows."""
    return [person for person in people if areas.has_part_in(geometry_at(encounter, person), shape, person.body)]


def ground_inside(encounter: Encounter, who: Combatant, shape: Shape) -> Shape:
    """Where a combatant would have a part of the body in a shape."""
    return areas.with_shoulder_room(geometry_at(encounter, who), shape, who.body.width)
