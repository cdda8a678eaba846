"""Which places on a floor are worth standing on."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from maps.base.arrays import Floats
from maps.geometry.floor import FloorGeometry
from maps.model.map import Floor, Wall
from maps.model.shapes import polygon

OPEN_GROUND = 350
"""About how many spots are spread evenly over a floor."""
ELBOW_ROOM = 0.3

_MOST = 2500
_SPACING = 1.5
_BESIDE = 0.5


def spots_on(ground: FloorGeometry, fences: shapely.STRtree) -> Floats:
    """Doorways and stairs come first, then cover, then open ground; of two close together, the first is kept."""
    spacing = max(_SPACING, math.sqrt(ground.width * ground.height / OPEN_GROUND))
    counts = [max(1, min(OPEN_GROUND, round(side / spacing))) for side in (ground.width, ground.height)]
    lines = ((np.arange(n) + 0.5) * side / n for n, side in zip(counts, (ground.width, ground.height), strict=True))
    lattice = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
    spots = np.vstack((*_passages(ground.floor), *_cover(ground.floor, spacing), lattice)).round(3)
    spots = spots[((spots > 0) & (spots < (ground.width, ground.height))).all(axis=1)]
    spots = np.delete(spots, fences.query(shapely.points(spots), "dwithin", ELBOW_ROOM)[0], axis=0)
    cell = _BESIDE
    while len(kept := np.unique(np.floor(spots / cell), axis=0, return_index=True)[1]) > _MOST:
        cell *= 1.3
    return np.asarray(spots[np.sort(kept)])


def _either_side(wall: Wall, shares: Floats) -> Floats:
    along = np.subtract(wall.b, wall.a)
    aside = along[::-1] * (1, -1) * _BESIDE / max(math.dist(wall.a, wall.b), 1e-9)
    on = wall.a + shares[:, None] * along
    return np.vstack((on + aside, on - aside))


def _round(shape: shapely.Geometry, spacing: float) -> Floats:
    return shapely.get_coordinates(shapely.segmentize(shapely.buffer(shape, _BESIDE, join_style="mitre"), spacing))


def _passages(floor: Floor) -> Iterator[Floats]:
    yield from (_either_side(wall, np.array([0.5])) for wall in floor.walls if wall.door)
    for stairs in floor.stairs:
        shape = polygon(stairs.outline)
        yield shapely.get_coordinates(shape.point_on_surface())
        yield _round(shape, _BESIDE * 2)


def _cover(floor: Floor, spacing: float) -> Iterator[Floats]:
    """Round props, along walls that can be fired over or through, at corners, and where the terrain changes."""
    yield from (_round(polygon(prop.outline).simplify(0.2), spacing) for prop in floor.props)
    for wall in floor.walls:
        length = max(math.dist(wall.a, wall.b), 1e-9)
        yield _either_side(wall, np.array([-_BESIDE / length, 1 + _BESIDE / length]))
        if wall.top is not None or wall.window:
            count = math.ceil(length / spacing)
            yield _either_side(wall, (np.arange(count) + 0.5) / count)
    for area in floor.areas:
        if area.kind in ("terrain", "raised"):
            shape = polygon(area.outline).simplify(spacing / 8)
            yield shapely.get_coordinates(shape.point_on_surface())
            yield _round(shape, 2 * spacing)
