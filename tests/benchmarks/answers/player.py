"""Plays one scene in the real windows, an action for each line of its input, and prints the timings as JSON.

It is run as a script from the top of either tree, this one or the release, and takes the app and its stage from there.
"""

import cProfile
import gc
import json
import math
import sys
import time

from rules.actions.fight import Pass
from rules.samples import SAMPLES

# As in the app, the rules come before Qt, which would keep their source in memory.
# isort: split
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF
from PySide6.QtWidgets import QApplication

from tests.benchmarks import seeded, stage
from tests.benchmarks.harness import resident_mb

CROWD = "crowd"
BY_DAY = "-by-day"
"""After the name of a sample that is set at night."""
_QUIET_SECONDS = 0.14
"""Longer than any pause that either tree makes within one answer."""
_BUSY_SECONDS = 0.0004
"""A turn of the event loop that takes less found nothing to do."""
_PAUSE_SECONDS = 0.04
"""Processor time leaves out a wait for a timer, so one that is longer than this is added to it."""
_MOST_PASSES = 40
_BESIDE_THE_GM = 1650


class Stopwatch(QObject):
    """Runs the event loop a turn at a time, and notes when each window has been painted and handed to the display."""

    def __init__(self, gm, table, clock, profile):
        super().__init__()
        self._gm, self._timer, self._profile = gm, clock, profile
        self._paused = 0
        self._frames, self._table_frames, self._map_painted = [], [], False
        self._table = table
        self._in_motion = 0
        """The processor seconds of the frames of an action that is shown happening. Nobody waits for those."""
        for widget in (gm.window, gm.view, table):
            widget.installEventFilter(self)

    def _clock(self):
        return self._timer() + self._paused

    def eventFilter(self, watched, event):
        if watched is self._gm.view:
            self._map_painted |= event.type() == QEvent.Type.Paint
        elif event.type() == QEvent.Type.UpdateRequest:
            display, used = self._table if watched is self._table else self._gm.view, time.thread_time()
            watched.event(event)
            if getattr(display, "is_playing", False):
                self._in_motion += time.thread_time() - used
            if watched is self._table:
                self._table_frames.append((self._clock(), getattr(watched, "is_playing", False)))
            elif self._map_painted:
                self._map_painted = False
                self._frames.append((self._clock(), self._gm.view.scene))
            return True
        return False

    def until_quiet(self, give_input=lambda: None):
        """Gives the longest turn and the processor time of all of them but for frames of motion, in seconds."""
        longest, spent, turn, last_busy = 0, 0, give_input, time.perf_counter()
        self._in_motion = 0
        while time.perf_counter() - last_busy < _QUIET_SECONDS:
            pause, paused = time.perf_counter() - last_busy, self._paused
            if pause > _PAUSE_SECONDS and self._timer is time.thread_time:
                self._paused += pause
            start, used = self._clock(), time.thread_time()
            turn()
            taken, used = self._clock() - start, time.thread_time() - used
            if used > _BUSY_SECONDS:
                longest, spent, last_busy = max(longest, taken), spent + used, time.perf_counter()
            else:
                self._paused = paused
                time.sleep(0.001)
            turn = _turn_of_the_loop
        return longest, spent - self._in_motion

    def time(self, give_input, is_true):
        """The milliseconds of one answer. `is_true` tells whether a scene on the GM's map shows the result."""
        self.until_quiet()
        self._frames, self._table_frames, modules = [], [], set(sys.modules)
        if self._profile:
            self._profile.enable()
        start = self._clock()
        stall, spent = self.until_quiet(give_input)
        if self._profile:
            self._profile.disable()
        true_frames = [at - start for at, scene in self._frames if is_true(scene)]
        if not true_frames:
            return {}
        seconds = {"first": true_frames[0], "last": true_frames[-1], "settled": spent, "stall": stall}
        if self._table_frames:
            moving = [at for at, playing in self._table_frames if playing]
            seconds["table"] = (moving[0] if moving else self._table_frames[-1][0]) - start
        imported = sorted(set(sys.modules) - modules)
        return {**{name: 1000 * value for name, value in seconds.items()}, "imported": imported}


