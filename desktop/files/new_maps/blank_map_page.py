"""A blank map: its size, grid and ground."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit

from desktop import widgets
from desktop.canvas.art.floor.textures import texture_icon
from desktop.context.gm_context import GmContext
from desktop.files.new_encounter import start_encounter
from desktop.files.new_maps.fields import GridPicker, Length, SystemPicker, field, note
from desktop.files.new_maps.map_page import MapPage, scene_of, size_in_words
from desktop.widgets import Number
from maps.base.errors import Refusal
from maps.formats.grid_fitting.alignment import steps
from maps.model.library import TEXTURES
from maps.model.map import FARTHEST, Floor, Grid, Map
from rules.model.encounter import UNTITLED
from rules.saving.saves import Saved

_MOST_CELLS = 2000


class NewMapPage(MapPage):
    """The dialog that makes a blank map."""

    def __init__(self, context: GmContext, made: Callable[[Saved], object]) -> None:
        super().__init__(context, "New map")
        self._made, usual = made, Map()
        self._name = QLineEdit(placeholderText=UNTITLED, maxLength=200)
        self._across = Number("Cells across", usual.width, 1, _MOST_CELLS)
        self._down = Number("Cells down", usual.height, 1, _MOST_CELLS)
        self._cell = Length("Length of a cell", usual.grid.cell, in_feet=5)
        self._grid = GridPicker("square", self._changed)
        self._ground = widgets.Picker(list(TEXTURES.items()), usual.floors[0].ground, lambda _: self._changed())
        self._ground.setIconSize(QSize(20, 20))
        for index, name in enumerate(TEXTURES):
            self._ground.setItemIcon(index, texture_icon(name))
        self._system = SystemPicker()
        for control in (self._across, self._down, self._cell):
            control.edited.connect(self._changed)
        side: list[widgets.Item] = [
            field("Name", self._name),
            widgets.row(field("Cells across", self._across), field("Cells down", self._down)),
            field("Length of a cell", self._cell),
            field("Grid", self._grid),
            field("Ground", self._ground),
            field("Rules", self._system),
            note("To start from a picture or a bought map, open it or drop it on the window."),
        ]
        self.lay_out(side, "Create", self._create)
        self._name.setFocus()
        self._changed()

    def _map(self) -> Map:
        step_x, step_y = steps(self._grid.kind, self._cell.metres)
        width, height = self._across.value() * step_x, self._down.value() * step_y
        if max(width, height) > FARTHEST:
            raise Refusal(f"A map can be {FARTHEST / 1000:,g} km across at most.")
        grid = Grid(kind=self._grid.kind, cell=self._cell.metres)
        return Map(width=width, height=height, grid=grid, floors=(Floor(ground=self._ground.currentData()),))

    def _changed(self) -> None:
        self.go.setEnabled(self.attempt(self._preview))

    def _preview(self) -> None:
        map_ = self._map()
        self.view.show_scene(scene_of(map_, map_.floors[0]))
        self.view.fit()
        self.summary.setText(size_in_words(map_.width, map_.height))

    def _create(self) -> None:
        map_ = self._map()
        self.accept()
        self._made(start_encounter(self._system.system, map_, self._name.text().strip() or UNTITLED, {}))
