"""Fitting a grid to a picture. Points here are in the picture's pixels, measured from its top-left corner."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from maps.base.errors import Refusal
from maps.editing.scaling import scaled
from maps.formats.grid_fitting.grid_lines import find_lines
from maps.model.grid import snap_centre, snap_corner
from maps.model.map import Floor, Grid, GridKind, Map, Picture, Point

_CLICK = 1.5
"""How many pixels a careful click may miss by."""
_FEWEST_PIXELS = 2


@dataclass(frozen=True)
class Alignment:
    """Where a grid lies on a picture, in pixels."""

    pitch_x: float
    """Pixels a square, across. It differs from `pitch_y` only in a picture that was stretched."""
    pitch_y: float
    offset: Point = (0.0, 0.0)
    """The grid's first crossing."""
    sure: bool = True
    """False for a guess from lines that may be the floor's pattern."""

    def squares(self, size: tuple[int, int]) -> Point:
        return size[0] / self.pitch_x, size[1] / self.pitch_y


def from_corners(a: Point, b: Point, across: float, down: float = 0) -> Alignment:
    """Fits a grid to two of its crossings and the squares between them. A count of 0 means not counted."""
    wide, tall = abs(b[0] - a[0]), abs(b[1] - a[1])
    if min(across, down) < 0 or across + down == 0:
        raise Refusal("Count the squares between the two corners.")
    pitch_x = pitch_y = (wide * across + tall * down) / (across**2 + down**2)
    if across and down and max(abs(wide - pitch_x * across), abs(tall - pitch_y * down)) > _CLICK:
        pitch_x, pitch_y = wide / across, tall / down
    return _through(a, pitch_x, pitch_y)


def from_distance(a: Point, b: Point, metres: float, cell: float) -> Alignment:
    """Fits a grid of squares `cell` metres long to two points a known distance apart. It passes through the first."""
    if metres <= 0:
        raise Refusal("The distance must be more than 0 m.")
    pitch = math.dist(a, b) / metres * cell
    return _through(a, pitch, pitch)


def _through(crossing: Point, pitch_x: float, pitch_y: float) -> Alignment:
    if not min(pitch_x, pitch_y) >= _FEWEST_PIXELS:
        raise Refusal("Those points are too close together. Mark two that are far apart.")
    return Alignment(pitch_x, pitch_y, (crossing[0] % pitch_x, crossing[1] % pitch_y))


def guess_from_name(name: str, size: tuple[int, int]) -> Alignment | None:
    """Guesses a grid from "30x20" where that fits the picture's shape, either way round, or from "140ppi"."""
    for counts in re.findall(r"(?<!\d)([1-9]\d{0,2})[ _]?(?:x|×|by)[ _]?([1-9]\d{0,2})(?!\d)", name.lower()):
        for across, down in (counts, counts[::-1]):
            pitch_x, pitch_y = size[0] / int(across), size[1] / int(down)
            if pitch_x >= 4 * _FEWEST_PIXELS and math.isclose(pitch_x, pitch_y, rel_tol=0.02):
                return Alignment(pitch_x, pitch_y)
    if stated := re.search(r"(?<![\dx×])([1-3]\d\d|[2-9]\d)[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", name.lower()):
        return Alignment(int(stated[1]), int(stated[1]))
    return None


def guess_from_lines(grey: NDArray[np.uint8]) -> Alignment | None:
    """Finds the square grid drawn on a picture, given as rows of brightness. None if it shows no grid."""
    if not (found := find_lines(grey)):
        return None
    upright, level = found
    return replace(_through((upright.start, level.start), upright.pitch, level.pitch), sure=upright.sure and level.sure)


def map_from(alignment: Alignment, size: tuple[int, int], cell: float, picture: str, kind: GridKind = "square") -> Map:
    """A map that is all one picture, of this name and size in pixels."""
    across, down = alignment.squares(size)
    offset = alignment.offset[0] / alignment.pitch_x * cell, alignment.offset[1] / alignment.pitch_y * cell
    try:
        floor = Floor(picture=Picture(name=picture, width=across * cell, height=down * cell))
        grid = Grid(kind=kind, cell=cell, offset=offset)
        return Map(width=across * cell, height=down * cell, grid=grid, floors=(floor,))
    except ValidationError:
        raise Refusal(f"No map can be made of this picture with squares of {cell:g} m.") from None


def alignment_of(grid: Grid, picture: Picture, size: tuple[int, int]) -> Alignment:
    """How the grid lies on a picture that is already on a map."""
    per_x, per_y = size[0] / picture.width, size[1] / picture.height
    x, y = _anchor(grid, picture.at)
    return Alignment(grid.cell * per_x, grid.cell * per_y, ((x - picture.at[0]) * per_x, (y - picture.at[1]) * per_y))


def _anchor(grid: Grid, near: Point) -> Point:
    """The nearest point that could be the grid's offset."""
    if grid.kind.startswith("hex"):
        return snap_centre(grid, near)
    return snap_corner(grid.but(kind="square"), near)


def rescaled(map_: Map, old: Picture, fitted: Map) -> tuple[Map, Point]:
    """The whole map stretched so that one of its pictures has the size and grid of `fitted`, and by how much."""
    factors = fitted.width / old.width, fitted.height / old.height
    x, y = old.at[0] * factors[0] + fitted.grid.offset[0], old.at[1] * factors[1] + fitted.grid.offset[1]
    return scaled(map_, factors).but(grid=fitted.grid.but(offset=(x, y))), factors


def laid_under(map_: Map, floor: Floor, name: str, fitted: Map) -> Map:
    """The picture of `fitted` slid onto the map's own grid, where all else stays. The map grows to hold it."""
    (left, top), (x, y) = floor.picture.at if floor.picture else (0.0, 0.0), fitted.grid.offset
    on_x, on_y = _anchor(map_.grid, (left + x, top + y))
    picture = Picture(name=name, at=(on_x - x, on_y - y), width=fitted.width, height=fitted.height)
    width, height = max(map_.width, on_x - x + fitted.width), max(map_.height, on_y - y + fitted.height)
    return map_.with_floor(floor.but(picture=picture)).but(width=width, height=height)


def steps(kind: GridKind, cell: float) -> Point:
    """The distances between columns and between rows. Hexes interlock, so one of theirs is short."""
    short = cell * math.sqrt(3) / 2
    return short if kind == "hex_columns" else cell, short if kind == "hex_rows" else cell


def nudge(map_: Map, dx: float, dy: float) -> Map:
    """Moves every wall over the picture by so many columns and rows."""
    step_x, step_y = steps(map_.grid.kind, map_.grid.cell)

    def moved(point: Point) -> Point:
        return point[0] + dx * step_x, point[1] + dy * step_y

    return map_.but(
        floors=tuple(
            floor.but(walls=tuple(wall.but(a=moved(wall.a), b=moved(wall.b)) for wall in floor.walls))
            for floor in map_.floors
        )
    )
