"""The open encounter's file: saving to it, and noticing when somebody else has."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile
from shiboken6 import isValid

from desktop import widgets
from desktop.base import settings
from desktop.context.gm_context import GmContext
from desktop.files import locks
from desktop.widgets import background, choosers
from maps.base.errors import Refusal
from maps.base.files import FileSignature, signature_of
from maps.base.frozen import Frozen
from rules.actions.prep import Rename
from rules.engine.progress import Progress
from rules.model.encounter import UNTITLED
from rules.saving import saves

_RECENT = 10


class _Recent(Frozen):
    paths: tuple[Path, ...] = ()


def recent() -> list[Path]:
    """The encounters last opened or saved that still exist, the latest first."""
    return [path for path in settings.recall("recent", _Recent()).paths if signature_of(path)]


def _lock_file(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:20]
    return settings.home() / "open" / f"{name}.lock"


class Saving:
    """Saves the open encounter, and holds the lock on its file."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self.signature: FileSignature | None = None
        """Of the file, as it was when this window last read or wrote it."""
        self._held: tuple[Path, QLockFile] | None = None
        self._job: background.Job | None = None
        context.document.closing.connect(self.let_go)

    def in_use_elsewhere(self, path: Path) -> bool:
        if self._held and self._held[0] == _lock_file(path):
            return False
        if lock := locks.claim(_lock_file(path)):
            lock.unlock()
        return lock is None

    def hold(self, path: Path, signature: FileSignature | None) -> None:
        self._unlock()
        self.signature = signature
        if lock := locks.claim(_lock_file(path)):
            self._held = _lock_file(path), lock
        settings.remember("recent", _Recent(paths=tuple(dict.fromkeys([path.resolve(), *recent()]))[:_RECENT]))

    def let_go(self) -> None:
        self._finish()
        self._unlock()
        self.signature = None

    def save(self, then: Callable[[], object] | None = None) -> None:
        self._finish()
        if (path := self._context.document.path) is None:
            self.save_as(then)
        elif signature_of(path) in (None, self.signature):
            self.save_to(path, then)
        else:
            widgets.ask(
                self._context.window,
                "The file has changed",
                f"Another window or program has changed {path.name} since it was opened here. A copy keeps both.",
                ("Cancel", None),
                ("Replace it", lambda: self.save_to(path, then)),
                ("Save a copy…", lambda: self._choose(path.with_stem(f"{path.stem} copy"), then)),
            )

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        document = self._context.document
        name = (document.campaign.name or "Campaign") if document.campaign.others else document.encounter.name
        self._choose(document.path or choosers.file_name(name, saves.SUFFIX), then)

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        self._finish()
        saved = self._context.document.snapshot()

        def write(_: Progress) -> None:
            saves.save(saved, path)
            if path == self._context.document.path:  # Here, since Cancel may come too late to stop the writing.
                self.signature = signature_of(path)

        def written(_: None) -> None:
            self._job = None
            self.hold(path, signature_of(path))
            self._context.document.mark_written(saved, path)
            if then:
                then()

        def refused(problem: Refusal) -> None:
            self._job = None
            text = f"{problem}\n\nYour work is still open, and any earlier file of that name is untouched."
            answers = ("Cancel", None), ("Save elsewhere…", lambda: self.save_as(then))
            widgets.ask(self._context.window, "Not saved", text, *answers)

        self._job = background.run(self._context.window, "Saving", write, written, refused)

    def _choose(self, suggested: Path, then: Callable[[], object] | None) -> None:
        def save_to(path: Path) -> None:
            if self._context.encounter.name == UNTITLED:
                self._context.perform(Rename(path.stem))
            self.save_to(path, then)

        def chosen(path: Path) -> None:
            # To Qt, "Dock v1.2" has a suffix already.
            if path.suffix.lower() == saves.SUFFIX:
                save_to(path)
            elif signature_of(named := path.with_name(path.name + saves.SUFFIX)) is None:
                save_to(named)
            else:
                answers = ("Replace it", lambda: save_to(named)), ("Cancel", None)
                widgets.ask(
                    self._context.window, "Replace it?", f"There is already a file called {named.name}.", *answers
                )

        choosers.choose_to_save(self._context.window, "Save as", "encounters", "Encounters", suggested, chosen)

    def _finish(self) -> None:
        """One save at a time, so that an earlier one cannot land on a later one or on another encounter."""
        job, self._job = self._job, None
        if job and isValid(job):
            job.wait()

    def _unlock(self) -> None:
        if self._held:
            self._held[1].unlock()
        self._held = None
