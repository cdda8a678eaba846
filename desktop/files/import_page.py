"""A map from another program, with only those questions that its file leaves open."""

from collections.abc import Callable
from pathlib import Path

from desktop import background, widgets
from desktop.desk import Desk
from desktop.files import choosers
from desktop.files.fields import Length, SystemPicker, field, note, nudge_pad
from desktop.files.fresh import fresh
from desktop.files.map_page import MapPage, scene_of, size_in_words
from maps.editing.openings import census
from maps.formats import Imported, read_map
from maps.formats.alignment import nudge
from maps.formats.imported import USUAL_CELL
from maps.model import Map
from maps.words import plural
from rules.saving.saves import Saved


def _counted(map_: Map) -> list[str]:
    counts = census(wall for floor in map_.floors for wall in floor.walls)
    return [plural(count, sort) for sort, count in counts.items() if count] or ["no walls"]


class ImportPage(MapPage):
    def __init__(
        self, desk: Desk, path: Path, imported: Imported, cell: float | None, made: Callable[[Saved], object]
    ) -> None:
        """`imported` is the file as first read, with `cell` if the command line gave one."""
        super().__init__(desk, "Bring a map")
        self._path, self._given_cell, self._made = path, cell, made
        self._scenes = (None, *imported.other_scenes)
        self._scene: str | None = None
        self._picture: Path | None = None
        self._nudged = 0.0, 0.0
        self._cell = Length("Length of a square", USUAL_CELL, in_feet=5)
        self._cell.edited.connect(self._summarise)
        self._system = SystemPicker()
        names = [(str(place), name or "Unnamed") for place, name in enumerate((imported.name, *imported.other_scenes))]
        self._scene_picker = widgets.Picker(names, "0", self._pick_scene, narrow=True)
        self._floors = widgets.Picker([], "", lambda _: self._draw(), narrow=True)
        self._picture_note, self._notices = note(), note()
        find = widgets.button("Choose the picture…", self._choose_picture, "image-outline")
        self._rows = {
            "scene": field("Scene", self._scene_picker),
            "cell": field("Length of a square", widgets.column(self._cell, note("The file does not say."), spacing=4)),
            "picture": field("Picture", widgets.column(self._picture_note, find, spacing=6)),
            "rules": field("Rules", self._system),
            "floors": field("Floor to preview", self._floors),
            "nudge": field("Nudge the walls", nudge_pad(self._nudge)),
            "notices": field("Good to know", self._notices),
        }
        self.lay_out([*self._rows.values()], "Open the map", self._accept)
        self._show(imported)

    def _show(self, imported: Imported) -> None:
        self._imported, map_ = imported, imported.map
        self.heading.setText(imported.name)
        self._floors.offer(widgets.by_id(map_.floors), str(map_.floors[0].id))
        named = imported.missing_picture != self._path.stem
        lack = f"“{imported.missing_picture}” is not beside the file." if named else "The file comes with none."
        missing = f"{lack} Without it, Enfilade draws the map from its walls."
        self._picture_note.setText(self._picture.name if self._picture else missing)
        self._notices.setText("\n".join(each for each in imported.notices if each not in imported.assumptions))
        wanted = {
            "scene": imported.other_scenes,
            "cell": imported.cell_assumed,
            "picture": imported.missing_picture or self._picture,
            "floors": map_.floors[1:],
            "nudge": map_.grid.kind.startswith("hex") and any(floor.walls for floor in map_.floors),
            "notices": self._notices.text(),
        }
        for name, needed in wanted.items():
            self._rows[name].setVisible(bool(needed))
        self.show_pictures(imported.pictures)
        self._summarise()
        self._draw()
        self.view.fit()

    def _map(self, imported: Imported) -> Map:
        return nudge(imported.map, *self._nudged) if any(self._nudged) else imported.map

    def _draw(self) -> None:
        map_ = self._map(self._imported)
        self.view.show_scene(scene_of(map_, map_.floor(int(self._floors.currentData()))))

    def _summarise(self) -> None:
        map_ = self._imported.map
        factor = self._cell.metres / map_.grid.cell if self._imported.cell_assumed else 1
        floors = [f"{len(map_.floors)} floors"] if map_.floors[1:] else []
        self.summary.setText(
            "  ·  ".join([size_in_words(map_.width * factor, map_.height * factor), *floors, *_counted(map_)])
        )

    def _nudge(self, dx: float, dy: float) -> None:
        self._nudged = round(self._nudged[0] + dx, 6), round(self._nudged[1] + dy, 6)
        self._draw()

    def _choose_picture(self) -> None:
        choosers.choose_picture(self, "The map's picture", lambda picture: self._read_again(self._scene, picture))

    def _pick_scene(self, place: str) -> None:
        # The list shows the scene in the preview, also when the one picked turns out to be unreadable.
        self._scene_picker.show_value(str(self._scenes.index(self._scene)))
        self._read_again(self._scenes[int(place)], None)

    def _read_again(self, scene: str | None, picture: Path | None) -> None:
        def read(imported: Imported) -> None:
            if scene != self._scene:
                self._nudged = 0.0, 0.0
            self._scene, self._picture = scene, picture
            self._scene_picker.show_value(str(self._scenes.index(scene)))
            self.complain("")
            self._show(imported)

        background.run(self, "Reading", lambda _: read_map(self._path, self._given_cell, scene, picture), read)

    def _accept(self) -> None:
        cell = self._cell.metres
        if self._imported.cell_assumed and cell != self._imported.map.grid.cell:
            background.run(
                self, "Reading", lambda _: read_map(self._path, cell, self._scene, self._picture), self._open
            )
        else:
            self._open(self._imported)

    def _open(self, imported: Imported) -> None:
        self.accept()
        self._made(fresh(self._system.system, self._map(imported), imported.name, imported.pictures))
