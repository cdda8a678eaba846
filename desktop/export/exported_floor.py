"""The floor that is being exported, as scenes to draw."""

from dataclasses import replace
from functools import cached_property

from desktop.canvas.pictures import Pictures
from desktop.export.options import ExportOptions, View
from maps.model.map import Floor
from rules.model.view import Scene
from rules.saving.saves import Saved
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene


class ExportedFloor:
    """The floor that is being exported, with its pictures and the export's options."""

    def __init__(self, saved: Saved, options: ExportOptions) -> None:
        self.saved, self.options, self.map = saved, options, saved.encounter.map
        on_table = self.map.floor_or_first(saved.framing.floor)
        self.floor: Floor = on_table if options.floor is None else self.map.floor(options.floor)

    @cached_property
    def pictures(self) -> Pictures:
        """The export's own decoded pictures, since the window's belong to the window's thread."""
        wanted = {who.portrait for who in self.saved.encounter.on_floor(self.floor.id)}
        wanted.add(self.floor.picture.name if self.floor.picture else None)
        wanted.update(prop.picture for floor in self.map.floors for prop in floor.props)
        pictures = Pictures()
        for name, content in self.saved.pictures.items():
            if name in wanted:
                pictures.add(name, content)
        pictures.wait()
        return pictures

    def scene(self, view: View, fog: bool) -> Scene:
        if view == "table":
            return table_scene(self.saved.encounter, self.floor.id, fog=fog)
        return replace(gm_scene(self.saved.encounter, self.floor.id, fog=fog), open_notes=True)

    def bare_scene(self, view: View) -> Scene:
        """The scene with no fog, nobody on it and no grid."""
        return replace(self.scene(view, fog=False), tokens=(), figures=(), grid=self.map.grid.but(kind="none"))
