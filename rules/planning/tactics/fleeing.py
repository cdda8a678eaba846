"""Running away: to the edge of the map, or else to somewhere far from the foe and out of its sight."""

from typing import NamedTuple

import numpy as np

from maps.base.arrays import Floats
from maps.model.map import Point
from rules.battlefield import distances, perception
from rules.model.briefing import GivenUp
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.routes import Manoeuvre, Routes

_CORNERED = 3
"""With a foe in sight and within this many bases, the beaten dare not turn their backs."""
_CLEAR_AWAY = 25
"""This many bases from every foe and out of their sight, it has got away."""
_EDGE = 2.5
"""Within this many bases of the edge, it is off the map."""
_NEARER = 0.8
"""A way is given up if it passes a foe at less than this share of the present distance."""
_TRIED = 6


class Flight(NamedTuple):
    """A move away, and whether the combatant is out of the fight at the end of it."""

    plan: Manoeuvre
    ends: GivenUp = ""


def flee(beliefs: Beliefs, routes: Routes, why: str, beaten: bool) -> Flight:
    """One who is `beaten` surrenders when cornered. One who is only told to flee then stands and fights."""
    who, on = beliefs.who, beliefs.encounter.map
    stay = Manoeuvre((who.at,), who.stance, why=why)
    cornered = Flight(
        Manoeuvre((who.at,), who.stance, why=f"{why}, and there is no way out"), "surrendered" if beaten else ""
    )
    near = [
        foe for foe in beliefs.foes if foe.floor == who.floor and distances.apart(who, foe.at) <= _CORNERED * who.size
    ]
    if beaten and any(perception.sees(beliefs.encounter, who, near)):
        return cornered
    if _is_away(beliefs, who.at):
        return Flight(stay, "fled")
    if routes.allowance.left <= 0:
        return Flight(stay)

    points = routes.positions.points
    to_edge = np.minimum(points, (on.width, on.height) - points).min(axis=1)
    gained = _apart(beliefs, points) - _apart(beliefs, np.array([who.at]))
    exits = np.where(to_edge <= _EDGE * who.size, routes.cost - gained, np.inf)
    refuges = np.where(gained > who.size, routes.cost / 2 - gained, np.inf)
    for costs in (exits if _is_outdoors(beliefs) else refuges, refuges):
        costs = np.where(routes.vacant, costs, np.inf)
        for index in np.argsort(costs, kind="stable")[:_TRIED].tolist():
            if not (np.isfinite(costs[index]) and _keeps_clear(beliefs, routes, index)):
                continue
            if len(path := routes.to_position(index)) > 1:
                return Flight(Manoeuvre(path, why=why, heading="away"), "fled" if _is_away(beliefs, path[-1]) else "")
    if not _is_outdoors(beliefs) and (down := routes.to_floors({on.floors[0].id}, why)):
        return Flight(down)
    return cornered


def _is_outdoors(beliefs: Beliefs) -> bool:
    """Whether it is on the first floor, the only one whose edge leads anywhere."""
    return beliefs.who.floor == beliefs.encounter.map.floors[0].id


def _apart(beliefs: Beliefs, points: Floats) -> Floats:
    """How far each point is from the nearest foe. With no foe known, all are alike."""
    if not beliefs.foes:
        return np.zeros(len(points))
    return np.asarray(np.min([np.hypot(*(points - foe.at).T) for foe in beliefs.foes], axis=0))


def _keeps_clear(beliefs: Beliefs, routes: Routes, index: int) -> bool:
    who, passed = beliefs.who, routes.positions.points[routes.way(index)]
    apart = _apart(beliefs, np.vstack((who.at, passed)))
    return bool(apart.min() >= min(_NEARER * apart[0], _CLEAR_AWAY * who.size / 2))


def _is_away(beliefs: Beliefs, at: Point) -> bool:
    who, on = beliefs.who.but(at=at), beliefs.encounter.map
    if _is_outdoors(beliefs) and min(*at, on.width - at[0], on.height - at[1]) <= _EDGE * who.size:
        return True
    far = bool(beliefs.foes) and all(distances.apart(foe, at) >= _CLEAR_AWAY * who.size for foe in beliefs.foes)
    return far and not any(perception.in_line_of_sight(beliefs.encounter, who, beliefs.foes))
