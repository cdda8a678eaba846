"""Sorting a Foundry scene's walls onto floors, by their levels or by their heights."""

import math
from collections import Counter
from dataclasses import dataclass

from maps import limits
from maps.formats.foundry_walls import SceneWall
from maps.formats.imported import Draft
from maps.model import FARTHEST, Floor, Wall

_LOWEST, _USUAL, _TALLEST = 1.9, 3.0, 15.0
"""The height of a storey. Less is low cover; more, such as 0 to 999, is a way to say unbounded."""
_HAIR = 0.001


@dataclass(frozen=True)
class Storey:
    name: str
    base: float
    ceiling: float
    level: str | None = None
    """Its id, in a scene that has levels."""
    picture: str = ""


def storeys_from_heights(walls: list[SceneWall]) -> list[Storey]:
    """Bands such as 0-9, 10-19 and 20-29 feet, from the lowest up."""
    bands = Counter((wall.bottom, wall.top) for wall in walls if wall.top - wall.bottom >= _LOWEST)
    lowest_top = min((top for _, top in bands), default=math.inf)
    bases = [0.0] if any(wall.bottom < _LOWEST and wall.top > 0 for wall in walls) else []
    for (bottom, top), _ in bands.most_common():
        if top - bottom <= _TALLEST or bottom >= lowest_top:
            base = bottom
        elif top <= 0:
            base = top - _USUAL
        else:
            continue
        if len(bases) <= limits.FLOORS and all(abs(base - other) >= _LOWEST for other in bases):
            bases.append(base)
    bases = sorted(bases) or [0.0]
    ground = bases.index(min(bases, key=abs))
    return [
        Storey(_name(index - ground), base, ceiling)
        for index, (base, ceiling) in enumerate(zip(bases, [*bases[1:], math.inf], strict=True))
    ]


def _name(above_ground: int) -> str:
    if above_ground == 0:
        return Floor().name
    return f"Floor {above_ground}" if above_ground > 0 else f"Basement {-above_ground}"


def walls_on(storeys: list[Storey], walls: list[SceneWall], draft: Draft) -> list[tuple[Wall, ...]]:
    """The walls of each storey. One that rises through several is on each of them."""
    floors: list[list[Wall]] = [[] for _ in storeys]
    total = 0
    for found in walls:
        before = total
        for storey, floor in zip(storeys, floors, strict=True):
            if _belongs(found, storey):
                bottom, top = max(0.0, found.bottom - storey.base), found.top - storey.base
                full = top > _TALLEST or (top >= _LOWEST and len(storeys) > 1)
                heights = {"bottom": round(min(bottom, FARTHEST), 6), "top": None if full else round(top, 6)}
                floor.append(found.wall.but(id=len(floor) + 1, **heights))
                total += 1
        limits.check(draft.file, total, limits.WALLS, "walls")
        draft.leave_out("wall", total == before, "on no floor")
    return [tuple(floor) for floor in floors]


def _belongs(wall: SceneWall, storey: Storey) -> bool:
    if storey.level is not None and wall.levels and storey.level not in wall.levels:
        return False
    ceiling = storey.ceiling if storey.ceiling > storey.base else math.inf
    return min(wall.top, ceiling) > max(wall.bottom, storey.base) + _HAIR
