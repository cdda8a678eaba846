"""The edge of the room or cave round a click."""

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats
from maps.base.errors import Refusal
from maps.model.map import Point
from maps.tracing.centre_lines import centre_lines
from maps.tracing.raster import Colours, Raster

_LEAST_TOLERANCE = 14.0
_NARROWEST = 0.3
"""The floor does not leak through a gap narrower than twice this many squares."""
_EIGHT = np.ones((3, 3), bool)
_WIDEST_BAY = 2.5
_FURNITURE = 5.0
"""A hole in the floor up to this many squares is furniture. A larger one is rock, and gets a wall too."""


def room_edge(raster: Raster, at: Point, walls: list[tuple[Point, Point]], more: float) -> list[Floats]:
    """The lines round the ground that looks like that at a point and is joined to it. Walls end it too."""
    from scipy import ndimage  # Importing scipy takes as long as the rest of starting up.

    square, (rows, columns) = raster.square, raster.colours.shape[1:]
    x, y = np.rint(raster.in_pixels(np.array(at, float))).astype(int).tolist()
    if not (0 <= x < columns and 0 <= y < rows):
        raise Refusal("Click inside a room of the picture.")

    # Smoothing takes out joints and grid lines. What is left of the floor's pattern sets the tolerance.
    smooth = ndimage.uniform_filter(raster.colours, (1, *(max(1, round(square / 4)),) * 2))
    half = max(1, round(square / 2))
    window = np.s_[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]
    usual = np.median(smooth[:, *window], axis=(1, 2))
    distance = np.sqrt(((smooth - usual[:, None, None]) ** 2).mean(axis=0))
    tolerance = 2.0**more * max(_LEAST_TOLERANCE, 2.5 * float(np.percentile(distance[window], 75)))
    floor = (distance < tolerance) & ~_drawn(raster, walls)

    # Only the wide part spreads, and it then grows back, and on to the foot of the wall.
    cores, _ = ndimage.label(ndimage.distance_transform_edt(np.pad(floor, 1))[1:-1, 1:-1] > _NARROWEST * square)
    if not (near := cores[window][cores[window] > 0]).size:
        raise Refusal("Click on a clear stretch of the room's floor.")
    apart = ndimage.distance_transform_cdt(cores != np.bincount(near).argmax(), "chessboard")
    room = ndimage.binary_dilation(floor & (apart <= _NARROWEST * square + 1), _EIGHT, max(1, round(square / 8)))
    filled = _with_furniture(np.pad(room, 1), np.pad(smooth, ((0, 0), (1, 1), (1, 1)), mode="edge"), square)
    rim = filled & ~ndimage.binary_erosion(filled, _EIGHT)
    return [line - 1 for line in centre_lines(rim, square / 2)]


def _with_furniture(room: Bools, colours: Colours, square: float) -> Bools:
    """The floor and what stands on it: small holes, and bays along the edge that do not look like the rest of it."""
    from scipy import ndimage  # Importing scipy takes as long as the rest of starting up.

    holes, _ = ndimage.label(~room)
    is_small = (np.bincount(holes.ravel()) < _FURNITURE * square**2)[holes]
    room = np.asarray(room | (is_small & (holes != holes[0, 0])), bool)
    side = 2 * round(_WIDEST_BAY * square / 2) + 1
    grown = ndimage.maximum_filter(np.pad(room, side), side)
    closed = ndimage.minimum_filter(grown, side)[side:-side, side:-side]
    beyond = ndimage.binary_dilation(closed, _EIGHT, max(1, round(square / 8))) & ~closed
    if not beyond.any():
        return room
    wall = np.median(colours[:, beyond], axis=1)
    bays, _ = ndimage.label(closed & ~room)
    for number, box in enumerate(ndimage.find_objects(bays), 1):
        bay = bays[box] == number
        unlike = np.sqrt(((np.median(colours[:, *box][:, bay], axis=1) - wall) ** 2).mean())
        if square**2 / 4 < bay.sum() < _FURNITURE * square**2 and unlike > _LEAST_TOLERANCE:
            room[box] |= bay
    return room


def _drawn(raster: Raster, walls: list[tuple[Point, Point]]) -> Bools:
    """The pixels that lie under these walls."""
    rows, columns = raster.colours.shape[1:]
    mask = np.zeros((rows, columns), bool)
    if walls:
        lines = shapely.linestrings(raster.in_pixels(np.array(walls, float)))
        inside = shapely.clip_by_rect(lines, -0.4, -0.4, columns - 0.6, rows - 0.6)
        x, y = np.rint(shapely.get_coordinates(shapely.segmentize(inside, 0.5))).astype(int).T
        mask[y, x] = True
    return mask
