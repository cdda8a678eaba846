"""What all the editor's tools share: how points snap, and how a change reaches the map."""

from collections.abc import Collection, Iterator, Sequence

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.editor.prop_preview import PropPreview
from desktop.tools.gestures import is_free
from desktop.widgets.panel import Panel, attribute
from maps.editing import edits
from maps.editing.floors import with_stairs_paired
from maps.editing.outlines import tidy
from maps.editing.snapping import Fineness, Snap, beside_walls, snap, snap_middle
from maps.editing.transforms import check_on_map
from maps.height.levels import check_open_floors, floor_below
from maps.model.map import Floor, Map, Point, Thing
from rules.actions.prep import EditMap
from rules.model.view import Figure, Mark

REACH = 8
"""How many pixels from a wall or a handle still count as on it."""
HIGHEST = 1000.0
_BUILT = ("wall", "wall end", "corner", "wall below")
_FINENESS = {"whole": "Grid", "half": "Half grid", "off": "Walls only"}


def metres(*lengths: float) -> str:
    return " × ".join(f"{round(length, 2):,.10g}" for length in lengths) + " m"


def snap_mark(snapped: Snap | None, size: str = "") -> Iterator[Figure]:
    """A square on what is built, a dot elsewhere."""
    if snapped:
        built = snapped.to in _BUILT
        yield Mark("selection" if built else "draft", snapped.at, " · ".join(filter(None, (size, snapped.to))))


class EditorContext:
    """The snapping and the way to commit a change that the editor's tools share."""

    def __init__(self, context: GmContext) -> None:
        self.context = context
        self.fineness: Fineness = "half"
        self.prop_preview = PropPreview(context.view, context.document.decoded)
        self.always_ghost = False
        self.tools_with_ghost: list[Tool] = []

    @property
    def map(self) -> Map:
        return self.context.encounter.map

    @property
    def ghost(self) -> Floor | None:
        """The floor below, while its walls are shown to draw by."""
        wanted = self.always_ghost or self.context.tool in self.tools_with_ghost
        return floor_below(self.map, self.context.floor.id) if wanted and self.context.mode == "prep" else None

    def snap(self, pointer: Pointer, ignoring: Collection[int] = (), corners: Sequence[Point] = ()) -> Snap:
        if is_free(pointer):
            return Snap(tidy(*pointer.at))
        grid, reach = self.map.grid, REACH * pointer.pixel
        here = snap(self.context.floor, grid, pointer.at, reach, self.fineness, ignoring, corners)
        if here.to not in _BUILT and (ghost := self.ghost):
            below = snap(ghost, grid, pointer.at, reach, self.fineness)
            return Snap(below.at, "wall below") if below.to in _BUILT else here
        return here

    def snap_beside_walls(self, pointer: Pointer) -> Snap:
        """Snaps a lamp or a switch, which stays on the pointer's side of any wall."""
        snapped = self.snap_middle(pointer)
        at = beside_walls(self.context.floor, snapped.at, pointer.at)
        return snapped if at == snapped.at else Snap(at, "wall")

    def snap_middle(self, pointer: Pointer) -> Snap:
        return snap_middle(self.map.grid, pointer.at, "off" if is_free(pointer) else self.fineness)

    def commit(self, floor: Floor, label: str, placed: Sequence[Thing] = ()) -> bool:
        """Changes the floor in one undo step, unless nothing changed or what was `placed` is off the map."""
        if floor is self.context.floor:
            return False
        with self.context.warning_of_refusal():
            if placed:
                check_on_map(self.map, placed)
            changed = with_stairs_paired(self.map, floor)
            if floor.stairs is not self.context.floor.stairs:
                check_open_floors(changed)
            return self.context.perform(EditMap(changed, label))
        return False

    def commit_map(self, changed: Map, label: str) -> bool:
        """Changes any of the floors in one undo step, unless nothing changed."""
        return changed != self.map and self.context.perform(EditMap(changed, label))

    def add(self, things: Sequence[Thing], label: str) -> bool:
        with self.context.warning_of_refusal():
            return self.commit(edits.add(self.context.floor, things), label, things)
        return False

    def panel(self) -> Panel:
        """The start of a tool's options."""
        panel = Panel(self.context.view)
        panel.changed.connect(self.context.sketched)
        return panel

    def offer_snapping(self, panel: Panel) -> Panel:
        panel.when = None
        panel.strip("Snap to", _FINENESS, attribute(self, "fineness"))
        panel.note("Hold Shift or Alt to place freely.")
        return panel
