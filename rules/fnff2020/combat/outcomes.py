"""The exact odds of how hits leave their target, through location, wearing armour and every save.

Hits are taken one after another. What earlier ones have done to armour and limbs is a `_Wear`, and for each of those
an array holds the chance of every total of damage, awake and stunned. What is missing from them all is death.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from maps.base.caching import by_identity
from maps.model.body import LOCATIONS, Location
from rules.battlefield.gunfire.locations import location_odds
from rules.dice.notation import D10
from rules.dice.odds import Odds, totals
from rules.engine.protocols.options import WORTH
from rules.engine.system import Outcome
from rules.firefight.combat.hits import Hit
from rules.fnff2020.combat.damage import stopping_power, taken
from rules.fnff2020.model import armour, wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.house_rules import Rules

MISS, NO_HARM = Outcome("Miss", "unhurt"), Outcome("No harm", "unhurt")
STUNNED, DEAD = Outcome("Stunned", "out"), Outcome("Dead", "dead")
WOUNDED = tuple(
    Outcome(f"{name} wound", wound_track.harm_of(step))
    for step, name in enumerate(("Light", "Serious", "Critical", "Mortal"), 1)
)
_MILDEST_FIRST = (MISS, NO_HARM, *WOUNDED, STUNNED, DEAD)

_MOST_WORK = 500
"""With more states of the armour than this to follow, counting is too slow for a card that follows the pointer."""
_NEGLIGIBLE = 1e-12

Chances: TypeAlias = NDArray[np.float64]


class _Wear(NamedTuple):
    """What the hits so far have done that changes what the next one does."""

    pierced: tuple[Location, ...] = ()
    lost: frozenset[Location] = frozenset()


class _Counter:
    """Counts what one kind of hit does to one victim."""

    def __init__(self, hit: Hit, victim: Character, rules: Rules, exact: bool) -> None:
        self._hit, self._victim, self._rules, self._exact = hit, victim, rules, exact
        self._size, body = wound_track.last_box(rules) + 1, victim.level("body")
        self._places = location_odds(rules.locations, hit.among if hit.rerolled else LOCATIONS)
        needs = [wound_track.stun_save(body, total, rules) + hit.damage.stun for total in range(self._size)]
        self._stays_up = np.clip(np.array(needs) / len(D10.faces), 0, 1)
        self._lives = min(body / len(D10.faces), 1.0)
        self._wounds = lru_cache(None)(self._count_wounds)

    def start(self) -> dict[_Wear, Chances]:
        chances = np.zeros((2, self._size))
        chances[int(self._victim.out), min(self._victim.damage, self._size - 1)] = not self._victim.dead
        return {_Wear(): chances}

    def _count_wounds(self, location: Location, pierced: int) -> Chances:
        """The chance of each amount of damage from a hit on a location whose armour has been pierced so often."""
        hit, victim, rules = self._hit, self._victim, self._rules
        for _ in range(pierced):
            victim = armour.pierced(victim, location, rules)
        stops = stopping_power(hit.damage, location, hit.cover.get(location, 0), victim, rules)
        head, modifier = location == "head", victim.build(rules).modifier
        found = np.zeros(self._size + 1)
        for rolled, chance in totals(hit.damage.dice).items():
            wound = taken(hit.damage.points(rolled), stops, hit.damage.piercing, head, modifier, rules)
            found[min(wound, self._size)] += chance
        return found

    def _wounded(self, before: Chances, wounds: Chances) -> Chances:
        """The chances after a wound of each of these sizes, and its stun save."""
        awake, stunned = (np.convolve(row, wounds)[: self._size] for row in before)
        return np.array([awake * self._stays_up, stunned + awake * (1 - self._stays_up)])

    def _at(self, location: Location, wear: _Wear, before: Chances) -> Iterator[tuple[_Wear, Chances]]:
        victim, rules = self._victim, self._rules
        spared = location in wear.lost or victim.cyberlimb(location) or victim.is_gone(location, rules)
        if spared or location not in self._hit.among:
            yield wear, before
            return
        wounds = self._wounds(location, wear.pierced.count(location)).copy()
        yield wear, before * wounds[0]
        wounds[0] = 0.0

        if self._exact and rules.layers.wear and armour.layers_at(victim, location, rules):
            wear = wear._replace(pierced=tuple(sorted((*wear.pierced, location))))
        maiming = wounds * (np.arange(len(wounds)) > rules.damage.maims_over) * (location != "torso")
        if (wounds - maiming).any():
            yield wear, self._wounded(before, wounds - maiming)
        if location != "head" and maiming.any():
            after = wear._replace(lost=wear.lost | {location}) if self._exact else wear
            yield after, self._wounded(before, maiming) * self._lives

    def after_a_hit(self, states: dict[_Wear, Chances]) -> dict[_Wear, Chances]:
        found: defaultdict[_Wear, Chances] = defaultdict(lambda: np.zeros((2, self._size)))
        for wear, before in states.items():
            for location, share in self._places.items():
                for after, chances in self._at(location, wear, before):
                    found[after] += share * chances
        return {wear: chances for wear, chances in found.items() if chances.sum() > _NEGLIGIBLE}

    def tally(self, states: dict[_Wear, Chances]) -> Chances:
        """The chance of each outcome, in the order of _MILDEST_FIRST."""
        awake, stunned = sum(states.values(), np.zeros((2, self._size)))
        found = np.zeros(len(_MILDEST_FIRST))
        for total in np.flatnonzero(awake + stunned).tolist():
            step = min(wound_track.step_of(total, self._rules), len(WOUNDED))
            if total == self._victim.damage:
                found[1] += awake[total] + stunned[total]
            else:
                found[1 + step] += awake[total]
                found[-2] += stunned[total]
        found[-1] = max(1 - found.sum(), 0.0)
        return found


def _tallies(hit: Hit, victim: Character, rules: Rules, most: int, exact: bool) -> list[Chances] | None:
    """The chance of each outcome after each number of hits up to `most`. None if that is too much to count."""
    counter, work = _Counter(hit, victim, rules, exact), 0
    states, found = counter.start(), [np.eye(len(_MILDEST_FIRST))[0]]
    for _ in range(most):
        if exact and (work := work + len(states)) > _MOST_WORK:
            return None
        states = counter.after_a_hit(states)
        found.append(counter.tally(states))
    return found


def _named(chances: Chances) -> Odds[Outcome]:
    return {outcome: share for outcome, share in zip(_MILDEST_FIRST, chances.tolist(), strict=True) if share > 1e-9}


def outcomes(hit: Hit, hits: Odds[int], victim: Character, rules: Rules) -> Odds[Outcome] | None:
    """The odds of how an attack leaves someone, given the odds of each number of hits. None if too many to count."""
    wearing = sum(bool(rules.layers.wear and armour.layers_at(victim, at, rules)) for at in hit.among)
    if comb(max(hits) + wearing, wearing + 1) > _MOST_WORK:
        return None
    if (tallies := _tallies(hit, victim, rules, max(hits), exact=True)) is None:
        return None
    return _named(np.sum([tallies[number] * chance for number, chance in hits.items()], axis=0))


def blast_outcomes(hits: Iterable[tuple[Hit | None, float]], victim: Character, rules: Rules) -> Odds[Outcome]:
    """The odds of how a blast leaves someone, given each hit that it may deal (or None) with its chance."""
    found = np.zeros(len(_MILDEST_FIRST))
    for hit, share in hits:
        found += share * (_roughly(hit, victim, rules, 1)[1] if hit else np.eye(len(found))[0])
    return _named(found)


@by_identity(1)
def _counted(rules: Rules) -> dict[object, list[Chances]]:
    """The tallies already counted under these rules. A rehearsal asks about the same few hits thousands of times."""
    return {}


def _roughly(hit: Hit, victim: Character, rules: Rules, most: int) -> list[Chances]:
    """The tallies as if armour did not wear, which for one hit is exact."""
    known, body = _counted(rules), (victim.body, victim.damage, victim.state, victim.lost)
    key = (hit.damage, hit.among, tuple(hit.cover.items()), hit.rerolled, body, victim.armour, victim.cyberware)
    if len(known) > 4096:
        known.clear()
    if len(known.get(key, ())) <= most:
        known[key] = _tallies(hit, victim, rules, most, exact=False) or []
    return known[key]


_WORTH = np.array([WORTH[outcome.harm] for outcome in _MILDEST_FIRST])
_MOST_RECKONED = 12


def harm_of(hit: Hit, hits: Odds[int], victim: Character, rules: Rules) -> float:
    """What an attack is worth to the tactics. It leaves out the wear of armour, and hits beyond the twelfth."""
    tallies = _roughly(hit, victim, rules, min(max(hits), _MOST_RECKONED))
    return round(sum(chance * float(tallies[min(n, _MOST_RECKONED)] @ _WORTH) for n, chance in hits.items()), 9)
