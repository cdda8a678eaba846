"""Opening and saving, from the window."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from desktop import background, settings, widgets
from desktop.desk import Desk
from desktop.feature import Command, Feature
from desktop.forms.house_rules import house_rules
from maps.frozen import Frozen
from rules import opening, saves
from rules.engine import new_encounter
from rules.saves import Saved


class _Recent(Frozen):
    paths: tuple[Path, ...] = ()


class Filing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def feature(self) -> Feature:
        return Feature(
            commands=[
                Command("File", "New map", self.new_map, ("Ctrl+N",), "plus", at_start=True),
                Command("File", "Open…", self.choose_file, ("Ctrl+O",), "folder-open-outline", at_start=True),
                Command("File", "Save", self.save, ("Ctrl+S",), "content-save-outline", group="save"),
                Command("File", "Save as…", self.save_as, ("Ctrl+Shift+S",), group="save"),
            ]
        )

    def recent(self) -> list[Path]:
        return [path for path in settings.recall("recent", _Recent()).paths if path.is_file()]

    def new_map(self) -> None:
        fresh = new_encounter(opening.FIRST_SYSTEM).but(rules=house_rules(opening.FIRST_SYSTEM))
        self.when_safe(lambda: self._show(Saved(fresh), None))

    def choose_file(self) -> None:
        chooser = QFileDialog(self._desk.window, "Open")
        chooser.fileSelected.connect(self.open)
        chooser.open()

    def open(self, name: str, cell: float | None = None) -> None:
        def opened(saved: Saved) -> None:
            self.when_safe(lambda: self._show(saved, Path(name) if opening.is_saved(Path(name)) else None))

        background.run(self._desk.window, "Opening", lambda _: opening.open_file(name, cell), opened)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if path := self._desk.document.path:
            self.save_to(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        chooser = QFileDialog(self._desk.window, "Save as", filter=f"Encounters (*{saves.SUFFIX})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(saves.SUFFIX)
        chooser.fileSelected.connect(lambda name: self.save_to(Path(name), then))
        chooser.open()

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        saved = self._desk.document.snapshot()

        def written(_: None) -> None:
            self._desk.document.mark_written(saved, path)
            self._remember(path)
            if then:
                then()

        background.run(self._desk.window, "Saving", lambda _: saves.save(saved, path), written)

    def when_safe(self, then: Callable[[], object]) -> None:
        """Goes on at once if nothing would be lost, or else when the GM has saved it or let it go."""
        if not self._desk.document.unsaved:
            then()
            return
        text = f"{self._desk.encounter.name} has changes that are not saved."
        answers = ("Cancel", None), ("Don't save", then), ("Save", lambda: self.save(then))
        widgets.ask(self._desk.window, "Save first?", text, *answers)

    def _show(self, saved: Saved, path: Path | None) -> None:
        if path:
            self._remember(path)
        else:
            saved = replace(saved, encounter=saved.encounter.but(seed=secrets.randbits(48)))
        self._desk.document.load(saved, path)
        if saved.notices:
            self._desk.say(" ".join(saved.notices))

    def _remember(self, path: Path) -> None:
        settings.remember("recent", _Recent(paths=tuple(dict.fromkeys([path.resolve(), *self.recent()]))[:10]))
