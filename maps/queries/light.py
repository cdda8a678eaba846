"""How well each spot of a floor is lit: by its ambient light, and by every lamp that reaches it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
import shapely

from maps.base.arrays import Floats, Ints, Objects
from maps.base.caching import by_identity
from maps.base.limits import LAMPS
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import HIDES, around
from maps.geometry.viewpoint import viewpoint
from maps.model.grid import towards
from maps.model.map import Floor, Lamp, LightLevel, Point
from maps.model.shapes import Shape, ground, polygon
from maps.queries.sight import sight_within

LEVELS: tuple[LightLevel, ...] = ("dark", "dim", "bright")
"""From worst to best. In an array, a level is its place in this list."""
LIT_AT = 1.2
"""A spot counts as lit when a lamp reaches this far above the ground there."""

_DEGREES_A_CHORD = 4

_Beam: TypeAlias = tuple[Point, float, float, float, float]
"""A lamp's place, height, reach, cone and facing: all of it that shapes its light."""


@dataclass(frozen=True)
class Pool:
    """The ground that one lamp lights."""

    lamp: Lamp
    ground: Shape
    """All that it lights at least dimly. It stays the same object while nothing near the lamp changes."""

    @cached_property
    def bright_ground(self) -> Shape:
        return ground(self.ground & _sector(self.lamp.at, self.lamp.bright, 360, 0))


@dataclass(frozen=True, eq=False)
class Lighting:
    """The light on one floor."""

    ambient: LightLevel
    areas: tuple[tuple[Shape, LightLevel], ...]
    """Ground with an ambient level of its own. A later area lies over an earlier one."""
    pools: tuple[Pool, ...]

    @property
    def daylight(self) -> bool:
        """Whether it is bright everywhere, whatever the lamps do."""
        return self.ambient == "bright" and all(level == "bright" for _, level in self.areas)

    def with_pools(self, more: Sequence[Pool]) -> "Lighting":
        """This light and more, such as that of torches or of a lamp on another floor."""
        return Lighting(self.ambient, self.areas, (*self.pools, *more)) if more else self

    def level_at(self, point: Point) -> LightLevel:
        return "bright" if self.daylight else LEVELS[self.levels_at(np.array([point], dtype=float))[0]]

    def levels_at(self, points: Floats) -> Ints:
        """The level at each point: the best of the ambient and of each lamp. Two dims make no bright."""
        levels = np.full(len(points), LEVELS.index(self.ambient))
        for shape, level in self.areas:
            levels[shapely.intersects_xy(shape, points[:, 0], points[:, 1])] = LEVELS.index(level)
        if self.pools and not self.daylight:
            point, pool = self._index.query(shapely.points(points))
            lit = shapely.intersects_xy(self._grounds[pool], points[point, 0], points[point, 1])
            point, (x, y, bright) = point[lit], self._lamps[pool[lit]].T
            near = np.hypot(points[point, 0] - x, points[point, 1] - y) <= bright
            np.maximum.at(levels, point, np.where(near & (bright > 0), LEVELS.index("bright"), LEVELS.index("dim")))
        return levels

    def pools_on(self, shape: Shape) -> list[Pool]:
        """The pools that fall on some of this ground."""
        return [self.pools[index] for index in sorted(self._index.query(shape, predicate="intersects"))]

    def lit_part(self, shape: Shape, least: LightLevel = "dim") -> Shape:
        """The part of some ground that is at least this well lit."""
        if self.daylight or least == "dark":
            return shape

        # First the ambient light, with each area over it in turn.
        lit: Shape = shape if is_at_least(self.ambient, least) else shapely.Polygon()
        for area, level in self.areas:
            lit = ground(lit | ground(area & shape) if is_at_least(level, least) else lit - area)
        if lit is shape:
            return shape

        pools = [pool.bright_ground if least == "bright" else pool.ground for pool in self.pools_on(shape)]
        return ground(lit | ground(_united(*pools) & shape)) if pools else lit

    @cached_property
    def _grounds(self) -> Objects:
        return np.fromiter((pool.ground for pool in self.pools), object, len(self.pools))

    @cached_property
    def _index(self) -> shapely.STRtree:
        return shapely.STRtree(self._grounds)

    @cached_property
    def _lamps(self) -> Floats:
        return np.array([(*pool.lamp.at, pool.lamp.bright) for pool in self.pools], dtype=float)


