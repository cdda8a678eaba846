"""What the editor does at every move of the pointer."""

from maps.editing.picking import thing_index
from maps.editing.snapping import snap
from tests.benchmarks import seeded
from tests.benchmarks.harness import Result, cpu_ms


def jobs():
    on = seeded.rooms(20_000)
    floor, spots = on.floors[0], seeded.spots(on, 200)
    yield Result("snap the pointer, 20,000 walls", cpu_ms(lambda at: snap(floor, on.grid, at, 0.25), spots))
    yield Result("pick at the pointer, 20,000 walls", cpu_ms(lambda at: thing_index(floor).thing_at(at, 0.25), spots))
