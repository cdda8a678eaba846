"""The ground on which a guard would see someone, for the GM's map."""

from functools import lru_cache

import numpy as np
import shapely

from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.movement import no_footing
from maps.model import grid
from maps.model.body import EYE, Stance
from maps.model.map import Point
from maps.model.shapes import Shape, ground, mended, widened
from maps.queries.fog import polygons_in
from maps.queries.light import Lighting
from maps.queries.sight import sight
from rules.battlefield.lighting.light import lighting_on
from rules.battlefield.lighting.light_rules import light_rules
from rules.battlefield.lighting.thermal import as_heat_sees
from rules.model.encounter import Combatant, Encounter
from rules.party.ground.lit_ground import looking_at

_ROUGH = 0.03
"""The metres by which the outline may stray, which leaves far fewer corners to draw."""
_SLIVER = 0.005


def ground_watched(encounter: Encounter, guard: Combatant, floor: int, stance: Stance = "standing") -> Shape:
    """Where on a floor the guard would see the head of someone in that stance, light and facing included."""
    rules, light = light_rules(encounter), lighting_on(encounter, floor)
    eye = guard.at, EYE[guard.stance], EYE[stance], guard.facing
    geometry, adjacent = looking_at(encounter.map, guard, floor), grid.ADJACENT * (floor == guard.floor)
    if guard.dazzled:
        return _made_out(geometry, None, *eye, adjacent, 0.0)
    in_the_dark = max(adjacent, rules.low_light) if guard.senses == "low_light" else adjacent
    by_light = _made_out(geometry, light, *eye, in_the_dark, rules.silhouette)
    if guard.senses != "thermal":
        return by_light
    by_heat = _made_out(looking_at(as_heat_sees(encounter.map), guard, floor), None, *eye, rules.thermal, 0.0)
    return united((by_light, by_heat))


@cached_per_floor(64)
def _made_out(
    geometry: FloorGeometry,
    light: Lighting | None,
    at: Point,
    eye: float,
    height: float,
    facing: float,
    in_the_dark: float,
    silhouette: float,
) -> Shape:
    seen = bare = sight(geometry, at, eye, height, facing)
    if not (light and light.daylight):
        # As in `grid.adjacent`, the next cell is within arm's length, though its far corner is further off.
        cells = grid.neighbourhood(geometry.grid, at) if in_the_dark else []
        parts: list[Shape] = [shapely.Point(at).buffer(in_the_dark)]
        parts += [widened(shapely.Polygon(cell), _SLIVER) for cell in cells]
        if light:
            # A view and the light on the far side of a wall can share a sliver along it, which would cast a strip.
            inside = widened(bare, -_SLIVER)
            parts += [light.lit_part(inside), *_in_front_of(light.lit_part(inside, "bright"), at, silhouette)]
        seen = ground(bare & ground(shapely.union_all(parts)))
    return ground(mended(ground(seen - no_footing(geometry)).simplify(_ROUGH)))


def _in_front_of(bright: Shape, eye: Point, metres: float) -> list[Shape]:
    """The ground on which someone would stand out against bright ground up to so many metres behind."""
    strips: list[Shape] = []
    for part in polygons_in([bright]) if metres else ():
        edge = shapely.get_coordinates(part.exterior.simplify(_ROUGH).segmentize(2.0)) - eye
        far = np.maximum(np.hypot(*edge.T), 1e-9)[:, None]
        nearer = edge * np.maximum(far - metres, 0) / far
        corners = np.stack((edge[:-1], edge[1:], nearer[1:], nearer[:-1]), axis=1) + eye
        hulls = np.asarray(shapely.convex_hull(shapely.multipoints(corners)))
        strips += hulls[shapely.area(hulls) > 1e-6].tolist()
    return strips


@lru_cache(16)
def united(views: tuple[Shape, ...]) -> Shape:
    """The ground that is in any of these views, without the slivers between them."""
    return views[0] if len(views) == 1 else widened(widened(ground(shapely.union_all(views)), _ROUGH), -_ROUGH)
