"""Rooms: the regions that full walls, doors and the map's edge enclose."""

import numpy as np
import shapely
from shapely import Polygon

from maps.base.arrays import Objects
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.viewpoint import off_walls
from maps.geometry.walls import WELD
from maps.model.body import HEIGHT
from maps.model.map import Point

_PRECISION = 1e-4
"""Walls are snapped together at this size, or one that ends on another could miss it by a rounding error."""


def room_at(geometry: FloorGeometry, point: Point) -> Polygon:
    """The room that a point is in.

    A door closes a room even while it stands open. Off the map there is no room, and the shape is empty.
    """
    rooms = _rooms(geometry)
    holding = rooms[shapely.intersects_xy(rooms, *off_walls(geometry, point))]
    return next(iter(holding), Polygon())


@cached_per_floor(1)
def walled_rooms(geometry: FloorGeometry) -> Objects:
    """The rooms that walls close on every side, with no help from the map's edge."""
    lines = shapely.union_all(_full_walls(geometry), grid_size=_PRECISION)
    return np.asarray(shapely.get_parts(shapely.polygonize([lines])))


def _full_walls(geometry: FloorGeometry) -> Objects:
    panels = geometry.walls.panels
    full = [wall.top is None or wall.top >= HEIGHT["standing"] or wall.door is not None for wall in panels.things]
    ends = panels.ends[:, np.array(full, dtype=bool)].T.reshape(-1, 2, 2)
    # A wall that all but reaches the map's edge is welded to it.
    corner = np.array((geometry.width, geometry.height))
    ends = np.where(np.abs(ends) <= WELD, 0, np.where(np.abs(ends - corner) <= WELD, corner, ends))
    return np.asarray(shapely.linestrings(ends))


@cached_per_floor(1)
def _rooms(geometry: FloorGeometry) -> Objects:
    whole = shapely.box(0, 0, geometry.width, geometry.height)
    lines = shapely.union_all([*_full_walls(geometry), whole.exterior], grid_size=_PRECISION)
    rooms = shapely.get_parts(shapely.polygonize([lines]))
    return np.asarray(rooms[shapely.intersects(whole, shapely.point_on_surface(rooms))])
