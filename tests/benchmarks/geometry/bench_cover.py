"""Lines of fire among 2,000 walls: singly, in a batch, and to every square metre."""

import numpy as np

from maps.geometry.floor import uncached_floor_geometry
from maps.model.body import Body
from maps.queries.cover import field_of_fire, line_of_fire, lines_of_fire, sees
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, spots


def jobs():
    for kind, make in KINDS.items():
        yield from _jobs(kind, make(2_000))


def _jobs(kind, map):
    floor = uncached_floor_geometry(map, 1)
    bodies = [Body((35 + 0.3 * x, 35 + 0.3 * y), id=i) for i, (x, y) in enumerate(spots(map, 60))]
    shooters, targets = bodies[:10], bodies[10:]
    singly = cpu_ms(lambda shooter: [line_of_fire(floor, shooter, each) for each in targets], shooters, rounds=1)
    yield Result(f"one line of fire within 30 m, {kind}", singly / len(targets))
    batch = cpu_ms(lambda shooter: lines_of_fire(floor, shooter, targets), shooters)
    yield Result(f"50 lines of fire, {kind}", batch, "one by one", singly)
    yield Result(f"which of 50 are seen, {kind}", cpu_ms(lambda one: sees(floor, one, targets), shooters, rounds=1))
    points = np.mgrid[0.5:100, 0.5:100].reshape(2, -1).T
    field = cpu_ms(lambda shooter: field_of_fire(floor, shooter, points, "standing").exposed, shooters)
    yield Result(f"exposure of 100x100 m to ten shooters, {kind}", field * len(shooters))
