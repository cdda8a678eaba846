"""Props, raised ground and smoke, as footprints with a top and as the panels round them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from maps.base.arrays import Floats, Ints, Objects
from maps.geometry.panels import FLAGS, HIDES, RAISED, STOPS, Panels, Row
from maps.model.map import Area, Point, Prop
from maps.model.shapes import SEAM, Shape, ground, polygon, widened

_FEW = 100
"""Among no more solids than this, a plain loop finds those at one point sooner than arrays do."""


@dataclass(frozen=True, eq=False)
class Solid:
    """One prop, cloud or raised area, as a footprint and a top."""

    thing: Prop | Area
    shape: Shape
    top: float
    """Above the floor, so with the height of the ground that it stands on."""
    flags: int

    def rows(self, outline: Sequence[Point]) -> list[Row]:
        sides = zip(outline, (*outline[1:], outline[0]), strict=True)
        return [(*a, *b, -math.inf, self.top, self.flags, self.thing) for a, b in sides if a != b]


class Solids:
    """Several solids, with ways to find those at a point or in a shape."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        self.all = [solid for solid in solids if not solid.shape.is_empty]
        self.shapes: Objects = np.fromiter((solid.shape for solid in self.all), object, len(self.all))
        self.tops: Floats = np.array([solid.top for solid in self.all], dtype=float)
        self.panels = Panels.of([row for solid in self.all for row in solid.rows(solid.thing.outline)])
        self._bounds = shapely.bounds(self.shapes).T.copy()
        shapely.prepare(self.shapes)

    def under(self, points: Floats) -> tuple[Ints, Ints]:
        """Each point that is in a footprint or on its edge, and which solid that is."""
        if not self.all:
            return np.empty(0, np.int64), np.empty(0, np.int64)
        x, y = points[:, :1], points[:, 1:]
        x0, y0, x1, y1 = self._bounds
        point, solid = np.nonzero((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1))
        if not len(point):
            return point, solid
        inside = shapely.intersects_xy(self.shapes[solid], points[point, 0], points[point, 1])
        return point[inside], solid[inside]

    def at(self, point: Point) -> list[Solid]:
        """The solids whose footprints hold a point."""
        if len(self.all) > _FEW:
            return [self.all[index] for index in self.under(np.array([point], dtype=float))[1]]
        x, y = point
        near = [solid for solid, (x0, y0, x1, y1) in self._boxes if x0 <= x <= x1 and y0 <= y <= y1]
        return [solid for solid in near if shapely.intersects_xy(solid.shape, x, y)]

    @cached_property
    def _boxes(self) -> list[tuple[Solid, list[float]]]:
        return list(zip(self.all, self._bounds.T.tolist(), strict=True))

    def meeting(self, shape: Shape) -> list[Solid]:
        shapely.prepare(shape)
        return [self.all[index] for index in np.flatnonzero(shapely.intersects(shape, self.shapes))]

    def highest(self, points: Floats) -> Floats:
        heights = np.zeros(len(points))
        if self.all:
            point, solid = self.under(points)
            np.maximum.at(heights, point, self.tops[solid])
        return heights

    @cached_property
    def levels(self) -> list[tuple[float, Shape]]:
        """Each height, highest first, with the ground where nothing is higher."""
        levels = []
        for top in np.unique(self.tops)[::-1].tolist():
            level, higher = (shapely.union_all(self.shapes[which]) for which in (self.tops == top, self.tops > top))
            levels.append((top, widened(ground(level - higher), SEAM)))
        return [(top, level) for top, level in levels if not level.is_empty]

    @cached_property
    def footprint(self) -> Shape:
        return ground(shapely.union_all(self.shapes))


def raised_ground(areas: Sequence[Area]) -> Solids:
    raised = [area for area in areas if area.kind == "raised"]
    return Solids([Solid(area, polygon(area.outline), area.height, HIDES | STOPS | RAISED) for area in raised])


def standing_on(raised: Solids, props: Sequence[Prop], areas: Sequence[Area]) -> Solids:
    """Props and smoke, each lifted by the ground under its middle."""
    things: list[Prop | Area] = [*props, *(area for area in areas if area.kind == "smoke")]
    shapes = [polygon(thing.outline) for thing in things]
    middles = shapely.bounds(shapely.centroid(np.fromiter(shapes, object, len(shapes))))[:, :2]
    return Solids(
        [
            Solid(thing, shape, base + thing.height, FLAGS[thing.material] if isinstance(thing, Prop) else HIDES)
            for thing, shape, base in zip(things, shapes, raised.highest(middles).tolist(), strict=True)
        ]
    )
