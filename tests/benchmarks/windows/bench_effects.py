"""Frames of a blast and of a walk on the table at night, against a plain repaint of the same window."""

import statistics
import time

from desktop.base.scheduler import scheduler
from desktop.canvas.effects.frames import FrameClock
from desktop.files.autosave import Autosave
from rules.actions.movement import Move
from rules.model.events import Strike
from rules.samples import SAMPLES
from tests.benchmarks.harness import Result, cpu_ms
from tests.benchmarks.stage import TABLES, staged, table_controller
from tests.support.play import in_open_fight
from tests.support.ready.effects import Staged

_FRAME_MS = 16
_ROUNDS = 5


def jobs():
    raid = in_open_fight(SAMPLES["raid"].build())
    raid = raid.with_combatants(*(who.but(light="torch") for who in raid.combatants if who.name == "Marlow"))
    for name, size in TABLES.items():
        with staged(raid, table=size) as gm, scheduler().clock_held():
            table = table_controller(gm).display.window
            vega, marlow = gm.named("Vega"), gm.named("Marlow")
            actions = {
                "a blast": Staged(vega.id, (17, 16), Strike(form="blast", radius=5)),
                "a walk": Move(vega.id, ((18, 21.5), (18, 15))),
                "a walk with a torch": Move(marlow.id, ((3.5, 17), (9, 13), (16, 14))),
            }
            for what, action in actions.items():
                rounds, plains = [], []
                for _ in range(_ROUNDS):
                    rounds.append(_frames_ms(gm, table, action))
                    plains.append(cpu_ms(lambda _, table=table: table.repaint(), range(20), rounds=1))
                frames = [statistics.median(same) for same in zip(*rounds, strict=True)]
                plain = statistics.median(plains)
                for which, ms in ("median", statistics.median(frames)), ("worst", max(frames)):
                    yield Result(f"{what}, {name}: the {which} frame", ms, "a plain repaint", plain)


def _frames_ms(gm, table, action):
    """The processor time of each frame on the table. The action is then undone."""
    gm.context.perform(action, anyway=True)
    gm.settle()
    gm.view.skip()
    # The autosave would fall due in mid-effect, and its thread's time would be counted as a frame's.
    gm.window.findChild(Autosave).flush()
    gm.settle()
    frames = []
    while table.findChild(FrameClock).is_running:
        start = time.process_time()
        scheduler().advance(_FRAME_MS)
        table.repaint()
        frames.append(1000 * (time.process_time() - start))
    assert len(frames) > 30
    gm.context.document.game.undo()
    gm.settle()
    return frames
