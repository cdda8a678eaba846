"""What all the editor's tools share: how points snap, and how a change reaches the map."""

from collections.abc import Collection, Iterator, Sequence

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.editor.ghosts import Ghosts
from desktop.panel import Panel, attribute
from desktop.tools.gestures import is_free
from maps.editing import edits
from maps.editing.floors import with_stairs_paired
from maps.editing.outlines import tidy
from maps.editing.snapping import Fineness, Snap, snap, snap_middle
from maps.editing.transforms import check_on_map
from maps.errors import Refusal
from maps.model import Floor, Map, Point, Thing
from rules.actions.prep import EditMap
from rules.view import Figure, Mark

REACH = 8
"""How many pixels from a wall or a handle still count as on it."""
HIGHEST = 1000.0
_FINENESS = {"whole": "Grid", "half": "Half grid", "off": "Walls only"}


def metres(*lengths: float) -> str:
    return " × ".join(f"{round(length, 2):,.10g}" for length in lengths) + " m"


def snap_mark(snapped: Snap | None, size: str = "") -> Iterator[Figure]:
    """A square on what is built, a dot elsewhere."""
    if snapped:
        built = snapped.to in ("wall", "wall end", "corner")
        yield Mark("selection" if built else "draft", snapped.at, " · ".join(filter(None, (size, snapped.to))))


class Bench:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.fineness: Fineness = "half"
        self.ghosts = Ghosts(desk.view)

    @property
    def map(self) -> Map:
        return self.desk.encounter.map

    def snap(self, pointer: Pointer, ignoring: Collection[int] = (), corners: Sequence[Point] = ()) -> Snap:
        if is_free(pointer):
            return Snap(tidy(*pointer.at))
        return snap(self.desk.floor, self.map.grid, pointer.at, REACH * pointer.pixel, self.fineness, ignoring, corners)

    def snap_middle(self, pointer: Pointer) -> Snap:
        return snap_middle(self.map.grid, pointer.at, "off" if is_free(pointer) else self.fineness)

    def commit(self, floor: Floor, label: str, placed: Sequence[Thing] = (), on: Map | None = None) -> bool:
        """One undo step, unless nothing changed, or what was `placed` is off the map."""
        if floor is self.desk.floor:
            return False
        try:
            if placed:
                check_on_map(self.map, placed)
        except Refusal as refusal:
            self.desk.warn(str(refusal))
            return False
        return self.desk.perform(EditMap(with_stairs_paired(on or self.map, floor), label))

    def add(self, things: Sequence[Thing], label: str) -> bool:
        return self.commit(edits.add(self.desk.floor, things), label, things)

    def panel(self) -> Panel:
        """The start of a tool's options."""
        panel = Panel(self.desk.view)
        panel.changed.connect(self.desk.sketched)
        return panel

    def offer_snapping(self, panel: Panel) -> Panel:
        panel.when = None
        panel.strip("Snap to", _FINENESS, attribute(self, "fineness"))
        panel.note("Hold Shift or Alt to place freely.")
        return panel
