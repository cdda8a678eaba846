"""Doing a thing once, a moment later."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer, SignalInstance


def timer(parent: QObject, run: Callable[[], object], milliseconds: int = 0) -> QTimer:
    """Runs this once, that long after it was last started."""
    made = QTimer(parent, singleShot=True, interval=milliseconds)
    made.timeout.connect(run)
    return made


def soon(parent: QObject, run: Callable[[], object], milliseconds: int = 0) -> Callable[..., None]:
    """A slot that runs this once, a moment later, however often it is called meanwhile."""
    wait = timer(parent, run, milliseconds)
    return lambda *_: None if wait.isActive() else wait.start()


class SpareTime:
    """Work that may be wanted soon. It begins after a pause, and gives way to input between its steps."""

    def __init__(self, parent: QObject, pause_ms: int) -> None:
        self._pause, self._next = timer(parent, self._step, pause_ms), timer(parent, self._step)
        self._steps: Iterator[object] = iter(())

    def start(self, steps: Iterator[object]) -> None:
        self.stop()
        self._steps = steps
        self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        self._next.stop()
        self._steps = iter(())

    def _step(self) -> None:
        for _ in self._steps:
            self._next.start()
            return


def watch(parent: QObject, signal: SignalInstance, refresh: Callable[[], object]) -> None:
    """Refreshes now and soon after each signal, for as long as the parent lives."""
    signal.connect(timer(parent, refresh).start)
    refresh()
