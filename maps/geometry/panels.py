"""Upright rectangles, in arrays: all that sight, fire and movement know of walls, props, raised ground and smoke."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.base.arrays import Bools, Floats, Ints, Objects
from maps.model.library import MATERIALS
from maps.model.map import Bounds, Point

HIDES, STOPS, BLOCKS, LIMITED, WALL, PANE, BODY, RAISED, PLATE = (1 << bit for bit in range(9))
FLOOR_BIT = 16
"""Where panels of several floors are together, the flags hold the id of each one's floor, plus one, from this bit."""

FLAGS = {
    name: HIDES * material.hides | STOPS * material.stops | BLOCKS * material.blocks
    for name, material in MATERIALS.items()
}

Row: TypeAlias = tuple[float, float, float, float, float, float, int, object]
"""One panel: x and y of each end, bottom, top, flags, and the thing that it is part of."""


@dataclass(frozen=True, eq=False)
class Panels:
    """Many upright rectangles, each with its heights, its flags and the thing that it is part of."""

    numbers: Floats
    """A column for each panel; the properties below name the rows."""
    flags: Ints
    things: Objects
    owner: Ints
    """The identity of each panel's thing."""

    @staticmethod
    def of(rows: Sequence[Row]) -> "Panels":
        """Panels that act on both sides."""
        numbers = np.zeros((13, len(rows)))
        numbers[:6] = np.array([row[:6] for row in rows], dtype=float).reshape(-1, 6).T
        numbers[6:8] = np.minimum(numbers[0:2], numbers[2:4])
        numbers[8:10] = np.maximum(numbers[0:2], numbers[2:4])
        numbers[12] = 1.0
        things = [row[7] for row in rows]
        return Panels(
            numbers,
            np.array([row[6] for row in rows], dtype=np.int64),
            np.fromiter(things, object, len(rows)),
            np.fromiter(map(id, things), np.int64, len(rows)),
        )

    def __len__(self) -> int:
        return len(self.flags)

    def __getitem__(self, chosen: Ints | Bools) -> "Panels":
        index = chosen.nonzero()[0] if chosen.dtype == bool else chosen
        return Panels(self.numbers.take(index, axis=1), self.flags[index], self.things[index], self.owner[index])

    def __add__(self, other: "Panels") -> "Panels":
        if not len(other):
            return self
        return Panels(
            np.concatenate((self.numbers, other.numbers), axis=1),
            np.concatenate((self.flags, other.flags)),
            np.concatenate((self.things, other.things)),
            np.concatenate((self.owner, other.owner)),
        )

    @property
    def ends(self) -> Floats:
        """Four rows: x and y of one end, then of the other."""
        return self.numbers[:4]

    @property
    def bottom(self) -> Floats:
        """Minus infinity for what stands on the floor."""
        return self.numbers[4, :]

    @property
    def top(self) -> Floats:
        return self.numbers[5, :]

    @property
    def box(self) -> Floats:
        """Four rows: least x and y, then greatest."""
        return self.numbers[6:10]

    @property
    def side(self) -> Floats:
        """Three rows a, b, c: a panel acts on those at points where ax + by + c is positive."""
        return self.numbers[10:]

    @cached_property
    def lines(self) -> Objects:
        return segments(self.ends)

    @cached_property
    def circles(self) -> tuple[NDArray[np.complex128], Floats]:
        """The middle of each, as a complex number, and half its length."""
        ax, ay, bx, by = self.ends
        return (ax + bx) / 2 + 0.5j * (ay + by), np.hypot(bx - ax, by - ay) / 2

    def have(self, flags: int) -> Bools:
        """Which have all of these flags."""
        return np.asarray(self.flags & flags == flags)

    def meet(self, bounds: Bounds) -> Bools:
        """Which may reach into these bounds."""
        return meet(self.box, bounds)

    def act_on(self, at: Point) -> Bools:
        a, b, c = self.side
        return np.asarray(a * at[0] + b * at[1] + c > 0)

    def from_eye(self, at: Point) -> Floats:
        """The ends, with this point as the origin."""
        return np.asarray(self.ends - np.array((*at, *at))[:, None])


def segments(ends: Floats) -> Objects:
    """A shapely line for each column of ends."""
    return np.asarray(shapely.linestrings(ends.T.reshape(-1, 2, 2)))


def meet(boxes: Floats, bounds: Bounds) -> Bools:
    """Which columns of least and greatest x and y reach into these bounds."""
    x0, y0, x1, y1 = boxes
    return np.asarray((x0 <= bounds[2]) & (x1 >= bounds[0]) & (y0 <= bounds[3]) & (y1 >= bounds[1]))


def around(at: Point, radius: float) -> Bounds:
    """The square that reaches this far from a point."""
    return (at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)


def nearest_on(ends: Floats, x: Floats | float, y: Floats | float) -> tuple[Floats, Floats]:
    """The point of each segment that is nearest to x, y."""
    ax, ay, bx, by = ends
    dx, dy = bx - ax, by - ay
    along = ((x - ax) * dx + (y - ay) * dy) / np.maximum(dx * dx + dy * dy, 1e-300)
    # The far end is given exactly, so that what is joined to it leaves no crack.
    beyond, along = along >= 1, np.maximum(along, 0)
    return np.where(beyond, bx, ax + along * dx), np.where(beyond, by, ay + along * dy)


def distance_to(ends: Floats, x: Floats | float, y: Floats | float) -> Floats:
    near_x, near_y = nearest_on(ends, x, y)
    return np.hypot(near_x - x, near_y - y)
