"""An edit to one wall, against preparing the whole floor."""

from random import Random

from maps.editing import edits
from maps.geometry.floor import floor_geometry, uncached_floor_geometry
from maps.model.grid import towards
from maps.model.map import Floor, Map, Wall
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, SIZES

_EDITS = {
    "opening a door": (lambda wall: wall.door == "closed", lambda wall: wall.but(door="open")),
    "moving a wall": (lambda wall: True, lambda wall: wall.but(a=(wall.a[0] + 0.5, wall.a[1]))),
}


def _pile(count):
    """Walls of a metre that all start within a centimetre of one spot."""
    rng = Random(count)
    starts = [(10 + rng.uniform(0, 0.01), 10 + rng.uniform(0, 0.01)) for _ in range(count)]
    walls = [Wall(a=a, b=towards(a, rng.uniform(0, 360), 1)) for a in starts]
    return Map(width=20, height=20, floors=(edits.add(Floor(), walls),))


def jobs():
    small, large = (
        cpu_ms(lambda map: uncached_floor_geometry(map, 1), [_pile(count)], rounds=1) for count in SIZES[1:]
    )
    yield Result("preparing 20,000 walls piled on one spot", large, "ten piles of 2,000", 10 * small)
    for kind, make in KINDS.items():
        for size in SIZES:
            map, floor = make(size), make(size).floor(1)
            whole = cpu_ms(lambda map: uncached_floor_geometry(map, 1), [map])
            floor_geometry(map, 1)
            for name, (suits, change) in _EDITS.items():
                walls = [wall for wall in floor.walls if suits(wall)][:10]
                if edited := [map.with_floor(edits.replace(floor, [change(wall)])) for wall in walls]:
                    ours = cpu_ms(lambda map: floor_geometry(map, 1), edited, rounds=1)
                    yield Result(f"{name}, {kind}, {size:,} walls", ours, "the whole floor", whole)
