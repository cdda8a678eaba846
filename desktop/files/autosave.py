"""Keeps unsaved work in the recovery folder as it changes, away from the window's thread."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QLockFile, QObject, Qt, Signal

from desktop import settings
from desktop.desk import Desk
from desktop.files import locks
from desktop.widgets import timer
from maps.errors import FileProblem
from maps.formats.files import Stamp
from rules.saving.recovery import Recovery

_DELAY_MS = 400
"""Long enough to gather a flurry of changes, and leaves most of two seconds for the writing."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Session:
    """A recovery folder that this copy of the app holds."""

    recovery: Recovery
    lock: QLockFile

    @classmethod
    def claim(cls, folder: Path) -> "Session | None":
        lock = locks.claim(folder.with_name(f"{folder.name}.lock"))
        return cls(Recovery(folder), lock) if lock else None

    def discard(self) -> None:
        self.recovery.discard()
        self.lock.unlock()


def _folder() -> Path:
    return settings.home() / "recovery"


def abandoned() -> list[Session]:
    """Claims all that was left by copies that have stopped, the latest first."""
    folders: list[Path] = []
    with suppress(OSError):
        folders = sorted((each for each in _folder().iterdir() if each.is_dir()), key=lambda each: each.stat().st_mtime)
    found = []
    for session in filter(None, map(Session.claim, reversed(folders))):
        if session.recovery.is_empty():
            session.discard()
        else:
            found.append(session)
    return found


class Autosave(QObject):
    _failed = Signal(str)

    def __init__(self, desk: Desk, stamp: Callable[[], Stamp | None]) -> None:
        super().__init__(desk)
        self._desk, self._stamp = desk, stamp
        self.session: Session | None = None
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._latest: Future[None] | None = None
        self._warned = self._closed = False
        self._timer = timer(self, self._write, _DELAY_MS)
        self._failed.connect(self._warn, Qt.ConnectionType.QueuedConnection)
        desk.document.opening.connect(self._let_go)
        desk.document.changed.connect(self._schedule)
        desk.document.reframed.connect(self._schedule)
        desk.document.written.connect(self._write)

    def flush(self) -> None:
        """Returns when all that has happened is on the disk."""
        if self._timer.isActive():
            self._write()
        self._worker.submit(lambda: None).result()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._let_go()
            self._worker.shutdown()

    def _let_go(self) -> None:
        """The GM has saved this encounter or chosen not to."""
        self._timer.stop()
        if self.session:
            self._submit(self.session.discard)
        self.session = self._latest = None

    def _schedule(self) -> None:
        if not self._timer.isActive() and (self.session or self._desk.document.unsaved):
            self._timer.start()

    def _write(self) -> None:
        self._timer.stop()
        document = self._desk.document
        if self._closed:
            return
        if document.unsaved:
            self.session = self.session or Session.claim(_folder() / secrets.token_hex(8))
        if session := self.session:
            state = document.snapshot(), document.undo_stack.undoText(), document.path, self._stamp()
            self._submit(partial(session.recovery.keep, *state) if document.unsaved else session.recovery.forget_states)

    def _submit(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except FileProblem as problem:
                self._failed.emit(str(problem))
            except Exception:
                _log.exception("Unsaved work could not be kept.")

        if self._latest:
            self._latest.cancel()  # On a slow disk, a state that is still waiting gives way to this one.
        self._latest = self._worker.submit(guarded)

    def _warn(self, problem: str) -> None:
        if not self._warned:
            self._warned = True
            self._desk.warn(f"Autosave is not working, so save often. {problem}")
