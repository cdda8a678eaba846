"""Where the rounds of an attack end. The rules say how many hit; the rest fly wide, until something stops them."""

import math
from random import Random

import numpy as np

from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import PANE, STOPS
from maps.model.grid import bearing, towards
from maps.model.map import Point, Prop, Wall
from maps.queries.areas import thing_at
from rules.effects.attacks import SeenAttack
from rules.model.cues import Round

_MOST_ROUNDS, _PELLETS = 12, 9
"""More than this could not be told apart."""
_CHEST = 1.3
"""The height at which a miss flies, in metres."""
_NEAR_MISS, _WIDE_MISS = 0.5, 1.0
"""How far to one side of its target a miss passes."""
_CARRIES = {"thrown": 1.5, "arrow": 4.0, "shotgun": 3.0, "suppression": 3.0}
_FURTHEST = 9.0
"""How far beyond its target a miss is followed."""
_COVER = 2.0
"""Low cover that stands this near in front of the target takes some of the misses."""
_FACE = 0.07
"""A round ends this far short of the middle of a wall, so that it shows only from the side that it struck."""


def rounds_of(geometry: FloorGeometry, attack: SeenAttack, traceable: bool) -> tuple[Round, ...]:
    """The rounds of an attack, in the order of firing. The same attack always gives the same.

    Unless it is `traceable`, nothing depends on where it came from: its misses strike the ground round the target.
    """
    strike, luck = attack.strike, Random(f"{attack.aim}{attack.dice}")
    if strike.form in ("blade", "blow", "blast"):
        return ()
    count = _PELLETS if strike.form == "shotgun" else min(max(strike.rounds, strike.hits, 1), _MOST_ROUNDS)
    hits = min(strike.hits * (_PELLETS // 2 if strike.form == "shotgun" else 1), count)
    hitting = set(luck.sample(range(count), hits))

    # Fire on an area sweeps it from side to side. Misses at one target fall on either side of it.
    def aside(number: int) -> float:
        if strike.radius:
            return strike.radius * (2 * (number + luck.random()) / count - 1)
        return luck.choice((-1, 1)) * luck.uniform(_NEAR_MISS, _WIDE_MISS)

    def miss(number: int) -> Round:
        if traceable and attack.origin != attack.aim:
            return _flown(geometry, attack, aside(number), luck)
        return _in_the_ground(geometry, attack.aim, max(strike.radius, _WIDE_MISS), luck)

    return tuple(
        _hit(geometry, attack, traceable, luck) if number in hitting else miss(number) for number in range(count)
    )


def _hit(geometry: FloorGeometry, attack: SeenAttack, traceable: bool, luck: Random) -> Round:
    if attack.target:
        return Round(towards(attack.aim, luck.uniform(0, 360), luck.uniform(0, 0.15)), "body")
    thing = thing_at(geometry, attack.aim, _FACE)
    if thing is None or (isinstance(thing, Wall) and thing.window):
        return Round(attack.aim, "nothing")
    if not traceable:
        return Round(attack.aim, "nothing")
    heading = bearing(attack.origin, attack.aim)
    along = bearing(thing.a, thing.b) if isinstance(thing, Wall) else heading + 90
    spot = towards(attack.aim, along, luck.uniform(-0.2, 0.2))
    return Round(towards(spot, heading, -_FACE if isinstance(thing, Wall) else 2 * _FACE), "thing", thing.material)


def _in_the_ground(geometry: FloorGeometry, aim: Point, within: float, luck: Random) -> Round:
    heading, metres = luck.uniform(0, 360), luck.uniform(0.7, max(within, 1.2))
    return first_struck(geometry, aim, heading, metres, 0.0, 0.0) or Round(towards(aim, heading, metres), "ground")


def _flown(geometry: FloorGeometry, attack: SeenAttack, aside: float, luck: Random) -> Round:
    origin, form, apart = attack.origin, attack.strike.form, math.dist(attack.origin, attack.aim)
    # At arm's length a miss by a metre would go off sideways.
    heading = bearing(origin, attack.aim) + math.degrees(math.atan2(aside, max(apart, 2.5 * abs(aside))))
    metres = apart + luck.uniform(0.3, 1) * _CARRIES.get(form, _FURTHEST)
    low_from = max(apart - _COVER, apart / 2) if luck.random() < 0.5 else math.inf
    if struck := first_struck(geometry, origin, heading, metres, low_from, apart):
        return struck
    end = towards(origin, heading, metres)
    return Round(end, "ground" if form in _CARRIES and geometry.holds(end) else "nothing")


def first_struck(
    geometry: FloorGeometry, origin: Point, heading: float, metres: float, low_from: float, glass_from: float
) -> Round | None:
    """A round as it ends in the first thing on its way. Low things and glass count only beyond so many metres."""
    end = towards(origin, heading, metres)
    (x0, x1), (y0, y1) = sorted((origin[0], end[0])), sorted((origin[1], end[1]))
    panels = geometry.panels[geometry.panels.meet((x0, y0, x1, y1))]
    (ax, ay, bx, by), (dx, dy) = panels.ends, towards((0.0, 0.0), heading, 1.0)
    with np.errstate(divide="ignore", invalid="ignore"):
        crossing = dx * (by - ay) - dy * (bx - ax)
        apart = ((ax - origin[0]) * (by - ay) - (ay - origin[1]) * (bx - ax)) / crossing
        along = ((ax - origin[0]) * dy - (ay - origin[1]) * dx) / crossing
    height = geometry.elevation(origin) + _CHEST
    met = (along >= 0) & (along <= 1) & (apart > _FACE) & (apart <= metres) & panels.have(STOPS)
    met &= (panels.bottom <= height) & ((panels.top >= height) | (apart >= low_from))
    met &= ~panels.have(PANE) | (apart >= glass_from)
    if not met.any():
        return None
    first = int(np.argmin(np.where(met, apart, np.inf)))
    thing = panels.things[first]
    spot = towards(origin, heading, float(apart[first]) + (2 * _FACE if isinstance(thing, Prop) else -_FACE))
    # Glass breaks only where the rules say so, and so a miss is lost before it.
    if panels.have(PANE)[first]:
        return Round(spot, "nothing")
    return Round(spot, "thing", thing.material) if isinstance(thing, Wall | Prop) else Round(spot, "ground")
