"""The picture of the floor in view: setting it, aligning its grid, and nudging the walls over it."""

from pathlib import Path

from PySide6.QtWidgets import QDialog

from desktop import widgets
from desktop.context.feature import Command
from desktop.context.gm_context import GmContext
from desktop.files.new_maps.align_page import AlignPage, UnalignedPicture
from desktop.files.new_maps.fields import note, nudge_pad
from desktop.widgets import background, choosers
from maps.base.files import read_bytes
from maps.formats.grid_fitting.alignment import alignment_of, laid_under, nudge, rescaled
from maps.formats.pictures import name_for, size_of
from maps.model.map import Map, Picture
from rules.actions.prep import EditMap
from rules.actions.rescale import Rescale
from rules.engine.progress import Progress

_SAME_SHAPE = 0.01


class FloorPicture:
    """The Map menu's commands for the picture of the floor in view."""

    def __init__(self, context: GmContext) -> None:
        self._context = context

    def commands(self) -> list[Command]:
        context = self._context
        return [
            Command("Map", "Set the picture…", self._choose, icon="image-outline", group="picture"),
            Command(
                "Map", "Align the grid…", self._align_again, icon="grid", enabled=self._has_picture, group="picture"
            ),
            Command(
                "Map", "Remove the picture", self._remove, enabled=lambda: bool(context.floor.picture), group="picture"
            ),
            Command("Map", "Nudge the walls…", self._nudge, icon="arrow-all", enabled=self._has_walls, group="picture"),
        ]

    def set_from(self, path: Path) -> None:
        def read(_: Progress) -> UnalignedPicture:
            size_of(content := read_bytes(path), path)
            return UnalignedPicture(path.stem, name_for(content), content, self._context.encounter.map.grid)

        background.run(self._context.window, "Reading the picture", read, self._lay)

    def _has_picture(self) -> bool:
        picture = self._context.floor.picture
        return picture is not None and picture.name in self._context.document.pictures

    def _has_walls(self) -> bool:
        return any(floor.walls for floor in self._context.encounter.map.floors)

    def _is_blank(self) -> bool:
        """Nothing on the map depends on its size or its grid."""
        encounter = self._context.encounter
        return not (encounter.combatants or encounter.map.floors[1:] or any(self._context.floor.things()))

    def _choose(self) -> None:
        choosers.choose_picture(self._context.window, f"A picture for {self._context.floor.name}", self.set_from)

    def _remove(self) -> None:
        self._context.edit_floor(self._context.floor.but(picture=None), "remove the picture")

    def _lay(self, unaligned: UnalignedPicture) -> None:
        """One that has the shape of the old picture, or of a map that is drawn already, was made for it."""
        context, map_ = self._context, self._context.encounter.map
        place = context.floor.picture or Picture(name="", width=map_.width, height=map_.height)
        width, height = size_of(unaligned.content, unaligned.title)
        same_shape = abs(width / height * place.height / place.width - 1) < _SAME_SHAPE
        if same_shape and (context.floor.picture or not self._is_blank()):
            context.document.add_picture(unaligned.content)
            context.edit_floor(context.floor.but(picture=place.but(name=unaligned.name)), "set the picture")
            return

        def aligned(fitted: Map) -> None:
            context.document.add_picture(unaligned.content)
            if self._is_blank():
                only = context.floor.but(picture=fitted.floors[0].picture)
                context.perform(EditMap(fitted.but(floors=(only,)), "set the picture"))
            else:
                context.perform(EditMap(laid_under(map_, context.floor, unaligned.name, fitted), "set the picture"))

        page = AlignPage(context, unaligned, "Set the picture", aligned)
        page.fix_grid(not self._is_blank())
        page.open()

    def _align_again(self) -> None:
        context, map_ = self._context, self._context.encounter.map
        if (picture := context.floor.picture) is None:
            return
        content = context.document.pictures[picture.name]
        alignment = alignment_of(map_.grid, picture, size_of(content, "The picture"))
        carry = widgets.tick("Walls and tokens stay on the picture", True, lambda on: page.fix_grid(not on))
        widgets.tip(carry, "Off: they stay on the grid, and the picture moves under them.")

        def aligned(fitted: Map) -> None:
            if carry.isChecked():
                context.perform(Rescale(*rescaled(map_, picture, fitted)))
            else:
                context.perform(EditMap(laid_under(map_, context.floor, picture.name, fitted), "align the picture"))

        page = AlignPage(
            context, UnalignedPicture("", picture.name, content, map_.grid, alignment), "Align", aligned, [carry]
        )
        carry.setVisible(not self._is_blank())
        page.open()

    def _nudge(self) -> None:
        context = self._context
        pad = nudge_pad(
            lambda dx, dy: context.perform(EditMap(nudge(context.encounter.map, dx, dy), "nudge the walls"))
        )
        body = widgets.column(note("Moves every wall, on every floor, over the picture."), pad)
        box: QDialog = widgets.dialog(
            context.window, "Nudge the walls", body, widgets.button("Done", lambda: box.accept())
        )
        context.document.opening.connect(box.reject)
        box.show()
