"""What a shooter could do from each position on its floor, and what would be done to it there.

Each array has a row for standing and a row for crouching. They are reckoned from what each foe would see of a figure,
so they know nothing of the foe's own cover.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from maps.base.arrays import Floats, Ints
from maps.model.grid import towards
from rules.battlefield import distances, perception
from rules.battlefield.lighting import light
from rules.model.encounter import Combatant
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.positions import Exposure, positions_on
from rules.planning.tactics.ground.routes import Routes, shut_doors
from rules.planning.tactics.matchups import ArmedSheet, Matchup, hurt, profile_of
from rules.planning.tactics.weapons import WATCHED, priority

UNSEEN = 0.7
"""The share of the danger in dim light that is left in the dark. It is much, as a gun's flash gives it away."""

_OUTLINED = 0.2
"""How likely a foe in the dark is taken to be to show against a light."""
_WALKS_FIRST = 0.4
"""How likely a foe is taken to be to walk nearer, and round any cover that is close, before it fires."""
_UNDER_FIRE = 0.3
_AT_ITS_BACK = 2.0
"""How many times over it counts what a foe gains by being behind it, as that foe will then choose it for a target."""


@dataclass(frozen=True, eq=False)
class Facing:
    """A shooter and one foe, by day."""

    offence: Floats
    danger: Floats
    shown: Floats


@lru_cache(2048)
def _facing(exposure: Exposure, ours: Matchup, theirs: Matchup, walk: float) -> Facing:
    metres, shown = exposure.distance, exposure.shown
    offence = exposure.eye_to_eye * ours.over(metres)

    # Cover is no help against someone who can walk up and strike.
    if theirs.melee:
        danger = np.broadcast_to(
            theirs.best * np.where(metres <= walk + theirs.reach, 1, walk / (3 * metres + 1e-9)), shown.shape
        )
    else:
        left, flanked = theirs.through_cover(shown), np.clip(2 - metres / max(walk, 1e-6), 0, 1)
        after_a_walk = np.maximum(left, flanked) * theirs.over(np.maximum(metres - walk, 0))
        danger = np.maximum(left * theirs.over(metres), _WALKS_FIRST * after_a_walk)
    return Facing(offence.astype(np.float32), danger.astype(np.float32), shown.astype(np.float32))


