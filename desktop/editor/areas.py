"""Drawing floor textures, rough ground, smoke, raised areas and stairs."""

from PySide6.QtWidgets import QWidget

from desktop.canvas.areas import terrain_icon
from desktop.canvas.textures import texture_icon
from desktop.editor.bench import HIGHEST, Bench
from desktop.editor.names import destinations
from desktop.editor.palette import offer_palette
from desktop.editor.tracing import OutlineTool
from desktop.panel import Value, attribute
from maps.editing import edits
from maps.editing.floors import with_new_floor
from maps.editing.outlines import SMALLEST, Points
from maps.library import TERRAINS, TEXTURES
from maps.limits import FLOORS
from maps.model import Area, AreaKind, Stairs

_NEW = "new"


class GroundTool(OutlineTool):
    name, icon, key = "Floor texture and terrain", "texture-box", "G"
    noun = "a patch of ground"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind: AreaKind = "ground"
        self.texture, self.terrain = "tiles", "rubble"

    def options(self) -> QWidget:
        panel = self.bench.panel()
        self.offer_shapes(panel)
        panel.segments("", {"ground": "Floor texture", "terrain": "Rough ground"}, attribute(self, "kind"))
        panel.when = lambda: self.kind == "ground"
        offer_palette(panel, TEXTURES, texture_icon, attribute(self, "texture"))
        panel.note("A texture is only for the eye.")
        panel.when = lambda: self.kind == "terrain"
        offer_palette(panel, TERRAINS, terrain_icon, attribute(self, "terrain"))
        panel.note("The rules say what it costs to cross.")
        return self.bench.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        area = Area(kind=self.kind, outline=outline, texture=self.texture, terrain=self.terrain)
        self.bench.add([area], "lay a floor texture" if self.kind == "ground" else "draw rough ground")


class SmokeTool(OutlineTool):
    name, icon, key = "Smoke", "weather-fog", "Z"
    noun = "smoke"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.shape, self.height = "circle", 3.0

    def options(self) -> QWidget:
        panel = self.bench.panel()
        self.offer_shapes(panel)
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        panel.note("Smoke hides, and stops nothing.")
        return self.bench.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        self.bench.add([Area(kind="smoke", outline=outline, height=self.height)], "draw smoke")


class RaisedTool(OutlineTool):
    name, icon, key = "Raised area", "arrow-up-bold-box-outline", "U"
    noun = "a roof, stage or platform"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.height, self.texture = 1.0, "metal"

    def options(self) -> QWidget:
        panel = self.bench.panel()
        self.offer_shapes(panel)
        panel.number("Height", attribute(self, "height"), SMALLEST, HIGHEST)
        offer_palette(panel, TEXTURES, texture_icon, attribute(self, "texture"))
        panel.note("It lifts whoever stands on it. Draw stairs over its edge for a way up.")
        return self.bench.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        area = Area(kind="raised", outline=outline, height=self.height, texture=self.texture)
        self.bench.add([area], "draw a raised area")


class StairsTool(OutlineTool):
    name, icon, key = "Stairs", "stairs", "S"
    noun = "stairs"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._chosen = ""

    def options(self) -> QWidget:
        panel = self.bench.panel()
        self.offer_shapes(panel)
        panel.choice("Lead to", self._offered, Value(self._destination, attribute(self, "_chosen").put))
        panel.note("Stairs to another floor are made on both, and stay together when you move them.")
        self.bench.desk.changed.connect(panel.refresh)
        return self.bench.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        on, desk, destination = self.bench.map, self.bench.desk, self._destination()
        if destination == _NEW:
            on = with_new_floor(on, desk.floor)
        to = on.floors[-1] if destination == _NEW else on.floor(int(destination))
        stairs = Stairs(outline=outline, to_floor=to.id)
        if self.bench.commit(edits.add(desk.floor, [stairs]), "draw stairs", [stairs], on) and to.id != desk.floor.id:
            self._chosen = ""
            desk.changed.emit()
            desk.say(f"The stairs are on {to.name} too.")

    def _offered(self) -> dict[str, str]:
        new = {_NEW: "A new floor"} if len(self.bench.map.floors) < FLOORS else {}
        return destinations(self.bench.map, self.bench.desk.floor.id) | new

    def _destination(self) -> str:
        """Unless the GM has chosen, the next floor, or from the last the one before it."""
        if self._chosen in self._offered():
            return self._chosen
        ids = [floor.id for floor in self.bench.map.floors]
        here = ids.index(self.bench.desk.floor.id)
        return _NEW if len(ids) == 1 else str(ids[here + 1 if here + 1 < len(ids) else here - 1])
