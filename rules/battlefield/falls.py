"""Going over an edge under any rule system: by a climb, by a jump, or by being thrown. All of it is a house default.

This measures the way and the fall. Each system rolls its own task, and turns the steps of a fall into its own damage.
"""

import math
from dataclasses import dataclass

from maps.base.words import metres
from maps.geometry.floor import floor_geometry
from maps.geometry.movement import CLIFF
from maps.height.drops import floor_under, has_footing, height_at
from maps.height.levels import level_of, open_to
from maps.model.body import Body
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.queries import touch
from rules.battlefield import bodies
from rules.battlefield.fall_rules import fall_rules
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Line, Ring

_HAIR = 0.05
"""Metres by which a height or a distance may miss a limit, since nobody measures to the centimetre."""
_THROWN = (1.0, 1.5)
"""How far someone can be thrown, in metres."""
_TURNS = (0, 45, -45, 90, -90)
"""The ways in which someone can be thrown, in degrees from straight ahead."""


@dataclass(frozen=True)
class WayOver:
    """A way from where someone stands, over an edge, to ground at another height."""

    start: Point
    floor: int
    at: Point
    rise: float
    """Metres by which its end is above its start. It is negative for a way down."""
    obstacle: str
    """What stops it, as a sentence. It is empty if nothing does."""

    @property
    def height(self) -> float:
        return abs(self.rise)

    @property
    def is_level(self) -> bool:
        """Whether it is no more than a step up or down."""
        return self.height <= CLIFF

    @property
    def goes_down(self) -> bool:
        return self.rise < -CLIFF

    @property
    def words(self) -> str:
        """Such as "down 3 m"."""
        return f"{'up' if self.rise > 0 else 'down'} {metres(self.height)}"

    @property
    def figures(self) -> tuple[Figure, ...]:
        return Line("path", (self.start, self.at), self.words), Ring("path", self.at, 0.4)

    def breaches(self, furthest: float) -> tuple[str, ...]:
        """The rules that it would break, for one who can carry so many metres sideways."""
        across = math.dist(self.start, self.at)
        too_far = f"That is {metres(across)} across, and the most is {metres(furthest)}."
        return tuple(filter(None, (self.obstacle, too_far if across > furthest + _HAIR else "")))


def has_edges(encounter: Encounter, who: Combatant) -> bool:
    """Whether there is anything to climb or jump from: a floor that is open to this one, or raised ground."""
    raised = (area.height > CLIFF for area in encounter.map.floor(who.floor).areas if area.kind == "raised")
    return bool(open_to(encounter.map, who.floor)) or any(raised)


def way_down(encounter: Encounter, who: Combatant, to: Point) -> WayOver:
    """The way of one who steps off towards a spot, and comes down on whatever is under it."""
    return _way(encounter, who, floor_under(encounter.map, who.floor, to), to)


def way_to_climb(encounter: Encounter, who: Combatant, to: Point) -> WayOver:
    """The way to a spot that is higher or lower. Where it is level, the climb is to the next floor over it."""
    on, direct = encounter.map, way_down(encounter, who, to)
    own = level_of(on, who.floor).elevation
    above = (floor for floor in open_to(on, who.floor) if level_of(on, floor).elevation > own)
    over = next((floor for floor in above if has_footing(on, floor, to)), None)
    return _way(encounter, who, over, to) if direct.is_level and over is not None else direct


def way_thrown(encounter: Encounter, thrower: Combatant, target: Combatant) -> WayOver | None:
    """The way over an edge or out of a broken window beside the target, as nearly straight ahead as there is one."""
    if not has_edges(encounter, target):
        return None
    ahead = bearing(thrower.at, target.at)
    spots = (towards(target.at, ahead + turn, far) for turn in _TURNS for far in _THROWN)
    ways = (way_down(encounter, target, spot) for spot in spots if encounter.map.holds(spot))
    return next((way for way in ways if way.goes_down and not way.obstacle), None)


def steps_fallen(encounter: Encounter, height: float, good_leap: bool = False) -> int:
    """How many times over a fall does its damage: once for each full 3 m, of which a good leap takes 3 m off."""
    rules = fall_rules(encounter)
    return max(0, math.floor((height - (rules.good_leap if good_leap else 0) + _HAIR) / rules.step))


def further_steps(encounter: Encounter, way: WayOver) -> int:
    """How many times over a climb is harder than the usual: once for each full 3 m after the first."""
    return max(0, steps_fallen(encounter, way.height) - 1)


def slip(way: WayOver) -> float:
    """The metres that a failed climber falls: half of a climb up, and the whole of a climb down."""
    return way.height / 2 if way.rise > 0 else way.height


def arrive(step: Step, who: int, way: WayOver) -> None:
    """Puts a combatant at the end of a way, or beside whoever is already there."""
    step.face(who, way.at)
    step.update_combatant(who, floor=way.floor, at=way.at, riding=None)
    step.update_combatant(who, at=bodies.free_spot(step.encounter, step[who]))


def end_attempt(step: Step, who: int, way: WayOver, succeeded: bool) -> None:
    """Puts someone where a climb or a jump leaves them. One who fails lies prone at the bottom."""
    if succeeded or way.goes_down:
        arrive(step, who, way)
    if not succeeded:
        step.update_combatant(who, stance="prone")


def _way(encounter: Encounter, who: Combatant, floor: int, to: Point) -> WayOver:
    on = encounter.map
    rise = height_at(on, floor, to) - height_at(on, who.floor, who.at)
    upper = floor if rise > 0 else who.floor

    # The edge is crossed on the upper floor. A railing or a sill can be got over, but not a wall or a whole pane.
    barrier = touch.barrier_between(floor_geometry(on, upper), Body(who.at), Body(to))
    obstacle = f"The {barrier} is in the way." if barrier else ""
    if barrier in ("window", "glass"):
        obstacle += " Break it first."
    if upper != who.floor and floor_under(on, upper, who.at, roofs_hold=True) != who.floor:
        obstacle = f"{who.name} has a ceiling overhead. Move out from under it first."
    return WayOver(who.at, floor, to, rise, obstacle)