class Prospects:
    """One shooter with one weapon, against the nearest of its foes."""

    def __init__(self, beliefs: Beliefs, routes: Routes, profile: ArmedSheet) -> None:
        self._beliefs, self._routes, self._profile, self._positions = beliefs, routes, profile, routes.positions
        encounter, who = beliefs.encounter, beliefs.who
        self.foes = [foe for foe in beliefs.foes if perception.may_perceive(encounter, who, foe)][:WATCHED]

    def ours(self, foe: Combatant) -> Matchup:
        return self._profile.against(profile_of(self._beliefs.encounter, foe))

    def theirs(self, foe: Combatant) -> Matchup:
        return profile_of(self._beliefs.encounter, foe).against(self._profile)

    @cached_property
    def facings(self) -> list[Facing]:
        return [self._facing_of(foe) for foe in self.foes]

    @cached_property
    def lit(self) -> Ints | None:
        """The light on each position, where 0 is dark. None where that makes no difference."""
        lighting = light.lighting_on(self._beliefs.encounter, self._beliefs.who.floor)
        return None if lighting.daylight or self._beliefs.who.light else self._positions.light(lighting)

    @cached_property
    def danger(self) -> Floats:
        """The harm that it can expect each go."""
        danger = sum(self._dangers)
        for shape in self._routes.avoided:
            danger = danger + _UNDER_FIRE * self._positions.inside(shape)
        return np.asarray(danger)

    def danger_when_facing(self) -> Floats:
        """For each foe, the danger once it has turned to that one, which may put others at its back."""
        found = np.repeat(self.danger[None], len(self.foes), axis=0)
        gains = [_AT_ITS_BACK * (self.theirs(foe).from_behind - 1) for foe in self.foes]
        for one, other in combinations(range(len(self.foes)), 2):
            if max(gains[one], gains[other]) > 0:
                (x, y), (other_x, other_y) = (self._positions.bearings_from(self.foes[n].at)[0] for n in (one, other))
                between = (x * other_x + y * other_y < 0).astype(np.float32)
                found[one] += max(gains[other], 0) * between * self._dangers[other]
                found[other] += max(gains[one], 0) * between * self._dangers[one]
        return found

    @cached_property
    def _dangers(self) -> list[Floats]:
        encounter, heeded = self._beliefs.encounter, 0.1 if self._beliefs.bold else 1
        return [
            heeded * (1 - hurt(encounter, foe) / 2) * facing.danger * self._by_light(foe)
            for foe, facing in zip(self.foes, self.facings, strict=True)
        ]

    def offence(self) -> Floats:
        """For each foe, the harm of an attack on it, made less for those who matter less than the worst."""
        weights = [priority(self._beliefs, foe) for foe in self.foes]
        gains = (self._advantage(foe) * (weight / max(weights)) for foe, weight in zip(self.foes, weights, strict=True))
        return np.array([facing.offence * gain for facing, gain in zip(self.facings, gains, strict=True)])

    def danger_to_friends(self) -> float:
        """The harm that these foes can do each go to its friends, reckoned as if they were like itself."""
        friends = (friend for friend in self._beliefs.friends if friend.floor == self._beliefs.who.floor)
        places = [(int(friend.stance != "standing"), self._positions.nearest(friend.at)) for friend in friends]
        places = [place for place in places if place[1] is not None]
        return sum(max((float(danger[place]) for place in places), default=0.0) for danger in self._dangers)

    def _advantage(self, foe: Combatant) -> NDArray[np.floating]:
        """What an attack from each position gains by surprise, and loses for want of light on the foe."""
        encounter, who = self._beliefs.encounter, self._beliefs.who
        ours, (offsets, metres) = self.ours(foe), self._positions.bearings_from(foe.at)
        gain: NDArray[np.floating] = np.ones(len(metres), np.float32)
        # Nobody circles a foe who is facing it, or the two would go round and round.
        if foe.id not in self._beliefs.misplaced and not distances.in_front(foe, who.at):
            gain[towards((0.0, 0.0), foe.facing, 1.0) @ offsets < -foe.size] = ours.from_behind
        if self.lit is None and light.is_day(encounter, foe.floor):
            return gain

        apart = metres > distances.ARMS_LENGTH
        if self.lit is not None and foe.eyes == "plain":
            gain = np.where(apart & (self.lit == 0), np.maximum(gain, ours.from_the_dark), gain)
        level = light.light_at(encounter, foe) if who.eyes == "plain" else "bright"
        if level == "dark" and not foe.muzzle_flash:
            gain = gain * np.where(apart, _OUTLINED, 1)
        return gain if level == "bright" else gain * ours.in_dim_light

    def _by_light(self, foe: Combatant) -> Floats | float:
        """The share of the danger from a foe that the light on each position leaves."""
        if self.lit is None or foe.eyes == "thermal":
            return 1.0
        dim = self.theirs(foe).in_dim_light
        return np.take((UNSEEN * dim, dim, 1.0) if foe.eyes == "plain" else (dim, 1.0, 1.0), self.lit)

    def _facing_of(self, foe: Combatant) -> Facing:
        encounter, who, positions = self._beliefs.encounter, self._beliefs.who, self._positions
        below = positions_on(encounter.map, foe.floor)
        eye = foe.at if (index := below.nearest(foe.at)) is None else below.at(index)
        across = None if foe.floor == who.floor else perception.geometry_towards(encounter, foe, who.floor)
        exposure = positions.exposure(eye, across)
        facing = _facing(exposure, self.ours(foe), self.theirs(foe), profile_of(encounter, foe).walk)
        if across is None and (doors := shut_doors(encounter.map.floor(who.floor))):
            open_to = ~positions.shut_off(eye, tuple((door.a, door.b) for door in doors))
            return Facing(facing.offence * open_to, facing.danger * open_to, facing.shown)
        return facing