@by_identity(16)
def _united(*pools: Shape) -> Shape:
    """The same lamps are in sight from one stride of a walk to the next."""
    return ground(shapely.union_all(pools))


def is_at_least(level: LightLevel, least: LightLevel) -> bool:
    return LEVELS.index(level) >= LEVELS.index(least)


def is_daylight(floor: Floor) -> bool:
    """Whether it is bright all over a floor, whatever its lamps do."""
    return floor.ambient == "bright" and all(area.light == "bright" for area in floor.areas if area.kind == "light")


def ambient_light(floor: Floor) -> Lighting:
    """The light on a floor with every lamp out."""
    areas = tuple((polygon(area.outline), area.light) for area in floor.areas if area.kind == "light")
    return Lighting(floor.ambient, areas, ())


def lighting(geometry: FloorGeometry) -> Lighting:
    """The light on a floor from its ambient, its areas and its own lamps. Daylight costs nothing."""
    return _lighting(geometry, geometry.floor.ambient, _Same(geometry.floor.lamps))


def pool_of(geometry: FloorGeometry, lamp: Lamp) -> Pool:
    """The ground that a lamp on this floor would light if it shone."""
    return Pool(lamp, _lit_ground(geometry, (lamp.at, lamp.height, lamp.reach, lamp.cone, lamp.facing)))


@dataclass(frozen=True, eq=False)
class _Same:
    """A floor's lamps as a key that is quick to compare. Floors that differ only in lamps share their geometry."""

    lamps: tuple[Lamp, ...]

    def __hash__(self) -> int:
        return id(self.lamps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.lamps is self.lamps


@cached_per_floor(4)
def _lighting(geometry: FloorGeometry, ambient: LightLevel, same: _Same) -> Lighting:
    # The geometry may be that of a floor which differs from this one only in its light.
    unlit = ambient_light(geometry.floor.but(ambient=ambient))
    if unlit.daylight:
        return unlit
    return unlit.with_pools([pool_of(geometry, lamp) for lamp in same.lamps if lamp.shining and lamp.reach > 0])


@dataclass(frozen=True)
class _Surroundings:
    """All that shapes one lamp's light. Two are equal when nothing within its reach differs."""

    beam: _Beam
    hiding: bytes
    """The panels within reach that hide."""
    solids: tuple[object, ...]
    size: Point
    geometry: list[FloorGeometry] = field(compare=False)
    """Emptied once used, so that the cache keeps no old floor alive."""


@cached_per_floor(2 * LAMPS)
def _lit_ground(geometry: FloorGeometry, beam: _Beam) -> Shape:
    """A door changes the floor's geometry, but only the lamps that reach it are worked out again."""
    at, height, reach, _, _ = beam
    panels = geometry.panels
    near = panels.meet(around(at, reach)) & panels.have(HIDES)
    lamp_z = viewpoint(geometry, at, height).z if geometry.others else None
    if lamp_z is not None and not geometry.raised.all:
        # Between two floors, the doors of a third make no difference.
        near &= (panels.top >= min(lamp_z, LIT_AT)) & (panels.bottom <= max(lamp_z, LIT_AT))
    hiding = panels.numbers.compress(near, axis=1).tobytes() + panels.flags[near].tobytes()
    solids: tuple[object, ...] = (
        *(solid.thing for solid in geometry.standing.at(at)),
        geometry.raised if geometry.raised.all else None,
    )
    if geometry.others:
        solids += (geometry.others.eye_floor, lamp_z, geometry.others.plates)
    return _swept(_Surroundings(beam, hiding, solids, (geometry.width, geometry.height), [geometry]))


@lru_cache(2 * LAMPS)
def _swept(surroundings: _Surroundings) -> Shape:
    at, height, reach, cone, facing = surroundings.beam
    lit = sight_within(surroundings.geometry.pop(), at, reach, height, LIT_AT)
    if cone < 360:
        lit = ground(lit & _sector(at, 2 * reach, cone, facing))
    shapely.prepare(lit)
    return lit


def _sector(at: Point, radius: float, cone: float, facing: float) -> Shape:
    angles = np.linspace(facing - cone / 2, facing + cone / 2, int(cone / _DEGREES_A_CHORD) + 2).tolist()
    rim = [towards(at, angle, radius) for angle in angles]
    return polygon(rim[:-1] if cone >= 360 else [at, *rim])
