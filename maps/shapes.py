"""Valid shapely shapes from outlines as people draw them."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.arrays import Floats
from maps.model import Point

Shape: TypeAlias = Polygon | MultiPolygon

SEAM = 1e-6
"""Shapes that should meet overlap by this much, or rounding could leave cracks in their union."""


def polygon(outline: Sequence[Point] | Floats) -> Shape:
    """The ground inside an outline, even one that crosses itself."""
    return mended(Polygon(outline))


def widened(shape: BaseGeometry, by: float, mitre: float = 5.0) -> Shape:
    """With sharp corners, cut off at `mitre` times the distance."""
    # At a needle-sharp corner GEOS divides by zero, and then rightly cuts the corner off.
    with np.errstate(divide="ignore", invalid="ignore"):
        return mended(shape.buffer(by, join_style="mitre", mitre_limit=mitre))


def mended(shape: BaseGeometry) -> Shape:
    """Now and then GEOS widens or simplifies a sound shape into an invalid one, on which the next cut would fail."""
    return ground(shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False))


def ground(geometry: BaseGeometry) -> Shape:
    """Only the parts that have an area: cutting shapes can leave stray lines and points."""
    if isinstance(geometry, Polygon | MultiPolygon):
        return geometry
    parts = [part for part in shapely.get_parts(shapely.get_parts(geometry)) if isinstance(part, Polygon)]
    return MultiPolygon(parts) if len(parts) > 1 else next(iter(parts), Polygon())
