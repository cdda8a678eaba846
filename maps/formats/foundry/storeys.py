"""A scene's storeys, and which of them a thing is on. A storey's floor has the id of its place, counted from 1."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from maps.base import limits, loose
from maps.base.errors import FileProblem
from maps.formats.foundry.canvas import Canvas, Scene, entries
from maps.formats.foundry.walls import SceneWall
from maps.formats.imported import Draft
from maps.formats.merging import merged
from maps.formats.stacking import free_name
from maps.model.map import FARTHEST, Floor, Wall

HEADROOM, _USUAL, _TALLEST = 1.9, 3.0, 15.0
"""The height of a storey. Less is low cover; more, such as 0 to 999, is a way to say unbounded."""
_HAIR = 0.001


@dataclass(frozen=True)
class Storey:
    """A band of heights in a scene, which becomes one floor."""

    name: str
    base: float
    ceiling: float
    level: str | None = None
    """Its id, in a scene that has levels."""
    picture: str = ""
    textures: dict[str, Any] = field(default_factory=dict)
    """How its picture is placed."""

    @property
    def height(self) -> float:
        return self.ceiling - self.base if self.ceiling > self.base else math.inf


def read_storeys(scene: Scene, walls: list[SceneWall], canvas: Canvas, draft: Draft) -> list[Storey]:
    """The scene's own levels, or else those of the Levels module and of its walls' heights, from the lowest up."""
    storeys = _levels(scene, canvas) or _from_heights(walls, _named_bands(scene, canvas))
    limits.check(draft.file, len(storeys), limits.FLOORS, "floors")
    if not all(abs(storey.base) <= FARTHEST for storey in storeys):
        raise FileProblem(draft.file, "the elevation of a level is out of range.")
    named: list[Storey] = []
    for storey in storeys:
        named.append(replace(storey, name=free_name(storey.name, [other.name for other in named])))
    return named


def _levels(scene: Scene, canvas: Canvas) -> list[Storey]:
    levels = []
    for number, level in enumerate(filter(None, entries(scene, "levels")), 1):
        heights = loose.mapping(level, "elevation")
        ceiling = loose.number(heights.get("top"), math.inf) * canvas.unit
        bottom = loose.number(heights.get("bottom"))
        storey = Storey(
            name=loose.text(level.get("name")) or f"Level {number}",
            base=min(0, ceiling - _USUAL) if bottom is None else bottom * canvas.unit,
            ceiling=ceiling,
            level=loose.text(level.get("_id")),
            picture=loose.text(loose.mapping(level, "background").get("src")),
            textures=loose.mapping(level, "textures"),
        )
        levels.append(storey)
    return sorted(levels, key=lambda level: level.base)


def _named_bands(scene: Scene, canvas: Canvas) -> list[Storey]:
    """The Levels module's list. An entry too low to stand in is a layer for something else."""
    bands: list[Storey] = []
    for entry in loose.items(loose.mapping(scene, "flags", "levels").get("sceneLevels"))[: limits.FLOORS + 1]:
        bottom, top, name = [*loose.items(entry), None, None, None][:3]
        base, ceiling = loose.number(bottom, math.nan) * canvas.unit, loose.number(top, math.inf) * canvas.unit
        if ceiling - base >= HEADROOM and all(abs(base - other.base) >= HEADROOM for other in bands):
            bands.append(Storey(loose.text(name), base, ceiling))
    return bands


def _from_heights(walls: list[SceneWall], named: list[Storey]) -> list[Storey]:
    """Bands such as 0-9, 10-19 and 20-29 feet. Walls add a storey only where no named one is."""
    bands = Counter((wall.bottom, wall.top) for wall in walls if wall.top - wall.bottom >= HEADROOM)
    lowest_top = min((top for _, top in bands), default=math.inf)
    bases = [0.0] if any(wall.bottom < HEADROOM and wall.top > 0 for wall in walls) else []
    for (bottom, top), _ in bands.most_common():
        if top - bottom <= _TALLEST or bottom >= lowest_top:
            base = bottom
        elif top <= 0:
            base = top - _USUAL
        else:
            continue
        if len(bases) <= limits.FLOORS and all(abs(base - other) >= HEADROOM for other in bases):
            bases.append(base)
    names = {band.base: band.name for band in named}
    bases = [base for base in bases if not any(band.base - HEADROOM < base < band.ceiling for band in named)]
    bases = sorted([*bases, *names]) or [0.0]
    ground = bases.index(min(bases, key=abs))
    return [
        Storey(names.get(base) or _name(index - ground), base, ceiling)
        for index, (base, ceiling) in enumerate(zip(bases, [*bases[1:], math.inf], strict=True))
    ]


