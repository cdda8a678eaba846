"""An eye on a floor, and the panels that can get in its way."""

from dataclasses import dataclass

import numpy as np

from maps.arrays import Bools
from maps.geometry.panels import WALL, Bounds, Panels, around, distance_to
from maps.geometry.solids import Solid
from maps.grid import towards
from maps.model import Area, Point
from maps.survey import Survey, per_survey

IN_SMOKE = 2.0
"""How far one sees inside smoke."""

_ON_A_WALL = 1e-4


@dataclass(frozen=True, eq=False)
class Vantage:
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

    def panels(self, survey: Survey, bounds: Bounds | None = None) -> Panels:
        """The survey's panels, with a ring of smoke if the eye is in some."""
        panels = survey.panels if bounds is None else survey.panels[survey.panels.meet(bounds)]
        for solid in self.inside:
            if isinstance(solid.thing, Area):
                panels += Panels.of(solid.rows([towards(self.at, angle, IN_SMOKE) for angle in range(0, 360, 15)]))
        return panels


@per_survey(1024)
def vantage(survey: Survey, at: Point, eye: float) -> Vantage:
    ground = survey.elevation(at)
    inside = [
        solid for solid in survey.standing.at(at) if not isinstance(solid.thing, Area) or solid.top > ground + eye
    ]
    return Vantage(off_walls(survey, at), ground, ground + eye, tuple(inside))


@per_survey(64)
def off_walls(survey: Survey, at: Point) -> Point:
    """A point on a wall steps a millimetre off it, always the same way, so that it is on one side only."""
    near = survey.panels.meet(around(at, 0.02))
    if not near.any():
        return at
    ends = survey.panels.ends[:, near & survey.panels.have(WALL)]
    # Inwards, so that an eye on the map's edge stays on the map; at slopes that no wall is likely to have.
    inwards_x, inwards_y = (1 if at[0] < survey.width / 2 else -1), (1 if at[1] < survey.height / 2 else -1)
    for step in range(10):
        x, y = towards((0.0, 0.0), 10 + 23.7 * step % 70, step / 1000)
        point = (at[0] + inwards_x * x, at[1] + inwards_y * y)
        if np.all(distance_to(ends, *point) > _ON_A_WALL):
            break
    return point
