"""An eye on a floor, and the panels that can get in its way."""

from dataclasses import dataclass, replace

import numpy as np

from maps.base.arrays import Bools
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import WALL, Panels, around, distance_to
from maps.geometry.solids import Solid
from maps.model.grid import towards
from maps.model.map import Area, Bounds, Point

IN_SMOKE = 2.0
"""How far one sees inside smoke."""

_ON_A_WALL = 1e-4


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """Where an eye is, how high, and what it is inside."""

    at: Point
    """Never on a wall."""
    ground: float
    z: float
    """The eye's height above the floor."""
    inside: tuple[Solid, ...]
    """The props that the eye is in or over, and the smoke that it is in."""

    def facing_it(self, panels: Panels) -> Bools:
        """Which panels act on this eye: not one-way walls from behind, nor the prop that it is in."""
        acting = panels.act_on(self.at)
        for solid in self.inside:
            if not isinstance(solid.thing, Area):
                acting &= panels.owner != id(solid.thing)
        return acting

    def panels(self, geometry: FloorGeometry, bounds: Bounds | None = None) -> Panels:
        """The floor's panels, with a ring of smoke if the eye is in some."""
        panels = geometry.panels if bounds is None else geometry.panels[geometry.panels.meet(bounds)]
        for solid in self.inside:
            if isinstance(solid.thing, Area):
                panels += Panels.of(solid.rows([towards(self.at, angle, IN_SMOKE) for angle in range(0, 360, 15)]))
        return panels


@cached_per_floor(1024)
def viewpoint(geometry: FloorGeometry, at: Point, eye: float) -> Viewpoint:
    """The viewpoint of an eye this far above the ground at a point."""
    if geometry.others:
        floor, rise = geometry.floor_at(geometry.others.eye_floor)
        own = viewpoint(floor, at, eye)
        lifted = tuple(replace(solid, top=solid.top + rise) if rise else solid for solid in own.inside)
        return Viewpoint(off_walls(geometry, own.at), own.ground + rise, own.z + rise, lifted)

    ground = geometry.elevation(at)
    inside = [
        solid for solid in geometry.standing.at(at) if not isinstance(solid.thing, Area) or solid.top > ground + eye
    ]
    return Viewpoint(off_walls(geometry, at), ground, ground + eye, tuple(inside))


@cached_per_floor(64)
def off_walls(geometry: FloorGeometry, at: Point) -> Point:
    """The point, moved off any wall that it lies on.

    A point on a wall steps a millimetre off it, always the same way, so that it is on one side only.
    """
    near = geometry.panels.meet(around(at, 0.02))
    if not near.any():
        return at
    ends = geometry.panels.ends[:, near & geometry.panels.have(WALL)]
    # Inwards, so that an eye on the map's edge stays on the map; at slopes that no wall is likely to have.
    inwards_x, inwards_y = (1 if at[0] < geometry.width / 2 else -1), (1 if at[1] < geometry.height / 2 else -1)
    for step in range(10):
        x, y = towards((0.0, 0.0), 10 + 23.7 * step % 70, step / 1000)
        point = (at[0] + inwards_x * x, at[1] + inwards_y * y)
        if np.all(distance_to(ends, *point) > _ON_A_WALL):
            break
    return point
