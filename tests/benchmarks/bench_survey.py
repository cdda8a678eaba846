"""An edit to one wall, against preparing the whole floor."""

from maps import edits
from maps.survey import fresh_survey, survey
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, SIZES

_EDITS = {
    "opening a door": (lambda wall: wall.door == "closed", lambda wall: wall.but(door="open")),
    "moving a wall": (lambda wall: True, lambda wall: wall.but(a=(wall.a[0] + 0.5, wall.a[1]))),
}


def jobs():
    for kind, make in KINDS.items():
        for size in SIZES:
            map, floor = make(size), make(size).floor(1)
            whole = cpu_ms(lambda map: fresh_survey(map, 1), [map])
            survey(map, 1)
            for name, (suits, change) in _EDITS.items():
                walls = [wall for wall in floor.walls if suits(wall)][:10]
                if edited := [map.with_floor(edits.replace(floor, [change(wall)])) for wall in walls]:
                    ours = cpu_ms(lambda map: survey(map, 1), edited, rounds=1)
                    yield Result(f"{name}, {kind}, {size:,} walls", ours, "the whole floor", whole)
