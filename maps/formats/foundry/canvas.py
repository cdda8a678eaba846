"""A scene's size, grid and units, and where the map lies on its padded canvas."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from maps.base import loose
from maps.base.errors import FileProblem
from maps.formats.grid_fitting.alignment import steps
from maps.formats.imported import USUAL_CELL, Draft
from maps.model.map import Grid, GridKind, Point

Scene: TypeAlias = dict[str, Any]

_KINDS: dict[float, GridKind] = {0: "none", 2: "hex_rows", 3: "hex_rows", 4: "hex_columns", 5: "hex_columns"}
_DOUBTFUL_CELL = 4.0
_METRES = {
    **dict.fromkeys(["ft", "feet", "foot", "'"], 0.3048),
    **dict.fromkeys(["m", "meter", "meters", "metre", "metres"], 1.0),
    **dict.fromkeys(["km", "kilometer", "kilometers", "kilometre", "kilometres"], 1000.0),
}


@dataclass(frozen=True)
class Canvas:
    corner: Point
    """Where the map begins on the canvas, in pixels."""
    scale: float
    """Metres a pixel."""
    unit: float
    """Metres to one of the scene's own units, in which it gives heights."""
    size: Point
    grid: Grid

    def in_metres(self, x: float | None, y: float | None) -> Point | None:
        if x is None or y is None:
            return None
        return (x - self.corner[0]) * self.scale, (y - self.corner[1]) * self.scale

    def place(self, entry: dict[str, Any]) -> Point | None:
        """Where a light, a tile, a token or a note says that it is."""
        return self.in_metres(loose.number(entry.get("x")), loose.number(entry.get("y")))


def entries(scene: Scene, key: str) -> list[dict[str, Any]]:
    """A scene's "lights", "tiles" and so on."""
    return [loose.mapping(entry) for entry in loose.items(scene.get(key))]


def facing_of(entry: dict[str, Any]) -> float:
    """Foundry's rotation starts from south, and ours from east."""
    return (loose.number(entry.get("rotation"), 0) + 90) % 360


def _grid_field(scene: Scene, name: str) -> object:
    return loose.mapping(scene, "grid").get(name, scene.get("grid" + name.title()))


def read_canvas(scene: Scene, draft: Draft) -> Canvas:
    width, height = loose.positive(scene.get("width")), loose.positive(scene.get("height"))
    if not (width and height):
        raise FileProblem(draft.file, "the scene has no width or no height.")
    pixels = loose.positive(_grid_field(scene, "size")) or loose.positive(scene.get("grid")) or 100.0
    grid_type = loose.number(_grid_field(scene, "type"), 1)
    kind = _KINDS.get(grid_type, "square")
    distance, units = loose.positive(_grid_field(scene, "distance")), loose.text(_grid_field(scene, "units"))
    unit = _METRES.get(units.lower().rstrip("."))
    if distance and unit:
        cell = round(distance * unit, 9)
        if not _is_believed(cell, scene, draft):
            cell, unit = USUAL_CELL, USUAL_CELL / distance
    else:
        cell = draft.given_cell(f"The scene is measured in “{units}”") if units and not unit else draft.given_cell()
    scale = cell / pixels
    size = width * cell / pixels, height * cell / pixels
    draft.check_extent(cell, pixels, *size)
    corner = _corner(scene, (width, height), pixels, kind)
    if not all(math.isfinite(value * scale) for value in corner):
        raise FileProblem(draft.file, "the scene's padding or shift is out of range.")
    grid = Grid(kind=kind, cell=cell, offset=_grid_offset(corner, scale, cell, kind, even=grid_type in (3, 5)))
    return Canvas(corner, scale, unit or cell / (distance or 5), size, grid)


def _is_believed(cell: float, scene: Scene, draft: Draft) -> bool:
    """Authors often change Foundry's usual 5 ft to metres and leave the 5."""
    if cell < _DOUBTFUL_CELL or not any(loose.number(wall.get("door")) for wall in entries(scene, "walls")):
        return True
    notice = f"The scene says that a square is {cell:g} m, which is very long for a map with doors."
    return draft.guess("squares", "written", notice) == "written"


def _corner(scene: Scene, size: Point, pixels: float, kind: GridKind) -> Point:
    modern = isinstance(scene.get("grid"), dict)
    old_hexes = not modern or loose.mapping(scene, "flags", "core").get("legacyHex")
    padding = loose.number(scene.get("padding"), 0.25)
    background = loose.mapping(scene, "background")

    def along(axis: str, length: float, step: float) -> float:
        # The two can differ by a whole cell, and each version of Foundry has to be followed in its own.
        cells = padding * length * (1 / step) if modern else padding * length / step
        shift = loose.number(background.get("offset" + axis), loose.number(scene.get("shift" + axis), 0))
        return math.ceil(cells) * step - shift if math.isfinite(cells) else math.inf

    step_x, step_y = steps("square" if old_hexes else kind, pixels)
    return along("X", size[0], step_x), along("Y", size[1], step_y)


def _grid_offset(corner: Point, scale: float, cell: float, kind: GridKind, even: bool) -> Point:
    """The grid starts at the canvas's corner, where an even hex grid has a whole hex and an odd one half of one."""
    radius, along, repeat = cell / math.sqrt(3), cell / 2 * even, cell * math.sqrt(3)
    (x, y), (repeat_x, repeat_y) = {
        "hex_rows": ((along, radius), (cell, repeat)),
        "hex_columns": ((radius, along), (repeat, cell)),
    }.get(kind, ((0, 0), (cell, cell)))

    def within(value: float, period: float) -> float:
        return round(math.remainder(value, period), 9) + 0.0

    return within(x - corner[0] * scale, repeat_x), within(y - corner[1] * scale, repeat_y)
