"""The open encounter, its pictures and its undo stack."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from desktop.canvas.pictures import Pictures
from maps.formats.pictures import name_for
from rules.encounter import Encounter
from rules.framing import Framing
from rules.saving.saves import Saved


class _Swap(QUndoCommand):
    def __init__(self, show: Callable[[Encounter], None], before: Encounter, after: Encounter, label: str) -> None:
        super().__init__(label)
        self._show, self._before, self._after = show, before, after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


class Document(QObject):
    opening = Signal()
    """Another encounter is about to replace this one."""
    opened = Signal()
    changed = Signal()
    reframed = Signal()
    written = Signal()

    def __init__(self, saved: Saved, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.decoded = Pictures()
        self.load(saved, None)

    def load(self, saved: Saved, path: Path | None, unsaved: bool = False) -> None:
        self.opening.emit()
        self.encounter, self.framing, self.path = saved.encounter, saved.framing, path
        self.pictures: dict[str, bytes] = {}
        self._on_disk = None if unsaved else (saved.encounter, saved.framing)
        self.decoded.keep_only(set(saved.pictures))
        self.keep_pictures(saved.pictures)
        self.undo_stack.clear()
        self.opened.emit()
        self.changed.emit()

    def snapshot(self) -> Saved:
        """Safe to hand to another thread."""
        return Saved(self.encounter, dict(self.pictures), self.framing)

    @property
    def unsaved(self) -> bool:
        return self._on_disk is None or self._on_disk[0] is not self.encounter or self._on_disk[1] != self.framing

    @property
    def title(self) -> str:
        """Its file's name, once it has one."""
        return self.path.stem if self.path else self.encounter.name

    def mark_written(self, saved: Saved, path: Path) -> None:
        self._on_disk, self.path = (saved.encounter, saved.framing), path
        self.written.emit()

    def commit(self, encounter: Encounter, label: str) -> None:
        self.undo_stack.push(_Swap(self._show, self.encounter, encounter, label))

    def reframe(self, framing: Framing) -> None:
        if framing != self.framing:
            self.framing = framing
            self.reframed.emit()

    def add_picture(self, content: bytes) -> str:
        """Gives the name by which a floor or a combatant can use it."""
        name = name_for(content)
        self.keep_pictures({name: content})
        return name

    def keep_pictures(self, named: Mapping[str, bytes]) -> None:
        self.pictures.update(named)
        for name, content in named.items():
            self.decoded.add(name, content)

    def _show(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.changed.emit()
