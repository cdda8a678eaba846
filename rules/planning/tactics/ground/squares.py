"""Ending a suggested move in the middle of a square, where a miniature stands. Rehearsals have no need of it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import shapely

from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import BLOCKS, WALL, around, distance_to
from maps.model.grid import snap_centre
from maps.model.map import Grid, Point, Prop
from maps.queries import paths
from rules.battlefield import bodies
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.planning.tactics.ground.positions import positions_on
from rules.planning.tactics.ground.routes import Manoeuvre

_AROUND = (-2, -1, 0, 1, 2)
"""Squares from where the move would end."""
_CORNERS = 3
_OFF_A_WALL = 0.2
"""A miniature cannot stand on a square whose middle is nearer a wall than this many metres."""


def on_squares(encounter: Encounter, who: Combatant, plan: Manoeuvre, may_run: bool = True) -> Iterator[Manoeuvre]:
    """The plan, ended on each free square near its end that this go can reach: the nearest first, but any that
    would turn a walk into a run last. Nothing, where there is no grid or no move."""
    grid = encounter.map.grid
    if grid.kind == "none" or len(plan.path) < 2:
        return
    ground = positions_on(encounter.map, who.floor).geometry
    allowance = system_of(encounter).allowance(encounter, who.but(stance="standing"))
    walking = paths.price(ground, plan.path, allowance.costs) <= allowance.free
    runs = []
    for square in _squares_round(grid, plan.path[-1]):
        if _is_free(encounter, who, ground, square) and (path := _bent_to(ground, plan.path, square)):
            if bodies.foes_met(encounter, who, path):
                continue
            cost = paths.price(ground, path, allowance.costs)
            if cost <= (allowance.free if walking else allowance.left):
                yield replace(plan, path=path)
            elif may_run and cost <= allowance.left:
                runs.append(replace(plan, path=path))
    yield from runs


def _squares_round(grid: Grid, at: Point) -> list[Point]:
    near = {snap_centre(grid, (at[0] + x * grid.cell, at[1] + y * grid.cell)) for x, y in product(_AROUND, _AROUND)}
    return sorted(near, key=lambda square: (math.dist(square, at), square))


def _is_free(encounter: Encounter, who: Combatant, ground: FloorGeometry, square: Point) -> bool:
    others = (other for other in encounter.on_floor(who.floor) if other.id != who.id)
    props = (solid for solid in ground.standing.at(square) if isinstance(solid.thing, Prop))
    walls = ground.panels[ground.panels.meet(around(square, _OFF_A_WALL))]
    return (
        ground.holds(square)
        and all(math.dist(square, other.at) >= (other.size + who.size) / 2 - 1e-6 for other in others)
        and not any(shapely.contains_xy(prop.shape, *square) for prop in props)
        and bool((distance_to(walls.ends[:, walls.have(WALL | BLOCKS)], *square) >= _OFF_A_WALL).all())
    )


def _bent_to(ground: FloorGeometry, path: tuple[Point, ...], square: Point) -> tuple[Point, ...] | None:
    """It leaves the path at the earliest of its last corners from which the way is clear."""
    for corner in range(max(len(path) - _CORNERS, 0), len(path)):
        if math.dist(path[corner], square) < 1e-6:
            return path[: corner + 1]
        if not paths.blocked(ground, (path[corner], square)):
            return (*path[: corner + 1], square)
    return None
