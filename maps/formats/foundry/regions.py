"""The shapes of a scene's regions and drawings."""

from contextlib import suppress
from typing import Any

import shapely
from shapely import affinity

from maps.base import loose
from maps.formats.foundry.canvas import Canvas
from maps.model.map import FARTHEST, Outline
from maps.model.shapes import Shape, ground, polygon

_SMALLEST = 0.01


def behaviours(region: dict[str, Any]) -> list[dict[str, Any]]:
    """Those that are switched on."""
    return [each for each in map(loose.mapping, loose.items(region.get("behaviors"))) if not each.get("disabled")]


def region_outlines(region: dict[str, Any], canvas: Canvas) -> list[Outline]:
    shape: Shape = shapely.Polygon()
    for entry in map(loose.mapping, loose.items(region.get("shapes"))):
        shape = ground(shape - _shape(entry) if entry.get("hole") else shape | _shape(entry))
    return outlines_on_map(_in_metres(shape, canvas), canvas)


def drawing_outlines(drawing: dict[str, Any], canvas: Canvas) -> list[Outline]:
    """A drawing counts as its box, as it does for the Levels module. Up to 9 its size is not under `shape`."""
    box = drawing | loose.mapping(drawing, "shape") | {"type": "rectangle"}
    return outlines_on_map(_in_metres(_shape(box), canvas), canvas)


def outlines_on_map(shape: Shape, canvas: Canvas) -> list[Outline]:
    parts = shapely.get_parts(ground(shape & shapely.box(0, 0, *canvas.size)))
    rings = (part.exterior.coords[:-1] for part in parts if part.area > _SMALLEST)
    return [tuple((round(x, 6), round(y, 6)) for x, y in ring) for ring in rings]


def _in_metres(shape: Shape, canvas: Canvas) -> Shape:
    x, y = canvas.corner
    return ground(
        affinity.affine_transform(shape, (canvas.scale, 0, 0, canvas.scale, -x * canvas.scale, -y * canvas.scale))
    )


def _shape(entry: dict[str, Any]) -> Shape:
    """In pixels. It is empty for a kind of shape that is not known."""

    def number(value: object) -> float:
        found = loose.number(value, 0)
        return found if abs(found) < FARTHEST else 0

    x, y, width, height, radius = (number(entry.get(key)) for key in ("x", "y", "width", "height", "radius"))
    shape: Shape = shapely.Polygon()
    match loose.text(entry.get("type")).lower():
        case "rectangle" if min(width, height) >= 1:
            shape = shapely.box(x, y, x + width, y + height)
        case "circle" | "ellipse":
            radii = number(entry.get("radiusX")) or radius, number(entry.get("radiusY")) or radius
            if min(radii) >= 1:
                shape = affinity.scale(shapely.Point(x, y).buffer(1, 4), *radii)
        case "polygon":
            values = [round(number(value), 3) for value in loose.items(entry.get("points"))]
            with suppress(ValueError):
                return polygon(list(zip(values[::2], values[1::2], strict=False)))
    return shape if shape.is_empty else affinity.rotate(shape, number(entry.get("rotation")) % 360)
