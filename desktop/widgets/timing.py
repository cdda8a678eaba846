"""Refreshing a widget once for a whole flurry of signals."""

from collections.abc import Callable

from PySide6.QtCore import QObject, SignalInstance

from desktop.base.scheduler import Timer


def soon(parent: QObject, run: Callable[[], object], milliseconds: int = 0) -> Callable[..., None]:
    """Returns a slot that calls `run` once, a moment later, however often the slot is called meanwhile."""
    return Timer(parent, run, milliseconds).request


def watch(parent: QObject, signal: SignalInstance, refresh: Callable[[], object]) -> None:
    """Calls `refresh` at once and soon after each signal, for as long as the parent lives."""
    signal.connect(soon(parent, refresh))
    refresh()
