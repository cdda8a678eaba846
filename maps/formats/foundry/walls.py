"""What a Foundry wall's numbers mean."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from maps.base import limits, loose
from maps.base.words import plural
from maps.formats.choices import OBJECT_HEIGHTS
from maps.formats.foundry.canvas import Canvas, Scene
from maps.formats.imported import Draft, Segment
from maps.model.map import DoorState, Wall, Window

_CLEAR, _WINDOW, _CLEAR_FROM_AFAR = 0, 30, 40
_LIMITED = (2, 10)
"""As `sense` and as `sight` write it."""
_SECRET = 2
_STATES: dict[float, DoorState] = {1: "open", 2: "locked"}
_SIDES: dict[float, Literal[-1, 0, 1]] = {1: -1, 2: 1}


@dataclass(frozen=True)
class SceneWall:
    """A wall that has yet to be put on its floors. Heights are in metres above the scene's ground."""

    wall: Wall
    bottom: float
    top: float
    levels: frozenset[str]
    """Empty for every level."""


def read_walls(scene: Scene, canvas: Canvas, draft: Draft) -> list[SceneWall]:
    entries = loose.items(scene.get("walls"))
    limits.check(draft.file, len(entries), limits.WALLS, "walls")
    walls = []
    for entry in map(loose.mapping, entries):
        x0, y0, x1, y1 = map(loose.number, [*loose.items(entry.get("c")), None, None, None, None][:4])
        if segment := draft.on_map(canvas.in_metres(x0, y0), canvas.in_metres(x1, y1), canvas.size):
            if wall := _read_wall(entry, segment, canvas.unit):
                walls.append(wall)
            else:
                draft.leave_out("wall", which="open to both sight and movement")
    if backwards := sum(loose.number(loose.mapping(entry).get("sight")) == _CLEAR_FROM_AFAR for entry in entries):
        draft.notices.append(f"Sight never passes {plural(backwards, 'wall')} that it passed from afar.")
    return _with_terrain(walls, draft)


def _with_terrain(walls: list[SceneWall], draft: Draft) -> list[SceneWall]:
    """Authors draw terrain walls round furniture, cars and bushes, so they are no masonry unless the GM says so."""

    def is_terrain(found: SceneWall) -> bool:
        return found.wall.limited and found.wall.material == "brick"

    if not (count := sum(map(is_terrain, walls))):
        return walls
    counted = plural(count, "terrain wall")
    tall = draft.guess("objects", "tall", f"What is inside the {counted} is taken as too tall to see over.") == "tall"
    solid = draft.guess("terrain", "clutter", "Terrain walls are taken as clutter, which stops no bullet.") == "solid"
    material = "brick" if solid else "clutter"
    return [
        replace(found, wall=found.wall.but(material=material, top=None if tall else OBJECT_HEIGHTS["low"]))
        if is_terrain(found)
        else found
        for found in walls
    ]


def _read_wall(entry: dict[str, Any], segment: Segment, unit: float) -> SceneWall | None:
    """Reads one of a scene's walls, or gives None if it stops only light or sound."""
    sight = loose.number(entry.get("sight"), loose.number(entry.get("sense"), 1))
    blocks = loose.number(entry.get("move"), 1) != 0
    door = loose.number(entry.get("door"), 0)
    if sight == _CLEAR and not blocks and not door:
        return None
    wall = Wall(
        a=segment[0],
        b=segment[1],
        material=_material(sight, blocks, bool(door)),
        door=_STATES.get(loose.number(entry.get("ds"), 0), "closed") if door else None,
        secret=door == _SECRET,
        window=Window() if sight == _WINDOW and blocks and not door else None,
        one_way=_SIDES.get(loose.number(entry.get("dir"), 0), 0),
        limited=sight in _LIMITED,
    )
    new, old = loose.mapping(entry, "flags", "wall-height"), loose.mapping(entry, "flags", "wallHeight")
    bottom = loose.number(new.get("bottom", old.get("wallHeightBottom")), -math.inf)
    top = loose.number(new.get("top", old.get("wallHeightTop")), math.inf)
    return SceneWall(wall, bottom * unit, top * unit, frozenset(map(loose.text, loose.items(entry.get("levels")))))


def _material(sight: float, blocks: bool, door: bool) -> str:
    if sight == _CLEAR:
        return "railing"
    if not blocks:
        return "curtain"
    if sight == _WINDOW:
        return "glass" if door else "brick"
    return "wood" if door else "brick"
