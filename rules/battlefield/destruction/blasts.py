"""Explosives under any rule system: where a miss comes to rest, whom the blast reaches, and through what."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import shapely

from maps.geometry.floor import floor_geometry
from maps.height.drops import floor_under
from maps.model.body import Location
from maps.model.facts import LineOfFire
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.model.shapes import Shape
from maps.queries import areas, pieces
from rules.battlefield.distances import apart
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.gunfire.in_the_way import Toughness, stopping_power
from rules.battlefield.gunfire.locations import as_for_blind_fire, showing, without_slivers
from rules.battlefield.perception import line_to_spot, lines_from_blast
from rules.model.encounter import C, Combatant, Encounter

_EDGE = 1e-6
_PAST_THE_SILL = 0.1


@dataclass(frozen=True)
class BlastLine:
    """How a blast comes at a person or a thing."""

    line: LineOfFire
    """What it leaves exposed is what the blast strikes without going through cover."""
    cover: dict[Location, int]
    """The stopping power in front of each location. One that the blast cannot reach at all is left out."""

    @property
    def in_the_open(self) -> tuple[Location, ...]:
        """The locations that are behind no cover."""
        return showing(self.line.exposed)


def scatter_factor(encounter: Encounter, who: Combatant, spot: Point) -> float:
    """What multiplies the usual scatter of a miss: it counts once for every 20 m thrown, and never less than once."""
    return max(apart(who, spot) / fire_rules(encounter).scatter_every, 1.0)


def line_of_throw(encounter: Encounter, who: Combatant, spot: Point, floor: int) -> LineOfFire:
    """The line to a spot. Between floors, a throw at a spot that is out of sight may go through a window [house]."""
    direct = line_to_spot(encounter, who, spot, floor)
    if floor == who.floor or direct.seen or spot == who.at:
        return direct
    flight = shapely.LineString([who.at, spot])
    for storey in (who.floor, floor):
        for wall in encounter.map.floor(storey).walls:
            if wall.window and flight.intersects(shapely.LineString([wall.a, wall.b])):
                beyond = towards(pieces.crossing(wall, who.at, spot), bearing(who.at, spot), _PAST_THE_SILL)
                to_window = line_to_spot(encounter, who, beyond, storey)
                onwards = line_to_spot(encounter, who.but(at=beyond, floor=storey, stance="standing"), spot, floor)
                if to_window.seen and any(onwards.unshielded.values()):
                    return replace(to_window, distance=direct.distance, rise=direct.rise, adjacent=False)
    return direct


def scatter(
    encounter: Encounter, who: Combatant, spot: Point, angle: float, usual: float, floor: int | None = None
) -> tuple[Point, float]:
    """Where a throw comes to rest that would usually go so many metres astray, and how far from the spot that is."""
    geometry = floor_geometry(encounter.map, who.floor if floor is None else floor)
    rest = areas.scatter(geometry, spot, angle, usual * scatter_factor(encounter, who, spot))
    return rest, math.dist(spot, rest)


def comes_down_on(encounter: Encounter, floor: int, rest: Point) -> int:
    """The floor on which a throw goes off that has scattered to a point of this one. It falls over an edge [house]."""
    return floor_under(encounter.map, floor, rest, roofs_hold=True)


def template(
    encounter: Encounter,
    who: Combatant,
    at: Point,
    radius: float,
    toughness: Toughness,
    usual_damage: float,
    floor: int | None = None,
) -> Shape:
    """The ground that a blast covers, as it is drawn. It is cut by the walls that stop its usual damage."""
    weak = [material for material, stops in toughness.stopping.items() if stops < usual_damage]
    geometry = floor_geometry(encounter.map, who.floor if floor is None else floor)
    return areas.blast(geometry, at, radius, weak if fire_rules(encounter).blasts_pierce else ())


def through_cover(encounter: Encounter, line: LineOfFire, toughness: Toughness) -> BlastLine:
    """Reads a line from a blast. What is in the way counts as armour, but nothing passes raised ground or a slab."""
    struck, stops = without_slivers(encounter, as_for_blind_fire(line)), stopping_power(line, toughness, through=True)
    ground = [obstacle for obstacle in line.obstacles if obstacle.kind in ("raised", "slab")]

    def is_reached(location: Location) -> bool:
        buried = any(obstacle.covers[location] for obstacle in ground)
        return bool(struck.exposed[location]) or (fire_rules(encounter).blasts_pierce and not buried)

    return BlastLine(struck, {location: power for location, power in stops.items() if is_reached(location)})


def within_reach(
    encounter: Encounter,
    who: Combatant,
    at: Point,
    radius: float,
    people: "Iterable[Combatant[C]]",
    toughness: Toughness,
    floor: int | None = None,
) -> "list[tuple[Combatant[C], BlastLine]]":
    """Those of these people who have any part of the body within the radius of a blast, nearest first."""
    near = [person for person in people if apart(person, at) - person.body.width / 2 <= radius + _EDGE]
    found = [
        (person, through_cover(encounter, line, toughness))
        for person, line in zip(near, lines_from_blast(encounter, who, at, near, floor), strict=True)
        # A line that is shut with no obstacle on it ends beyond a whole slab.
        if line.distance - person.body.width / 2 <= radius + _EDGE and (line.seen or line.obstacles)
    ]
    return sorted((pair for pair in found if pair[1].cover), key=lambda pair: pair[1].line.distance)
