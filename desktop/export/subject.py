"""The floor that is being exported, as scenes to draw."""

from dataclasses import replace
from functools import cached_property

from desktop.canvas.pictures import Pictures
from desktop.export.options import ExportOptions, View
from maps.model import Floor
from rules.saving.saves import Saved
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene
from rules.view import Scene


class Subject:
    def __init__(self, saved: Saved, options: ExportOptions) -> None:
        self.saved, self.options, self.map = saved, options, saved.encounter.map
        on_table = self.map.floor_or_first(saved.framing.floor)
        self.floor: Floor = on_table if options.floor is None else self.map.floor(options.floor)

    @cached_property
    def pictures(self) -> Pictures:
        """Its own, since the window's belong to the window's thread."""
        wanted = {each.portrait for each in self.saved.encounter.on_floor(self.floor.id)}
        wanted.add(self.floor.picture.name if self.floor.picture else None)
        pictures = Pictures()
        for name, content in self.saved.pictures.items():
            if name in wanted:
                pictures.add(name, content)
        pictures.wait()
        return pictures

    def scene(self, view: View, fog: bool) -> Scene:
        if view == "table":
            return table_scene(self.saved.encounter, self.floor.id, fog=fog)
        return gm_scene(self.saved.encounter, self.floor.id, fog=fog)

    def bare_scene(self, view: View) -> Scene:
        """With no fog, nobody on it and no grid."""
        return replace(self.scene(view, fog=False), tokens=(), figures=(), grid=self.map.grid.but(kind="none"))
