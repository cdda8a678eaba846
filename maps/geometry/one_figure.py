"""What hides a single figure, worked out with plain numbers.

It gives the same rows as `occluders`. One figure has only a few panels before it, and then most of the time that
arrays take is numpy's fixed cost for a call. Whatever is unusual is left to `occluders`.
"""

import math
from typing import TypeAlias

import numpy as np

from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import HIDES, LIMITED, STOPS, Panels
from maps.geometry.silhouette import COLUMNS, FORWARD, ROWS, TUCKED_IN
from maps.geometry.viewpoint import Viewpoint
from maps.model.body import HEIGHT, Stance
from maps.model.map import Area, Point

_Near: TypeAlias = tuple[float, float, float, float, float, float, int]
"""A panel with u running from the eye to the figure and v across: u and v of each end, its bottom, top and flags."""

_COLUMNS: list[float] = COLUMNS.tolist()
_ALL_ROWS = (1 << ROWS) - 1


def rows_behind(
    geometry: FloorGeometry, eye: Viewpoint, at: Point, stance: Stance, width: float, flags: int
) -> list[int] | None:
    """For each column from the eye's left, the figure's rows behind panels that have all these flags.

    It is None for a line between floors, from inside smoke, through a limited wall, or to a figure in a prop or smoke.
    """
    if geometry.others or any(isinstance(solid.thing, Area) for solid in eye.inside) or geometry.standing.at(at):
        return None
    x, y = at[0] - eye.at[0], at[1] - eye.at[1]
    apart = max(float(np.hypot(x, y)), 1e-9)
    depth, hidden = apart - FORWARD, [0] * len(_COLUMNS)
    near = _near(geometry.panels, eye, x / apart, y / apart, depth, width) if depth > 0 else []
    if any(panel[6] & LIMITED for panel in near):
        return None

    columns, z, ground, height = _tucked_in(near, depth, width), eye.z, geometry.elevation(at), HEIGHT[stance]
    for ua, va, ub, vb, bottom, top, has in near:
        for column, across in enumerate(columns if has & flags == flags else ()):
            a_side, b_side = va * depth - ua * across, vb * depth - ub * across
            if (a_side > 0) == (b_side > 0):
                continue
            if 1e-9 < (way := (ua + (ub - ua) * a_side / (a_side - b_side)) / depth) < 1:
                below, up_to = (z + (bottom - z) / way - ground) / height, (z + (top - z) / way - ground) / height
                hidden[column] |= _rows_below(up_to) & ~_rows_below(below)
    return hidden


def _near(panels: Panels, eye: Viewpoint, cos: float, sin: float, depth: float, width: float) -> list[_Near]:
    """The panels that act on the eye, and may reach into the strip between it and the figure."""
    (x, y), (middles, radii) = eye.at, panels.circles
    turned = (middles - complex(x + cos * depth / 2, y + sin * depth / 2)) * complex(cos, -sin)
    (chosen,) = ((abs(turned.imag) - radii < width) & (abs(turned.real) - radii < depth / 2 + width)).nonzero()
    inside, near = [id(solid.thing) for solid in eye.inside], []
    for (ax, ay, bx, by, bottom, top, _, _, _, _, a, b, c), flags, owner in zip(
        panels.numbers.T[chosen].tolist(), panels.flags[chosen].tolist(), panels.owner[chosen].tolist(), strict=True
    ):
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        va, vb = ay * cos - ax * sin, by * cos - bx * sin
        if (2 * va < width or 2 * vb < width) and (2 * va > -width or 2 * vb > -width):
            ua, ub = ax * cos + ay * sin, bx * cos + by * sin
            acts = flags & (HIDES | STOPS) and a * x + b * y + c > 0 and owner not in inside
            if acts and (ua < depth or ub < depth) and (ua > 0 or ub > 0):
                near.append((ua, va, ub, vb, bottom, top, flags))
    return near


def _tucked_in(near: list[_Near], depth: float, width: float) -> list[float]:
    """Where each column is. A figure beside a wall keeps its arm on its own side."""
    left, right = -math.inf, math.inf
    for ua, va, ub, vb, _, _, _ in near:
        if ua >= depth or ub >= depth:
            wall = TUCKED_IN * (va + (vb - va) * (depth - ua) / (ub - ua))
            left, right = (max(left, wall), right) if wall < 0 else (left, min(right, wall))
    return [left if (across := width * column) < left else right if across > right else across for column in _COLUMNS]


def _rows_below(share: float) -> int:
    rows = share * ROWS + 0.5
    return 0 if rows < 1 else _ALL_ROWS if rows >= ROWS else (1 << int(rows)) - 1
