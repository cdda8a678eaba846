"""What a Foundry wall's numbers mean."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from maps.formats import loose
from maps.formats.imported import Segment
from maps.model import DoorState, Wall, Window

_CLEAR, _WINDOW = 0, 30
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


def read_wall(entry: dict[str, Any], segment: Segment, unit: float) -> SceneWall | None:
    """None for a wall that stops only light or sound."""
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
        window=Window() if sight == _WINDOW and not door else None,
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
    if sight == _WINDOW:
        return "glass" if door else "brick"
    if not blocks:
        return "curtain"
    return "wood" if door else "brick"
