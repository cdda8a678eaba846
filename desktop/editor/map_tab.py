"""The map as a whole: its name, size and grid, its floors, and the gaps in this floor's walls."""

from typing import Any

from desktop import widgets
from desktop.editor.bench import Bench
from desktop.editor.leaks import Leaks
from desktop.panel import Panel, Value, attribute
from maps.editing.floors import renamed, with_new_floor, without_floor
from maps.editing.scaling import with_cell
from maps.errors import Refusal
from maps.grid import GRID_NAMES
from maps.library import TEXTURES
from maps.model import FARTHEST, Map
from maps.words import plural
from rules.actions.prep import EditMap, Rename, check_nobody_cut_off
from rules.actions.rescale import Rescale
from rules.encounter import UNTITLED

_MOST_CELLS = 10_000


class MapTab(Panel):
    def __init__(self, bench: Bench, leaks: Leaks) -> None:
        super().__init__(bench.desk.view, margin=12)
        self._bench, self._desk, self._leaks = bench, bench.desk, leaks
        self.scaling = True
        self.text("Encounter", Value(lambda: self._desk.encounter.name, self._retitle))
        self._floors()
        self.note("Size and grid", "heading")
        self.number("Width", self._of_map("width"), 1, FARTHEST)
        self.number("Height", self._of_map("height"), 1, FARTHEST)
        self.choice("Grid", GRID_NAMES, self._of_grid("kind"))
        self.number("Cell", Value(lambda: self._bench.map.grid.cell, self._set_cell), 0.1, FARTHEST / 10)
        self.flag(
            "The map scales with the cell",
            attribute(self, "scaling"),
            "On: the picture and the walls stay on the grid. Off: they keep their size, and only the grid changes.",
        )
        self._gaps()
        self.follow(self._desk.changed, leaks.changed)
        self.changed.connect(self._desk.sketched)

    def add_floor(self, walls: bool = False) -> None:
        with self._desk.warning_of_refusal():
            changed = with_new_floor(self._bench.map, self._desk.floor, walls)
            self._desk.perform(
                EditMap(changed, "add a floor"), then=lambda: self._desk.show_floor(changed.floors[-1].id)
            )

    def remove_floor(self) -> None:
        name = self._desk.floor.name
        if self._desk.perform(EditMap(without_floor(self._bench.map, self._desk.floor.id), "remove a floor")):
            self._desk.say(f"Removed {name}. Undo brings it back.")

    def _floors(self) -> None:
        desk = self._desk
        self.note("Floor", "heading")
        self.when = lambda: len(self._bench.map.floors) > 1
        showing = Value(lambda: desk.floor.id, lambda key: desk.show_floor(int(key)))
        self.choice("Showing", lambda: dict(widgets.by_id(self._bench.map.floors)), showing)
        self.when = None
        self.text("Name", Value(lambda: desk.floor.name, self._rename_floor))
        self.when = lambda: desk.floor.picture is None
        self.choice("Ground", TEXTURES, Value(lambda: desk.floor.ground, self._lay))
        self.when = None
        add = widgets.button("Add", self.add_floor, "plus", hint="Add an empty floor")
        copy = widgets.button("Copy", lambda: self.add_floor(True), "content-copy", hint="Add a floor with these walls")
        remove = widgets.button("Remove", self.remove_floor, "trash-can-outline", hint="Remove this floor")
        self.add(widgets.row(add, copy, remove, spacing=4), lambda: remove.setEnabled(len(self._bench.map.floors) > 1))

    def _gaps(self) -> None:
        leaks = self._leaks
        self.note("Gaps in the walls", "heading")
        self.when = lambda: not leaks.found
        self.note(lambda: "Looking…" if leaks.searching else "None of 30 cm or less on this floor.")
        self.when = lambda: leaks.found
        self.note(lambda: f"{plural(len(leaks.found), 'gap')} would leak sight.", "warning")
        show, close = widgets.button("Show next", leaks.show_next), widgets.button("Close all", leaks.close_all)
        self.add(widgets.row(show, close, spacing=4))
        self.flag("Mark them on the map", attribute(leaks, "marked"))

    def _retitle(self, name: str) -> None:
        self._desk.perform(Rename(name.strip() or UNTITLED))

    def _rename_floor(self, name: str) -> None:
        if (floor := renamed(self._bench.map, self._desk.floor, name)).name != self._desk.floor.name:
            self._desk.edit_floor(floor, "rename a floor")

    def _lay(self, texture: str) -> None:
        if texture != self._desk.floor.ground:
            self._desk.edit_floor(self._desk.floor.but(ground=texture), "change the ground")

    def _of_map(self, name: str) -> Value:
        def put(value: float) -> None:
            self._change(self._bench.map.but(**{name: value}), "resize the map")

        return Value(lambda: getattr(self._bench.map, name), put)

    def _of_grid(self, name: str) -> Value:
        def put(value: Any) -> None:
            self._change(self._bench.map.but(grid=self._bench.map.grid.but(**{name: value})), "change the grid")

        return Value(lambda: getattr(self._bench.map.grid, name), put)

    def _set_cell(self, cell: float) -> None:
        old = self._bench.map
        if not self.scaling:
            self._of_grid("cell").put(cell)
        elif cell != old.grid.cell:
            self._desk.perform(Rescale(*with_cell(old, cell)))

    def _change(self, changed: Map, label: str) -> None:
        old = self._bench.map
        if max(changed.width, changed.height) > changed.grid.cell * _MOST_CELLS:
            raise Refusal(f"That would be more than {_MOST_CELLS:,} cells across.")
        check_nobody_cut_off(self._desk.encounter, changed)
        if changed != old:
            self._desk.perform(EditMap(changed, label))
