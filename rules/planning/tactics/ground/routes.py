"""The ways that a combatant can go in this go, and the actions that take it there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats
from maps.base.caching import by_identity
from maps.geometry.movement import crossed
from maps.model.body import Stance
from maps.model.grid import bearing, towards
from maps.model.map import Floor, Point, Stairs, Wall
from maps.model.shapes import polygon
from maps.queries import paths
from rules.actions.movement import Face, Move, TakeStairs, TakeStance, UseDoor, cost_of, stairs_under
from rules.battlefield import bodies
from rules.battlefield.gunfire import zones
from rules.engine.apply import Action
from rules.engine.systems import standing, system_of
from rules.model.briefing import Spot
from rules.model.encounter import Combatant, Encounter
from rules.planning.tactics.ground.positions import Blockers, PathCosts, can_open, positions_on


@dataclass(frozen=True)
class Manoeuvre:
    """Where a combatant is to go, and how it ends up."""

    path: tuple[Point, ...]
    """From where it stands; that point alone if it stays."""
    stance: Stance = "standing"
    facing: Combatant | None = None
    why: str = ""
    for_cover: bool = False
    stairs: bool = False
    """It takes the stairs at the end."""
    to_throw: bool = False
    """It goes there to throw an explosive."""
    heading: str = ""
    """Where it is going, if that is not towards the one whom it faces: "towards the noise"."""


def must_crawl(encounter: Encounter, who: Combatant) -> bool:
    """Whether it is down, with wounds that keep it from getting up."""
    return who.stance == "prone" and not system_of(encounter).downtime.can_stand(who.character, encounter.rules)


def actions_for(encounter: Encounter, who: Combatant, plan: Manoeuvre) -> list[Action]:
    """The actions that carry a manoeuvre out, doors and stairs included."""
    actions: list[Action] = []
    stance, facing, end = who.stance, who.facing, plan.path[-1]
    crawls = must_crawl(encounter, who)
    if len(plan.path) > 1:
        # One who is crouching stays so for a short way.
        creeps = (
            stance == plan.stance == "crouching"
            and cost_of(encounter, who, plan.path) <= system_of(encounter).allowance(encounter, who).free
        )
        if stance != "standing" and not (creeps or crawls):
            actions.append(TakeStance(who.id, stance := "standing"))
        actions += _walk(who, plan.path, shut_doors(encounter.map.floor(who.floor)))
        facing = bearing(*plan.path[-2:])
    if plan.stance != stance and not crawls:
        actions.append(TakeStance(who.id, plan.stance))
    if plan.facing and abs((bearing(end, plan.facing.at) - facing + 180) % 360 - 180) > 1e-6:
        actions.append(Face(who.id, bearing(end, plan.facing.at)))
    return [*actions, TakeStairs(who.id)] if plan.stairs else actions


@by_identity(8)
def shut_doors(floor: Floor) -> list[Wall]:
    """The closed doors that anyone can open."""
    return [wall for wall in floor.walls if wall.door and can_open(wall)]


def _walk(who: Combatant, path: Sequence[Point], doors: Sequence[Wall]) -> Iterator[Action]:
    """It stops before each closed door to open it."""
    through, shut = list[Point](), list(doors)
    for start, end in pairwise(path):
        if near := [door for door in shut if _may_meet(start, end, door)]:
            leg = shapely.LineString((start, end))
            meetings = ((leg & shapely.LineString((door.a, door.b)), door) for door in near)
            met = [(meeting.distance(shapely.Point(start)), door) for meeting, door in meetings if meeting]
            for metres, door in sorted(met, key=lambda meeting: meeting[0]):
                through += [towards(start, bearing(start, end), metres - who.size)] if metres > 2 * who.size else []
                yield from [Move(who.id, tuple(through), pausing=True)] if through else []
                yield UseDoor(who.floor, door.id, "open")
                shut.remove(door)
                through = []
        through.append(end)
    yield Move(who.id, tuple(through))


def _may_meet(start: Point, end: Point, door: Wall) -> bool:
    """Whether a leg runs into a door. Most are nowhere near one, which is far cheaper to tell."""
    if paths.nearest_approach((start, end), door.a) > math.dist(door.a, door.b):
        return False
    return bool(crossed(np.array([(*door.a, *door.b)], float).T, np.array([start]), np.array([end]))[0])


class Routes:
    """The ways from where one combatant stands. They keep out of suppressive fire where there is a way round."""

    def __init__(self, encounter: Encounter, who: Combatant, blockers: Blockers = ()) -> None:
        self._encounter, self._who, self._blockers = encounter, who, blockers
        self.positions = positions_on(encounter.map, who.floor)
        upright = who if who.stance == "standing" else who.but(stance="standing")
        self.allowance = system_of(encounter).allowance(encounter, upright)
        self._rates = frozenset(self.allowance.costs.items())
        under_fire = (zone for zone in encounter.zones if zone.floor == who.floor and zone.owner != who.id)
        self.avoided = tuple(map(zones.shape_of, under_fire))

    @cached_property
    def _standing(self) -> list[Combatant]:
        """Those on its floor who take up room. The fallen do not, or one of them could stop up a bridge."""
        return [other for other in standing(self._encounter) if other.floor == self._who.floor]

    @cached_property
    def ways(self) -> PathCosts:
        return self.positions.ways(self._who.at, self._rates, self._blockers, self.avoided)

    @property
    def cost(self) -> Floats:
        """What it takes to get to each position."""
        return self.ways.cost

    @cached_property
    def vacant(self) -> Bools:
        """The positions that nobody has."""
        within, size, vacant = self.positions.within, self._who.size, np.ones(len(self.positions.points), bool)
        vacant[[taken for other in self._standing for taken in within(other.at, (other.size + size) / 2)]] = False
        return vacant

    def beside(self, at: Point) -> tuple[int, float] | None:
        """The position from which a point is soonest reached, and what the whole way costs."""
        near, prices = self.positions.steps_from(at, self._rates)
        costs = self.cost[near] + prices
        return (int(near[costs.argmin()]), float(costs.min())) if np.isfinite(costs).any() else None

    def way(self, index: int) -> list[int]:
        """The positions on the whole way to one that can be reached."""
        return self.positions.way(self.ways, index)

    def to_position(self, index: int, most: float = math.inf) -> tuple[Point, ...]:
        """As far as this go allows, ending on a position unless that would waste much of it."""
        most, way = min(most, self.allowance.left), self.way(index)
        within = [place for place, position in enumerate(way) if self.cost[position] <= most and self.vacant[position]]
        if within and self.cost[way[within[-1]]] >= 0.75 * most:
            way = way[: within[-1] + 1]
        return self._afforded(self._straightened((self._who.at, *map(self.positions.at, way))), most)

    def to_point(self, at: Point, gap: float = 0.0, most: float = math.inf) -> tuple[Point, ...] | None:
        """As far as this go allows towards a point, stopping `gap` short of it. None if there is no way."""
        if (found := self.beside(at)) is None:
            return None
        index, most = found[0], min(most, self.allowance.left)
        if self.cost[index] > most:
            return self.to_position(index, most)
        passed = (self._who.at, *map(self.positions.at, self.way(index)))
        points = paths.short_of(self._straightened((*passed, at)), gap)

        # The last leg ends inside whatever stands on the point.
        if len(points) > 1 and paths.blocked(self.positions.geometry, points):
            points = self._straightened(passed)
        return self._afforded(points, most)

    def to_spot(self, spot: Spot, why: str, heading: str, most: float = math.inf) -> Manoeuvre | None:
        """Towards a spot on any floor."""
        if spot.floor != self._who.floor:
            return self.to_floors({spot.floor}, why)
        path = self.to_point(spot.at, most=most)
        return Manoeuvre(path, why=why, heading=heading) if path else None

    def to_floors(self, floors: set[int], why: str) -> Manoeuvre | None:
        """To the stairs by which any of these floors is soonest reached, and up or down them."""
        leading = _stairs_towards(self._encounter, self._who.floor, floors)
        if stairs_under(self._encounter, self._who) in leading:
            return Manoeuvre((self._who.at,), why=why, stairs=True)
        outlines = shapely.union_all([polygon(stairs.outline) for stairs in leading])
        costs = np.where(shapely.contains_xy(outlines, *self.positions.points.T), self.cost, np.inf)
        if not np.isfinite(costs).any():
            return None
        path = self.to_position(int(costs.argmin()))
        arrives = path[-1] == self.positions.at(int(costs.argmin()))
        return Manoeuvre(path, why=why, stairs=arrives, heading="towards the stairs")

    def _straightened(self, points: tuple[Point, ...]) -> tuple[Point, ...]:
        straight = self.positions.straightened(points, self._rates, self._blockers).points
        cuts_across = len(straight) > 1 and any(map(shapely.LineString(straight).intersects, self.avoided))
        return points if cuts_across else straight

    def _afforded(self, points: tuple[Point, ...], most: float) -> tuple[Point, ...]:
        """As much of a path as is paid for, stopping short of anyone who stands at its end."""
        costs, geometry = self.allowance.costs, self.positions.geometry
        if paths.price(geometry, points, costs) > most:
            points = paths.cut(geometry, paths.Route(points, 0, 0), most, costs).points
        others = [other for other in self._standing if other.id != self._who.id]
        while len(points) > 1 and any(
            math.dist(points[-1], other.at) < 0.45 * (other.size + self._who.size) for other in others
        ):
            points = paths.short_of(points, self._who.size / 2)
        if bodies.stood_on(self._encounter, self._who, points[-1]):
            points = bodies.stopped(self._encounter, self._who, points, math.inf)
        return (points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > 1e-3))


def _stairs_towards(encounter: Encounter, start: int, goals: set[int]) -> list[Stairs]:
    """The stairs from one floor by which any of some others is soonest reached."""
    floors, reached = encounter.map.floors, set(goals)
    for _ in floors:
        if found := [stairs for stairs in encounter.map.floor(start).stairs if stairs.to_floor in reached]:
            return found
        reached |= {floor.id for floor in floors if any(stairs.to_floor in reached for stairs in floor.stairs)}
    return []
