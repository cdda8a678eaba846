"""The parts of a scene that both displays share. The table builds them from what the party knows."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from maps import paths
from maps.model import Point
from rules import zones
from rules.encounter import Combatant, Encounter
from rules.ground import survey_at
from rules.systems import system_of
from rules.view import Figure, Shape, Token

_FURNITURE = 4.0
"""In square metres."""


def token(encounter: Encounter, who: Combatant, acting: bool = False) -> Token:
    side, status = encounter.side_of(who), system_of(encounter).status(encounter, who)
    return Token(
        id=who.id,
        name=who.name,
        at=who.at,
        facing=who.facing,
        stance=who.stance,
        size=who.size,
        colour=who.colour or side.colour,
        emblem=side.emblem,
        harm=status.harm,
        portrait=who.portrait,
        tags=(*status.tags, *who.conditions),
        army=status.army,
        acting=acting,
    )


def lasting_figures(encounter: Encounter, floor: int) -> Iterator[Figure]:
    for zone in encounter.zones:
        if zone.floor == floor:
            yield Shape("zone", zones.shape_of(zone), f"{encounter.combatant(zone.owner).name} suppresses")
    yield from system_of(encounter).figures(encounter, floor)


def reach_of(encounter: Encounter, who: Combatant) -> paths.Reach | None:
    """None when it cannot move, or when nothing limits it."""
    allowance = system_of(encounter).allowance(encounter, who)
    if not 0 < allowance.left < math.inf:
        return None
    return paths.reach(survey_at(encounter, who), who.at, allowance.left, allowance.costs)


def reach_figures(encounter: Encounter, who: Combatant) -> Iterator[Figure]:
    if reach := reach_of(encounter, who):
        allowance = system_of(encounter).allowance(encounter, who)
        yield Shape("reach", _uncluttered(reach.outline()))
        if 0 < allowance.free < allowance.left:
            yield Shape("walk", _uncluttered(reach.outline(allowance.free)))


def _uncluttered(outline: BaseGeometry) -> BaseGeometry:
    """Without a ring round every table and pillar, where plainly nobody stands."""
    parts = [part for part in shapely.get_parts(outline) if not part.is_empty]
    holes = ([hole for hole in part.interiors if shapely.Polygon(hole).area > _FURNITURE] for part in parts)
    return shapely.MultiPolygon([(part.exterior, kept) for part, kept in zip(parts, holes, strict=True)])


def way(encounter: Encounter, who: Combatant, to: Point) -> tuple[Point, ...]:
    """The path that a drag takes: round the walls where there is a way, else straight."""
    reach = reach_of(encounter, who)
    costs = system_of(encounter).allowance(encounter, who).costs
    route = (reach and reach.route(to)) or paths.route(survey_at(encounter, who), who.at, to, costs)
    return tuple(route.points) if route else (who.at, to)
