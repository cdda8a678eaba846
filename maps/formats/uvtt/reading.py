"""Reading a Universal VTT file: its walls, objects, doors and lights, or the whole map if Enfilade wrote it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeAlias

import shapely
from pydantic import ValidationError

from maps.base import limits, loose
from maps.base.errors import FileProblem
from maps.base.words import plural
from maps.editing import edits
from maps.formats import pictures
from maps.formats.choices import OBJECT_HEIGHTS
from maps.formats.imported import Draft, Imported
from maps.formats.merging import merged
from maps.formats.uvtt import lights
from maps.formats.uvtt.portals import portals_in
from maps.formats.uvtt.writing import OUR_KEY, written_geometry
from maps.model.body import EYE
from maps.model.map import FARTHEST, Floor, Grid, Map, Point, Prop, Wall, Window
from maps.model.shapes import ground, polygon

_Piece: TypeAlias = tuple[Point | None, Point | None, dict[str, Any]]
"""The ends of a wall, a door or a window, in squares, with what sets it apart from a plain wall."""

_LONGEST_PATH = 1000
_CLOSED, _LARGEST_OBJECT = 0.05, 16
"""In squares: how near its start an outline must end, and how much it may hold, to be one prop."""


def is_uvtt(document: object) -> bool:
    found = loose.mapping(document)
    return "line_of_sight" in found or bool({"map_size", "pixels_per_grid"} & loose.mapping(found, "resolution").keys())


def read_uvtt(value: object, draft: Draft) -> Imported:
    document = loose.mapping(value)
    image = document["image"].strip() if isinstance(document.get("image"), str) else ""
    is_path = len(image) < _LONGEST_PATH and "." in image
    reference = loose.text(image) if is_path else ""
    data = pictures.embedded(image) or draft.finder.find(reference, by_stem=True)
    if image and not is_path and not data:
        draft.leave_out("damaged picture")
    map_ = _as_exported(document, draft) or _read_geometry(document, data or draft.chosen_picture, draft)
    picture = draft.picture(data, pictures.file_name(reference), (map_.width, map_.height))
    return draft.finish(map_.but(floors=(map_.floors[0].but(id=1, picture=picture),)), "uvtt")


def _read_geometry(document: dict[str, Any], picture: bytes | None, draft: Draft) -> Map:
    resolution = loose.mapping(document, "resolution")
    cell = draft.given_cell()
    across, down = _squares(resolution, picture, draft)
    size = across * cell, down * cell
    draft.check_extent(cell, *size)
    left, top = _point(resolution.get("map_origin")) or (0.0, 0.0)

    def in_metres(point: Point | None) -> Point | None:
        return None if point is None else ((point[0] - left) * cell, (point[1] - top) * cell)

    lines, objects, entries = _drawn(document, draft)
    outlines, rest = _objects(objects, entries) if not _is_arkenforge(document) else ([], objects)
    height = OBJECT_HEIGHTS["tall"]
    other_traits: dict[str, Any] = {}
    if outlines or (rest and lines):
        notice = f"The {plural(len(outlines) + len(rest) * bool(lines), 'object')} in it cannot be seen over."
        height = OBJECT_HEIGHTS[draft.guess("objects", "tall", notice)]
    if lines:  # With no others, what is left of the objects are the map's walls.
        other_traits = {"material": "wood", "top": None if height > EYE["standing"] else height}

    walls: list[Wall] = []
    for a, b, traits in (*_sides(lines, {}), *_sides(rest, other_traits), *_portals(entries, _is_arkenforge(document))):
        noun = next((noun for noun in ("door", "window") if noun in traits), "wall")
        if segment := draft.on_map(in_metres(a), in_metres(b), size, noun):
            walls.append(Wall(a=segment[0], b=segment[1], **traits))
    props = []
    for outline in outlines:
        shape = polygon([in_metres(point) or point for point in outline]) & shapely.box(0, 0, *size)
        rings = [part.exterior.coords[:-1] for part in shapely.get_parts(ground(shape)) if part.area]
        draft.leave_out("object", not rings, "off the map")
        props += [Prop(kind="object", outline=tuple(ring), height=height, material="wood") for ring in rings]

    lamps = lights.read_lamps(document, lambda value: in_metres(_point(value)), cell, size, draft)
    floor = Floor(walls=_with_doorways(merged(walls), draft), ambient=lights.read_ambient(document, bool(lamps), draft))
    grid = Grid(cell=cell, offset=(-left % 1 * cell, -top % 1 * cell))
    return Map(width=size[0], height=size[1], grid=grid, floors=(edits.add(floor, [*props, *lamps]),))


def _with_doorways(walls: tuple[Wall, ...], draft: Draft) -> tuple[Wall, ...]:
    """The format writes a window and a doorway with no door alike, as a portal that lets light through."""
    if count := sum(wall.window is not None for wall in walls):
        notice = f"Windows are made of its {plural(count, 'open portal')}."
        if draft.guess("portals", "windows", notice) == "doorways":
            return tuple(wall for wall in walls if wall.window is None)
    return walls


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


def _drawn(document: dict[str, Any], draft: Draft) -> tuple[list[Any], list[Any], list[dict[str, Any]]]:
    """The file's lines of wall, its lines round objects, and its portals."""
    lines, objects = loose.items(document.get("line_of_sight")), loose.items(document.get("objects_line_of_sight"))
    entries = [loose.mapping(entry) for entry in loose.items(document.get("portals"))]
    count = sum(max(1, len(loose.items(line)) - 1) for line in lines + objects) + len(entries)
    limits.check(draft.file, count, limits.WALLS, "walls")
    return lines, objects, entries


