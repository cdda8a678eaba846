"""The ways between a scene's storeys: Foundry's own regions, and the drawings and regions of the Levels module."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from maps.base import loose
from maps.base.words import listed
from maps.editing.floors import with_way_between
from maps.formats.foundry.canvas import Canvas, Scene, entries
from maps.formats.foundry.regions import behaviours, drawing_outlines, region_outlines
from maps.formats.foundry.storeys import Storey, floor_of, floors_between, floors_listed
from maps.formats.imported import Draft
from maps.model.map import Map, Outline, StairsKind
from maps.model.shapes import polygon

_DRAWN_STAIRS, _DRAWN_LIFT = (2, 21, 22), 3


@dataclass(frozen=True)
class _Way:
    outlines: list[Outline]
    floors: frozenset[int]
    name: str


def with_stairs(on: Map, scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft) -> Map:
    """The map with every way between its floors, each of which goes both up and down."""
    made: list[tuple[Outline, frozenset[int]]] = []
    for way in (*_regions(scene, storeys, canvas, draft), *_drawings(scene, storeys, canvas, draft)):
        if len(way.floors) < 2 or not way.outlines:
            draft.leave_out("stairway", which="leading to no other floor")
            continue
        for outline in way.outlines:
            # Each end of a stairway may have a region of its own.
            if not any(way.floors <= floors and polygon(outline).intersects(polygon(old)) for old, floors in made):
                made.append((outline, way.floors))
                on = with_way_between(on, _kind(way), outline, way.floors)
    if cut_off := _cut_off(on):
        draft.notices.append(f"No stairs lead from {on.floors[0].name} to {listed(cut_off)}. Draw them in the editor.")
    return on


def _kind(way: _Way) -> StairsKind:
    if re.search(r"\blift\b|elevator", way.name, re.IGNORECASE):
        return "lift"
    return "ladder" if "ladder" in way.name.lower() else "stairs"


def _regions(scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft) -> Iterator[_Way]:
    regions = entries(scene, "regions")
    by_id = {loose.text(region.get("_id")): region for region in regions}
    for region in regions:
        name, heights = loose.text(region.get("name")), loose.mapping(region, "elevation")
        bottom, top = loose.number(heights.get("bottom"), -math.inf), loose.number(heights.get("top"), math.inf)
        spanned = floors_listed(region, storeys) or floors_between(storeys, bottom * canvas.unit, top * canvas.unit)
        floors: set[int] | None = None
        for behaviour in behaviours(region):
            system = loose.mapping(behaviour, "system")
            script = re.search(r"RegionHandler\.(stair|elevator)", loose.text(system.get("source")))
            if behaviour.get("type") == "changeLevel" or script:
                floors = {*(floors or ()), *spanned}
                name += f" {script[1]}" if script else ""
            elif behaviour.get("type") == "teleportToken":
                ends = [region, *(by_id[key] for key in _destinations(system) if key in by_id)]
                floors = {*(floors or ()), *(floor_of(end, storeys, canvas.unit) for end in ends)}
        if floors is not None:
            yield _Way(region_outlines(region, canvas), frozenset(floors), name)
        elif all(behaviour.get("type") != "adjustDarknessLevel" for behaviour in behaviours(region)):
            draft.leave_out("region")


def _destinations(system: dict[str, Any]) -> list[str]:
    """The ids of the regions to which a teleport leads, from such as "Scene.abc.Region.def"."""
    written = [system.get("destination"), *loose.items(system.get("destinations"))]
    return [key for each in written if (key := loose.text(each).rpartition(".")[2])]


def _drawings(scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft) -> Iterator[_Way]:
    for drawing in entries(scene, "drawings"):
        flags = loose.mapping(drawing, "flags", "levels")
        mode = loose.number(flags.get("drawingMode"))
        if mode not in (*_DRAWN_STAIRS, _DRAWN_LIFT):
            draft.leave_out("drawing")
            continue
        bottom = loose.number(flags.get("rangeBottom"), loose.number(drawing.get("elevation"), -math.inf))
        # Its stairs lead from the bottom of their range to one unit above its top.
        top = loose.number(flags.get("rangeTop"), math.inf) + (mode != _DRAWN_LIFT)
        floors = floors_between(storeys, bottom * canvas.unit, top * canvas.unit)
        stops = [loose.number(stop.partition(",")[0]) for stop in loose.text(flags.get("elevatorFloors")).split("|")]
        if mode == _DRAWN_LIFT and (heights := [stop for stop in stops if stop is not None]):
            floors = [floor_of({"elevation": height}, storeys, canvas.unit) for height in heights]
        name = "lift" if mode == _DRAWN_LIFT else loose.text(drawing.get("text"))
        yield _Way(drawing_outlines(drawing, canvas), frozenset(floors), name)


def _cut_off(on: Map) -> list[str]:
    """The names of the floors that cannot be reached from the lowest."""
    reached = {on.floors[0].id}
    for _ in on.floors:
        reached |= {stairs.to_floor for floor in on.floors if floor.id in reached for stairs in floor.stairs}
    return [floor.name for floor in on.floors if floor.id not in reached]
