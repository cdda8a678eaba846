"""Where a point that is being drawn comes to rest: on a wall's end, on a wall, or on the grid."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from maps.editing.outlines import TurnedBox, tidy
from maps.editing.picking import thing_index
from maps.model.grid import bearing, snap_centre, snap_corner
from maps.model.map import Floor, Grid, Point, Wall

Fineness: TypeAlias = Literal["whole", "half", "off"]

_CORNER_PULL = 0.33
"""Walls mostly run on the grid's lines, so each draws a point from this share of a cell, and the halves get less."""
_CLEAR_OF_WALL = 0.25


@dataclass(frozen=True)
class Snap:
    """Where a point came to rest, and on what."""

    at: Point
    to: Literal["", "grid", "half grid", "wall", "wall end", "corner", "wall below"] = ""


def snap(
    floor: Floor,
    grid: Grid,
    point: Point,
    reach: float,
    fineness: Fineness = "half",
    ignoring: Collection[int] = (),
    corners: Sequence[Point] = (),
) -> Snap:
    """Brings a point to rest on a wall's end, a wall or the grid, in that order.

    `corners` are those of a shape that is not on the floor yet.
    """
    found = thing_index(floor)
    walls = [wall for wall in found.walls_near(point, point, reach) if wall.id not in ignoring]
    ends = [Snap(end, "wall end") for wall in walls for end in (wall.a, wall.b)]
    nearest = min([*ends, *(Snap(at, "corner") for at in corners)], key=lambda s: math.dist(s.at, point), default=None)
    if nearest and math.dist(nearest.at, point) <= reach:
        return nearest
    on_grid = to_grid(grid, point, fineness)
    if wall := found.wall_at(point, reach, ignoring):
        return Snap(point_along(wall, along(wall, on_grid.at), within=True), "wall")
    return on_grid


def to_grid(grid: Grid, point: Point, fineness: Fineness, pull: float = _CORNER_PULL) -> Snap:
    if grid.kind == "none" or fineness == "off":
        return Snap(tidy(*point))
    corner = tidy(*snap_corner(grid, point))
    if fineness == "whole":
        return Snap(corner, "grid")
    centre = tidy(*snap_centre(grid, point))
    if grid.kind == "square":
        x, y = (corner[i] if abs(point[i] - corner[i]) <= pull * grid.cell else centre[i] for i in (0, 1))
    else:
        x, y = min(corner, centre, key=lambda at: math.dist(at, point))
    return Snap((x, y), "grid" if (x, y) == corner else "half grid")


def snap_middle(grid: Grid, point: Point, fineness: Fineness) -> Snap:
    """Snaps the middle of a prop, which belongs in a cell as much as on a line."""
    if fineness == "whole" and grid.kind != "none":
        return Snap(tidy(*snap_centre(grid, point)), "grid")
    return to_grid(grid, point, fineness, pull=0.25)


def along(wall: Wall, point: Point) -> float:
    """How far from the wall's first end a point is level with it: negative before that end."""
    (ax, ay), (bx, by) = wall.a, wall.b
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / math.dist(wall.a, wall.b)


def point_along(wall: Wall, metres: float, within: bool = False) -> Point:
    """The point so far from a wall's first end.

    The wall's own ends are given exactly, so that what is joined to them leaves no crack.
    """
    length = math.dist(wall.a, wall.b)
    metres = min(max(metres, 0.0), length) if within else metres
    if abs(metres) < 1e-5 or abs(metres - length) < 1e-5:
        return wall.a if metres < length / 2 else wall.b
    (ax, ay), (bx, by) = wall.a, wall.b
    return tidy(ax + (bx - ax) * metres / length, ay + (by - ay) * metres / length)


def beside_walls(floor: Floor, at: Point, side: Point) -> Point:
    """A place for a lamp or a switch: if it is in a wall, it is moved out to the face that `side` is on.

    In the wall's own line it would belong to neither room.
    """
    for wall in thing_index(floor).walls_near(at, at, _CLEAR_OF_WALL):
        if wall.a != wall.b and -_CLEAR_OF_WALL < along(wall, at) < math.dist(wall.a, wall.b) + _CLEAR_OF_WALL:
            line = TurnedBox(wall.a, 0, 0, bearing(wall.a, wall.b))
            ahead, right = line.measure(at)
            if abs(right) < _CLEAR_OF_WALL:
                at = line.point(ahead, math.copysign(_CLEAR_OF_WALL, line.measure(side)[1]))
    return at
