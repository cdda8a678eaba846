"""Opening, saving and recovering, from the window."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from desktop import widgets
from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.files import saving
from desktop.files.autosave import Autosave, Session, abandoned
from desktop.files.new_encounter import reseeded, start_encounter
from desktop.files.new_maps.align_page import AlignPage, UnalignedPicture
from desktop.files.new_maps.blank_map_page import NewMapPage
from desktop.files.new_maps.fields import SystemPicker, field
from desktop.files.new_maps.floor_picture import FloorPicture
from desktop.files.new_maps.import_page import ImportPage, Reading
from desktop.files.recovery_page import RecoveryPage
from desktop.people import import_sheet
from desktop.widgets import background, choosers
from maps import formats
from maps.base.files import FileSignature, signature_of
from maps.formats import Imported, pictures
from maps.model.map import Map
from rules.controller.campaign import at_encounter
from rules.roster import actors, sheets
from rules.saving import opening, saves
from rules.saving.recovery import State
from rules.saving.saves import Saved

_KINDS = [
    choosers.kind("Encounters, maps and pictures", [saves.SUFFIX, *formats.SUFFIXES]),
    choosers.kind("Encounters", [saves.SUFFIX]),
    choosers.kind("Pictures", pictures.SUFFIXES),
    choosers.kind("Spreadsheets of combatants or weapons", sheets.SUFFIXES),
]


@dataclass(frozen=True)
class Destination:
    """Where something that is opened goes: in place of the open file, or into its campaign."""

    when_ready: Callable[[Callable[[], object]], object]
    take_new: Callable[[Saved], object]
    """Takes an encounter on a map that was just made or imported."""
    take_saved: Callable[[Saved], object]


class FileCommands:
    """The File menu's commands to make, open, save and recover an encounter."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._saving = saving.Saving(context)
        self._picture = FloorPicture(context)
        self.autosave = Autosave(context, lambda: self._saving.signature)

    def feature(self) -> Feature:
        commands = [
            Command("File", "New map…", self.new_map, ("Ctrl+N",), "plus", at_start=True),
            Command("File", "Open…", self.choose_file, ("Ctrl+O",), "folder-open-outline", at_start=True),
            Command("File", "Recover unsaved work…", self._recover, icon="history", at_start=True),
            Command("File", "Save", self.save, ("Ctrl+S",), "content-save-outline", group="save"),
            Command("File", "Save as…", self._saving.save_as, ("Ctrl+Shift+S",), group="save"),
        ]
        return Feature([*commands, *self._picture.commands()], close=self._close)

    def start(self, file: str | None = None, cell: float | None = None, encounter: str | None = None) -> None:
        """Offers any work that was cut short. Unless the GM takes that, opens the file."""
        if sessions := abandoned():
            page = RecoveryPage(self._context, sessions, None, self._restore)
            if file:
                page.rejected.connect(lambda: self.open(file, cell, encounter))
            page.open()
        elif file:
            self.open(file, cell, encounter)

    def recent(self) -> list[Path]:
        return saving.recent()

    def new_map(self) -> None:
        self.when_safe(lambda: NewMapPage(self._context, self._show).open())

    def add_new_map(self, destination: Destination) -> None:
        """Asks for a new map, and hands it over."""
        NewMapPage(self._context, destination.take_new).open()

    def add_file(self, destination: Destination) -> None:
        """Asks for a saved file, a map or a picture, and hands it over."""
        window = self._context.window

        def chosen(path: Path) -> None:
            if opening.is_saved(path):
                background.run(window, "Opening", lambda _: saves.load(path), destination.take_saved)
            else:
                self._import(path, None, destination)

        choosers.choose_to_open(window, "Add to the campaign", "encounters", _KINDS[:-1], chosen)

    def choose_file(self) -> None:
        choosers.choose_to_open(self._context.window, "Open", "encounters", _KINDS, lambda path: self.open(str(path)))

    def open(self, name: str, cell: float | None = None, encounter: str | None = None) -> None:
        """The open encounter stays until the file has been read and the GM has agreed to let it go."""
        path, window = Path(name).absolute(), self._context.window
        if opening.is_sample(name):
            background.run(
                window,
                "Opening",
                lambda _: at_encounter(opening.open_sample(name, reseeded), encounter),
                self._open_sample,
            )
        elif opening.is_saved(path):
            self._open_saved(path, encounter)
        elif path.suffix.lower() in sheets.SUFFIXES or actors.holds_characters(path):
            import_sheet(self._context, path)
        elif path.suffix.lower() in pictures.SUFFIXES and self._context.map_on_show:
            widgets.ask(
                window,
                "What is this picture for?",
                f"{path.name} can start a new map, or become the picture of “{self._context.floor.name}”.",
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
        if not self._context.document.unsaved:
            then()
            return
        name = "The campaign" if self._context.document.campaign.others else self._context.encounter.name
        text = f"{name} has changes that are not saved."
        answers = ("Cancel", None), ("Don't save", then), ("Save", lambda: self.save(lambda: self.when_safe(then)))
        widgets.ask(self._context.window, "Save first?", text, *answers)

    def _open_sample(self, saved: Saved) -> None:
        self.when_safe(lambda: self._show(saved))

    def _open_saved(self, path: Path, encounter: str | None) -> None:
        signature, window = signature_of(path), self._context.window

        def show(saved: Saved) -> None:
            if signature_of(path) != signature:  # "Save first?" has just written this very file.
                self._open_saved(path, encounter)
            elif self._saving.in_use_elsewhere(path):
                text = f"{path.name} is open in another Enfilade window. A copy is saved under a name of its own."
                widgets.ask(window, "Already open", text, ("Cancel", None), ("Open a copy", lambda: self._show(saved)))
            else:
                self._show(saved, path, signature)

        def when_read(saved: Saved) -> None:
            self.when_safe(lambda: show(saved))

        background.run(window, "Opening", lambda _: at_encounter(saves.load(path), encounter), when_read)

    def _import(self, path: Path, cell: float | None, destination: Destination | None = None) -> None:
        to = destination or Destination(self.when_safe, self._show_unsaved, self._show)

        def ask(imported: Imported) -> None:
            if imported.kind == "picture":
                to.when_ready(lambda: self._align(imported, cell, to.take_new))
            else:
                # It may become one more floor, so the question of saving waits for the page's answer.
                ImportPage(self._context, reading, imported, take).open()

        def take(saved: Saved) -> None:
            to.when_ready(lambda: to.take_new(saved))

        reading = Reading.first(path, cell)
        background.run(self._context.window, "Opening", lambda _: reading.read(), ask)

    def _align(self, imported: Imported, cell: float | None, take: Callable[[Saved], object]) -> None:
        def aligned(map_: Map) -> None:
            take(start_encounter(system.system, map_, imported.name, imported.pictures))

        system, ((name, content),) = SystemPicker(), imported.pictures.items()
        unaligned = UnalignedPicture(imported.name, name, content, imported.map.grid if cell else None)
        AlignPage(self._context, unaligned, "Open the map", aligned, [field("Rules", system)]).open()

    def _recover(self) -> None:
        self.autosave.flush()
        own = self.autosave.session
        sessions = [*abandoned(), *([own] if own and own.recovery.states() else [])]
        if sessions:
            RecoveryPage(self._context, sessions, own, self._restore).open()
        else:
            widgets.ask(self._context.window, "Nothing to recover", "All your work has been saved or discarded.")

    def _restore(self, session: Session, state: State, saved: Saved) -> None:
        document = self._context.document
        if session is self.autosave.session:
            with widgets.explaining(self._context.window, "Not restored"):
                if saved.campaign.current != document.campaign.current:
                    document.go_to(saved.campaign.current)
                document.keep_pictures(saved.pictures)
                document.campaign_control.restore(saved)
            return

        def take_over() -> None:
            self._show(saved, state.about.path, state.about.stamp, unsaved=True)
            self.autosave.session = Session.claim(session.recovery.folder)

        self.when_safe(take_over)

    def _show_unsaved(self, saved: Saved) -> None:
        self._show(saved, unsaved=True)

    def _show(
        self, saved: Saved, path: Path | None = None, signature: FileSignature | None = None, unsaved: bool = False
    ) -> None:
        self._context.document.load(saved, path, unsaved)
        if saved.framing.floor is not None and not path:
            self._context.show_floor(saved.framing.floor)
        if path:
            self._saving.hold(path, signature)
        if saved.notices:
            self._context.warn(" ".join(saved.notices))

    def _close(self) -> None:
        self._saving.let_go()
        self.autosave.close()
