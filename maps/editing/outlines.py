"""The outlines that drawing makes: rectangles, circles, and boxes that face some way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from maps.model.grid import towards
from maps.model.library import PROPS
from maps.model.map import FARTHEST, Point, Prop

Points: TypeAlias = tuple[Point, ...]

SMALLEST = 0.05
"""Nothing shorter or narrower is drawn: it would be a slip of the hand."""

_ROUND_SIDES = 16


def tidy(x: float, y: float) -> Point:
    """Rounds away the dust of arithmetic, so that points that were meant to meet are equal and can be saved."""
    return (round(min(max(x, -FARTHEST), FARTHEST), 6) + 0.0, round(min(max(y, -FARTHEST), FARTHEST), 6) + 0.0)


def rectangle(a: Point, b: Point) -> Points:
    """The corners of the rectangle between two points, clockwise from the top left."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def circle(centre: Point, radius: float, side: float) -> Points:
    """The corners of a round outline.

    Its sides are about `side` long, and one faces each way of the grid, ready for a door.
    """
    sides = 4 * min(max(round(math.tau * radius / side / 4), 3), 16)
    corner = radius / math.cos(math.pi / sides)
    return tuple(tidy(*towards(centre, 360 * (number + 0.5) / sides, corner)) for number in range(sides))


@dataclass(frozen=True)
class TurnedBox:
    """A rectangle that faces some way."""

    centre: Point
    length: float
    """Along its facing."""
    width: float
    facing: float = 0.0

    @classmethod
    def around(cls, points: Sequence[Point], facing: float) -> "TurnedBox":
        local = np.array([cls((0.0, 0.0), 0, 0, facing).measure(point) for point in points])
        length, width = np.ptp(local, axis=0).tolist()
        middle = ((local.min(axis=0) + local.max(axis=0)) / 2).tolist()
        return cls(cls((0.0, 0.0), 0, 0, facing).point(*middle), length, width, facing)

    def point(self, ahead: float, right: float) -> Point:
        return tidy(*towards(towards(self.centre, self.facing, ahead), self.facing + 90, right))

    def measure(self, point: Point) -> Point:
        """How far a point is ahead of the centre, and to its right."""
        cos, sin = towards((0.0, 0.0), self.facing, 1.0)
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return (x * cos + y * sin, y * cos - x * sin)

    def corners(self) -> Points:
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return tuple(self.point(ahead * self.length / 2, right * self.width / 2) for ahead, right in signs)

    def ellipse(self) -> Points:
        unit = [towards((0.0, 0.0), 360 * number / _ROUND_SIDES, 0.5) for number in range(_ROUND_SIDES)]
        return tuple(self.point(ahead * self.length, right * self.width) for ahead, right in unit)


def usual_box(kind: str, centre: Point, facing: float) -> TurnedBox:
    return TurnedBox(centre, PROPS[kind].length, PROPS[kind].width, facing)


def dragged_box(kind: str, a: Point, b: Point, facing: float) -> TurnedBox:
    """The box that a drag gives a prop.

    From corner to corner, a long prop lying the long way. A drag along a line keeps the usual width.
    """
    box, usual = TurnedBox.around((a, b), facing), PROPS[kind]
    if box.width > box.length and (usual.length > usual.width or box.length < SMALLEST):
        box = TurnedBox.around((a, b), (facing + 90) % 360)
    if box.width < SMALLEST:
        return TurnedBox(box.centre, box.length, box.length if usual.round else usual.width, box.facing)
    return box


def prop_in(kind: str, box: TurnedBox) -> Prop:
    """A prop of this kind that fills the box."""
    usual = PROPS[kind]
    outline = box.ellipse() if usual.round else box.corners()
    return Prop(kind=kind, outline=outline, facing=box.facing, height=usual.height, material=usual.material)


def usual_prop(kind: str) -> Prop:
    """A prop of this kind as the palette offers it, at the origin."""
    return prop_in(kind, usual_box(kind, (0.0, 0.0), 0.0))
