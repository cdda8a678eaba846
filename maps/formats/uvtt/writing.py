"""Writing one floor as a Universal VTT file."""

import base64
import json
import math
from typing import Any

from maps.formats.imported import Segment
from maps.formats.uvtt import lights
from maps.model.body import EYE
from maps.model.library import MATERIALS
from maps.model.map import Map, Point, Slab, Wall

OUR_KEY = "enfilade"
"""The key under which an export keeps what the format has no place for."""


def write_uvtt(map_: Map, floor_id: int, picture: bytes, pixels_per_cell: float) -> bytes:
    """One floor, with a picture that covers the whole map. The GM's notes stay behind."""
    floor = map_.floor(floor_id)
    labels = tuple(label for label in floor.labels if not label.secret)
    # Floor textures are in the picture, and laid over it again they would cover its walls and stairs.
    areas = tuple(area for area in floor.areas if area.kind != "ground")
    alone = map_.but(
        floors=(floor.but(picture=None, stairs=(), labels=labels, areas=areas, slab=Slab(), elevation=None),)
    )
    document = {
        "format": 0.3,
        **written_geometry(alone, int(pixels_per_cell) if pixels_per_cell % 1 == 0 else pixels_per_cell),
        OUR_KEY: alone.model_dump(mode="json"),
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document).encode()


def written_geometry(map_: Map, pixels_per_cell: object) -> dict[str, Any]:
    """The format knows no heights, so it gets what a standing figure cannot see past, and doors and windows."""
    floor, cell = map_.floors[0], map_.grid.cell
    left, top = (-offset / cell % 1 if map_.grid.kind == "square" else 0 for offset in map_.grid.offset)

    def squares(*points: Point) -> list[dict[str, float]]:
        return [_xy(x / cell + left, y / cell + top) for x, y in points]

    def portal(span: Segment, closed: bool) -> dict[str, Any]:
        (ax, ay), (bx, by) = span
        return {
            "position": squares(((ax + bx) / 2, (ay + by) / 2))[0],
            "bounds": squares(*span),
            "rotation": round(math.atan2(by - ay, bx - ax), 6),
            "closed": closed,
            "freestanding": False,
        }

    lines, portals = [], []
    for wall in filter(_at_eye_level, floor.walls):
        if wall.door and not wall.secret:
            portals.append(portal((wall.a, wall.b), closed=True))
        elif wall.window or not MATERIALS[wall.material].hides:
            if MATERIALS[wall.material].stops:
                portals.append(portal((wall.a, wall.b), closed=False))
        else:
            lines.append(squares(wall.a, wall.b))
    props = [prop for prop in floor.props if MATERIALS[prop.material].hides]
    raised = [area for area in floor.areas if area.kind == "raised"]
    tall = [thing.outline for things in (props, raised) for thing in things if thing.height > EYE["standing"]]
    return {
        "resolution": {
            "map_origin": _xy(left, top),
            "map_size": _xy(map_.width / cell, map_.height / cell),
            "pixels_per_grid": pixels_per_cell,
        },
        "line_of_sight": lines,
        "objects_line_of_sight": [squares(*outline, outline[0]) for outline in tall],
        "portals": portals,
        **lights.written(floor, cell, lambda point: squares(point)[0]),
    }


def _xy(x: float, y: float) -> dict[str, float]:
    return {"x": round(x, 6), "y": round(y, 6)}


def _at_eye_level(wall: Wall) -> bool:
    return wall.bottom <= EYE["standing"] < (math.inf if wall.top is None else wall.top)
