"""The threat map among 2,000 walls, a suggestion, and rehearsals of every sample."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.engine.apply import new_encounter, turn_of
from rules.fnff.pages.templates import character
from rules.model.encounter import Combatant
from rules.planning import rehearse
from rules.planning.suggestion import suggest
from rules.planning.threat import Threat, threat_map
from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, spots

RUNS = 200
SAVED_RUNS = {"nightclub": 200, "warehouse": 100, "crypt": 100}


def jobs():
    for kind, make in KINDS.items():
        yield from _threats(kind, make(2_000))
    club = SAMPLES["nightclub"].build()
    who = club.combatant(turn_of(club).acting[0])
    yield Result("a suggestion in the nightclub, the first", cpu_ms(lambda one: suggest(club, one), [who], rounds=1))
    yield Result("a suggestion in the nightclub, later", cpu_ms(lambda one: suggest(club, one), club.combatants[:1]))
    for name, sample in SAMPLES.items():
        yield from _rehearsals(name, sample.build())
    if baseline := os.environ.get("ENFILADE_BASELINE"):
        yield from _beside(Path(baseline))


def _beside(baseline):
    """Runs of samples as the baseline saves them, in that tree and in this. Both run at once, under the same load."""

    def python(tree, *arguments):
        environment = os.environ | {"PYTHONPATH": str(tree)}
        return subprocess.check_output([sys.executable, *map(str, arguments)], cwd=tree, env=environment)

    here = Path(__file__).parent
    for name, runs in SAVED_RUNS.items():
        with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
            path = Path(folder, "sample.enfilade")
            python(baseline, "-c", f"from rules.api import load; load({name!r}).save({str(path)!r})")
            trees = (here.parents[1], baseline)
            timed = [pool.submit(python, tree, here / "rehearsal_time.py", path, runs) for tree in trees]
            ours, theirs = (float(job.result()) for job in timed)
        yield Result(f"a run of the {name} as the baseline saved it", ours, "the baseline", theirs)


def _rehearsals(name, encounter):
    before, start = os.times(), time.perf_counter()
    rehearse(encounter, RUNS, seed=1, workers=2)
    waited, after = time.perf_counter() - start, os.times()
    yield Result(f"{RUNS} rehearsals of the {name}, two workers, by the clock", 1000 * waited)
    # Windows does not count the time of child processes.
    if used := sum(after[2:4]) - sum(before[2:4]):
        yield Result(f"{RUNS} rehearsals of the {name}, processor time a worker", 1000 * used / 2)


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
