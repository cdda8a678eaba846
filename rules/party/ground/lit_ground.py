"""The ground that a combatant makes out when it is not plain day, and the light that the party sees on it.

Light is always cut by bare sight, which ends in the middle of a wall, and only then widened to take in the wall's near
face. Cut the other way round, a lamp in a shut room would glow along the outside of its walls.
"""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from maps.geometry.floor import FloorGeometry, cached_per_floor, floor_geometry
from maps.geometry.panels import HIDES
from maps.geometry.solids import Solid
from maps.height.stack import between
from maps.model import grid
from maps.model.body import EYE
from maps.model.map import Map, Point
from maps.model.shapes import Shape, ground, widened
from maps.queries.light import LIT_AT, Lighting, Pool
from maps.queries.sight import WALL_SHOWN, sight, view, with_walls
from rules.battlefield.lighting.light import is_day, lighting_on
from rules.battlefield.lighting.light_rules import light_rules
from rules.battlefield.lighting.thermal import as_heat_sees
from rules.battlefield.perception import floors_reached
from rules.model.encounter import Combatant, Encounter

_SLIVER = 1e-3
"""Two shapes that end at one wall from its two sides overlap by far less than this many metres."""


def looking_at(on: Map, who: Combatant, floor_id: int) -> FloorGeometry:
    """The geometry by which a combatant sees the ground of a floor."""
    return floor_geometry(on, floor_id) if floor_id == who.floor else between(on, who.floor, floor_id)


def sees_as_by_day(encounter: Encounter, who: Combatant, floor_id: int) -> bool:
    """Whether a combatant sees just the ground that is in its line of sight."""
    return who.eyes != "thermal" and not who.dazzled and is_day(encounter, floor_id)


def ground_made_out(encounter: Encounter, who: Combatant, floor_id: int) -> Shape:
    """The ground in a combatant's sight that is not dark to it. Dark ground is neither shown nor remembered."""
    geometry, rules = looking_at(encounter.map, who, floor_id), light_rules(encounter)
    eye = (who.at, EYE[who.stance], _facing(encounter, who))

    # Everyone makes out what is adjacent, and after a flash grenade no more than that.
    adjacent = grid.ADJACENT if floor_id == who.floor else 0.0
    if who.dazzled:
        return _seen_by(geometry, None, *eye, adjacent)

    # Of most other floors nothing is in sight, and then their lamps need not be worked out.
    if floor_id != who.floor and who.senses != "thermal" and (bare := _bare_sight(encounter, who, floor_id)).is_empty:
        return bare

    in_the_dark = max(adjacent, rules.low_light) if who.eyes == "low_light" else adjacent
    by_light = _seen_by(geometry, lighting_on(encounter, floor_id), *eye, in_the_dark)
    if who.eyes != "thermal":
        return by_light
    return _united(
        (by_light, _seen_by(looking_at(as_heat_sees(encounter.map), who, floor_id), None, *eye, rules.thermal))
    )


def light_in_sight(encounter: Encounter, floor_id: int, viewers: Sequence[Combatant]) -> list[tuple[Pool, Shape]]:
    """Each pool of light of which these viewers see some, with the part that they see."""
    floors = floors_reached(encounter, floor_id)
    looking = [who for who in viewers if who.floor in floors and not who.dazzled]
    if not (looking and (light := lighting_on(encounter, floor_id)).pools):
        return []
    bare = _united(tuple(_bare_sight(encounter, who, floor_id) for who in looking))
    parts = [(pool, _part_seen(pool.ground, bare)) for pool in light.pools_on(bare)]
    return [(pool, part) for pool, part in parts if not part.is_empty]


def _bare_sight(encounter: Encounter, who: Combatant, floor_id: int) -> Shape:
    eye = EYE[who.stance]
    return sight(looking_at(encounter.map, who, floor_id), who.at, eye, eye, _facing(encounter, who))


def _facing(encounter: Encounter, who: Combatant) -> float | None:
    return who.facing if encounter.knowledge.by_facing else None


def _seen_by(
    geometry: FloorGeometry, light: Lighting | None, at: Point, eye: float, facing: float | None, in_the_dark: float
) -> Shape:
    if light and light.daylight:
        return view(geometry, at, eye, facing)
    # Asked from inside a cached function, this would be swept again and not shared with `_bare_sight`.
    bare = sight(geometry, at, eye, eye, facing)
    return bare if bare.is_empty else _made_out(geometry, bare, light, at, eye, facing, in_the_dark)


@cached_per_floor(128)
def _made_out(
    geometry: FloorGeometry,
    bare: Shape,
    light: Lighting | None,
    at: Point,
    eye: float,
    facing: float | None,
    in_the_dark: float,
) -> Shape:
    near = ground(bare & shapely.Point(at).buffer(in_the_dark))
    lit = _with_wall_faces(ground(near | light.lit_part(bare)) if light else near)
    if lit.is_empty:
        return lit

    # A thing too tall to be lit over shows when the ground beside it does.
    tall = [solid.shape for solid in _hiding(geometry, lit) if solid.top > LIT_AT and solid.thing.kind != "raised"]
    lit = ground(shapely.union_all([lit, *tall])) if tall else lit
    if any(solid.top > eye for solid in _hiding(geometry, lit)):
        return ground(lit & view(geometry, at, eye, facing))

    # With nothing there to end sight but walls, `view` would only sweep the same ground again.
    return ground(lit & ground(with_walls(bare) & shapely.box(0, 0, geometry.width, geometry.height)))


def _hiding(geometry: FloorGeometry, shape: Shape) -> list[Solid]:
    """The props, smoke and raised ground on this ground that sight does not pass through."""
    return [
        solid for some in (geometry.standing, geometry.raised) for solid in some.meeting(shape) if solid.flags & HIDES
    ]


def _with_wall_faces(shape: Shape) -> Shape:
    return widened(widened(shape, -_SLIVER), WALL_SHOWN + _SLIVER, mitre=1.5)


@lru_cache(16)
def _united(shapes: tuple[Shape, ...]) -> Shape:
    return shapes[0] if len(shapes) == 1 else ground(shapely.union_all(shapes))


@lru_cache(512)
def _part_seen(lit: Shape, bare: Shape) -> Shape:
    return _with_wall_faces(ground(lit & bare))
