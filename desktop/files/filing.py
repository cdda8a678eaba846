"""Opening, saving and recovering, from the window."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from desktop import background, widgets
from desktop.desk import Desk
from desktop.feature import Command, Feature
from desktop.files import choosers, saving
from desktop.files.align_page import AlignPage, Unaligned
from desktop.files.autosave import Autosave, Session, abandoned
from desktop.files.fields import SystemPicker, field
from desktop.files.floor_picture import FloorPicture
from desktop.files.fresh import fresh, reseeded
from desktop.files.import_page import ImportPage
from desktop.files.new_map import NewMapPage
from desktop.files.recovery_page import RecoveryPage
from desktop.people import import_sheet
from maps import formats
from maps.formats import Imported, pictures, sheets
from maps.formats.files import Stamp, stamp_of
from maps.model import Map
from rules.saving import opening, saves
from rules.saving.recovery import State
from rules.saving.saves import Saved

_KINDS = [
    choosers.kind("Encounters, maps and pictures", [saves.SUFFIX, *formats.SUFFIXES]),
    choosers.kind("Encounters", [saves.SUFFIX]),
    choosers.kind("Pictures", pictures.SUFFIXES),
    choosers.kind("Spreadsheets of combatants or weapons", sheets.SUFFIXES),
]


class Filing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._saving = saving.Saving(desk)
        self._picture = FloorPicture(desk)
        self.autosave = Autosave(desk, lambda: self._saving.stamp)

    def feature(self) -> Feature:
        commands = [
            Command("File", "New map…", self.new_map, ("Ctrl+N",), "plus", at_start=True),
            Command("File", "Open…", self.choose_file, ("Ctrl+O",), "folder-open-outline", at_start=True),
            Command("File", "Recover unsaved work…", self._recover, icon="history", at_start=True),
            Command("File", "Save", self.save, ("Ctrl+S",), "content-save-outline", group="save"),
            Command("File", "Save as…", self._saving.save_as, ("Ctrl+Shift+S",), group="save"),
        ]
        return Feature([*commands, *self._picture.commands()], close=self._close)

    def start(self, file: str | None = None, cell: float | None = None) -> None:
        """Offers any work that was cut short. Unless the GM takes that, opens the file."""
        if sessions := abandoned():
            page = RecoveryPage(self._desk, sessions, None, self._restore)
            if file:
                page.rejected.connect(lambda: self.open(file, cell))
            page.open()
        elif file:
            self.open(file, cell)

    def recent(self) -> list[Path]:
        return saving.recent()

    def new_map(self) -> None:
        self.when_safe(lambda: NewMapPage(self._desk, self._show).open())

    def choose_file(self) -> None:
        choosers.choose_to_open(self._desk.window, "Open", "encounters", _KINDS, lambda path: self.open(str(path)))

    def open(self, name: str, cell: float | None = None) -> None:
        """The open encounter stays until the file has been read and the GM has agreed to let it go."""
        path, window = Path(name).absolute(), self._desk.window
        if opening.is_sample(name):
            background.run(window, "Opening", lambda _: opening.open_file(name), self._open_sample)
        elif opening.is_saved(path):
            self._open_saved(path)
        elif path.suffix.lower() in sheets.SUFFIXES:
            import_sheet(self._desk, path)
        elif path.suffix.lower() in pictures.SUFFIXES and self._desk.map_on_show:
            widgets.ask(
                window,
                "What is this picture for?",
                f"{path.name} can start a new map, or become the picture of “{self._desk.floor.name}”.",
                ("Cancel", None),
                ("A new map", lambda: self._import(path, cell)),
                ("This floor", lambda: self._picture.set_from(path)),
            )
        else:
            self._import(path, cell)

    def save(self, then: Callable[[], object] | None = None) -> None:
        self._saving.save(then)

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        self._saving.save_to(path, then)

    def when_safe(self, then: Callable[[], object]) -> None:
        """Goes on at once if nothing would be lost, or else when the GM has saved it or let it go."""
        if not self._desk.document.unsaved:
            then()
            return
        text = f"{self._desk.encounter.name} has changes that are not saved."
        answers = ("Cancel", None), ("Don't save", then), ("Save", lambda: self.save(lambda: self.when_safe(then)))
        widgets.ask(self._desk.window, "Save first?", text, *answers)

    def _open_sample(self, saved: Saved) -> None:
        self.when_safe(lambda: self._show(replace(saved, encounter=reseeded(saved.encounter))))

    def _open_saved(self, path: Path) -> None:
        stamp, window = stamp_of(path), self._desk.window

        def show(saved: Saved) -> None:
            if stamp_of(path) != stamp:  # "Save first?" has just written this very file.
                self._open_saved(path)
            elif self._saving.in_use_elsewhere(path):
                text = f"{path.name} is open in another Enfilade window. A copy is saved under a name of its own."
                widgets.ask(window, "Already open", text, ("Cancel", None), ("Open a copy", lambda: self._show(saved)))
            else:
                self._show(saved, path, stamp)

        background.run(window, "Opening", lambda _: saves.load(path), lambda saved: self.when_safe(lambda: show(saved)))

    def _import(self, path: Path, cell: float | None) -> None:
        def ask(imported: Imported) -> None:
            if imported.kind == "picture":
                self._align(imported, cell)
            else:
                ImportPage(self._desk, path, imported, cell, self._show_unsaved).open()

        def read(imported: Imported) -> None:
            self.when_safe(lambda: ask(imported))

        background.run(self._desk.window, "Opening", lambda _: formats.read_map(path, cell), read)

    def _align(self, imported: Imported, cell: float | None) -> None:
        def aligned(map_: Map) -> None:
            self._show_unsaved(fresh(system.system, map_, imported.name, imported.pictures))

        system, ((name, content),) = SystemPicker(), imported.pictures.items()
        unaligned = Unaligned(imported.name, name, content, imported.map.grid if cell else None)
        AlignPage(self._desk, unaligned, "Open the map", aligned, [field("Rules", system)]).open()

    def _recover(self) -> None:
        self.autosave.flush()
        own = self.autosave.session
        sessions = [*abandoned(), *([own] if own and own.recovery.states() else [])]
        if sessions:
            RecoveryPage(self._desk, sessions, own, self._restore).open()
        else:
            widgets.ask(self._desk.window, "Nothing to recover", "All your work has been saved or discarded.")

    def _restore(self, session: Session, state: State, saved: Saved) -> None:
        document = self._desk.document
        if session is self.autosave.session:
            document.keep_pictures(saved.pictures)
            document.commit(saved.encounter, "go back to an earlier state")
            return

        def take_over() -> None:
            self._show(saved, state.about.path, state.about.stamp, unsaved=True)
            self.autosave.session = Session.claim(session.recovery.folder)

        self.when_safe(take_over)

    def _show_unsaved(self, saved: Saved) -> None:
        self._show(saved, unsaved=True)

    def _show(self, saved: Saved, path: Path | None = None, stamp: Stamp | None = None, unsaved: bool = False) -> None:
        self._desk.document.load(saved, path, unsaved)
        if path:
            self._saving.hold(path, stamp)
        if saved.notices:
            self._desk.warn(" ".join(saved.notices))

    def _close(self) -> None:
        self._saving.let_go()
        self.autosave.close()
