"""Sight from a new place each time, against a union of shadows, visibility-polygon and another checkout of Enfilade.

The environment variable ENFILADE_BASELINE names the folder of that checkout. Without it, that baseline is left out.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

import shapely

from maps.geometry.floor import uncached_floor_geometry
from maps.queries.sight import sight, sight_within, view
from tests.benchmarks.geometry import visibility_polygon
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, SIZES, crates, spots
from tests.support.oracles.brute_force import shadow_union

_TURNS, _WARMING_UP, _EYES = 5, 1, 50
_LAMPS, _LAMP_RADIUS, _LAMP_WALLS = 150, 6.0, 1_100

# The checkout's own benchmark has imported what is needed, wherever that version keeps it.
_CHECKOUT = """
import json, sys
from tests.benchmarks import seeded
try:
    from tests.benchmarks.geometry import bench_sight as bench
except ImportError:
    from tests.benchmarks import bench_sight as bench
prepare = getattr(bench, "uncached_floor_geometry", None) or bench.fresh_survey
floor = prepare(seeded.Map.model_validate_json(input()), 1)
for line in sys.stdin:
    print(bench.cpu_ms(lambda eye: bench.sight(floor, tuple(eye)), json.loads(line), rounds=1), flush=True)
"""


def jobs():
    scenes = [(kind, make, size) for kind, make in KINDS.items() for size in SIZES]
    scenes += [("crates", crates, size) for size in (2_000, 20_000)]
    with tempfile.TemporaryDirectory() as folder:
        installed = visibility_polygon.install(folder)
        for kind, make, size in scenes:
            yield from _compare(f"{kind}, {size:,} walls", make(size), folder if installed else None)
    for kind, make in KINDS.items():
        yield _lamps(kind, make(_LAMP_WALLS))


def _compare(name, map, npm_folder):
    floor = uncached_floor_geometry(map, 1)
    # An open door is no wall to the libraries.
    walls = [(wall.a, wall.b) for wall in floor.floor.walls if wall.door != "open"]
    with ExitStack() as running:
        timers = {"ours": lambda eyes: cpu_ms(lambda eye: sight(floor, eye), eyes, rounds=1)}
        if npm_folder:
            scene = json.dumps(visibility_polygon.uncrossed(walls, map))
            timers["visibility-polygon"] = running.enter_context(_timer(visibility_polygon.COMMAND, npm_folder, scene))
        if checkout := os.environ.get("ENFILADE_BASELINE"):
            command, scene = [sys.executable, "-B", "-c", _CHECKOUT], map.model_dump_json(exclude_defaults=True)
            timers["the other checkout"] = running.enter_context(_timer(command, checkout, scene))
        turns = [
            {who: timer(spots(map, _EYES, seed)) for who, timer in timers.items()}
            for seed in range(_WARMING_UP + _TURNS)
        ][_WARMING_UP:]

    ours = sorted(turn["ours"] for turn in turns)[_TURNS // 2]
    union = cpu_ms(lambda eye: shadow_union(walls, eye, map.width, map.height), spots(map, 1), rounds=1)
    yield Result(f"sight, {name}", ours, "union of shadows", union)
    for baseline in list(timers)[1:]:
        by_ratio = sorted(turns, key=lambda turn: turn[baseline] / turn["ours"])
        for rank, turn in (("worst", by_ratio[0]), ("best", by_ratio[-1])):
            yield Result(f"sight, {name}, {rank} turn", turn["ours"], baseline, turn[baseline])
    if not npm_folder:
        yield Result(f"sight, {name}", ours, "visibility-polygon skipped: node, npm or the package is missing")
    eyes = spots(map, _EYES, "view")
    yield Result(f"the table's view, {name}", cpu_ms(lambda eye: view(floor, eye, 1.65), eyes, rounds=1))


@contextmanager
def _timer(command, folder, scene):
    """Starts a baseline in a process of its own, and gives a function that has it time a list of eyes."""
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ms(eyes):
            print(json.dumps(eyes), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        print(scene, file=process.stdin, flush=True)
        yield ms


def _lamps(kind, map):
    def all_lamps_ms(light):
        floor = uncached_floor_geometry(map, 1)
        return _LAMPS * cpu_ms(lambda at: light(floor, at), spots(map, _LAMPS), rounds=1)

    return Result(
        f"{_LAMPS} lamps of {_LAMP_RADIUS:g} m, {kind}, {_LAMP_WALLS:,} walls",
        all_lamps_ms(lambda floor, at: sight_within(floor, at, _LAMP_RADIUS)),
        "all sight, cut to a circle",
        all_lamps_ms(lambda floor, at: sight(floor, at) & shapely.Point(at).buffer(_LAMP_RADIUS)),
    )
