"""Getting within reach of a foe, for those who fight hand to hand and for a shooter with no shot."""

import math

import numpy as np

from maps.model.grid import bearing
from maps.model.map import Point
from rules.battlefield import distances, perception
from rules.engine.systems import system_of
from rules.model.encounter import Combatant
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.routes import Manoeuvre, Routes
from rules.planning.tactics.matchups import ArmedSheet, profile_of
from rules.planning.tactics.weapons import LATER, priority

_CONSIDERED = 5
_TRIED = 3
_WALKS = 3
"""A shooter with no shot stops running this many walks from its foe."""
_GANGING_UP = 1.3
_LEAST_HARM = 1e-3
"""Even a foe whom it can hardly hurt is better than none."""


def close_in(beliefs: Beliefs, routes: Routes, profile: ArmedSheet, foes: list[Combatant]) -> Manoeuvre | None:
    """Stays with a foe that it can strike already, or else makes for the one that is best worth the way."""
    who = beliefs.who
    foes = [foe for foe in foes if foe.floor == who.floor][:_CONSIDERED]
    in_reach = [foe for foe in foes if _can_strike(beliefs, profile, who.at, foe)]
    if in_reach:
        return Manoeuvre((who.at,), "standing", max(in_reach, key=lambda foe: _worth(beliefs, profile, foe)))

    def after_the_way(foe: Combatant) -> float:
        if (way := routes.beside(foe.at)) is None:
            return 0.0
        beyond = way[1] - _reach(beliefs, profile, foe) - routes.allowance.free
        goes = min(1 + beyond / routes.allowance.left, 200) if beyond > 0 else 0
        return float(_worth(beliefs, profile, foe) * LATER**goes)

    worth, foe = max(((after_the_way(foe), foe) for foe in foes), key=lambda pair: pair[0], default=(0.0, None))
    return _towards(beliefs, routes, profile, foe) if foe and worth else None


def _reach(beliefs: Beliefs, profile: ArmedSheet, foe: Combatant) -> float:
    matchup = profile.against(profile_of(beliefs.encounter, foe))
    return matchup.reach if matchup.melee else distances.ARMS_LENGTH


def _worth(beliefs: Beliefs, profile: ArmedSheet, foe: Combatant) -> float:
    harm = max(profile.against(profile_of(beliefs.encounter, foe)).best, _LEAST_HARM)
    engaged = any(distances.adjacent(beliefs.encounter, friend, foe) for friend in beliefs.friends)
    return harm * priority(beliefs, foe) * (_GANGING_UP if engaged else 1)


def _can_strike(beliefs: Beliefs, profile: ArmedSheet, at: Point, foe: Combatant) -> bool:
    encounter, who = beliefs.encounter, beliefs.who
    if math.dist(at, foe.at) > _reach(beliefs, profile, foe) and not distances.adjacent_to_spot(
        encounter, foe, who.floor, at
    ):
        return False
    there = who.but(at=at, stance="standing", facing=bearing(at, foe.at))
    line = perception.line_to(encounter, there, foe)
    if not line.obstacles:
        return line.adjacent or line.distance <= _reach(beliefs, profile, foe)

    # Whether a blow gets past what is in the way depends on where the striker stands.
    armed = there.but(character=profile.figure.character)
    return bool(system_of(encounter).tactics.estimates(encounter.with_combatants(armed), armed, foe, line))


def _towards(beliefs: Beliefs, routes: Routes, profile: ArmedSheet, foe: Combatant) -> Manoeuvre | None:
    """To a position beside the foe, and behind it if that leaves time to strike."""
    positions, allowance = routes.positions, routes.allowance
    reach, offsets = _reach(beliefs, profile, foe), positions.points - foe.at
    beside = np.flatnonzero((np.hypot(*offsets.T) <= reach) & routes.vacant & (routes.cost <= allowance.free))
    army = system_of(beliefs.encounter).condition(beliefs.encounter, foe).army
    behind = {index: not army and not distances.in_front(foe, positions.at(index)) for index in beside.tolist()}
    for index in sorted(behind, key=lambda index: (not behind[index], routes.cost[index]))[:_TRIED]:
        if _can_strike(beliefs, profile, positions.at(index), foe):
            why = f"to get behind {foe.name}" if behind[index] else ""
            return Manoeuvre(routes.to_position(index), "standing", foe, why)

    gap = 0.85 * reach
    way = routes.beside(foe.at)
    too_far = way is not None and way[1] - reach > allowance.free
    if way and too_far and not profile.against(profile_of(beliefs.encounter, foe)).melee:
        # A run would spoil the shot, so a shooter walks the last of the way.
        path = routes.to_point(foe.at, gap, max(allowance.free, way[1] - _WALKS * profile.walk))
        return Manoeuvre(path, "standing", foe, f"there is no shot at {foe.name} yet") if path else None
    if too_far and not beliefs.bold and _would_be_struck_first(beliefs, profile, foe, allowance.left):
        path = routes.to_point(foe.at, gap, allowance.free)
        return (path and Manoeuvre(path, "standing", foe, f"a run would give {foe.name} a free blow")) or None
    path = routes.to_point(foe.at, gap, math.inf if too_far else allowance.free)
    if path and not too_far and math.dist(path[-1], foe.at) > reach:
        # A friend stands where it would have stopped, but there may be room between that friend and the foe.
        nearer = routes.to_point(foe.at, (beliefs.who.size + foe.size) / 2, allowance.free)
        path = nearer if nearer and math.dist(nearer[-1], foe.at) <= reach else path
    return Manoeuvre(path, "standing", foe, f"to close with {foe.name}") if path else None


def _would_be_struck_first(beliefs: Beliefs, profile: ArmedSheet, foe: Combatant, run: float) -> bool:
    """Whether a run would end within a walk of a foe who fights hand to hand, and who has nobody else to strike."""
    theirs = profile_of(beliefs.encounter, foe)
    matchup = theirs.against(profile)
    busy = any(distances.apart(friend, foe.at) <= matchup.reach for friend in beliefs.friends)
    if system_of(beliefs.encounter).condition(beliefs.encounter, foe).army:
        return False  # An army's whole march is free.
    return matchup.melee and not busy and distances.apart(beliefs.who, foe.at) - run <= theirs.walk + matchup.reach
