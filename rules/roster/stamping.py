"""Putting several combatants down at once: where each stands, what it is called, and which way it looks."""

import heapq
import math
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from random import Random

import numpy as np

from maps.editing.outlines import tidy
from maps.errors import Refusal
from maps.geometry.going import barriers, crossed
from maps.geometry.panels import distance_to
from maps.geometry.vantage import off_walls
from maps.grid import bearing, snap_centre, towards
from maps.model import Grid, Point, Prop
from maps.survey import Survey, survey
from rules.encounter import BASE, Combatant, Encounter
from rules.system import Template
from rules.systems import standing, system_of

_WAYS = {"hex_rows": range(0, 360, 60), "hex_columns": range(30, 390, 60)}
_SQUARE_WAYS = range(0, 360, 90)
_ELBOW = 0.35
"""How much of a base's width must lie clear of walls and props, on every side of its middle."""
_SEARCHED = 400
"""Cells to look at, beyond a few for each newcomer, before saying that there is no room."""


def numbered(name: str, copies: int, taken: Collection[str]) -> list[str]:
    """One keeps its name if that is free. Copies take the numbers after the highest that is in use."""
    if copies == 1 and name not in taken and f"{name} 1" not in taken:
        return [name]
    stem = re.sub(r"\s+[0-9]{1,4}$", "", name)
    used = [int(found[1] or 1) for each in taken if (found := re.fullmatch(rf"{re.escape(stem)}(?: ([0-9]+))?", each))]
    return [f"{stem} {number}" for number in islice(count(max(used, default=0) + 1), copies)]


def from_template(encounter: Encounter, template: Template, chance: Random) -> Combatant:
    """An army fills a cell, however large the cells are."""
    made: Combatant = Combatant(name=template.name, character=template.make(chance), size=template.size)
    army = system_of(encounter).status(encounter, made).army
    return made.but(size=max(made.size, BASE * encounter.map.grid.cell)) if army else made


def stamped(encounter: Encounter, models: Sequence[Combatant], side: int, floor: int, at: Point) -> list[Combatant]:
    """The models on free cells around a point, each facing its nearest enemy."""
    size = max(each.size for each in models)
    spots = _free(survey(encounter.map, floor), at, size, encounter.on_floor(floor), _SEARCHED + 4 * len(models))
    placed = [each.but(side=side, floor=floor, at=spot) for each, spot in zip(models, spots, strict=False)]
    if len(placed) < len(models):
        raise Refusal(f"There is room for only {len(placed)} here." if placed else "There is no room here.")
    enemies = [
        each.at for each in standing(encounter) if each.floor == floor and not encounter.allied(each, placed[0])
    ] or [(encounter.map.width / 2, encounter.map.height / 2)]
    return [each.but(facing=bearing(each.at, min(enemies, key=lambda at: math.dist(at, each.at)))) for each in placed]


def _free(ground: Survey, start: Point, size: float, others: Sequence[Combatant], searched: int) -> Iterator[Point]:
    """Spreads from cell to cell, nearest first and never through a wall."""
    fences = barriers(ground, start, (0, 0, ground.width, ground.height)).ends
    taken = [(each.at, each.size) for each in others]
    queue, met = [(0.0, start)], {start}
    while queue and len(met) < searched:
        _, spot = heapq.heappop(queue)
        in_prop = any(isinstance(solid.thing, Prop) for solid in ground.standing.at(spot))
        cramped = fences.size and distance_to(fences, *spot).min() < size * _ELBOW
        if not in_prop and not cramped and all(math.dist(spot, at) > (size + wide) * 0.49 for at, wide in taken):
            taken.append((spot, size))
            yield spot
        for beside in _neighbours(ground.grid, spot, size):
            if beside in met or not ground.holds(beside):
                continue
            if not crossed(fences, np.array([off_walls(ground, spot)]), np.array([beside]))[0]:
                met.add(beside)
                heapq.heappush(queue, (round(math.dist(start, beside), 3), beside))


def _neighbours(grid: Grid, spot: Point, size: float) -> list[Point]:
    stride = size * 1.25 if grid.kind == "none" else grid.cell * math.ceil(size / grid.cell)
    return [tidy(*snap_centre(grid, towards(spot, way, stride))) for way in _WAYS.get(grid.kind, _SQUARE_WAYS)]
