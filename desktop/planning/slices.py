"""Work that is done a little at a time between the window's events."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_SLICE = 0.02


class Slices(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True)
        self._work: Iterator[object] = iter(())
        self.timeout.connect(self._carry_on)

    def begin(self, work: Iterator[object], after_ms: int = 0) -> None:
        """Drops what was being done. The work may be interrupted wherever it yields."""
        self._work = work
        self.start(after_ms)

    def _carry_on(self) -> None:
        until = time.monotonic() + _SLICE
        for _ in self._work:
            if time.monotonic() > until:
                self.start(1)
                return
