"""Distances, bearings and who is next to whom, so that no rule system measures anything itself."""

import math
from collections.abc import Iterable

from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.model import grid
from maps.model.map import Point
from rules.model.encounter import C, Combatant, Encounter

ARMS_LENGTH = grid.ADJACENT


def geometry_at(encounter: Encounter, who: Combatant) -> FloorGeometry:
    """The geometry of the floor on which a combatant stands."""
    return floor_geometry(encounter.map, who.floor)


def apart(who: Combatant, at: Point) -> float:
    """The metres from a combatant to a spot, over the ground and whatever lies between."""
    return math.dist(who.at, at)


def between(one: Point, other: Point) -> float:
    """The metres between two spots."""
    return math.dist(one, other)


def nearest_first(people: "Iterable[Combatant[C]]", at: Point) -> "list[Combatant[C]]":
    """Sorts combatants by their distance from a spot."""
    return sorted(people, key=lambda person: apart(person, at))


def heading(who: Combatant, at: Point) -> float:
    """The way that a combatant must face to look at a spot, in degrees."""
    return grid.bearing(who.at, at)


def in_front(who: Combatant, at: Point) -> bool:
    """Whether a spot is in a combatant's front half."""
    return grid.in_front(who.at, who.facing, at)


def adjacent(encounter: Encounter, who: Combatant, other: Combatant) -> bool:
    """Whether two combatants are within arm's length, whatever lies between."""
    return adjacent_to_spot(encounter, who, other.floor, other.at)


def adjacent_to_spot(encounter: Encounter, who: Combatant, floor: int, at: Point) -> bool:
    """Whether a spot is within a combatant's arm's length, whatever lies between."""
    return who.floor == floor and grid.adjacent(encounter.map.grid, who.at, at)
