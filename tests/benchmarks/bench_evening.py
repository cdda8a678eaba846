"""Five hundred moves in both windows, among 2,000 walls and 100 tokens, with every one kept for undo."""

import math
from random import Random

from maps.grid import bearing, towards
from rules.actions.movement import Move, Place
from rules.scenes.parts import way
from tests.benchmarks.harness import Result, median_ms, resident_mb
from tests.benchmarks.seeded import open_ground, spots
from tests.benchmarks.stage import PARTY, crowd, drop_ms, staged

_MOVES, _STRETCH, _STRIDE = 500, 50, 6


def jobs():
    with staged(crowd(open_ground(2_000))) as gm:
        walkers, walk = gm.encounter.combatants[1:PARTY], _walker(gm)
        first = drop_ms(gm)
        early = median_ms(walk, range(_STRETCH))
        memory = resident_mb()
        median_ms(walk, range(_STRETCH, _MOVES - _STRETCH))
        late = median_ms(walk, range(_MOVES - _STRETCH, _MOVES))
        assert gm.desk.document.undo_stack.count() == _MOVES
        yield Result(f"the last {_STRETCH} of {_MOVES} moves, as they fell", late, f"the first {_STRETCH}", early)
        yield Result(f"memory after {_MOVES} moves", resident_mb(), f"after {_STRETCH}", memory, "MB")
        for each in walkers:
            gm.desk.perform(Place(each.id, each.at))
        yield Result(f"the very same drop after {_MOVES} moves", drop_ms(gm), "before any", first)


def _walker(gm):
    """Five of the party take turns to explore. The sixth keeps its go, so that its reach is always on show."""
    places, rng = spots(gm.encounter.map, 200, "evening"), Random(0)
    bound_for = {}

    def walk(number):
        who = gm.encounter.combatants[1 + number % (PARTY - 1)]
        while math.dist(bound_for.get(who.id, who.at), who.at) < _STRIDE:
            bound_for[who.id] = rng.choice(places)
        path = way(gm.encounter, who, towards(who.at, bearing(who.at, bound_for[who.id]), _STRIDE))
        gm.desk.perform(Move(who.id, path[1:]), anyway=True)
        gm.settle()

    return walk
