"""Fire on the ground [house]. It is an area of the map that gives light, and burns whoever is in it."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from maps.base.caching import by_identity
from maps.editing import edits
from maps.geometry.floor import floor_geometry
from maps.model.map import Area, Floor, Lamp, Map, Outline, Point
from maps.model.shapes import Shape, polygon
from maps.queries import areas

_COLOUR = "#ff9140"
_FLAMES = 1.3
"""Its light comes from this high, so that it clears a low wall."""
_BRIGHT, _DIM = 2.0, 7.0
"""How far beyond its edge it lights the ground, in metres."""
_CORNERS = 0.05


@by_identity(8)
def fires_on(floor: Floor) -> tuple[Area, ...]:
    """The fires that burn on a floor."""
    return tuple(area for area in floor.areas if area.kind == "fire")


def fires_met(floor: Floor, path: Sequence[Point]) -> list[Area]:
    """The fires that lie on a path, or at its only point."""
    if not (fires := fires_on(floor)):
        return []
    line = shapely.LineString(path) if len(path) > 1 else shapely.Point(path[0])
    return [fire for fire in fires if polygon(fire.outline).intersects(line)]


def walks_into_fire(floor: Floor, path: Sequence[Point]) -> bool:
    """Whether a path meets a fire other than one that it starts in. Getting out of one costs nothing more."""
    return len(fires_met(floor, path)) > len(fires_met(floor, path[:1]))


def ground_of_fire(on: Map, floor: int, at: Point, radius: float) -> Shape:
    """The ground that a fire at this point would cover. It stops at walls."""
    return areas.blast(floor_geometry(on, floor), at, radius, ())


def with_fire(on: Map, floor: int, at: Point, radius: float, until: float | None) -> Map:
    """The map with a new fire, which burns out at that time in the fight."""
    parts = shapely.get_parts(ground_of_fire(on, floor, at, radius).simplify(_CORNERS))
    outlines = [tuple(part.exterior.coords[:-1]) for part in parts if not part.is_empty]
    fires = [Area(kind="fire", outline=outline, height=_FLAMES, until=until) for outline in outlines]
    return on.with_floor(edits.add(on.floor(floor), fires))


def firelight(floor: Floor) -> list[Lamp]:
    """The light of each fire, as a lamp."""
    return [_light_of(fire.outline) for fire in fires_on(floor)]


@lru_cache(maxsize=256)
def _light_of(outline: Outline) -> Lamp:
    shape = polygon(outline)
    middle, radius = shape.representative_point(), shapely.minimum_bounding_radius(shape)
    at = outline[0] if middle.is_empty else (middle.x, middle.y)
    return Lamp(at=at, height=_FLAMES, bright=radius + _BRIGHT, dim=radius + _DIM, colour=_COLOUR, flicker=True)
