"""Foundry VTT scenes, from 0.7 to 14. The layout is told by its shape; lengths are pixels on a padded canvas."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from maps import limits
from maps.errors import FileProblem
from maps.formats import loose, pictures
from maps.formats.alignment import steps
from maps.formats.foundry_walls import SceneWall, read_wall
from maps.formats.imported import Draft, Imported
from maps.formats.storeys import Storey, storeys_from_heights, walls_on
from maps.model import Floor, Grid, GridKind, Map, Picture, Point

Scene: TypeAlias = dict[str, Any]

_KINDS: dict[float, GridKind] = {0: "none", 2: "hex_rows", 3: "hex_rows", 4: "hex_columns", 5: "hex_columns"}
_METRES = {
    **dict.fromkeys(["ft", "feet", "foot", "'"], 0.3048),
    **dict.fromkeys(["m", "meter", "meters", "metre", "metres"], 1.0),
    **dict.fromkeys(["km", "kilometer", "kilometers", "kilometre", "kilometres"], 1000.0),
}
_SCENE_KEYS = {"grid", "gridType", "gridDistance", "padding", "img", "background"}
_LEFT_OUT = ("light", "tile", "token", "note", "drawing", "sound", "template", "region")


@dataclass(frozen=True)
class _Canvas:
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


def scenes_in(documents: list[object]) -> dict[str, Scene]:
    """Scenes by name. A database appends each change, so the last line with an id is the one that holds."""
    by_id: dict[str | int, Scene] = {}
    entries = (entry for document in documents for entry in _entries(document))
    for place, entry in enumerate(map(loose.mapping, entries)):
        key = loose.text(entry.get("_id")) or place
        if entry.get("$$deleted"):
            by_id.pop(key, None)
        elif _SCENE_KEYS & entry.keys() and ({"grid", "walls"} & entry.keys()) and "width" in entry:
            by_id[key] = entry
    scenes: dict[str, Scene] = {}
    for place, scene in enumerate(by_id.values(), 1):
        name = loose.text(scene.get("name"))
        scenes[f"{name} ({place})".strip() if name in scenes else name] = scene
    return scenes


def _entries(document: object) -> list[object]:
    """A scene, a list of scenes, or the scenes of an adventure."""
    return loose.items(document) or loose.items(loose.mapping(document).get("scenes")) or [document]


def read_scene(scenes: dict[str, Scene], wanted: str | None, draft: Draft) -> Imported:
    name = next(iter(scenes)) if wanted is None else wanted
    if name not in scenes:
        raise FileProblem(draft.file, f"it has no scene called “{name}”.")
    scene, others = scenes[name], tuple(other for other in scenes if other != name)
    canvas = _canvas(scene, draft)
    walls = _walls(scene, canvas, draft)
    storeys = _levels(scene, canvas) or storeys_from_heights(walls)
    limits.check(draft.file, len(storeys), limits.FLOORS, "floors")
    backgrounds = _backgrounds(scene, storeys, canvas, draft, by_stem=not others)
    floors = tuple(
        Floor(id=number, name=storey.name, picture=backgrounds.get(storey.picture), walls=on_it)
        for number, (storey, on_it) in enumerate(zip(storeys, walls_on(storeys, walls, draft), strict=True), 1)
    )
    for noun in _LEFT_OUT:
        draft.leave_out(noun, len(loose.items(scene.get(noun + "s"))))
    draft.leave_out("foreground picture", bool(loose.text(scene.get("foreground"))))
    draft.leave_out("other scene", len(others))
    if walls and canvas.grid.kind.startswith("hex"):
        draft.notices.append("On a hex scene the walls may lie a cell off the picture. If they do, nudge them.")
    map_ = Map(width=canvas.size[0], height=canvas.size[1], grid=canvas.grid, floors=floors)
    return draft.finish(map_, "foundry", name, others)


def _grid_field(scene: Scene, name: str) -> object:
    return loose.mapping(scene, "grid").get(name, scene.get("grid" + name.title()))


def _canvas(scene: Scene, draft: Draft) -> _Canvas:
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
    else:
        cell = draft.given_cell(f"The scene is measured in “{units}”") if units and not unit else draft.given_cell()
    scale = cell / pixels
    size = width * cell / pixels, height * cell / pixels
    draft.check_extent(cell, pixels, *size)
    corner = _corner(scene, (width, height), pixels, kind)
    if not all(math.isfinite(value * scale) for value in corner):
        raise FileProblem(draft.file, "the scene's padding or shift is out of range.")
    grid = Grid(kind=kind, cell=cell, offset=_grid_offset(corner, scale, cell, kind, even=grid_type in (3, 5)))
    return _Canvas(corner, scale, unit or cell / (distance or 5), size, grid)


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


def _walls(scene: Scene, canvas: _Canvas, draft: Draft) -> list[SceneWall]:
    entries = loose.items(scene.get("walls"))
    limits.check(draft.file, len(entries), limits.WALLS, "walls")
    walls = []
    for entry in map(loose.mapping, entries):
        x0, y0, x1, y1 = map(loose.number, [*loose.items(entry.get("c")), None, None, None, None][:4])
        if segment := draft.on_map(canvas.in_metres(x0, y0), canvas.in_metres(x1, y1), canvas.size):
            if wall := read_wall(entry, segment, canvas.unit):
                walls.append(wall)
            else:
                draft.leave_out("wall", which="open to both sight and movement")
    return walls


def _levels(scene: Scene, canvas: _Canvas) -> list[Storey]:
    levels = [
        Storey(
            name=loose.text(level.get("name")) or f"Level {number}",
            base=loose.number(loose.mapping(level, "elevation").get("bottom"), 0) * canvas.unit,
            ceiling=loose.number(loose.mapping(level, "elevation").get("top"), math.inf) * canvas.unit,
            level=loose.text(level.get("_id")),
            picture=loose.text(loose.mapping(level, "background").get("src")),
        )
        for number, level in enumerate(loose.items(scene.get("levels")), 1)
        if isinstance(level, dict)
    ]
    return sorted(levels, key=lambda level: level.base)


def _backgrounds(
    scene: Scene, storeys: list[Storey], canvas: _Canvas, draft: Draft, by_stem: bool
) -> dict[str, Picture | None]:
    """The picture for each reference. Storeys with none of their own share the scene's."""
    shared = loose.text(loose.mapping(scene, "background").get("src")) or loose.text(scene.get("img"))
    references = list(dict.fromkeys(storey.picture for storey in storeys if storey.picture)) or [""]
    found = {}
    for own in references:
        reference = own or shared
        if reference.startswith("data:"):
            data, reference = pictures.embedded(reference), ""
        else:
            data = pictures.beside(draft.file, reference, by_stem=by_stem and own == references[0])
        found[own] = draft.picture(data, pictures.file_name(reference), canvas.size)
    return found
