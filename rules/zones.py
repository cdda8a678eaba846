"""Ground held under fire: laying a zone, lifting it, and finding who walks into it."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from maps.areas import first_entry
from maps.model import Point
from maps.shapes import Shape, ground, polygon
from rules.encounter import Combatant, Encounter, Zone
from rules.step import Step


@lru_cache(maxsize=64)
def shape_of(zone: Zone) -> Shape:
    shape: Shape = shapely.Polygon()
    for ring in zone.rings:
        shape = ground(shape.symmetric_difference(polygon(ring)))
    return shape


def lay(step: Step, owner: int, shape: BaseGeometry) -> None:
    lift(step, owner)
    rings = tuple(tuple(ring.coords) for ring in shapely.get_rings(shapely.get_parts(shape)))
    step.change(zones=(*step.encounter.zones, Zone(owner=owner, floor=step[owner].floor, rings=rings)))


def lift(step: Step, owner: int) -> None:
    if any(zone.owner == owner for zone in step.encounter.zones):
        step.change(zones=tuple(zone for zone in step.encounter.zones if zone.owner != owner))


def _threatening(encounter: Encounter, who: Combatant) -> list[Zone]:
    return [zone for zone in encounter.zones if zone.floor == who.floor and zone.owner != who.id]


def around(encounter: Encounter, who: Combatant) -> list[Zone]:
    """Other people's zones in which a combatant stands."""
    return [zone for zone in _threatening(encounter, who) if shape_of(zone).intersects(shapely.Point(who.at))]


def along(encounter: Encounter, who: Combatant, path: Sequence[Point]) -> list[tuple[Zone, tuple[Point, ...]]]:
    """Other people's zones that a path enters, in order, each with the path as far as its edge."""
    entries = ((zone, first_entry(path, shape_of(zone))) for zone in _threatening(encounter, who))
    found = [(zone, (*path[: entry[1] + 1], entry[0])) for zone, entry in entries if entry]
    return sorted(found, key=lambda each: shapely.LineString(each[1]).length)
