"""Cells, snapping and directions. Angles are degrees clockwise from the x axis."""

import math

import numpy as np

from maps.base.arrays import Floats
from maps.model.map import Bounds, Grid, Point

GRID_NAMES = {"square": "Squares", "hex_rows": "Hexes in rows", "hex_columns": "Hexes in columns", "none": "None"}
ADJACENT = 1.5
WIDEST_NEIGHBOUR = 2.0
"""On a grid of larger cells, being in the next cell is not being adjacent."""

_ROW = math.sqrt(3) / 2
_SLACK = 1e-9


def bearing(a: Point, b: Point) -> float:
    """The direction from one point to another."""
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) % 360 % 360  # A tiny negative angle first wraps to 360.


def towards(point: Point, angle: float, metres: float) -> Point:
    """The point so many metres away in a direction."""
    return (point[0] + metres * math.cos(math.radians(angle)), point[1] + metres * math.sin(math.radians(angle)))


def in_front(at: Point, facing: float, point: Point) -> bool:
    """Whether a point is in the front half, its edge included."""
    x, y = towards((0.0, 0.0), facing, 1.0)
    return (point[0] - at[0]) * x + (point[1] - at[1]) * y >= -_SLACK


def snap_centre(grid: Grid, point: Point) -> Point:
    if grid.kind == "none":
        return point
    x, y = _to_cells(grid, point)
    if grid.kind == "square":
        return _to_metres(grid, (math.floor(x) + 0.5, math.floor(y) + 0.5))
    return _to_metres(grid, _hex_centre(x, y))


def snap_corner(grid: Grid, point: Point) -> Point:
    if grid.kind == "none":
        return point
    x, y = _to_cells(grid, point)
    if grid.kind == "square":
        return _to_metres(grid, (round(x), round(y)))
    corners = _hex_corners(_hex_centre(x, y))
    return _to_metres(grid, min(corners, key=lambda corner: math.dist(corner, (x, y))))


def whole_squares(grid: Grid, move: Point) -> Point:
    """The nearest move that leaves the grid where it was."""
    grid = grid.but(kind="square") if grid.kind == "none" else grid
    x, y = snap_centre(grid, (0.0, 0.0))
    to_x, to_y = snap_centre(grid, (x + move[0], y + move[1]))
    return to_x - x, to_y - y


def adjacent(grid: Grid, a: Point, b: Point) -> bool:
    """Whether two points are within arm's reach, or in neighbouring cells of a small grid."""
    apart = math.dist(a, b)
    if apart <= ADJACENT + _SLACK:
        return True
    if grid.kind == "none" or grid.cell > WIDEST_NEIGHBOUR or apart > 3 * grid.cell:
        return False
    return math.dist(snap_centre(grid, a), snap_centre(grid, b)) < 1.5 * grid.cell


def neighbourhood(grid: Grid, point: Point) -> list[list[Point]]:
    """The outlines of the cells that `adjacent` counts as next to a point, its own among them."""
    if grid.kind == "none" or grid.cell > WIDEST_NEIGHBOUR:
        return []
    x, y = _to_cells(grid, snap_centre(grid, point))
    if grid.kind == "square":
        cells = [[(x - 1.5, y - 1.5), (x + 1.5, y - 1.5), (x + 1.5, y + 1.5), (x - 1.5, y + 1.5)]]
    else:
        cells = [_hex_corners(at) for at in ((x, y), *(towards((x, y), angle, 1) for angle in range(0, 360, 60)))]
    return [[_to_metres(grid, corner) for corner in cell] for cell in cells]


def lines(grid: Grid, bounds: Bounds) -> Floats:
    """Segments (x, y, x, y) that draw the grid over these bounds. Those of hexes overrun by up to two cells."""
    if grid.kind == "none":
        return np.empty((0, 4))
    (x0, y0), (x1, y1) = _to_cells(grid, bounds[:2]), _to_cells(grid, bounds[2:])
    segments = _square_lines(x0, y0, x1, y1) if grid.kind == "square" else _hex_lines(x0, y0, x1, y1)
    if grid.kind == "hex_columns":
        segments = segments[:, [1, 0, 3, 2]]
    return np.asarray(segments * grid.cell + np.tile(grid.offset, 2))


def _square_lines(x0: float, y0: float, x1: float, y1: float) -> Floats:
    down = [(x, y0, x, y1) for x in range(math.ceil(x0 - _SLACK), math.floor(x1 + _SLACK) + 1)]
    across = [(x0, y, x1, y) for y in range(math.ceil(y0 - _SLACK), math.floor(y1 + _SLACK) + 1)]
    return np.array(down + across, dtype=float).reshape(-1, 4)


def _hex_lines(x0: float, y0: float, x1: float, y1: float) -> Floats:
    column, row = np.meshgrid(
        np.arange(math.floor(x0) - 1, math.ceil(x1) + 1), np.arange(math.floor(y0 / _ROW), math.ceil(y1 / _ROW) + 2)
    )
    centres = np.stack([column + row % 2 / 2, row * _ROW] * 2, axis=-1).reshape(-1, 1, 4)
    corners = _hex_corners((0.0, 0.0))
    # Each hex draws three sides, and its neighbours draw the rest.
    sides = np.array([corners[i] + corners[i + 1] for i in range(3)])
    segments: Floats = (centres + sides).reshape(-1, 4)
    return segments


def _to_cells(grid: Grid, point: Point) -> Point:
    """Hexes in columns are hexes in rows with the axes swapped."""
    x, y = (point[0] - grid.offset[0]) / grid.cell, (point[1] - grid.offset[1]) / grid.cell
    return (y, x) if grid.kind == "hex_columns" else (x, y)


def _to_metres(grid: Grid, cells: Point) -> Point:
    x, y = cells[::-1] if grid.kind == "hex_columns" else cells
    return (x * grid.cell + grid.offset[0], y * grid.cell + grid.offset[1])


def _hex_centre(x: float, y: float) -> Point:
    above = math.floor(y / _ROW)
    centres = [(round(x - row % 2 / 2) + row % 2 / 2, row * _ROW) for row in (above, above + 1)]
    return min(centres, key=lambda centre: math.dist(centre, (x, y)))


def _hex_corners(centre: Point) -> list[Point]:
    return [towards(centre, angle, 1 / math.sqrt(3)) for angle in range(210, 570, 60)]
