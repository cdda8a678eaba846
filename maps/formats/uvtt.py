"""Universal VTT, as Dungeondraft, Dungeon Alchemist and Arkenforge write it. Its lengths are in squares."""

import base64
import json
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from maps import limits
from maps.body import EYE
from maps.errors import FileProblem
from maps.formats import loose, pictures
from maps.formats.imported import Draft, Imported, Segment
from maps.formats.portals import portals_in
from maps.library import MATERIALS
from maps.model import Floor, Grid, Map, Point, Wall, Window

_OURS = "enfilade"
"""The key under which an export keeps what the format has no place for."""
_LONGEST_PATH = 1000


def is_uvtt(document: object) -> bool:
    found = loose.mapping(document)
    return "line_of_sight" in found or bool({"map_size", "pixels_per_grid"} & loose.mapping(found, "resolution").keys())


def read_uvtt(value: object, draft: Draft) -> Imported:
    document = loose.mapping(value)
    image = document["image"].strip() if isinstance(document.get("image"), str) else ""
    is_path = len(image) < _LONGEST_PATH and "." in image
    reference = loose.text(image) if is_path else ""
    data = pictures.embedded(image) or pictures.beside(draft.file, reference)
    if image and not is_path and not data:
        draft.leave_out("damaged picture")
    map_ = _as_exported(document, draft) or _read_geometry(document, data or draft.chosen_picture, draft)
    picture = draft.picture(data, pictures.file_name(reference), (map_.width, map_.height))
    draft.leave_out("light", len(loose.items(document.get("lights"))))
    return draft.finish(map_.with_floor(map_.floors[0].but(picture=picture)), "uvtt")


def _read_geometry(document: dict[str, Any], picture: bytes | None, draft: Draft) -> Map:
    resolution = loose.mapping(document, "resolution")
    cell = draft.given_cell()
    across, down = _squares(resolution, picture, draft)
    size = across * cell, down * cell
    draft.check_extent(cell, *size)
    left, top = _point(resolution.get("map_origin")) or (0.0, 0.0)

    def in_metres(point: Point | None) -> Point | None:
        return point and ((point[0] - left) * cell, (point[1] - top) * cell)

    walls: list[Wall] = []
    for a, b, traits in _pieces(document, draft):
        noun = next((noun for noun in ("door", "window") if noun in traits), "wall")
        if segment := draft.on_map(in_metres(a), in_metres(b), size, noun):
            walls.append(Wall(id=len(walls) + 1, a=segment[0], b=segment[1], **traits))
    grid = Grid(cell=cell, offset=(-left % 1 * cell, -top % 1 * cell))
    return Map(width=size[0], height=size[1], grid=grid, floors=(Floor(walls=tuple(walls)),))


def _squares(resolution: dict[str, Any], picture: bytes | None, draft: Draft) -> Point:
    if (stated := _point(resolution.get("map_size"))) and min(stated) > 0:
        return stated
    if picture and (pitch := loose.positive(resolution.get("pixels_per_grid"))):
        width, height = pictures.size_of(picture, draft.file)
        return width / pitch, height / pitch
    raise FileProblem(draft.file, "it does not say how large the map is (resolution.map_size).")


def _point(value: object) -> Point | None:
    pair = [value.get("x"), value.get("y")] if isinstance(value, dict) else loose.items(value)
    if len(pair) != 2:
        return None
    x, y = map(loose.number, pair)
    return None if x is None or y is None else (x, y)


def _pieces(document: dict[str, Any], draft: Draft) -> Iterator[tuple[Point | None, Point | None, dict[str, Any]]]:
    """The ends of every wall, door and window, in squares, with what sets it apart from a plain wall."""
    lines = loose.items(document.get("line_of_sight")) + loose.items(document.get("objects_line_of_sight"))
    entries = [loose.mapping(entry) for entry in loose.items(document.get("portals"))]
    count = sum(max(1, len(loose.items(line)) - 1) for line in lines) + len(entries)
    limits.check(draft.file, count, limits.WALLS, "walls")
    for line in lines:
        if not isinstance(line, list):
            yield None, None, {}
        for a, b in pairwise(map(_point, loose.items(line))):
            yield a, b, {}
    drawn = []
    for entry in entries:
        bounds = [point for point in map(_point, loose.items(entry.get("bounds"))) if point]
        if len(bounds) < 2:
            yield None, None, {"door": "closed"}
        else:
            drawn.append((bounds, not loose.is_false(entry.get("closed"))))
    arkenforge = "arkenforge" in loose.text(document.get("software")).lower()
    for portal in portals_in(drawn, arkenforge):
        if portal.closed or arkenforge:
            yield *portal.span, {"door": "closed" if portal.closed else "open", "material": "wood"}
        else:
            yield *portal.span, {"window": Window()}
        for jamb in portal.jambs:
            yield *jamb, {}


def _as_exported(document: dict[str, Any], draft: Draft) -> Map | None:
    """The map that Enfilade exported, unless another program has changed the file's walls since."""
    if _OURS not in document:
        return None
    limits.check(draft.file, _stored_walls(document), limits.WALLS, "walls")
    try:
        map_ = Map.model_validate(document[_OURS])
    except ValidationError:
        map_ = None
    if map_ and len(map_.floors) == 1:
        draft.check_extent(map_.grid.cell, map_.width, map_.height)
        ids = [thing.id for thing in map_.floors[0].things()]
        expected = _geometry(map_, loose.mapping(document, "resolution").get("pixels_per_grid"))
        if len(set(ids)) == len(ids) and all(document.get(key) == value for key, value in expected.items()):
            return map_
    draft.notices.append("The file has changed since Enfilade wrote it, so its heights and materials are left out.")
    return None


def _stored_walls(document: dict[str, Any]) -> int:
    floors = loose.items(loose.mapping(document, _OURS).get("floors"))
    return sum(len(loose.items(loose.mapping(floor).get("walls"))) for floor in floors)


def write_uvtt(map_: Map, floor_id: int, picture: bytes, pixels_per_cell: float) -> bytes:
    """One floor, with a picture that covers the whole map. The GM's notes stay behind."""
    floor = map_.floor(floor_id)
    labels = tuple(label for label in floor.labels if not label.secret)
    # Floor textures are in the picture, and laid over it again they would cover its walls and stairs.
    areas = tuple(area for area in floor.areas if area.kind != "ground")
    alone = map_.but(floors=(floor.but(picture=None, stairs=(), labels=labels, areas=areas),))
    document = {
        "format": 0.3,
        **_geometry(alone, int(pixels_per_cell) if pixels_per_cell % 1 == 0 else pixels_per_cell),
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        _OURS: alone.model_dump(mode="json"),
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document).encode()


def _geometry(map_: Map, pixels_per_cell: object) -> dict[str, Any]:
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
            portals += [portal((wall.a, wall.b), closed=False)] * MATERIALS[wall.material].stops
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
    }


def _xy(x: float, y: float) -> dict[str, float]:
    return {"x": round(x, 6), "y": round(y, 6)}


def _at_eye_level(wall: Wall) -> bool:
    return wall.bottom <= EYE["standing"] < (math.inf if wall.top is None else wall.top)
