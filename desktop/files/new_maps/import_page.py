"""A map from another program: what was found, guessed and left out, with each guess open to change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from desktop import widgets
from desktop.base import settings
from desktop.context.gm_context import GmContext
from desktop.files.new_encounter import start_imported
from desktop.files.new_maps.fields import Length, SystemPicker, field, note, nudge_pad
from desktop.files.new_maps.guesses import guess_rows
from desktop.files.new_maps.map_page import MapPage, size_in_words
from desktop.widgets import background, choosers
from maps.base.frozen import Frozen
from maps.base.words import plural
from maps.formats import Choices, Imported, pictures, read_map
from maps.formats.choices import Topic
from maps.formats.finding import is_zip
from maps.formats.grid_fitting.alignment import nudge
from maps.formats.imported import USUAL_CELL
from maps.formats.stacking import misfit
from rules.saving.opening import from_map, stacked
from rules.saving.saves import Saved
from rules.scenes.gm import gm_scene

_USES = [("new", "New map"), ("above", "Floor above"), ("below", "Floor below")]


class _PictureFolder(Frozen):
    path: Path | None = None


@dataclass(frozen=True)
class Reading:
    """A map's file, and the answers with which it is read."""

    path: Path
    cell: float | None = None
    scene: str | None = None
    picture: Path | None = None
    choices: Choices = Choices()  # noqa: RUF009 - it is frozen.

    @classmethod
    def first(cls, path: Path, cell: float | None) -> "Reading":
        """Pictures are also looked for in the folder that the GM last named."""
        return cls(path, cell, choices=Choices(pictures=settings.recall("picture_folder", _PictureFolder()).path))

    def read(self) -> Imported:
        return read_map(self.path, self.cell, self.scene, self.picture, self.choices)

    def choosing(self, **answers: Any) -> "Reading":
        return replace(self, choices=replace(self.choices, **answers))


