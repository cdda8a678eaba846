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

from desktop.base import settings
from desktop.base.scheduler import Timer
from desktop.context.gm_context import GmContext
from desktop.files import locks
from maps.base.errors import FileProblem
from maps.base.files import FileSignature
from rules.saving.recovery import Recovery

_DELAY_MS = 400
"""Long enough to gather a flurry of changes, and even if put off leaves most of two seconds for the writing."""
_RETRY_MS = 10_000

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
        folders = sorted(
            (folder for folder in _folder().iterdir() if folder.is_dir()), key=lambda folder: folder.stat().st_mtime
        )
    found = []
    for session in filter(None, map(Session.claim, reversed(folders))):
        if session.recovery.is_empty():
            session.discard()
        else:
            found.append(session)
    return found


class Autosave(QObject):
    """Writes the open encounter to its recovery folder shortly after each change."""

    _finished = Signal(str)
    """What went wrong with a write, or nothing if it worked."""

    def __init__(self, context: GmContext, signature: Callable[[], FileSignature | None]) -> None:
        super().__init__(context)
        self._context, self._signature = context, signature
        self.session: Session | None = None
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._latest: Future[None] | None = None
        self._warned = self._closed = self._put_off = False
        self._timer = Timer(self, self._write_unless_busy, _DELAY_MS)
        self._retry = Timer(self, self._write, _RETRY_MS)
        self._copying = Timer(self, self._copy_the_rest, _DELAY_MS)
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)
        context.document.closing.connect(self._let_go)
        context.encounter_changed.connect(self._schedule)
        context.document.reframed.connect(self._schedule)
        context.document.campaign_changed.connect(self._schedule)
        context.document.written.connect(self._write)

    def flush(self) -> None:
        """Returns when all that has happened is on the disk."""
        if self._timer.active:
            self._write()
        self._worker.submit(lambda: None).result()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._retry.stop()
            self._let_go()
            self._worker.shutdown()

    def _let_go(self) -> None:
        """The GM has saved this encounter or chosen not to."""
        self._timer.stop()
        self._copying.stop()
        if self.session:
            self._submit(self.session.discard)
        self.session = self._latest = None

    def _schedule(self) -> None:
        if not self._timer.active and (self.session or self._context.document.unsaved):
            self._timer.start()

    def _write_unless_busy(self) -> None:
        """Saving would stall the window to finish the party's sight of the last action, so it waits once for that."""
        self._put_off = self._context.document.game.is_learning and not self._put_off
        if self._put_off:
            self._timer.start()
        else:
            self._write()

    def _write(self) -> None:
        self._timer.stop()
        document = self._context.document
        if self._closed:
            return
        if document.unsaved:
            self.session = self.session or Session.claim(_folder() / secrets.token_hex(8))
        if session := self.session:
            state = document.snapshot(), document.game.history.undo_label, document.path, self._signature()
            self._submit(partial(session.recovery.keep, *state) if document.unsaved else session.recovery.forget_states)

    def _copy_the_rest(self) -> None:
        """Copies the campaign's other encounters a part at a time, whenever no state is waiting to be written."""
        if self.session and not self._closed and not (self._latest and not self._latest.done()):
            recovery, saved = self.session.recovery, self._context.document.snapshot()
            if recovery.lacks(saved):
                self._submit(partial(recovery.keep_one_more, saved))

    def _submit(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except FileProblem as problem:
                self._finished.emit(str(problem))
            except Exception:
                _log.exception("Unsaved work could not be kept.")
                self._finished.emit("The error log has the cause.")
            else:
                self._finished.emit("")

        if self._latest:
            self._latest.cancel()  # On a slow disk, a state that is still waiting gives way to this one.
        self._latest = self._worker.submit(guarded)

    def _report(self, problem: str) -> None:
        if problem and not self._warned:
            self._context.warn(f"Autosave is not working, so save often. {problem}")
        self._warned = bool(problem)
        self._context.document.autosave_reported.emit(problem)
        if problem and not self._closed:
            self._retry.start()
        elif self.session and self._context.document.campaign.others:
            self._copying.start()
