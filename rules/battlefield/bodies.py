"""Bodies take up room, under every rule system. All of this is a house default, which the GM may overrule."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import shapely

from maps.geometry.blockers import CORNERS, Blocker, ground_held
from maps.model.grid import towards
from maps.model.map import Point
from maps.queries import paths
from rules.battlefield.distances import ARMS_LENGTH, geometry_at
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter

_BERTH = 0.2
"""Added to half of a base, which gives 0.6 m for an ordinary person."""
_WIDEST = ARMS_LENGTH - 0.1
"""However large a creature is, its foes can get near enough to strike it."""
_STEP_BACK = 0.05
_GAP = 0.001


@dataclass(frozen=True)
class Obstruction:
    """Someone who takes up room, as one mover finds them."""

    who: Combatant
    blocker: Blocker
    passable: bool
    """The mover may walk past, and only may not stop there."""


def obstructions(encounter: Encounter, mover: Combatant, near: Sequence[Point] = ()) -> Iterator[Obstruction]:
    """Everyone who takes up room for a mover. With a path as `near`, those far from it are left out."""
    system = system_of(encounter)
    others = [other for other in encounter.on_floor(mover.floor) if other.id != mover.id]
    if near:
        (left, *_, right), (top, *_, bottom) = (sorted(2 * axis) for axis in zip(*near, strict=True))
        others = [
            other
            for other in others
            if max(left - other.at[0], other.at[0] - right, top - other.at[1], other.at[1] - bottom)
            < other.size + mover.size + _BERTH
        ]
    marching = bool(others) and system.condition(encounter, mover).army
    for other in others:
        condition, friend = system.condition(encounter, other), encounter.allied(mover, other)

        # The fallen take up no room, and those in one vehicle move together.
        if condition.out or (mover.riding is not None and other.riding == mover.riding):
            continue

        # An army blocks with its whole token. One person does not hold up an army, and may stand among a friendly one.
        if marching and condition.army:
            radius = (other.size + mover.size) / 2
        elif marching or (condition.army and friend):
            continue
        else:
            radius = other.size / 2 + _BERTH if condition.army else min(other.size / 2 + _BERTH, _WIDEST)

        # Friends and the prone can be passed.
        yield Obstruction(other, Blocker(other.at, radius), friend or (other.stance == "prone" and not condition.army))


def blockers(encounter: Encounter, mover: Combatant, without: Collection[int] = ()) -> tuple[Blocker, ...]:
    """The foes whom a mover must go round, leaving out those with these ids."""
    found = obstructions(encounter, mover)
    return tuple(body.blocker for body in found if not (body.passable or body.who.id in without))


def foes_met(encounter: Encounter, mover: Combatant, path: Sequence[Point]) -> list[tuple[float, Combatant]]:
    """The foes whom a path runs into, in order, each with the metres walked by then."""
    met = (
        (_metres_to(encounter, mover, path, body), body.who)
        for body in obstructions(encounter, mover, path)
        if not body.passable
    )
    return sorted(((metres, foe) for metres, foe in met if metres is not None), key=lambda meeting: meeting[0])


def stood_on(encounter: Encounter, mover: Combatant, at: Point) -> list[Combatant]:
    """Those on whom a mover would be standing at this spot. Nobody stops on anyone but the fallen."""
    return [
        body.who
        for body in obstructions(encounter, mover, (at,))
        if math.dist(at, body.who.at) < body.blocker.radius - _GAP
        and shapely.intersects_xy(ground_held(geometry_at(encounter, mover), body.blocker), *at)
    ]


def stopped(encounter: Encounter, mover: Combatant, path: tuple[Point, ...], metres: float) -> tuple[Point, ...]:
    """The first so many metres of a path, or as much less as it takes not to end on anyone."""
    path = paths.short_of(path, max(paths.length_of(path) - metres, 0) + _GAP)
    while len(path) > 1 and stood_on(encounter, mover, path[-1]):
        path = paths.short_of(path, _STEP_BACK * mover.size)
    return path


def free_spot(encounter: Encounter, mover: Combatant) -> Point:
    """Where a mover who has just arrived can stand: where it is or, if someone is there, the nearest place beside."""
    geometry = geometry_at(encounter, mover)
    around = (towards(mover.at, angle, bases * mover.size) for bases in (1, 2) for angle in range(0, 360, 45))
    beside = (spot for spot in around if geometry.holds(spot) and not paths.blocked(geometry, (mover.at, spot)))
    return next((spot for spot in chain([mover.at], beside) if not stood_on(encounter, mover, spot)), mover.at)


def _metres_to(encounter: Encounter, mover: Combatant, path: Sequence[Point], body: Obstruction) -> float | None:
    if len(path) < 2 or paths.nearest_approach(path, body.who.at) > body.blocker.radius * CORNERS:
        return None
    return paths.metres_to(geometry_at(encounter, mover), path, body.blocker)
