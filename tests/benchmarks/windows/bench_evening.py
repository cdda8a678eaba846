"""Fifteen hundred moves in both windows, among 2,000 walls and 100 tokens, with every one kept for undo."""

import gc
import math
import sys
from random import Random

from desktop.base.looks import Looks, set_looks
from maps.model.grid import bearing, towards
from rules.actions.movement import Move, Place
from rules.party.reach import way
from tests.benchmarks.harness import Result, median_ms, resident_mb
from tests.benchmarks.seeded import open_ground, spots
from tests.benchmarks.stage import PARTY, crowd, drop_ms, staged

_MOVES, _STRETCH, _STRIDE = 1_500, 50, 6
_HALF = _MOVES // 2


def jobs():
    with staged(crowd(open_ground(2_000))) as gm:
        set_looks(Looks(less_motion=True))
        history = [gm.encounter]
        walkers, walk = gm.encounter.combatants[1:PARTY], _walker(gm, history)
        first = drop_ms(gm)
        early = median_ms(walk, range(_STRETCH))
        memory = resident_mb()
        median_ms(walk, range(_STRETCH, _HALF))
        filled = resident_mb()
        median_ms(walk, range(_HALF, _MOVES - _STRETCH))
        late = median_ms(walk, range(_MOVES - _STRETCH, _MOVES))
        assert gm.context.document.game.history.steps == _MOVES
        yield Result(f"the last {_STRETCH} of {_MOVES} moves, as they fell", late, f"the first {_STRETCH}", early)
        at_last = resident_mb()
        yield Result(f"memory after {_MOVES} moves", at_last, f"after {_STRETCH}", memory, "MB")
        yield Result(f"memory after {_MOVES} moves", at_last, f"after {_HALF}", filled, "MB")
        for moves in (_STRETCH, _HALF, _MOVES):
            undo = _held_mb(*history[: moves + 1]) - _held_mb(history[moves])
            yield Result(f"held only for undo after {moves} moves", undo, unit="MB")
        for each in walkers:
            gm.context.perform(Place(each.id, each.at))
        yield Result(f"the very same drop after {_MOVES} moves", drop_ms(gm), "before any", first)


def _walker(gm, history):
    """Five of the party take turns to explore. The sixth keeps its go, so that its reach is always on show."""
    places, rng = spots(gm.encounter.map, 200, "evening"), Random(0)
    bound_for = {}

    def walk(number):
        who = gm.encounter.combatants[1 + number % (PARTY - 1)]
        while math.dist(bound_for.get(who.id, who.at), who.at) < _STRIDE:
            bound_for[who.id] = rng.choice(places)
        path = way(gm.encounter, who, towards(who.at, bearing(who.at, bound_for[who.id]), _STRIDE))
        gm.context.perform(Move(who.id, path[1:]), anyway=True)
        gm.settle()
        history.append(gm.encounter)

    return walk


def _held_mb(*snapshots):
    """The size of every object that they lead to, each counted once."""
    sizes, waiting = {}, list(snapshots)
    while waiting:
        if id(each := waiting.pop()) not in sizes and not isinstance(each, type):
            sizes[id(each)] = sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return sum(sizes.values()) / 1e6
