"""Valid shapely shapes from outlines as people draw them."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Floats
from maps.model.map import Point

Shape: TypeAlias = Polygon | MultiPolygon

SEAM = 1e-6
"""Shapes that should meet overlap by this much, or rounding could leave cracks in their union."""


def polygon(outline: Sequence[Point] | Floats) -> Shape:
    """The ground inside an outline, even one that crosses itself."""
    return mended(Polygon(outline))


def rings_of(shape: Shape) -> tuple[tuple[Point, ...], ...]:
    """The outer and inner edges of a shape, as they are saved."""
    return tuple(tuple((x, y) for x, y in ring.coords[:-1]) for ring in shapely.get_rings(shapely.get_parts(shape)))


def inside_rings(rings: Sequence[Sequence[Point]]) -> Shape:
    """The ground inside an odd number of these rings, so that a ring inside another is a hole."""
    shape: Shape = Polygon()
    for ring in rings:
        shape = ground(shape ^ polygon(ring))
    return shape


def widened(shape: BaseGeometry, by: float, mitre: float = 5.0) -> Shape:
    """A shape grown on all sides, with sharp corners cut off at `mitre` times the distance."""
    # At a needle-sharp corner GEOS divides by zero, and then rightly cuts the corner off.
    with np.errstate(divide="ignore", invalid="ignore"):
        return mended(shape.buffer(by, join_style="mitre", mitre_limit=mitre))


def mended(shape: BaseGeometry) -> Shape:
    """A valid shape with the same ground.

    Now and then GEOS widens or simplifies a sound shape into an invalid one, on which the next cut would fail.
    """
    return ground(shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False))


def ground(geometry: BaseGeometry) -> Shape:
    """The parts of a geometry that have an area: cutting shapes can leave stray lines and points."""
    if isinstance(geometry, Polygon | MultiPolygon):
        return geometry
    parts = [part for part in shapely.get_parts(shapely.get_parts(geometry)) if isinstance(part, Polygon)]
    return MultiPolygon(parts) if len(parts) > 1 else next(iter(parts), Polygon())
