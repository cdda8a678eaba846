"""Long work on a thread, with progress and a way to cancel, so that neither window freezes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from desktop import widgets
from desktop.base.scheduler import Timer, scheduler
from maps.base.errors import Refusal
from rules.engine.progress import Progress

T = TypeVar("T")
Refused: TypeAlias = Callable[[Refusal], object]

_DIALOG_DELAY_MS = 250


class Cancelled(Exception):
    """Raised inside background work, by its `progress`, once the GM has cancelled it."""


class Job(QObject):
    """One piece of work on a thread. If it lasts, a dialog shows its progress and offers to cancel it."""

    ended = Signal()
    """The work is over, whether it was done, refused or cancelled."""
    _progressed = Signal(int, int)
    _ended = Signal()

    def __init__(
        self,
        parent: QWidget,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        refused: Refused | None,
        shows_progress: bool = True,
    ) -> None:
        super().__init__(parent)
        self._parent, self._title, self._done, self._refused = parent, title, done, refused
        self._cancelled = Event()
        self._bar = QProgressBar(minimum=0, maximum=0)
        self._bar.setMinimumWidth(360)
        self._count = widgets.label(role="muted")
        body = widgets.column(self._bar, self._count)
        self._box = widgets.dialog(parent, title, body, widgets.button("Cancel", lambda: self._box.reject()))
        self._box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._box.rejected.connect(self._cancelled.set)
        self._dialog_timer = Timer(self, self._box.open, _DIALOG_DELAY_MS)
        if shows_progress:
            self._dialog_timer.start()
        self._progressed.connect(self._show_progress)
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)
        self._pool = ThreadPoolExecutor(1)
        self._future: Future[Any] = self._pool.submit(work, self._progress)
        scheduler().background.add(self)
        self._future.add_done_callback(lambda _: self._ended.emit())

    def cancel(self) -> None:
        """Asks the work to stop when it next reports progress. Its result is dropped."""
        self._cancelled.set()

    def wait(self) -> None:
        """Blocks until the work has ended and its result has been handed over."""
        self._pool.shutdown()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        self._progressed.emit(done, total)

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)
        self._count.setText(f"{done:,} of {total:,}" if total else "")

    def _end(self) -> None:
        scheduler().background.discard(self)
        self._pool.shutdown()
        self._dialog_timer.stop()
        self._box.hide()
        self._box.deleteLater()
        self.deleteLater()
        self.ended.emit()
        if self._cancelled.is_set():
            return
        with widgets.explaining(self._parent, f"{self._title} failed"):
            if self._refused and isinstance(refusal := self._future.exception(), Refusal):
                self._refused(refusal)
            else:
                self._done(self._future.result())


def run(
    parent: QWidget,
    title: str,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    refused: Refused | None = None,
) -> Job:
    """Starts `work` on a thread, and gives its result to `done` on the window's thread.

    The `progress(done, total)` that the work is given raises once the GM has cancelled. A `Refusal` goes to `refused`
    if there is one, and is otherwise shown to the GM.
    """
    return Job(parent, title, work, done, refused)


def stop(parent: QWidget) -> None:
    """Cancels all the work that was started for this widget, and waits until none is running."""
    for job in parent.findChildren(Job):
        job.cancel()
        job.wait()
