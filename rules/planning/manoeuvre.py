"""Where a combatant goes: to cover from which it can attack at a useful range, or else towards the nearest foe."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

import numpy as np
import shapely

from maps import paths
from maps.arrays import Bools, Floats
from maps.body import Body, Stance
from maps.geometry.going import crossed
from maps.grid import bearing, towards
from maps.model import Point, Stairs, Wall
from maps.shapes import polygon
from rules import ground
from rules.actions.movement import Face, Move, TakeStairs, TakeStance, UseDoor, stairs_under
from rules.encounter import Combatant, Encounter
from rules.engine import Action
from rules.planning.posts import can_open, posts_on
from rules.systems import system_of

FAIR_CHANCE = 0.1
"""A position that gives less than this to hit is not worth holding."""
WATCHED = 3
"""How many of the nearest foes it takes cover from."""

_TRIED = 4
_HAND_TO_HAND = 3
"""Whoever wants to be within this many bases of a foe has no use for cover."""
_STANCES: tuple[Stance, ...] = ("standing", "crouching")
# What a position costs, beside the share of the body that it shows, which is at most 1.
_STIRRING = 0.3
_WALKING = 0.15
_RUNNING = 1.0
_CROUCHING = 0.05


@dataclass(frozen=True)
class Manoeuvre:
    path: tuple[Point, ...]
    """From where it stands; that point alone if it stays."""
    stance: Stance
    facing: Combatant | None = None
    for_cover: bool = False
    stairs: bool = False
    """It takes the stairs at the end."""


def manoeuvre(encounter: Encounter, who: Combatant, foes: Sequence[Combatant], pressing: bool = False) -> Manoeuvre:
    """`pressing` gives up cover and closes in, to end a stalemate."""
    near = ground.nearest_first((each for each in foes if each.floor == who.floor), who.at)
    stay = Manoeuvre((who.at,), who.stance, near[0] if near else None)
    mover = _Mover(encounter, who, near)
    if not foes or who.riding is not None or mover.allowance.left <= 0:
        return stay
    if not pressing and system_of(encounter).tactics.upkeep(encounter, who):
        return stay
    if near and (found := (mover.charge() or mover.to_post()) if pressing else (mover.to_post() or mover.charge())):
        return found
    return mover.to_stairs({each.floor for each in foes} - {who.floor}) or stay


def actions_for(encounter: Encounter, who: Combatant, plan: Manoeuvre) -> list[Action]:
    actions: list[Action] = []
    stance, facing, end = who.stance, who.facing, plan.path[-1]
    if len(plan.path) > 1:
        actions += [TakeStance(who.id, "standing")] if stance != "standing" else []
        actions += _walk(who, plan.path, _shut_doors(encounter, who.floor))
        stance, facing = "standing", bearing(*plan.path[-2:])
    if plan.stance != stance:
        actions.append(TakeStance(who.id, plan.stance))
    if plan.facing and abs((bearing(end, plan.facing.at) - facing + 180) % 360 - 180) > 1e-6:
        actions.append(Face(who.id, bearing(end, plan.facing.at)))
    return [*actions, TakeStairs(who.id)] if plan.stairs else actions


def _shut_doors(encounter: Encounter, floor: int) -> list[Wall]:
    return [wall for wall in encounter.map.floor(floor).walls if wall.door and can_open(wall)]


def _walk(who: Combatant, path: Sequence[Point], doors: Sequence[Wall]) -> Iterator[Action]:
    """It stops before each closed door to open it."""
    ends, through, shut = np.array([(*door.a, *door.b) for door in doors], float).T, [], list(doors)
    for start, end in pairwise(path):
        if doors and crossed(ends, np.array([start]), np.array([end]))[0]:
            leg = shapely.LineString((start, end))
            meetings = ((leg & shapely.LineString((door.a, door.b)), door) for door in shut)
            met = [(meeting.distance(shapely.Point(start)), door) for meeting, door in meetings if meeting]
            for metres, door in sorted(met, key=lambda each: each[0]):
                through += [towards(start, bearing(start, end), metres - who.size)] if metres > 2 * who.size else []
                yield from [Move(who.id, tuple(through))] if through else []
                yield UseDoor(who.floor, door.id, "open")
                shut.remove(door)
                through = []
        through.append(end)
    yield Move(who.id, tuple(through))


class _Mover:
    def __init__(self, encounter: Encounter, who: Combatant, foes: Sequence[Combatant]) -> None:
        self._encounter, self._who, self._foes = encounter, who, foes
        self._system = system_of(encounter)
        self._posts = posts_on(encounter.map, who.floor)
        upright = who if who.stance == "standing" else who.but(stance="standing")
        self.allowance = self._system.allowance(encounter, upright)
        self._rates = frozenset(self.allowance.costs.items())

    def to_post(self) -> Manoeuvre | None:
        """The best few by geometry are tried in turn against the real rules."""
        for index, stance, foe in islice(self._ranked(), _TRIED):
            at = self._who.at if index is None else self._posts.at(index)
            if self._chance(at, stance, foe) >= FAIR_CHANCE:
                path = (at,) if index is None else self._towards(index)
                return (
                    Manoeuvre(path, stance, foe, self._shoots) if path[-1] == at else Manoeuvre(path, "standing", foe)
                )
        return None

    def charge(self) -> Manoeuvre | None:
        """To arm's length of the foe that is nearest on foot."""
        who, ways = self._who, []
        for foe in self._foes:
            beside, prices = self._posts.steps_from(foe.at, self._rates)
            if np.isfinite(costs := self._cost[beside] + prices).any():
                ways.append((float(costs.min()), int(beside[costs.argmin()]), foe))
        if not ways:
            return None
        _, index, foe = min(ways, key=lambda each: each[0])
        gap = 0.6 * (who.size + foe.size)
        passed = (who.at, *map(self._posts.at, self._posts.way(who.at, self._rates, index)))
        route = self._posts.straightened((*passed, foe.at), self._rates)
        # The last leg ends inside whatever the foe stands in.
        points = _short_of(route.points, gap)
        if len(points) > 1 and paths.blocked(self._posts.survey, points):
            points = self._posts.straightened(passed, self._rates).points
        return Manoeuvre(self._afforded(points), "standing", foe)

    def to_stairs(self, floors: set[int]) -> Manoeuvre | None:
        leading = _stairs_towards(self._encounter, self._who.floor, floors)
        if stairs_under(self._encounter, self._who) in leading:
            return Manoeuvre((self._who.at,), "standing", stairs=True)
        on = shapely.contains_xy(shapely.union_all([polygon(each.outline) for each in leading]), *self._posts.points.T)
        if not np.isfinite(costs := np.where(on, self._cost, np.inf)).any():
            return None
        path = self._towards(int(costs.argmin()))
        return Manoeuvre(path, "standing", stairs=path[-1] == self._posts.at(int(costs.argmin())))

    @cached_property
    def _cost(self) -> Floats:
        return self._posts.ways(self._who.at, self._rates).cost

    @cached_property
    def _vacant(self) -> Bools:
        who = self._who
        others = [(*each.at, each.size) for each in self._encounter.on_floor(who.floor)]
        (x, y, size), points = np.array(others).T[:, :, None], self._posts.points
        return np.asarray(
            ((points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2 >= ((size + who.size) / 2) ** 2).all(axis=0)
        )

    @cached_property
    def _useful(self) -> float:
        return max(self._system.tactics.useful_range(self._encounter, self._who), 1e-6)

    @property
    def _shoots(self) -> bool:
        return self._useful > _HAND_TO_HAND * self._who.size

    def _staying(self, foes: Sequence[Combatant]) -> list[tuple[float, Stance, Combatant]]:
        """The best two of its stances and targets where it stands, with what each costs."""
        who, found = self._who, []
        for stance in dict.fromkeys((who.stance, *_STANCES)) if self._shoots else _STANCES[:1]:
            shares = [
                self._posts.shown_at(Body(foe.at, foe.stance), stance, who.at) if self._shoots else 1.0 for foe in foes
            ]
            cost = sum(shares) / len(foes) + _CROUCHING * (stance == "crouching")
            found += [
                (cost + max(math.dist(who.at, foe.at) / self._useful - 1, 0), stance, foe)
                for foe, share in zip(foes, shares, strict=True)
                if share > 0
            ]
        return sorted(found, key=lambda each: each[0])[:2]

    def _ranked(self) -> Iterator[tuple[int | None, Stance, Combatant]]:
        """Posts from which a foe's eyes can be seen, the best first. None is where it stands."""
        foes = self._foes[:WATCHED]
        staying = self._staying(foes)
        # No other post could cost less than this.
        while staying and staying[0][0] <= _STIRRING + (not self._shoots):
            yield None, *staying.pop(0)[1:]
        scores, targets = self._scores([Body(foe.at, foe.stance) for foe in foes])
        while True:
            stance, index = divmod(int(scores.argmin()), scores.shape[1])
            if staying and staying[0][0] <= scores[stance, index]:
                yield None, *staying.pop(0)[1:]
            elif math.isfinite(scores[stance, index]):
                yield index, _STANCES[stance], foes[targets[stance, index]]
                scores[:, index] = np.inf
            else:
                return

    def _scores(self, eyes: Sequence[Body]) -> tuple[Floats, Floats]:
        """For each stance and post: what it costs to be there, and which foe is the nearest in view."""
        posts, allowance = self._posts, self.allowance
        outlooks = [[posts.outlook(eye, stance) for eye in eyes] for stance in _STANCES[: 1 + self._shoots]]
        shown = np.array([[each.shown for each in row] for row in outlooks])
        in_view = np.array([[each.eye_to_eye for each in row] for row in outlooks])
        if doors := tuple((door.a, door.b) for door in _shut_doors(self._encounter, self._who.floor)):
            open_to = ~np.array([posts.shut_off(eye.at, doors) for eye in eyes])
            shown, in_view = shown * open_to, in_view & open_to
        distance = np.where(in_view, np.array([each.distance for each in outlooks[0]]), np.inf)
        going = _STIRRING + _WALKING * self._cost / min(allowance.left, 1e9) + _RUNNING * (self._cost > allowance.free)
        beyond = distance.min(axis=1) / self._useful - 1
        if self._shoots:
            scores = shown.mean(axis=1) + np.maximum(beyond, 0) + ((0,), (_CROUCHING,))
        else:
            scores = np.where(beyond > 0, np.inf, 1)
        return scores + np.where(self._vacant, going, np.inf), distance.argmin(axis=1)

    def _chance(self, at: Point, stance: Stance, foe: Combatant) -> float:
        there = self._who.but(at=at, stance=stance, facing=bearing(at, foe.at))
        return self._system.tactics.hit_chance(self._encounter, there, foe, ground.line(self._encounter, there, foe))

    def _towards(self, index: int) -> tuple[Point, ...]:
        """As far as this go allows, ending on a post unless that would waste much of it."""
        who, left = self._who, self.allowance.left
        way = self._posts.way(who.at, self._rates, index)
        within = [place for place, post in enumerate(way) if self._cost[post] <= left and self._vacant[post]]
        if within and self._cost[way[within[-1]]] >= 0.75 * left:
            way = way[: within[-1] + 1]
        return self._afforded(self._posts.straightened((who.at, *map(self._posts.at, way)), self._rates).points)

    def _afforded(self, points: tuple[Point, ...]) -> tuple[Point, ...]:
        """As much of a path as this go pays for, stopping short of anyone who stands at its end."""
        allowance, survey = self.allowance, self._posts.survey
        if paths.price(survey, points, allowance.costs) > allowance.left:
            points = paths.cut(survey, paths.Route(points, 0, 0), allowance.left, allowance.costs).points
        others = [each for each in self._encounter.on_floor(self._who.floor) if each.id != self._who.id]
        while len(points) > 1 and any(
            math.dist(points[-1], each.at) < 0.45 * (each.size + self._who.size) for each in others
        ):
            points = _short_of(points, self._who.size / 2)
        return (points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > 1e-3))


def _short_of(points: tuple[Point, ...], metres: float) -> tuple[Point, ...]:
    """A path without its last so many metres."""
    while len(points) > 1:
        if (last := math.dist(*points[-2:])) > metres:
            return (*points[:-1], towards(points[-1], bearing(points[-1], points[-2]), metres))
        points, metres = points[:-1], metres - last
    return points


def _stairs_towards(encounter: Encounter, start: int, goals: set[int]) -> list[Stairs]:
    """The stairs from one floor by which any of some others is soonest reached."""
    floors, reached = encounter.map.floors, set(goals)
    for _ in floors:
        if found := [stairs for stairs in encounter.map.floor(start).stairs if stairs.to_floor in reached]:
            return found
        reached |= {floor.id for floor in floors if any(stairs.to_floor in reached for stairs in floor.stairs)}
    return []
