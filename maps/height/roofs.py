"""Which rooms have a roof. A roof lies at its floor's ceiling and stops sight and fire, but nobody walks on it."""

from dataclasses import dataclass

import shapely
from shapely import Polygon

from maps.base.caching import by_identity
from maps.geometry.floor import FloorGeometry, cached_per_floor, floor_geometry
from maps.height.levels import level_of, levels
from maps.height.slabs import painted
from maps.model.map import Map, Point, RoofChoice
from maps.model.shapes import Shape, ground
from maps.queries.rooms import room_at, walled_rooms

LARGEST_ROOFED = 150.0
"""A room of this many square metres or more is taken for a yard."""
_SLIVER = 0.1
"""Less than this share of a room is only the thickness of a wall, or a slip of the brush."""


@dataclass(frozen=True)
class Roof:
    """The top of one room, where no slab of the next floor lies over it."""

    room: Polygon
    shape: Shape
    roofed: bool
    usual: bool
    """Whether it would be roofed if the GM had not said."""


def room_tops(on: Map, floor_id: int) -> tuple[Roof, ...]:
    """Each room that has a roof or could be given one."""
    level = level_of(on, floor_id)
    above = next((other for other in levels(on) if other.elevation > level.elevation), None)
    if above is None:
        return _tops(floor_geometry(on, floor_id), level.floor.roofs, Polygon(), Polygon())
    if above.floor.slab.rings is None:
        return ()
    slab = painted(on, above.floor.slab)
    indoors = walled_ground(floor_geometry(on, above.id))
    return _tops(floor_geometry(on, floor_id), level.floor.roofs, slab, indoors)


def roof_of(on: Map, floor_id: int) -> Shape:
    """All the roofs of a floor as one shape."""
    return _joined(room_tops(on, floor_id))


def top_at(on: Map, floor_id: int, point: Point) -> Roof | None:
    return next((top for top in room_tops(on, floor_id) if shapely.intersects_xy(top.room, *point)), None)


@cached_per_floor(1)
def walled_ground(geometry: FloorGeometry) -> Shape:
    """All that a floor's outer walls enclose."""
    return ground(shapely.union_all(walled_rooms(geometry)))


@by_identity(16)
def _joined(tops: tuple[Roof, ...]) -> Shape:
    return ground(shapely.union_all([top.shape for top in tops if top.roofed]))


@cached_per_floor(2)
def _tops(geometry: FloorGeometry, choices: tuple[RoofChoice, ...], slab: Shape, indoors: Shape) -> tuple[Roof, ...]:
    """`slab` and `indoors` are those of the floor above."""
    walled = list(walled_rooms(geometry))
    outdoors = [choice.at for choice in choices if not shapely.intersects_xy(walled, *choice.at).any()]
    # A room that the map's edge closes has a roof only if the GM says so.
    edged = list(dict.fromkeys(room_at(geometry, at) for at in outdoors))

    # A room goes on upwards if it is inside the floor above, or has a gallery that no wall shuts off from it.
    inside = shapely.union_all([indoors, *(Polygon(part.exterior) for part in shapely.get_parts(slab))])
    galleries = slab - indoors
    tops = []
    for number, room in enumerate(walled + edged):
        bare = ground(room - slab)
        if bare.area < 1e-3:
            continue
        goes_up = (bare & inside).area > bare.area / 2 or (room & galleries).area > _SLIVER * room.area
        usual = number < len(walled) and room.area < LARGEST_ROOFED and not goes_up
        said = [choice.roofed for choice in choices if shapely.intersects_xy(room, *choice.at)]
        tops.append(Roof(room, bare, said[-1] if said else usual, usual))
    return tuple(tops)