def _name(above_ground: int) -> str:
    if above_ground == 0:
        return Floor().name
    return f"Floor {above_ground}" if above_ground > 0 else f"Basement {-above_ground}"


def first_floor(scene: Scene, storeys: list[Storey]) -> int:
    """The floor on which the scene opens: its own choice, or else the one at ground level."""
    return floor_of({"level": scene.get("initialLevel")}, storeys, 1)


def height_of(entry: dict[str, Any], unit: float) -> float | None:
    """How high a thing says that it is, in metres. For a region that is its bottom."""
    written = loose.mapping(entry, "elevation").get("bottom", entry.get("elevation"))
    height = loose.number(written, loose.number(loose.mapping(entry, "flags", "levels").get("rangeBottom"), math.nan))
    if height == 0:  # The default, beside which the Levels module may still have its own.
        height = loose.number(loose.mapping(entry, "flags", "levels").get("rangeBottom"), 0)
    return None if math.isnan(height) else height * unit


def floors_listed(entry: dict[str, Any], storeys: list[Storey]) -> list[int]:
    ids = {*map(loose.text, loose.items(entry.get("levels"))), loose.text(entry.get("level"))} - {""}
    return [number for number, storey in enumerate(storeys, 1) if storey.level in ids]


def floor_of(entry: dict[str, Any], storeys: list[Storey], unit: float) -> int:
    """The floor of a light, a tile, a token or a note. Its list of levels wins over its elevation."""
    floors = floors_listed(entry, storeys) or list(range(1, len(storeys) + 1))
    if (height := height_of(entry, unit)) is None:
        return min(floors, key=lambda number: abs(storeys[number - 1].base))
    under = [number for number in floors if storeys[number - 1].base <= height + _HAIR]
    return max(under, key=lambda number: storeys[number - 1].base, default=floors[0])


def floors_between(storeys: list[Storey], bottom: float, top: float) -> list[int]:
    """The floors that a range of heights touches, with one that begins at its very top."""
    return [
        number
        for number, storey in enumerate(storeys, 1)
        if storey.base <= top + _HAIR and storey.base + storey.height > bottom + _HAIR
    ]


def walls_on(storeys: list[Storey], walls: list[SceneWall], draft: Draft) -> list[tuple[Wall, ...]]:
    """The walls of each storey. One that rises through several is on each of them."""
    floors: list[list[Wall]] = [[] for _ in storeys]
    total = 0
    for found in walls:
        before = total
        for storey, floor in zip(storeys, floors, strict=True):
            if _belongs(found, storey):
                bottom, top = max(0.0, found.bottom - storey.base), found.top - storey.base
                full = top > _TALLEST or (top >= HEADROOM and len(storeys) > 1)
                heights = {"bottom": round(min(bottom, FARTHEST), 6), "top": None if full else round(top, 6)}
                if found.wall.top is not None:  # The GM has said that objects are low.
                    heights["top"] = min(round(top, 6), bottom + found.wall.top) if bottom < FARTHEST / 2 else None
                floor.append(found.wall.but(**heights))
                total += 1
        limits.check(draft.file, total, limits.WALLS, "walls")
        draft.leave_out("wall", total == before, "on no floor")
    return [merged(floor) for floor in floors]


def _belongs(wall: SceneWall, storey: Storey) -> bool:
    if storey.level is not None and wall.levels and storey.level not in wall.levels:
        return False
    return min(wall.top, storey.base + storey.height) > max(wall.bottom, storey.base) + _HAIR
