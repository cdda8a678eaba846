"""A click on a door in the party's sight, until both windows show it, against opening the whole map in them."""

import math
import statistics
import time
from itertools import cycle, islice

from rules.engine.apply import new_encounter
from rules.party import sight
from rules.saving.saves import Saved
from tests.benchmarks.harness import Result, median_ms
from tests.benchmarks.seeded import SIZES, rooms
from tests.benchmarks.stage import crowd, staged, table_controller

_CLICKS = 9


def jobs():
    for size in SIZES:
        yield from _door(size)


def _door(size):
    encounter = crowd(rooms(size))
    with staged(encounter) as gm:
        # The copy shares no wall with what has been prepared, and the windows have drawn another map since.
        copy = Saved(encounter.model_copy(deep=True))
        gm.load(new_encounter("fnff"))
        table_controller(gm).go_live()
        start = time.process_time()
        gm.context.document.load(copy, None)
        table_controller(gm).go_live()
        gm.settle()
        whole = 1000 * (time.process_time() - start)
        gm.context.select(1)
        doors, history = list(islice(cycle(_doors_in_sight(gm)), _CLICKS)), gm.context.document.game.history
        own_thread = []
        ours = median_ms(lambda at: own_thread.append(_click(gm, at)), doors)
        assert history.steps == _CLICKS
        yield Result(f"a click on a door, rooms, {size:,} walls", ours, "opening the whole map", whole)
        yield Result("of which on the windows' thread, so not autosaving", statistics.median(own_thread))


def _doors_in_sight(gm):
    known = sight.known_floor(gm.encounter, gm.floor.id).walls
    middles = [((wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2) for wall in known if wall.door == "closed"]
    who = gm.selected
    clear = max(1, 36 / gm.view.camera.scale)  # Of the handle that turns it.
    free = (at for at in middles if math.dist(at, who.at) > clear)
    return [at for at in free if all(math.dist(at, each.at) > clear / 3 + 0.5 for each in gm.encounter.combatants)]


def _click(gm, at):
    """Gives the milliseconds that it took on this thread."""
    start = time.thread_time()
    gm.press(at)
    gm.release(at)
    return 1000 * (time.thread_time() - start)
