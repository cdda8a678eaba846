"""Rooms: the regions that full walls, doors and the map's edge enclose."""

import numpy as np
import shapely
from shapely import Polygon

from maps.arrays import Objects
from maps.body import HEIGHT
from maps.geometry.vantage import off_walls
from maps.geometry.walls import WELD
from maps.model import Point
from maps.survey import Survey, per_survey

_PRECISION = 1e-4
"""Walls are snapped together at this size, or one that ends on another could miss it by a rounding error."""


def room_at(survey: Survey, point: Point) -> Polygon:
    """A door closes a room even while it stands open. Off the map there is no room, and the shape is empty."""
    rooms = _rooms(survey)
    holding = rooms[shapely.intersects_xy(rooms, *off_walls(survey, point))]
    return next(iter(holding), Polygon())


@per_survey(1)
def _rooms(survey: Survey) -> Objects:
    panels = survey.walls.panels
    full = [wall.top is None or wall.top >= HEIGHT["standing"] or wall.door is not None for wall in panels.things]
    ends = panels.ends[:, np.array(full, dtype=bool)].T.reshape(-1, 2, 2)
    # A wall that all but reaches the map's edge is welded to it.
    corner = np.array((survey.width, survey.height))
    ends = np.where(np.abs(ends) <= WELD, 0, np.where(np.abs(ends - corner) <= WELD, corner, ends))
    whole = shapely.box(0, 0, survey.width, survey.height)
    lines = shapely.union_all([*np.asarray(shapely.linestrings(ends)), whole.exterior], grid_size=_PRECISION)
    rooms = shapely.get_parts(shapely.polygonize([lines]))
    return np.asarray(rooms[shapely.intersects(whole, shapely.point_on_surface(rooms))])
