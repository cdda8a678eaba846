"""Putting several combatants down at once: where each stands, what it is called, and which way it looks."""

import heapq
import math
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from random import Random

import numpy as np

from maps.base.errors import Refusal
from maps.editing.outlines import tidy
from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.geometry.movement import barriers, crossed
from maps.geometry.panels import distance_to
from maps.geometry.viewpoint import off_walls
from maps.model.grid import bearing, snap_centre, towards
from maps.model.map import Grid, Point, Prop
from rules.engine.system import Template
from rules.engine.systems import standing, system_of
from rules.model.encounter import BASE, Combatant, Encounter

_WAYS = {"hex_rows": range(0, 360, 60), "hex_columns": range(30, 390, 60)}
_SQUARE_WAYS = range(0, 360, 90)
_ELBOW = 0.35
"""How much of a base's width must lie clear of walls and props, on every side of its middle."""
_SEARCHED = 400
"""Cells to look at, beyond a few for each newcomer, before saying that there is no room."""


def unnumbered(name: str) -> str:
    """A name without the number of its copy: "Guard" for "Guard 3"."""
    return re.sub(r"\s+[0-9]{1,4}$", "", name)


def numbered(name: str, copies: int, taken: Collection[str]) -> list[str]:
    """Names for copies of a combatant.

    One keeps its name if that is free. Copies take the numbers after the highest that is in use.
    """
    if copies == 1 and name not in taken and f"{name} 1" not in taken:
        return [name]
    stem = unnumbered(name)
    used = [
        int(found[1] or 1) for other in taken if (found := re.fullmatch(rf"{re.escape(stem)}(?: ([0-9]+))?", other))
    ]
    return [f"{stem} {number}" for number in islice(count(max(used, default=0) + 1), copies)]


def from_template(encounter: Encounter, template: Template, chance: Random) -> Combatant:
    """Makes a combatant from a template. An army fills a cell, however large the cells are."""
    made: Combatant = Combatant(name=template.name, character=template.make(chance), size=template.size)
    army = system_of(encounter).condition(encounter, made).army
    return made.but(size=max(made.size, BASE * encounter.map.grid.cell)) if army else made


def placed_around(
    encounter: Encounter, models: Sequence[Combatant], side: int, floor: int, at: Point
) -> list[Combatant]:
    """The models on free cells around a point, each facing its nearest enemy."""
    size = max(model.size for model in models)
    spots = _free(
        floor_geometry(encounter.map, floor), at, size, encounter.on_floor(floor), _SEARCHED + 4 * len(models)
    )
    placed = [model.but(side=side, floor=floor, at=spot) for model, spot in zip(models, spots, strict=False)]
    if len(placed) < len(models):
        raise Refusal(f"There is room for only {len(placed)} here." if placed else "There is no room here.")
    enemies = [
        other.at for other in standing(encounter) if other.floor == floor and not encounter.allied(other, placed[0])
    ] or [(encounter.map.width / 2, encounter.map.height / 2)]
    return [who.but(facing=bearing(who.at, min(enemies, key=lambda at: math.dist(at, who.at)))) for who in placed]


def _free(
    ground: FloorGeometry, start: Point, size: float, others: Sequence[Combatant], searched: int
) -> Iterator[Point]:
    """Spreads from cell to cell, nearest first and never through a wall."""
    fences = barriers(ground, start, (0, 0, ground.width, ground.height)).ends
    taken = [(other.at, other.size) for other in others]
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
