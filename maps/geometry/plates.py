"""Slabs and roofs: level shapes that stop sight and fire."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import shapely
from shapely import affinity

from maps.geometry.panels import HIDES, PLATE, STOPS, Panels
from maps.model.map import Point
from maps.model.shapes import Shape, ground, mended

_LEVEL = 1e-6


@dataclass(frozen=True)
class Plate:
    """One floor's slab, or all its roofs, at a height."""

    kind: Literal["slab", "roof"]
    floor: int
    shape: Shape
    z: float

    @cached_property
    def edges(self) -> Panels:
        """A panel on each edge. It has no heights until `edges_from` gives it some."""
        rings = (shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(self.shape)))
        sides = (side for corners in rings for side in np.hstack((corners[:-1], corners[1:])).tolist())
        return Panels.of([(ax, ay, bx, by, 0.0, 0.0, HIDES | STOPS | PLATE, self) for ax, ay, bx, by in sides])

    def edges_from(self, eye_z: float) -> Panels:
        """The edges as panels which a line from this height meets if it has yet to come to the plate's level.

        So a line comes to that level inside the plate if it starts over or under the plate and meets an even number of
        them, or starts outside and meets an odd number.
        """
        numbers = self.edges.numbers.copy()
        numbers[4], numbers[5] = (self.z, math.inf) if eye_z >= self.z else (-math.inf, self.z)
        return Panels(numbers, self.edges.flags, self.edges.things, self.edges.owner)


def unshaded(plates: Sequence[Plate], at: Point, eye_z: float, z: float, within: Shape) -> Shape:
    """The part of a shape at height `z` that no plate hides from an eye."""
    for plate in plates:
        if min(eye_z, z) < plate.z < max(eye_z, z) and not within.is_empty:
            scale = (z - eye_z) / math.copysign(max(abs(plate.z - eye_z), _LEVEL), z - eye_z)
            shadow = affinity.scale(plate.shape, scale, scale, origin=at)
            within = ground(within - mended(shadow))
    return within
