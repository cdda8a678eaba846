"""The one scheduler, through which every delayed call, repeating timer and piece of idle work goes.

It keeps the app's clock. Tests hold that clock still or move it on, and `drain` does the waiting work at once.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Protocol

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

PROMPT_MS = 60
"""A call that waits no longer than this is part of the answer to an input. A longer wait is one that the GM notices."""

_SLICE_MS = 20
_BETWEEN_SLICES_MS = 1
_MOST_ROUNDS = 1000


class BackgroundWork(Protocol):
    """Work on another thread, whose result comes back to the window's thread."""

    def wait(self) -> None:
        """Blocks until the work has ended and its result has been handed over."""


class Timer(QObject):
    """Calls `run` once, `delay_ms` after it was last started, unless its owner has been deleted by then.

    A `repeating` timer goes on calling until it is stopped, and skips the calls that it is too late for.
    """

    fired = Signal()

    def __init__(self, owner: QObject, run: Callable[[], object], delay_ms: int = 0, repeating: bool = False) -> None:
        super().__init__(owner)
        self.delay_ms, self.repeating = delay_ms, repeating
        self.fired.connect(run)

    @property
    def active(self) -> bool:
        """Whether a call is still to come."""
        return scheduler().is_waiting(self)

    def start(self, delay_ms: int | None = None) -> None:
        """Begins the wait afresh. A delay that is given here is kept for later starts."""
        if delay_ms is not None:
            self.delay_ms = delay_ms
        scheduler().add(self)

    def request(self, *_: object) -> None:
        """Starts the timer unless it is already waiting. Any signal may be connected to this."""
        if not self.active:
            self.start()

    def stop(self) -> None:
        """Cancels the call that is to come, if there is one."""
        scheduler().remove(self)


class _IdleTimer(Timer):
    """The timer of an `IdleWork`, which `drain` can be told to leave alone."""


class IdleWork(QObject):
    """Does long work on the window's thread a slice at a time, so that input is answered between the slices.

    The work is an iterator, and may be interrupted wherever it yields. It begins after `pause_ms`.
    With a `slice_ms` of 0 it gives way after every step. Work that is `awaited` is part of the answer to an input,
    so `drain` always finishes it.
    """

    GIVE_WAY = object()
    """A step that yields this ends the slice."""

    def __init__(self, owner: QObject, pause_ms: int = 0, slice_ms: int = _SLICE_MS, awaited: bool = False) -> None:
        super().__init__(owner)
        self._pause_ms, self._slice_ms = pause_ms, slice_ms
        self._steps: Iterator[object] = iter(())
        self._timer = (Timer if awaited else _IdleTimer)(self, self._do_slice)

    def start(self, steps: Iterator[object]) -> None:
        """Takes up this work in place of any that is unfinished."""
        self._steps = steps
        self._timer.start(self._pause_ms)

    def stop(self) -> None:
        """Drops the unfinished work."""
        self._steps = iter(())
        self._timer.stop()

    def _do_slice(self) -> None:
        # A slice is measured in real time, since it must end even while the app's clock is held.
        steps, until = self._steps, _real_ms() + self._slice_ms
        for step in steps:
            if steps is not self._steps:
                return
            if step is self.GIVE_WAY or _real_ms() >= until:
                self._timer.start(_BETWEEN_SLICES_MS)
                return


