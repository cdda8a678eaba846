"""Doing a thing once, a moment later."""

from collections.abc import Callable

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


def watch(parent: QObject, signal: SignalInstance, refresh: Callable[[], object]) -> None:
    """Refreshes now and soon after each signal, for as long as the parent lives."""
    signal.connect(timer(parent, refresh).start)
    refresh()
