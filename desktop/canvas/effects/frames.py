"""The clock of a display's effects. It runs only while something is being shown."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from desktop.base.scheduler import Timer, scheduler

_FRAME_MS = 16
_LONGEST_STEP_MS = 60
"""After a stall the effect goes on from where it was, so that a short one is not missed altogether."""


class FrameClock(QObject):
    """Calls `show` with the seconds since the start, for as long as it answers True. Infinity asks for the end."""

    def __init__(self, owner: QObject, show: Callable[[float], bool]) -> None:
        super().__init__(owner)
        self._show = show
        self._timer = Timer(self, self._tick, _FRAME_MS, repeating=True)
        self._shown_ms = self._ticked_at = 0.0

    @property
    def is_running(self) -> bool:
        return self._timer.active

    def start(self) -> None:
        self._shown_ms, self._ticked_at = 0.0, scheduler().time_ms
        self._timer.start()
        scheduler().background.add(self)

    def skip(self) -> None:
        """Goes to the end at once."""
        if self.is_running:
            self._timer.stop()
            self._show(float("inf"))

    def wait(self) -> None:
        """Draining the scheduler ends an effect, unless the app's clock is being moved by hand."""
        if not scheduler().is_held:
            self.skip()

    def _tick(self) -> None:
        now = scheduler().time_ms
        self._shown_ms, self._ticked_at = self._shown_ms + min(now - self._ticked_at, _LONGEST_STEP_MS), now
        if not self._show(self._shown_ms / 1000):
            self._timer.stop()
