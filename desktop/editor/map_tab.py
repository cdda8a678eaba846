"""The map as a whole: its name, size and grid, its floors, and the gaps in this floor's walls."""

from collections.abc import Callable
from typing import Any

from desktop import widgets
from desktop.editor.editor_context import HIGHEST, EditorContext
from desktop.editor.gap_markers import GapMarkers
from desktop.editor.names import LIGHT_LEVELS
from desktop.widgets.panel import Panel, Value, attribute
from maps.base.errors import Refusal
from maps.base.words import plural
from maps.editing.floors import renamed, with_new_floor, without_floor
from maps.editing.heights import with_ceiling, with_elevation
from maps.editing.scaling import with_cell
from maps.height.levels import floor_below, level_of
from maps.model.grid import GRID_NAMES
from maps.model.library import TEXTURES
from maps.model.map import FARTHEST, LightLevel, Map
from rules.actions.prep import EditMap, Rename, check_nobody_cut_off
from rules.actions.rescale import Rescale
from rules.model.encounter import UNTITLED

_MOST_CELLS = 10_000


class MapTab(Panel):
    """The tab for the map's name, floors, size, grid and gaps."""

    def __init__(self, editor: EditorContext, gap_markers: GapMarkers, find_walls: Callable[[], object]) -> None:
        super().__init__(editor.context.view, margin=12)
        self._editor, self._context, self._gap_markers = editor, editor.context, gap_markers
        self.scaling = True
        self.when = lambda: self._context.floor.picture and not self._context.floor.walls
        self.add(widgets.button("Find the picture's walls", find_walls, "auto-fix", "primary", "Shift+W"))
        self.when = None
        self.text("Encounter", Value(lambda: self._context.encounter.name, self._retitle))
        self._floors()
        self.note("Size and grid", "heading")
        self.number("Width", self._of_map("width"), 1, FARTHEST)
        self.number("Height", self._of_map("height"), 1, FARTHEST)
        self.choice("Grid", GRID_NAMES, self._of_grid("kind"))
        self.number("Cell", Value(lambda: self._editor.map.grid.cell, self._set_cell), 0.1, FARTHEST / 10)
        self.flag(
            "The map scales with the cell",
            attribute(self, "scaling"),
            "On: the picture and the walls stay on the grid. Off: they keep their size, and only the grid changes.",
        )
        self._gaps()
        self.follow(self._context.encounter_changed, self._context.floor_changed, gap_markers.changed)
        self.changed.connect(self._context.sketched)

    def add_floor(self, walls: bool = False) -> None:
        with self._context.warning_of_refusal():
            changed = with_new_floor(self._editor.map, self._context.floor, walls)
            self._context.perform(
                EditMap(changed, "add a floor"), then=lambda: self._context.show_floor(changed.floors[-1].id)
            )

    def remove_floor(self) -> None:
        name = self._context.floor.name
        if self._context.perform(EditMap(without_floor(self._editor.map, self._context.floor.id), "remove a floor")):
            self._context.say(f"Removed {name}. Undo brings it back.")

    def _floors(self) -> None:
        context = self._context
        self.note("Floor", "heading")
        self.when = lambda: len(self._editor.map.floors) > 1
        showing = Value(lambda: context.floor.id, lambda key: context.show_floor(int(key)))
        self.choice("Showing", lambda: dict(widgets.by_id(self._editor.map.floors)), showing)
        self.when = None
        self.text("Name", Value(lambda: context.floor.name, self._rename_floor))
        self.when = lambda: context.floor.picture is None
        self.choice("Ground", TEXTURES, Value(lambda: context.floor.ground, self._lay))
        self.when = None
        self.choice("Light", LIGHT_LEVELS, Value(lambda: context.floor.ambient, self._light))
        self._heights()
        add = widgets.button("Add", self.add_floor, "plus", hint="Add an empty floor")
        copy = widgets.button("Copy", lambda: self.add_floor(True), "content-copy", hint="Add a floor with these walls")
        remove = widgets.button("Remove", self.remove_floor, "trash-can-outline", hint="Remove this floor")
        self.add(widgets.row(add, copy, remove, spacing=4), lambda: remove.setEnabled(len(self._editor.map.floors) > 1))

    def _heights(self) -> None:
        editor, context = self._editor, self._context

        def raise_floor(elevation: float) -> None:
            editor.commit_map(with_elevation(editor.map, context.floor.id, elevation), "change a floor's elevation")

        def raise_ceiling(ceiling: float | None) -> None:
            editor.commit_map(with_ceiling(editor.map, context.floor.id, ceiling), "change a ceiling")

        self.when = lambda: len(editor.map.floors) > 1 or context.floor.elevation
        elevation = Value(lambda: level_of(editor.map, context.floor.id).elevation, raise_floor)
        self.number("Elevation", elevation, -FARTHEST, FARTHEST)
        self.number("Ceiling", Value(lambda: context.floor.ceiling, raise_ceiling), 0.5, HIGHEST, blank="Usual")
        self.when = lambda: floor_below(editor.map, context.floor.id)
        self.flag(
            "Ghost of the floor below", attribute(editor, "always_ghost"), "Its walls show, and points snap to them"
        )
        self.when = None

    def _gaps(self) -> None:
        gap_markers = self._gap_markers
        self.note("Gaps in the walls", "heading")
        self.when = lambda: not gap_markers.found
        self.note(lambda: "Looking…" if gap_markers.searching else "None of 30 cm or less on this floor.")
        self.when = lambda: gap_markers.found
        self.note(lambda: f"{plural(len(gap_markers.found), 'gap')} would leak sight.", "warning")
        show, close = (
            widgets.button("Show next", gap_markers.show_next),
            widgets.button("Close all", gap_markers.close_all),
        )
        self.add(widgets.row(show, close, spacing=4))
        self.flag("Mark them on the map", attribute(gap_markers, "marked"))

    def _retitle(self, name: str) -> None:
        self._context.perform(Rename(name.strip() or UNTITLED))

    def _rename_floor(self, name: str) -> None:
        if (floor := renamed(self._editor.map, self._context.floor, name)).name != self._context.floor.name:
            self._context.edit_floor(floor, "rename a floor")

    def _light(self, ambient: LightLevel) -> None:
        if ambient != self._context.floor.ambient:
            self._context.edit_floor(self._context.floor.but(ambient=ambient), "change a floor's light")

    def _lay(self, texture: str) -> None:
        if texture != self._context.floor.ground:
            self._context.edit_floor(self._context.floor.but(ground=texture), "change the ground")

    def _of_map(self, name: str) -> Value:
        def put(value: float) -> None:
            self._change(self._editor.map.but(**{name: value}), "resize the map")

        return Value(lambda: getattr(self._editor.map, name), put)

    def _of_grid(self, name: str) -> Value:
        def put(value: Any) -> None:
            self._change(self._editor.map.but(grid=self._editor.map.grid.but(**{name: value})), "change the grid")

        return Value(lambda: getattr(self._editor.map.grid, name), put)

    def _set_cell(self, cell: float) -> None:
        old = self._editor.map
        if not self.scaling:
            self._of_grid("cell").put(cell)
        elif cell != old.grid.cell:
            self._context.perform(Rescale(*with_cell(old, cell)))

    def _change(self, changed: Map, label: str) -> None:
        old = self._editor.map
        if max(changed.width, changed.height) > changed.grid.cell * _MOST_CELLS:
            raise Refusal(f"That would be more than {_MOST_CELLS:,} cells across.")
        check_nobody_cut_off(self._context.encounter, changed)
        if changed != old:
            self._context.perform(EditMap(changed, label))
