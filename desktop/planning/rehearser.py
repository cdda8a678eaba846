"""Runs rehearsals behind the window, and keeps their workers ready for the next."""

import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.base.scheduler import Timer
from desktop.widgets import background
from rules.engine.progress import Progress
from rules.planning.workers import Workers

T = TypeVar("T")

_IDLE_MS = 15 * 60 * 1000
_SECONDS_BETWEEN_RESULTS = 0.5


class SharedWorkers(QObject):
    """The window's workers. They hold much memory, so they end after a quarter of an hour with nothing to do."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workers = Workers()
        self.idle = Timer(self, self.close, _IDLE_MS)
        self.destroyed.connect(self.workers.close)

    def close(self) -> None:
        self.idle.stop()
        self.workers.close()


class Rehearser(QObject):
    """Takes results from an iterator on another thread, and shows the latest twice a second and at the end."""

    busy_changed = Signal(bool)
    _came = Signal()

    def __init__(self, parent: QWidget, workers: SharedWorkers) -> None:
        super().__init__(parent)
        self._parent, self._workers = parent, workers
        self._unshown: list[Any] = []
        self._show: Callable[[Any], object] = lambda _: None
        self._came.connect(self._show_latest)

    def start(
        self, results: Iterator[T], show: Callable[[T], object], then: Callable[[T], object] | None = None
    ) -> None:
        """`then` is given the last result, unless the work was stopped."""

        def work(progress: Progress) -> T:
            due = 0.0
            for result in results:
                progress(0, 0)
                self._unshown = [result]
                if time.monotonic() >= due:
                    due = time.monotonic() + _SECONDS_BETWEEN_RESULTS
                    self._came.emit()
            return result

        self.stop()
        self._show = show
        self._workers.idle.stop()
        job = background.Job(self._parent, "Rehearsing", work, then or (lambda _: None), None, shows_progress=False)
        job.ended.connect(self._end)
        self.busy_changed.emit(True)

    def stop(self) -> None:
        """Stops the work, and shows what has come of it."""
        background.stop(self._parent)

    def _show_latest(self) -> None:
        for result in self._unshown:
            self._show(result)

    def _end(self) -> None:
        self._show_latest()
        self._unshown = []
        self._workers.idle.start()
        self.busy_changed.emit(False)
