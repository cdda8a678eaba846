"""A house of four floors with 1,100 walls and 150 lamps: the first frame of an action by night, against by day."""

import statistics
import time
from random import Random

from desktop.base.looks import Looks, set_looks
from maps.editing import edits, heights
from maps.editing.daylight import with_time_of_day
from maps.model.map import Floor, Lamp, Map
from maps.queries import light
from rules.actions.prep import EditMap
from rules.battlefield.lighting.light import lighting_on
from rules.engine.apply import new_encounter
from tests.benchmarks.answers.player import Player, Stopwatch
from tests.benchmarks.harness import Result
from tests.benchmarks.seeded import rooms, spots
from tests.benchmarks.stage import crowd, staged, table_controller
from tests.support.floors.floor_plans import rectangle

_FLOORS, _WALLS, _LAMPS = 4, 1_100, 150
_ROUNDS = 7
_ACTIONS = ("door", "drop", "undo")


def jobs():
    for less_motion, name in ((True, "first frame with Less motion"), (False, "first frame with motion")):
        day, night = _timings(less_motion).values()
        for action in _ACTIONS:
            by_night, by_day = (statistics.median(each["first"] for each in found[action]) for found in (night, day))
            yield Result(f"{action} by night, {name}", by_night, "by day", by_day)
    yield Result("pools of light worked out again for a door, at most", *_swept_for_a_door(), "pools")


def _swept_for_a_door():
    """Over every tenth door of the ground floor, counting light that spills from one floor to another."""
    on, most = with_time_of_day(_house(), "dark"), 0

    def pools(on):
        return sum(len(lighting_on(new_encounter("fnff", on), floor.id).pools) for floor in on.floors)

    total = pools(on)
    for door in [wall for wall in on.floors[0].walls if wall.door][::10]:
        before, swung = light._swept.cache_info().misses, door.but(door="closed" if door.door == "open" else "open")
        pools(on.with_floor(edits.replace(on.floors[0], [swung])))
        most = max(most, light._swept.cache_info().misses - before)
    return most, "all", total


def _house():
    """Every floor is rooms, with a well in the middle that opens all four to one another."""
    plan, rng = rooms(_WALLS // _FLOORS), Random(0)
    places = spots(plan, _LAMPS, "lamps")
    floors = tuple(
        edits.add(
            Floor(id=number + 1, name=f"Floor {number + 1}", walls=plan.floors[0].walls),
            [Lamp(at=at, bright=3, dim=rng.uniform(5, 8)) for at in places[number::_FLOORS]],
        )
        for number in range(_FLOORS)
    )
    on, middle = Map(width=plan.width, height=plan.height, floors=floors), plan.width / 2
    for floor in floors[1:]:
        on = heights.cut_slab(on, floor.id, rectangle(middle - 4, middle - 4, middle + 4, middle + 4))
    return on


def _timings(less_motion):
    """Day and night take turns in one window, since the machine's speed drifts."""
    found = {level: {name: [] for name in _ACTIONS} for level in ("bright", "dark")}
    with staged(crowd(_house(), 30)) as gm:
        set_looks(Looks(less_motion=less_motion))
        # The stopwatch turns the event loop itself.
        gm.settle = lambda: None
        player = Player(gm, Stopwatch(gm, table_controller(gm).display.window, time.thread_time, None))
        for level in list(found) * _ROUNDS:
            gm.context.perform(EditMap(with_time_of_day(gm.encounter.map, level), "Time of day"))
            player.next_round()
            for action in _ACTIONS:
                if timing := getattr(player, action)():
                    found[level][action].append(timing)
    return found