def _turn_of_the_loop():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Player:
    """The actions. Each gives its timings, or nothing where the scene offers no chance of it."""

    def __init__(self, gm, watch):
        self._gm, self._watch = gm, watch
        self._context = gm.context if hasattr(gm, "context") else gm.desk
        self._round = 0

    def next_round(self):
        """Passes until one of the party is up, since their moves cost the most."""
        context = self._context
        self._round += 1
        for _ in range(_MOST_PASSES):
            if party := [who for who in context.acting if self._in_party(context.encounter.combatant(who))]:
                context.select(party[0])
                break
            context.perform(Pass(context.acting), anyway=True)
        self._gm.view.setFocus()
        return {}

    def door(self):
        gm, who = self._gm, self._context.selected
        doors = [wall for wall in self._context.floor.walls if wall.door in ("open", "closed")]
        middles = [((door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2) for door in doors]
        clear = max(1, 40 / gm.view.camera.scale)  # Of the tokens, and of the handle that turns one.
        free = [at for at in middles if all(math.dist(at, other.at) > clear for other in gm.encounter.combatants)]
        if not free:
            return {}
        at = min(free, key=lambda at: math.dist(at, who.at))
        gm.hover(at)
        return self._time(lambda: gm.click(at))

    def drop(self):
        """The token is let go on the move, so nothing has been worked out ahead."""
        gm = self._gm
        if not (places := stage.goals(gm, 3 + self._round)):
            return {}
        start = self._context.selected.at
        gm.drag(start, places[0], start, release=False)

        def let_go():
            gm.hover(places[-1], held=stage.LEFT)
            gm.release(places[-1])

        return self._time(let_go)

    def undo(self):
        return self._time(lambda: self._gm.key("Ctrl+Z"))

    def shot(self):
        context, who = self._context, self._context.selected
        foes = [other for other in context.encounter.on_floor(who.floor) if not self._in_party(other)]
        for foe in sorted(foes, key=lambda foe: math.dist(foe.at, who.at)):
            for _, order in context.system.tactics.attacks(context.encounter, who, foe):
                context.set_draft(order)
                if not context.preview.refusal and not context.preview.breaches:
                    return self._time(lambda: self._gm.key("Return"))
        context.set_draft(None)
        return {}

    def pass_(self):
        return self._time(lambda: self._gm.key("N"))

    def zoom(self):
        view = self._gm.view
        timings = self._watch.time(lambda: view.zoom(1.2, QPointF(400, 300)), lambda scene: True)
        view.fit()
        return timings

    def rest(self):
        self._watch.until_quiet()
        stage.wait(1.2)  # The last autosave.
        start = time.process_time()
        stage.wait(0.5)
        return {"idle": 2000 * (time.process_time() - start), "memory": resident_mb()}

    def _in_party(self, who):
        return self._context.encounter.side_of(who).players

    def _time(self, give_input):
        context, before = self._context, self._context.encounter

        def is_true(scene):
            on_floor = context.encounter.on_floor(context.floor.id)
            wanted = {(who.id, who.at, who.id in context.acting) for who in on_floor}
            shown = {(token.id, token.at, token.acting) for token in scene.tokens}
            return scene.floor is context.floor and shown == wanted

        timings = self._watch.time(give_input, is_true)
        if context.encounter is before:
            self._gm.key("Esc")
            return {}
        return timings


def _encounter(scene, is_release):
    """The release has no night and no guards, so it cannot import what deals with them."""
    if scene == CROWD:
        return stage.crowd(seeded.rooms(2_000))
    sample = SAMPLES.get(scene.removesuffix(BY_DAY))
    if is_release:
        return sample and sample.build()
    from maps.editing.daylight import with_time_of_day
    from tests.support.play import in_open_fight

    encounter = in_open_fight(sample.build())
    return encounter.but(map=with_time_of_day(encounter.map, "bright")) if scene.endswith(BY_DAY) else encounter


def _prepare_as_the_app_does(motion):
    from desktop.app.launch import prepare_for_play
    from desktop.base.looks import Looks, set_looks

    set_looks(Looks(less_motion=motion == "less"))
    list(prepare_for_play())


def main(scene, clock, motion, profile_to=""):
    """The motion is "less" or "full", or "none" for the release."""
    QApplication([])  # Made first, so that the stage does not take it off screen.
    if not (encounter := _encounter(scene, is_release=motion == "none")):
        return
    encounter = encounter.but(sides=tuple(side.but(throws_dice=False) for side in encounter.sides))
    with stage.staged(encounter) as gm:
        if motion != "none":
            _prepare_as_the_app_does(motion)
        table = next(window for window in QApplication.topLevelWidgets() if type(window).__name__ == "TableWindow")
        table.move(_BESIDE_THE_GM, 0)
        gm.settle = lambda: None  # From here on, only the real event loop does the work.
        profile = cProfile.Profile(getattr(time, clock)) if profile_to else None
        watch = Stopwatch(gm, table, getattr(time, clock), profile)
        player = Player(gm, watch)
        watch.until_quiet()
        gm.window.activateWindow()
        gc.freeze()  # As the app does once it has started.
        for line in sys.stdin:
            timings = getattr(player, line.strip().replace("pass", "pass_"))()
            if line.strip() in ("next_round", "zoom"):
                watch.until_quiet()
            print(json.dumps(timings), flush=True)
        if profile:
            profile.dump_stats(profile_to)


if __name__ == "__main__":
    main(*sys.argv[1:])
