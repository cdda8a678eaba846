"""Sight from a new place each time, against a union of shadows and against visibility-polygon."""

import tempfile

import shapely

from maps.sight import sight, view
from maps.survey import fresh_survey
from tests.benchmarks import visibility_polygon
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import KINDS, SIZES, spots
from tests.maps.brute_force import shadow_union


def jobs():
    with tempfile.TemporaryDirectory() as folder:
        installed = visibility_polygon.install(folder)
        for kind, make in KINDS.items():
            for size in SIZES:
                yield from _compare(f"{kind}, {size:,} walls", make(size), folder if installed else None)


def _compare(name, map, folder):
    floor, eyes = fresh_survey(map, 1), spots(map, 100)
    # An open door is no wall to either baseline.
    walls = [(wall.a, wall.b) for wall in floor.floor.walls if wall.door != "open"]
    ours = cpu_ms(lambda eye: sight(floor, eye), eyes, rounds=1)
    union = cpu_ms(lambda eye: shadow_union(walls, eye, map.width, map.height), eyes[:3], rounds=1)
    yield Result(f"sight, {name}", ours, "union of shadows", union)
    if folder:
        theirs = visibility_polygon.compute_ms(folder, _uncrossed(walls, map), eyes[:20])
        yield Result(f"sight, {name}", ours, "visibility-polygon", theirs)
    else:
        yield Result(f"sight, {name}", ours, "visibility-polygon skipped: node, npm or the package is missing")
    yield Result(f"the table's view, {name}", cpu_ms(lambda eye: view(floor, eye, 1.65), eyes, rounds=1))


def _uncrossed(walls, map):
    lines = shapely.union_all([*shapely.linestrings(walls), shapely.box(0, 0, map.width, map.height).exterior])
    return [list(line.coords[i : i + 2]) for line in lines.geoms for i in range(len(line.coords) - 1)]
