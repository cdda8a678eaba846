"""Setting how high floors are, painting and cutting their slabs, and switching roofs. Each gives a new map."""

import math

import shapely

from maps.base.errors import Refusal
from maps.geometry.floor import floor_geometry
from maps.height.levels import check_open_floors, levels
from maps.height.roofs import top_at, walled_ground
from maps.height.slabs import painted
from maps.model.map import FARTHEST, Map, Outline, Point, RoofChoice, Slab
from maps.model.shapes import Shape, ground, mended, polygon, rings_of
from maps.queries.rooms import room_at

_LEAST_STOREY = 0.5


def with_elevation(on: Map, floor_id: int, elevation: float) -> Map:
    """The map with one floor at a new height. The others stay where they are."""
    if not math.isfinite(elevation) or abs(elevation) > FARTHEST:
        raise Refusal(f"A floor must be within {FARTHEST / 1000:,g} km of the ground.")
    heights = {level.id: level.elevation for level in levels(on)}
    for floor in on.floors:
        if floor.id != floor_id and abs(heights[floor.id] - elevation) < _LEAST_STOREY:
            raise Refusal(f"{floor.name} is at {heights[floor.id]:g} m. Floors are at least {_LEAST_STOREY} m apart.")
    heights[on.floor(floor_id).id] = elevation
    changed = grounded(on.but(floors=tuple(floor.but(elevation=heights[floor.id]) for floor in on.floors)))
    check_open_floors(changed)
    return changed


def with_ceiling(on: Map, floor_id: int, ceiling: float | None) -> Map:
    """The map with a floor's ceiling so far above it. None takes it up to the next floor."""
    if ceiling is not None and not _LEAST_STOREY <= ceiling <= FARTHEST:
        raise Refusal(f"A ceiling is from {_LEAST_STOREY} m to {FARTHEST / 1000:,g} km above its floor.")
    return on.with_floor(on.floor(floor_id).but(ceiling=ceiling))


def with_slab(on: Map, floor_id: int, shape: Shape) -> Map:
    """The map with this shape as a floor's slab, in which stairs cut an opening."""
    whole = painted(on, Slab())
    shape = ground(mended(shape) & whole)
    rings = None if shape.covers(whole) else rings_of(mended(shape.simplify(0)))
    slab = on.floor(floor_id).slab
    return _with(on, floor_id, Slab(rings=rings, stairwells=slab.stairwells or slab.rings is None))


def paint_slab(on: Map, floor_id: int, outline: Outline) -> Map:
    """Adds ground to stand on. A slab that is whole already stays as it is."""
    slab = on.floor(floor_id).slab
    return on if slab.rings is None else with_slab(on, floor_id, ground(painted(on, slab) | polygon(outline)))


def cut_slab(on: Map, floor_id: int, outline: Outline) -> Map:
    """Makes open air of the ground inside an outline."""
    return with_slab(on, floor_id, ground(painted(on, on.floor(floor_id).slab) - polygon(outline)))


def slab_from_walls(on: Map, floor_id: int) -> Map:
    """Makes a floor's slab what its outer walls enclose."""
    enclosed = walled_ground(floor_geometry(on, floor_id))
    if enclosed.is_empty:
        raise Refusal(f"The walls of {on.floor(floor_id).name} enclose nothing. Close their gaps, or paint the slab.")
    return with_slab(on, floor_id, enclosed)


def whole_slab(on: Map, floor_id: int) -> Map:
    """Shuts a floor off from the one below."""
    return _with(on, floor_id, Slab())


def with_stairwells(on: Map, floor_id: int, cut: bool) -> Map:
    """Says whether stairs and ladders cut an opening in a floor's slab."""
    return _with(on, floor_id, on.floor(floor_id).slab.but(stairwells=cut))


def switch_roof(on: Map, floor_id: int, at: Point) -> Map:
    """Gives the room at a point a roof, or takes its roof off."""
    floor, room = on.floor(floor_id), room_at(floor_geometry(on, floor_id), at)
    if room.is_empty:
        raise Refusal("That is off the map.")
    before = top_at(on, floor_id, at)
    others = tuple(choice for choice in floor.roofs if not shapely.intersects_xy(room, *choice.at))
    roofed = before is None or not before.roofed
    if roofed == (before is not None and before.usual):
        return on.with_floor(floor.but(roofs=others))
    changed = on.with_floor(floor.but(roofs=(*others, RoofChoice(at=at, roofed=roofed))))
    if top_at(changed, floor_id, at) is None:
        raise Refusal("The floor above covers that room. Cut its slab to open the room.")
    return changed


def grounded(on: Map) -> Map:
    """The map with a whole slab under its lowest floor, from which there is nowhere to fall."""
    lowest = levels(on)[0].floor
    return on if lowest.slab.rings is None else on.with_floor(lowest.but(slab=Slab()))


def _with(on: Map, floor_id: int, slab: Slab) -> Map:
    floor = on.floor(floor_id)
    if slab.rings is not None and levels(on)[0].id == floor_id:
        raise Refusal(f"There is no floor below {floor.name}, so its slab stays whole.")
    changed = on.with_floor(floor.but(slab=slab))
    check_open_floors(changed)
    return changed
