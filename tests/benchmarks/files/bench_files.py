"""Opening and saving at the usual size and at ten times it, and an autosave against a whole save."""

import json
import tempfile
import tracemalloc
from pathlib import Path

from maps.editing import edits
from maps.formats import read_map
from rules.engine.apply import new_encounter
from rules.saving import saves
from rules.saving.recovery import Recovery
from rules.saving.saves import Saved
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.seeded import rooms

_USUAL = 2_000


def _peak_mb(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _reading(name, read, small, large):
    """The baseline is ten small files, so 1.0x is growth exactly in step with the input."""
    ms = [cpu_ms(read, [path]) for path in (small, large)]
    mb = [_peak_mb(lambda path=path: read(path)) for path in (small, large)]
    yield Result(f"{name}, {_USUAL:,} walls ({mb[0]:.1f} MB)", ms[0])
    yield Result(f"{name}, {10 * _USUAL:,} walls ({mb[1]:.1f} MB)", ms[1], "ten of the smaller", 10 * ms[0])


def _as_scene(map_, path):
    walls = [{"c": [100 * each for each in (*wall.a, *wall.b)]} for wall in map_.floors[0].walls]
    scene = {"width": map_.width * 100, "height": map_.height * 100, "grid": 100, "padding": 0, "walls": walls}
    path.write_text(json.dumps(scene))
    return path


def jobs():
    with tempfile.TemporaryDirectory() as name:
        folder, sizes = Path(name), (_USUAL, 10 * _USUAL)
        encounters = {folder / f"{size}.enfilade": new_encounter("fnff", rooms(size)) for size in sizes}
        for path, encounter in encounters.items():
            whole = cpu_ms(lambda each, path=path: saves.save(Saved(each), path), [encounter])
        yield from _reading("opening an encounter", saves.load, *encounters)
        scenes = [_as_scene(rooms(size), folder / f"{size}.json") for size in sizes]
        yield from _reading("importing a scene", read_map, *scenes)
        recovery, floor = Recovery(folder / "session"), encounter.map.floors[0]
        recovery.keep(Saved(encounter))
        opened = [encounter.map.with_floor(edits.replace(floor, [wall.but(door="open")])) for wall in floor.walls[:5]]
        changes = {
            "a roll": [encounter.but(steps=n) for n in range(5)],
            "a door": [encounter.but(map=m) for m in opened],
        }
        for change, states in changes.items():
            ours = cpu_ms(lambda each: recovery.keep(Saved(each)), states)
            yield Result(f"autosave after {change}, {sizes[1]:,} walls", ours, "a whole save", whole)
