"""The threat map among 2,000 walls, a suggestion, and rehearsals of the nightclub."""

import os
import time

from rules.encounter import Combatant
from rules.engine import new_encounter, turn_of
from rules.fnff.outfit import character
from rules.planning import rehearse
from rules.planning.suggestion import suggest
from rules.planning.threat import Threat, threat_map
from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, spots

RUNS = 200


def jobs():
    for kind, make in KINDS.items():
        yield from _threats(kind, make(2_000))
    club = SAMPLES["nightclub"].build()
    who = club.combatant(turn_of(club).acting[0])
    yield Result("a suggestion in the nightclub, the first", cpu_ms(lambda one: suggest(club, one), [who], rounds=1))
    yield Result("a suggestion in the nightclub, later", cpu_ms(lambda one: suggest(club, one), club.combatants[:1]))
    before, start = os.times(), time.perf_counter()
    rehearse(club, RUNS, seed=1, workers=2)
    waited, after = time.perf_counter() - start, os.times()
    yield Result(f"{RUNS} rehearsals of the nightclub, two workers, by the clock", 1000 * waited)
    # Windows does not count the time of child processes.
    if used := sum(after[2:4]) - sum(before[2:4]):
        yield Result(f"{RUNS} rehearsals of the nightclub, processor time a worker", 1000 * used / 2)


def _threats(kind, map):
    def scattered(seed):
        people = (
            Combatant(id=1 + i, name=str(i), side=2 if i else 1, at=at, character=character("Assault rifle"))
            for i, at in enumerate(spots(map, 11, seed))
        )
        return new_encounter("fnff", map).but(combatants=tuple(people))

    def shade(encounter):
        threat_map(encounter, 1, Threat(1))

    shade(scattered(0))
    cases = [scattered(seed) for seed in range(1, 6)]
    afresh = cpu_ms(shade, cases, rounds=1)
    yield Result(f"threat map, 100x100 m, ten shooters, {kind}", afresh)
    moved = [each.with_combatants(each.combatant(2).but(at=spots(map, 1, 9 + i)[0])) for i, each in enumerate(cases)]
    yield Result(f"the same after one shooter moves, {kind}", cpu_ms(shade, moved, rounds=1), "afresh", afresh)
