"""The picture of the floor in view: setting it, aligning its grid, and nudging the walls over it."""

from pathlib import Path

from PySide6.QtWidgets import QDialog

from desktop import background, widgets
from desktop.desk import Desk
from desktop.feature import Command
from desktop.files import choosers
from desktop.files.align_page import AlignPage, Unaligned
from desktop.files.fields import note, nudge_pad
from maps.formats.alignment import alignment_of, laid_under, nudge, rescaled
from maps.formats.files import read_bytes
from maps.formats.pictures import name_for, size_of
from maps.model import Map, Picture
from rules.actions.prep import EditMap
from rules.actions.rescale import Rescale
from rules.progress import Progress

_SAME_SHAPE = 0.01


class FloorPicture:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def commands(self) -> list[Command]:
        desk = self._desk
        return [
            Command("Map", "Set the picture…", self._choose, icon="image-outline", group="picture"),
            Command(
                "Map", "Align the grid…", self._align_again, icon="grid", enabled=self._has_picture, group="picture"
            ),
            Command(
                "Map", "Remove the picture", self._remove, enabled=lambda: bool(desk.floor.picture), group="picture"
            ),
            Command("Map", "Nudge the walls…", self._nudge, icon="arrow-all", enabled=self._has_walls, group="picture"),
        ]

    def set_from(self, path: Path) -> None:
        def read(_: Progress) -> Unaligned:
            size_of(content := read_bytes(path), path)
            return Unaligned(path.stem, name_for(content), content, self._desk.encounter.map.grid)

        background.run(self._desk.window, "Reading the picture", read, self._lay)

    def _has_picture(self) -> bool:
        picture = self._desk.floor.picture
        return picture is not None and picture.name in self._desk.document.pictures

    def _has_walls(self) -> bool:
        return any(floor.walls for floor in self._desk.encounter.map.floors)

    def _is_blank(self) -> bool:
        """Nothing on the map depends on its size or its grid."""
        encounter = self._desk.encounter
        return not (encounter.combatants or encounter.map.floors[1:] or any(self._desk.floor.things()))

    def _choose(self) -> None:
        choosers.choose_picture(self._desk.window, f"A picture for {self._desk.floor.name}", self.set_from)

    def _remove(self) -> None:
        self._desk.edit_floor(self._desk.floor.but(picture=None), "remove the picture")

    def _lay(self, unaligned: Unaligned) -> None:
        """One that has the shape of the old picture, or of a map that is drawn already, was made for it."""
        desk, map_ = self._desk, self._desk.encounter.map
        place = desk.floor.picture or Picture(name="", width=map_.width, height=map_.height)
        width, height = size_of(unaligned.content, unaligned.title)
        same_shape = abs(width / height * place.height / place.width - 1) < _SAME_SHAPE
        if same_shape and (desk.floor.picture or not self._is_blank()):
            desk.document.add_picture(unaligned.content)
            desk.edit_floor(desk.floor.but(picture=place.but(name=unaligned.name)), "set the picture")
            return

        def aligned(fitted: Map) -> None:
            desk.document.add_picture(unaligned.content)
            if self._is_blank():
                only = desk.floor.but(picture=fitted.floors[0].picture)
                desk.perform(EditMap(fitted.but(floors=(only,)), "set the picture"))
            else:
                desk.perform(EditMap(laid_under(map_, desk.floor, unaligned.name, fitted), "set the picture"))

        page = AlignPage(desk, unaligned, "Set the picture", aligned)
        page.fix_grid(not self._is_blank())
        page.open()

    def _align_again(self) -> None:
        desk, map_ = self._desk, self._desk.encounter.map
        if (picture := desk.floor.picture) is None:
            return
        content = desk.document.pictures[picture.name]
        now = alignment_of(map_.grid, picture, size_of(content, "The picture"))
        carry = widgets.tick("Walls and tokens stay on the picture", True, lambda on: page.fix_grid(not on))
        widgets.tip(carry, "Off: they stay on the grid, and the picture moves under them.")

        def aligned(fitted: Map) -> None:
            if carry.isChecked():
                desk.perform(Rescale(*rescaled(map_, picture, fitted)))
            else:
                desk.perform(EditMap(laid_under(map_, desk.floor, picture.name, fitted), "align the picture"))

        page = AlignPage(desk, Unaligned("", picture.name, content, map_.grid, now), "Align", aligned, [carry])
        carry.setVisible(not self._is_blank())
        page.open()

    def _nudge(self) -> None:
        desk = self._desk
        pad = nudge_pad(lambda dx, dy: desk.perform(EditMap(nudge(desk.encounter.map, dx, dy), "nudge the walls")))
        body = widgets.column(note("Moves every wall, on every floor, over the picture."), pad)
        box: QDialog = widgets.dialog(
            desk.window, "Nudge the walls", body, widgets.button("Done", lambda: box.accept())
        )
        desk.document.opening.connect(box.reject)
        box.show()