def _is_arkenforge(document: dict[str, Any]) -> bool:
    """It writes every wall as an object, and an open door as other programs write a window."""
    return "arkenforge" in loose.text(document.get("software")).lower()


def _objects(lines: list[Any], portals: list[dict[str, Any]]) -> tuple[list[list[Point]], list[Any]]:
    """The small closed outlines, and the rest of the lines. An outline with a door in it is a room."""
    spans = (list(filter(None, map(_point, loose.items(entry.get("bounds"))))) for entry in portals)
    doors = shapely.STRtree([shapely.LineString(span).centroid for span in spans if span[1:] and _is_near(span)])
    outlines, rest = [], []
    for line in lines:
        points = list(filter(None, map(_point, loose.items(line))))
        closed = 3 < len(points) == len(line) and _is_near(points) and math.dist(points[0], points[-1]) <= _CLOSED
        if (
            closed
            and 0 < (shape := polygon(points)).area <= _LARGEST_OBJECT
            and not len(doors.query(shape, "dwithin", _CLOSED))
        ):
            outlines.append(points[:-1])
        else:
            rest.append(line)
    return outlines, rest


def _is_near(points: list[Point]) -> bool:
    return all(abs(x) + abs(y) < FARTHEST for x, y in points)


def _sides(lines: list[Any], traits: dict[str, Any]) -> Iterator[_Piece]:
    for line in lines:
        if not isinstance(line, list):
            yield None, None, traits
        for a, b in pairwise(map(_point, loose.items(line))):
            yield a, b, traits


def _portals(entries: list[dict[str, Any]], arkenforge: bool) -> Iterator[_Piece]:
    drawn = []
    for entry in entries:
        bounds = [point for point in map(_point, loose.items(entry.get("bounds"))) if point]
        if len(bounds) < 2:
            yield None, None, {"door": "closed"}
        else:
            drawn.append((bounds, not loose.is_false(entry.get("closed"))))
    for portal in portals_in(drawn, arkenforge):
        if portal.closed or arkenforge:
            yield *portal.span, {"door": "closed" if portal.closed else "open", "material": "wood"}
        else:
            yield *portal.span, {"window": Window()}
        for jamb in portal.jambs:
            yield *jamb, {}


def _as_exported(document: dict[str, Any], draft: Draft) -> Map | None:
    """The map that Enfilade exported, unless another program has changed the file's walls or lights since."""
    if OUR_KEY not in document:
        return None
    limits.check(draft.file, _stored_walls(document), limits.WALLS, "walls")
    try:
        map_ = Map.model_validate(document[OUR_KEY])
    except ValidationError:
        map_ = None
    if map_ and len(map_.floors) == 1:
        draft.check_extent(map_.grid.cell, map_.width, map_.height)
        ids = [thing.id for thing in map_.floors[0].things()]
        expected = written_geometry(map_, loose.mapping(document, "resolution").get("pixels_per_grid"))
        if len(set(ids)) == len(ids) and all(document.get(key) == value for key, value in expected.items()):
            floor = map_.floors[0]
            return map_.with_floor(floor.but(ambient=draft.ambient(floor.ambient, "")))
    draft.notices.append("The file has changed since Enfilade wrote it, so its heights and materials are left out.")
    return None


def _stored_walls(document: dict[str, Any]) -> int:
    floors = loose.items(loose.mapping(document, OUR_KEY).get("floors"))
    return sum(len(loose.items(loose.mapping(floor).get("walls"))) for floor in floors)
