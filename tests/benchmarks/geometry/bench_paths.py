"""Reach and routes among 2,000 walls."""

from maps.geometry.floor import uncached_floor_geometry
from maps.model.grid import towards
from maps.queries.paths import reach
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, spots


def jobs():
    for kind, make in KINDS.items():
        yield from _jobs(kind, make(2_000))


def _jobs(kind, map):
    floor = uncached_floor_geometry(map, 1)
    within = reach(floor, (51, 51), 17, {})
    within.outline()  # Imports scipy, which is not the job.
    outline = cpu_ms(lambda start: reach(floor, start, 17, {}).outline(), spots(map, 20), rounds=1)
    yield Result(f"reach within 17 m, with its outline, {kind}", outline)
    goals = [towards(within.start, angle, 8) for angle in range(0, 360, 6)]
    yield Result(f"a route of 8 m within that reach, {kind}", cpu_ms(within.route, goals))
