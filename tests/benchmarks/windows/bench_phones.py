"""Eight phones on loopback: when an action has reached them all, and what they cost the GM's first frame."""

import gc
import os
import statistics
import time
from contextlib import closing

from desktop.base.looks import Looks, set_looks
from rules.actions.combatants import Add
from rules.battlefield.bodies import free_spot
from rules.party.sight import party
from rules.samples import SAMPLES
from tests.benchmarks import seeded, stage
from tests.benchmarks.answers.player import CROWD, Player, Stopwatch
from tests.benchmarks.harness import Result, apart
from tests.desktop.phones.sockets import Pages
from tests.support.play import as_gm, in_open_fight

_PHONES, _ROUNDS = 8, 3
_ACTIONS = ("door", "drop", "undo", "shot", "pass_")


def jobs():
    for scene in os.environ.get("ENFILADE_SCENES", f"nightclub raid warehouse checkpoint {CROWD}").split():
        without, with_phones = (apart(_play, scene, phones) for phones in (False, True))
        for action, times in with_phones.items():
            name = f"{scene}, {action.strip('_')}"
            if "phones" in times:
                yield Result(f"{name}: on the table", times["table"], "on all eight phones", times["phones"])
            yield Result(f"{name}: first frame with no phones", without[action]["first"], "with eight", times["first"])


def _with_a_party_of_eight(encounter):
    members = party(encounter)
    for number in range(len(members), _PHONES):
        twin = members[number % len(members)].but(id=0, name=f"Player {number + 1}", member="")
        encounter = as_gm(encounter, Add((twin.but(at=free_spot(encounter, twin)),)))
    return encounter.but(sides=tuple(side.but(throws_dice=False) for side in encounter.sides))


class _Watch(Stopwatch):
    """It also notes when the last byte has reached the last page."""

    pages = ()

    def time(self, give_input, is_true):
        started = []
        timings = super().time(lambda: (started.append(time.process_time()), give_input()), is_true)
        arrived = max((page.heard_at for page in self.pages), default=0) - started[0]
        return timings | {"phones": 1000 * arrived} if "table" in timings and arrived > 0 else timings


def _play(scene, phones):
    """The median times of each action, in processor time of all threads, the pages' own among them."""
    os.environ["ENFILADE_PHONE_ADDRESS"] = "127.0.0.1"
    start = stage.crowd(seeded.rooms(2_000)) if scene == CROWD else in_open_fight(SAMPLES[scene].build())
    with stage.staged(_with_a_party_of_eight(start)) as gm, closing(Pages(time.process_time)) as pages:
        # An effect would keep the table busy for a second or more, which no phone could fail to beat.
        set_looks(Looks(less_motion=True))
        watch = _Watch(gm, stage.table_controller(gm).display.window, time.process_time, None)
        if phones:
            gm.window.phones.show()
            gm.dialog().close()
            watch.pages = [pages.join(gm, who.name) for who in party(gm.encounter)]
            for page in watch.pages:
                page.say("own_dice", on=False)
        gm.settle = lambda: None  # From here on, only the real event loop does the work.
        gm.window.activateWindow()
        watch.until_quiet()
        gc.freeze()
        player, taken = Player(gm, watch), {}
        for _ in range(_ROUNDS):
            player.next_round()
            for action in _ACTIONS:
                if timings := getattr(player, action)():
                    taken.setdefault(action, []).append(timings)
        del gm.settle
    return {action: _medians(rounds) for action, rounds in taken.items()}


def _medians(rounds):
    rounds = [timings for timings in rounds if "phones" in timings] or rounds
    names = [name for name in ("first", "table", "phones") if all(name in timings for timings in rounds)]
    return {name: statistics.median(timings[name] for timings in rounds) for name in names}