class ImportPage(MapPage):
    """The dialog that previews an imported map and asks what its file leaves open."""

    def __init__(
        self, context: GmContext, reading: Reading, imported: Imported, made: Callable[[Saved], object]
    ) -> None:
        """`imported` is what `reading` gave. `made` gets a new encounter; a floor is added to the open one here."""
        super().__init__(context, "Bring a map")
        self._context, self._reading, self._made = context, reading, made
        self._scenes = (None, *imported.other_scenes)
        self._use, self._nudged = "new", (0.0, 0.0)
        self._cell = Length("Length of a square", USUAL_CELL, in_feet=5)
        self._cell.edited.connect(self._summarise)
        self._system = SystemPicker()
        names = [(str(place), name or "Unnamed") for place, name in enumerate((imported.name, *imported.other_scenes))]
        self._scene_picker = widgets.Picker(names, "0", self._pick_scene, narrow=True)
        self._floors = widgets.Picker([], "", lambda _: self._draw(), narrow=True)
        self._picture_note, self._notices, self._guesses = note(), note(), widgets.Holder()
        finding = widgets.row(
            widgets.button("Choose the picture…", self._choose_picture, hint="A picture, or a module's zip"),
            widgets.button("Folder…", self._choose_folder, hint="Such as Foundry's Data folder. It is remembered"),
            spacing=6,
        )
        self._rows = {
            "use": field("Use it as", widgets.Segments(_USES, "new", self._use_as)),
            "scene": field("Scene", self._scene_picker),
            "floors": field("Floor to preview", self._floors),
            "cell": field("Length of a square", widgets.column(self._cell, note("The file does not say."), spacing=4)),
            "picture": field("Picture", widgets.column(self._picture_note, finding, spacing=6)),
            "guesses": field("Guesses that you can change", self._guesses),
            "rules": field("Rules", self._system),
            "nudge": field("Nudge the walls", nudge_pad(self._nudge)),
            "notices": field("Good to know", self._notices),
        }
        self.lay_out([*self._rows.values()], "Open the map", self._accept)
        self._show(imported, afresh=True)

    def _show(self, imported: Imported, afresh: bool) -> None:
        self._imported, reading = imported, self._reading
        self.heading.setText(imported.name)
        floor = str(imported.first_floor) if afresh else self._floors.currentData()
        self._floors.offer(widgets.by_id(imported.map.floors), floor)
        named = imported.missing_picture != reading.path.stem
        lack = f"“{imported.missing_picture}” is not beside the file." if named else "The file comes with none."
        missing = f"{lack} Without it, Enfilade draws the map from its walls."
        self._picture_note.setText(reading.picture.name if reading.picture else missing)
        self._notices.setText("\n".join(notice for notice in imported.notices if notice not in imported.assumptions))
        self._guesses.hold(guess_rows(imported.guesses, self._answer))
        self.show_pictures(imported.pictures)
        self._show_rows()
        self._draw()
        if afresh:
            self.view.fit()

    def _show_rows(self) -> None:
        imported, map_, is_new = self._imported, self._imported.map, self._use == "new"
        wanted = {
            "use": self._context.map_on_show,
            "scene": imported.other_scenes,
            "cell": imported.cell_assumed and is_new,
            "picture": imported.missing_picture or self._reading.picture,
            "guesses": imported.guesses,
            "rules": is_new,
            "floors": map_.floors[1:],
            "nudge": map_.grid.kind.startswith("hex") and any(floor.walls for floor in map_.floors),
            "notices": self._notices.text(),
        }
        for name, needed in wanted.items():
            self._rows[name].setVisible(bool(needed))
        self.go.setText("Open the map" if is_new else "Add the floor")
        self._summarise()

    def _as_nudged(self, imported: Imported) -> Imported:
        return replace(imported, map=nudge(imported.map, *self._nudged)) if any(self._nudged) else imported

    def _draw(self) -> None:
        encounter = from_map(self._as_nudged(self._imported), self._system.system).encounter
        self.view.show_scene(gm_scene(encounter, int(self._floors.currentData()), fog=False))

    @property
    def _square(self) -> float:
        """For a file that gives none. One more floor has the squares of the map that it joins."""
        return self._cell.metres if self._use == "new" else self._context.encounter.map.grid.cell

    def _summarise(self) -> None:
        map_, found = self._imported.map, self._imported.found
        factor = self._square / map_.grid.cell if self._imported.cell_assumed else 1
        counts = [plural(count, noun) for noun, count in found.items() if noun != "picture"]
        size = size_in_words(map_.width * factor, map_.height * factor)
        self.summary.setText("  ·  ".join([size, *counts, *([] if "wall" in found else ["no walls"])]))

    def _use_as(self, use: str) -> None:
        self._use = use
        self._show_rows()

    def _answer(self, topic: Topic, answer: str) -> None:
        self._read_again(self._reading.choosing(**{topic: answer}))

    def _nudge(self, dx: float, dy: float) -> None:
        self._nudged = round(self._nudged[0] + dx, 6), round(self._nudged[1] + dy, 6)
        self._draw()

    def _choose_picture(self) -> None:
        def chosen(path: Path) -> None:
            self._look_in(path) if is_zip(path) else self._read_again(replace(self._reading, picture=path))

        kinds = [choosers.kind("Pictures and modules", [*pictures.SUFFIXES, ".zip"])]
        choosers.choose_to_open(self, "The map's picture, or its module's zip", "pictures", kinds, chosen)

    def _choose_folder(self) -> None:
        def chosen(folder: Path) -> None:
            settings.remember("picture_folder", _PictureFolder(path=folder))
            self._look_in(folder)

        choosers.choose_folder(self, "The folder that holds the map's pictures", "pictures", chosen)

    def _look_in(self, place: Path) -> None:
        self._read_again(replace(self._reading, picture=None).choosing(pictures=place), looked_in=place)

    def _pick_scene(self, place: str) -> None:
        self._read_again(replace(self._reading, scene=self._scenes[int(place)], picture=None))

    def _read_again(self, reading: Reading, looked_in: Path | None = None) -> None:
        def read(imported: Imported) -> None:
            if afresh := reading.scene != self._reading.scene:
                self._nudged = 0.0, 0.0
            self._reading = reading
            self._scene_picker.show_value(str(self._scenes.index(reading.scene)))
            lost = looked_in and imported.missing_picture
            self.complain(f"“{imported.missing_picture}” is not in {looked_in.name}." if looked_in and lost else "")
            self._show(imported, afresh)

        def put_back() -> None:
            """The controls show what is in the preview, also when the reading fails or is cancelled."""
            self._wait(False)
            self._scene_picker.show_value(str(self._scenes.index(self._reading.scene)))
            self._guesses.hold(guess_rows(self._imported.guesses, self._answer))

        self._wait(True)
        background.run(self, "Reading", lambda _: reading.read(), read).ended.connect(put_back)

    def _wait(self, reading: bool) -> None:
        """While the file is read again, a second answer or Enter would go by the reading before."""
        for control in (self.go, self._guesses):
            control.setEnabled(not reading)

    def _accept(self) -> None:
        finish = self._open if self._use == "new" else self._add_floor
        if self._imported.cell_assumed and self._square != self._imported.map.grid.cell:
            reading = replace(self._reading, cell=self._square)
            background.run(self, "Reading", lambda _: reading.read(), finish)
        else:
            finish(self._imported)

    def _open(self, imported: Imported) -> None:
        self.accept()
        self._made(start_imported(self._system.system, self._as_nudged(imported)))

    def _add_floor(self, imported: Imported) -> None:
        context, document = self._context, self._context.document
        before, more = document.snapshot(), from_map(self._as_nudged(imported), context.encounter.system)
        after = stacked(before, more, below=self._use == "below", shaped=self._reading.choices.slabs != "whole")
        self.accept()
        document.keep_pictures(more.pictures)
        document.game.commit(after.encounter, "add a floor")
        added = after.encounter.map.floors[len(before.encounter.map.floors)]
        context.show_floor(added.id)
        told = f"Added “{added.name}”.", misfit(before.encounter.map, imported.map), "Draw stairs to reach it."
        context.say(" ".join(filter(None, told)))
