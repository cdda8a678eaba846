"""Drawing floor textures, rough ground, smoke and raised areas."""

from PySide6.QtWidgets import QWidget

from desktop.canvas.art.floor.areas import terrain_icon
from desktop.canvas.art.floor.textures import texture_icon
from desktop.editor.editor_context import HIGHEST, EditorContext
from desktop.editor.outline_tools import OutlineTool
from desktop.editor.palette import offer_palette
from desktop.widgets.panel import attribute
from maps.editing.outlines import SMALLEST, Points
from maps.model.library import TERRAINS, TEXTURES
from maps.model.map import Area, AreaKind


class GroundTool(OutlineTool):
    """Draws floor textures and rough ground."""

    name, icon, key = "Floor texture and terrain", "texture-box", "G"
    noun = "a patch of ground"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.kind: AreaKind = "ground"
        self.texture, self.terrain = "tiles", "rubble"

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.segments("", {"ground": "Floor texture", "terrain": "Rough ground"}, attribute(self, "kind"))
        panel.when = lambda: self.kind == "ground"
        offer_palette(panel, TEXTURES, texture_icon, attribute(self, "texture"))
        panel.note("A texture is only for the eye.")
        panel.when = lambda: self.kind == "terrain"
        offer_palette(panel, TERRAINS, terrain_icon, attribute(self, "terrain"))
        panel.note("The rules say what it costs to cross.")
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        area = Area(kind=self.kind, outline=outline, texture=self.texture, terrain=self.terrain)
        self.editor.add([area], "lay a floor texture" if self.kind == "ground" else "draw rough ground")


class SmokeTool(OutlineTool):
    """Draws clouds of smoke."""

    name, icon, key = "Smoke", "weather-fog", "Z"
    noun = "smoke"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.shape, self.height = "circle", 3.0

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        panel.note("Smoke hides, and stops nothing.")
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        self.editor.add([Area(kind="smoke", outline=outline, height=self.height)], "draw smoke")


class RaisedTool(OutlineTool):
    """Draws roofs, stages and platforms."""

    name, icon, key = "Raised area", "arrow-up-bold-box-outline", "U"
    noun = "a roof, stage or platform"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.height, self.texture = 1.0, "metal"

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        offer_palette(panel, TEXTURES, texture_icon, attribute(self, "texture"))
        panel.note("It lifts whoever stands on it. Draw stairs over its edge for a way up.")
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        area = Area(kind="raised", outline=outline, height=self.height, texture=self.texture)
        self.editor.add([area], "draw a raised area")
