"""Drawing ground that has a light level of its own."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.editor.editor_context import EditorContext
from desktop.editor.names import LIGHT_LEVELS
from desktop.editor.outline_tools import OutlineTool
from desktop.widgets.panel import attribute
from maps.editing.outlines import Points
from maps.editing.picking import shape_of
from maps.model.map import Area, LightLevel
from rules.model.view import Figure, ShapeFigure


class LightAreaTool(OutlineTool):
    """Draws an area that is bright, dim or dark whatever the time of day."""

    noun = "an area with its own light"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.light: LightLevel = "dark"

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.segments("", LIGHT_LEVELS, attribute(self, "light"))
        panel.note("It keeps this light by day and by night, like a cellar or a lit shop. Lamps still brighten it.")
        return self.editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        for area in self.editor.context.floor.areas:
            if area.kind == "light":
                yield ShapeFigure("lamp", shape_of(area), LIGHT_LEVELS[area.light])
        yield from super().figures()

    def make(self, outline: Points) -> None:
        self.editor.add([Area(kind="light", outline=outline, light=self.light)], f"draw a {self.light} area")
