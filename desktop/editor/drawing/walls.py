"""Drawing walls and low cover in chains, and whole rooms."""

import math
from collections.abc import Iterator

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from desktop.base.keyboard import ENTER, ERASE
from desktop.canvas.art.floor.textures import texture_icon
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import HIGHEST, EditorContext, metres, snap_mark
from desktop.editor.names import MATERIAL_NAMES
from desktop.editor.outline_tools import OutlineTool
from desktop.editor.palette import offer_palette
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets.panel import Panel, attribute
from maps.editing import edits
from maps.editing.openings import build
from maps.editing.outlines import SMALLEST, Points
from maps.editing.snapping import Snap
from maps.editing.tagging import LOW
from maps.model.library import TEXTURES
from maps.model.map import Area, Point, Wall
from rules.model.encounter import Encounter
from rules.model.view import Figure, Line, Mark


class WallTool(Tool):
    """Draws a chain of walls. Each click builds a wall at once, so that nothing is lost by leaving the tool."""

    name, icon, key = "Wall", "wall", "W"
    noun = "a wall"

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self.material = "brick"
        self.top: float | None = None
        self._chain: list[tuple[Point, Encounter]] = []
        """Each corner, with the encounter as it then stood: any other change ends the chain."""
        self._hover: Snap | None = None
        self._press: Pointer | None = None

    def hint(self) -> str:
        if self._corners():
            return "Click the next corner. A right click, a double click or Enter ends; Backspace takes one back."
        return f"Click where {self.noun} starts, or drag to draw a single one."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.choice("Material", MATERIAL_NAMES, attribute(self, "material"))
        self.offer_height(panel)
        return self._editor.offer_snapping(panel)

    def offer_height(self, panel: Panel) -> None:
        panel.number("Height", attribute(self, "top"), SMALLEST, HIGHEST, blank="Full")

    def figures(self) -> Iterator[Figure]:
        corners, length = self._corners(), ""
        if corners and self._hover and self._hover.at != corners[-1]:
            length = metres(math.dist(corners[-1], self._hover.at))
            yield Line("draft", (corners[-1], self._hover.at))
        elif corners:
            yield Mark("draft", corners[-1])
        yield from snap_mark(self._hover, length)

    def pressed(self, pointer: Pointer) -> None:
        self._hover = self._editor.snap(pointer)
        if not is_left(pointer):
            self.cancel()
        elif self._corners():
            self._build_to(self._hover.at)
        else:
            self._chain, self._press = [(self._hover.at, self._editor.context.encounter)], pointer

    def moved(self, pointer: Pointer) -> None:
        self._hover = self._editor.snap(pointer)

    def released(self, pointer: Pointer) -> None:
        press, self._press = self._press, None
        if press and is_drag(press, pointer) and self._corners() and self._build_to(self._editor.snap(pointer).at):
            self.cancel()

    def double_clicked(self, pointer: Pointer) -> None:
        if len(self._corners()) > 1:
            self.cancel()

    def left(self) -> None:
        self._hover = None

    def key_pressed(self, event: QKeyEvent) -> bool:
        corners = self._corners()
        if not corners or not (event.key() in ENTER + ERASE or event.matches(QKeySequence.StandardKey.Undo)):
            return False
        if event.key() in ENTER or len(corners) == 1:
            self.cancel()
        elif self._chain.pop()[1] is not self._chain[-1][1]:
            self._editor.context.document.game.undo()
        return True

    def cancel(self) -> bool:
        begun, self._chain, self._press = bool(self._corners()), [], None
        return begun

    def taken_up(self) -> None:
        self._hover = None

    def _corners(self) -> list[Point]:
        unbroken = bool(self._chain) and self._chain[-1][1] is self._editor.context.encounter
        return [corner for corner, _ in self._chain] if unbroken else []

    def _build_to(self, to: Point) -> bool:
        corners, context = self._corners(), self._editor.context
        if math.dist(corners[-1], to) < SMALLEST:
            return False
        wall = Wall(a=corners[-1], b=to, material=self.material, top=self.top)
        floor = build(context.floor, wall, (wall.a, wall.b))
        built = floor is context.floor or self._editor.commit(floor, f"draw {self.noun}", [wall])
        if built:
            self._chain = [] if to == corners[0] else [*self._chain, (to, context.encounter)]
        return built


class LowCoverTool(WallTool):
    """Draws walls that can be fired over."""

    name, icon, key = "Low cover", "fence", "K"
    noun = "a low wall"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.material, self.top = "block", LOW

    def offer_height(self, panel: Panel) -> None:
        panel.number("Height", attribute(self, "top"), SMALLEST, HIGHEST)
        panel.note("At 1 m it hides the legs of someone standing, and all of someone prone.")


class RoomTool(OutlineTool):
    """Draws a room's walls and its floor texture together."""

    name, icon, key = "Room", "floor-plan", "R"
    noun = "a room"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self.material = "brick"
        self.texture = "planks"
        self.bare = False
        editor.context.document.opened.connect(self._suit_the_map)

    def options(self) -> QWidget:
        panel = self.editor.panel()
        self.offer_shapes(panel)
        panel.choice("Walls", MATERIAL_NAMES, attribute(self, "material"))
        panel.flag("Walls only, with no floor texture", attribute(self, "bare"))
        panel.when = lambda: not self.bare
        offer_palette(panel, TEXTURES, texture_icon, attribute(self, "texture"))
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        ground = Area(kind="ground", outline=outline, texture=self.texture)
        pattern = Wall(a=outline[0], b=outline[1], material=self.material)
        floor = build(self.editor.context.floor, pattern, (*outline, outline[0]))
        self.editor.commit(floor if self.bare else edits.add(floor, [ground]), "draw a room", [ground])

    def _suit_the_map(self) -> None:
        """A texture would cover a bought map's own art."""
        self.bare = any(floor.picture for floor in self.editor.map.floors)