class Scheduler(QObject):
    """Keeps the clock and the waiting timers. It belongs to the window's thread, and sleeps when none waits."""

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.background: set[BackgroundWork] = set()
        """The work that is under way on other threads. `drain` waits for it."""
        self._waiting: dict[Timer, tuple[float, int]] = {}
        """When each timer is due, and a serial number that keeps those due together in the order of their starting."""
        self._serials = count()
        self._ahead_ms = -_real_ms()
        self._held_at: float | None = None
        self._alarm = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._alarm.timeout.connect(self._run_due)

    @property
    def time_ms(self) -> float:
        """The time on the app's clock. Whatever moves with time reads it here."""
        return _real_ms() + self._ahead_ms if self._held_at is None else self._held_at

    @property
    def is_held(self) -> bool:
        """Whether only `advance` moves the clock."""
        return self._held_at is not None

    @contextmanager
    def clock_held(self, at_ms: float | None = None) -> Iterator[None]:
        """Holds the clock still, so that only `advance` moves it. Given a time, it first sets the clock to that."""
        before = self._held_at
        start = self.time_ms
        self._held_at = float(math.floor(start)) if at_ms is None else at_ms
        # Setting the clock leaves each timer with as long to wait as it had.
        shift = self._held_at - start
        self._waiting = {timer: (due + shift, serial) for timer, (due, serial) in self._waiting.items()}
        try:
            yield
        finally:
            if before is None:
                self._ahead_ms, self._held_at = self.time_ms - _real_ms(), None
            self._set_alarm()

    def advance(self, milliseconds: float) -> None:
        """Moves the clock on without waiting, and makes each call that falls due at its own time."""
        with self.clock_held(self.time_ms):
            end = self.time_ms + milliseconds
            while (timers := self._in_order()) and (due := self._waiting[timers[0]][0]) <= end:
                self._held_at = max(self.time_ms, due)
                self._fire(timers[0])
            self._held_at = end

    def drain(self, idle_work: bool = True) -> None:
        """Finishes the answer to the last input without waiting on the clock, and without moving it.

        It waits for background work, delivers Qt's events and makes every call whose delay is at most `PROMPT_MS`,
        until nothing is left. Longer waits and repeating timers are left for `advance`.
        """
        quiet_rounds = 0
        for _ in range(_MOST_ROUNDS):
            busy = self._wait_for_background()
            for timer in self._in_order():
                idle = isinstance(timer, _IdleTimer)
                while self._is_prompt(timer) and (idle_work or not idle):
                    busy = True
                    self._fire(timer)
                    if not idle:
                        break
            QCoreApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            # Qt's events can start timers, so one quiet round proves nothing.
            quiet_rounds = 0 if busy else quiet_rounds + 1
            if quiet_rounds == 2:
                return
        raise RuntimeError("A timer starts itself again without end. Make it a repeating timer.")

    def add(self, timer: Timer) -> None:
        """Makes the timer due after its delay."""
        self._waiting[timer] = self.time_ms + timer.delay_ms, next(self._serials)
        self._set_alarm()

    def remove(self, timer: Timer) -> None:
        """Forgets the timer, if it is waiting."""
        if self._waiting.pop(timer, None):
            self._set_alarm()

    def is_waiting(self, timer: Timer) -> bool:
        """Whether the timer has been started, and has neither fired nor been stopped."""
        return timer in self._waiting

    def _is_prompt(self, timer: Timer) -> bool:
        return timer in self._waiting and not timer.repeating and timer.delay_ms <= PROMPT_MS

    def _in_order(self) -> list[Timer]:
        return sorted(self._waiting, key=self._waiting.__getitem__)

    def _wait_for_background(self) -> bool:
        under_way, self.background = self.background, set()
        for work in under_way:
            if isValid(work):
                work.wait()
        return bool(under_way)

    def _run_due(self) -> None:
        # A timer that one of these starts waits for the next turn of the event loop, so that input comes between.
        last = self.time_ms, next(self._serials)
        for timer in self._in_order():
            if timer in self._waiting and self._waiting[timer] < last:
                self._fire(timer)
        self._set_alarm()

    def _fire(self, timer: Timer) -> None:
        due, _ = self._waiting.pop(timer)
        alive = isValid(timer)
        if alive and timer.repeating:
            period = max(1, timer.delay_ms)
            missed = (self.time_ms - due) // period
            self._waiting[timer] = due + (missed + 1) * period, next(self._serials)
        # The alarm is set first, because the call may open a dialog that runs an event loop of its own.
        self._set_alarm()
        if alive:
            timer.fired.emit()

    def _set_alarm(self) -> None:
        wait = min(self._waiting.values())[0] - self.time_ms if self._waiting else None
        if wait is None or (wait > 0 and self._held_at is not None):
            self._alarm.stop()
        else:
            self._alarm.start(max(0, math.ceil(wait)))


@cache
def scheduler() -> Scheduler:
    """Returns the app's one scheduler."""
    return Scheduler(QCoreApplication.instance())


def call_soon(owner: QObject, run: Callable[[], object]) -> None:
    """Calls `run` once the events in hand have been dealt with, unless the owner has been deleted by then."""
    timer = Timer(owner, run)
    timer.fired.connect(timer.deleteLater)
    timer.start()


def _real_ms() -> float:
    return 1000 * time.perf_counter()
