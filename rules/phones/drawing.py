"""Turns the figures of a scene into plain lines, which are all that the page knows how to draw."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from maps.model.map import Point
from rules.model.view import Figure, Line, Mark, Ring, ShapeFigure
from rules.phones.replies import Drawn

_DECIMALS = 2
_MARK = 0.25
"""The radius of a mark, in metres."""


def drawn(figures: Iterable[Figure]) -> tuple[Drawn, ...]:
    """The figures without their labels. Shading is left out."""
    shapes = ((figure, _shape(figure)) for figure in figures if isinstance(figure, ShapeFigure | Line | Ring | Mark))
    return tuple(
        Drawn.model_construct(
            role=figure.role, lines=tuple(_lines(shape)), filled=isinstance(figure, ShapeFigure) and shape.area > 0
        )
        for figure, shape in shapes
        if not shape.is_empty
    )


def _shape(figure: ShapeFigure | Line | Ring | Mark) -> BaseGeometry:
    if isinstance(figure, ShapeFigure):
        return figure.shape
    if isinstance(figure, Line):
        return shapely.LineString(figure.points if len(figure.points) > 1 else ())
    centre, radius = (figure.centre, figure.radius) if isinstance(figure, Ring) else (figure.at, _MARK)
    return shapely.Point(centre).buffer(radius, quad_segs=8)


def _lines(shape: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    for part in shapely.get_parts(shapely.get_parts(shape)):
        for line in shapely.get_rings(part) if isinstance(part, shapely.Polygon) else [part]:
            # Adding zero turns -0.0 into 0.0.
            yield tuple((x, y) for x, y in (shapely.get_coordinates(line).round(_DECIMALS) + 0.0).tolist())
