"""Ground held under fire: laying a zone, lifting it, and finding who walks into it."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from maps.model.map import Point
from maps.model.shapes import Shape, inside_rings
from maps.queries.areas import first_entry
from maps.queries.cover import unshielded_points
from rules.battlefield.gunfire.fire_areas import ground_inside, standing_in
from rules.battlefield.perception import geometry_towards, may_perceive
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter, Zone
from rules.model.view import ShapeFigure

_STRIDE = 0.2
"""Metres between the points of a path at which a walker is looked for."""


@lru_cache(maxsize=64)
def shape_of(zone: Zone) -> Shape:
    """The ground that a zone covers."""
    return inside_rings(zone.rings)


def lay(step: Step, owner: int, shape: BaseGeometry, floor: int | None = None) -> None:
    """Puts this ground under fire, in place of any zone that its owner held before."""
    lift(step, owner)
    rings = tuple(tuple(ring.coords) for ring in shapely.get_rings(shapely.get_parts(shape)))
    zone = Zone(owner=owner, floor=step[owner].floor if floor is None else floor, rings=rings)
    step.update_encounter(zones=(*step.encounter.zones, zone))


def lift(step: Step, owner: int) -> None:
    """Ends a combatant's zone, if it has one."""
    if any(zone.owner == owner for zone in step.encounter.zones):
        step.update_encounter(zones=tuple(zone for zone in step.encounter.zones if zone.owner != owner))


def _threatening(encounter: Encounter, who: Combatant) -> list[Zone]:
    return [zone for zone in encounter.zones if zone.floor == who.floor and zone.owner != who.id]


def around(encounter: Encounter, who: Combatant) -> list[Zone]:
    """Other people's zones in which a combatant has any part of the body."""
    return [zone for zone in _threatening(encounter, who) if standing_in(encounter, shape_of(zone), [who])]


def along(encounter: Encounter, who: Combatant, path: Sequence[Point]) -> list[tuple[Zone, tuple[Point, ...]]]:
    """Other people's zones that a path runs into, in order, each with the path as far as that.

    A walker runs into a zone at its edge. One who is in it behind cover runs into it again on coming out.
    """
    found = []
    for zone in _threatening(encounter, who):
        if not shapely.dwithin(shape_of(zone), shapely.LineString((*path, path[-1])), who.body.width):
            continue
        inside = ground_inside(encounter, who, shape_of(zone))
        entry = first_entry(path, inside)
        ways = [(*path[: entry[1] + 1], entry[0])] if entry else []
        starts_inside = inside.intersects(shapely.Point(path[0]))
        if entry or starts_inside:
            so_far = tuple(path[:1]) if starts_inside else ways[0]
            if shown := _until_shown(encounter, who, zone, inside, so_far, path[max(len(so_far) - 1, 1) :]):
                ways.append(shown)
        found += [(zone, way) for way in ways]
    return sorted(found, key=lambda crossing: shapely.LineString(crossing[1]).length)


def _until_shown(
    encounter: Encounter, who: Combatant, zone: Zone, inside: Shape, so_far: tuple[Point, ...], ahead: Sequence[Point]
) -> tuple[Point, ...] | None:
    """The path up to where a walker, who is behind cover in a zone at the end of `so_far`, first shows in it."""
    if (shooter := encounter.find(zone.owner)) is None or not may_perceive(encounter, shooter, who):
        return None
    geometry, ways = geometry_towards(encounter, shooter, who.floor), list[tuple[Point, ...]]()
    if len(unshielded_points(geometry, shooter.body, [who.body._replace(at=so_far[-1])])[0]):
        return None
    for corner in ahead:
        if corner == so_far[-1]:
            continue
        leg = shapely.get_coordinates(shapely.segmentize(shapely.LineString([so_far[-1], corner]), _STRIDE))[1:]
        points = leg[shapely.intersects_xy(inside, leg[:, 0], leg[:, 1])].tolist()
        ways += [(*so_far, (x, y)) for x, y in points]
        so_far = (*so_far, corner)
    reached = unshielded_points(geometry, shooter.body, [who.body._replace(at=way[-1]) for way in ways])
    return next((way for way, points in zip(ways, reached, strict=True) if len(points)), None)


def figures(encounter: Encounter, floor: int) -> list[ShapeFigure]:
    """The zones on a floor, as they are drawn."""
    return [
        ShapeFigure("zone", shape_of(zone), f"{encounter.combatant(zone.owner).name} suppresses")
        for zone in encounter.zones
        if zone.floor == floor
    ]
