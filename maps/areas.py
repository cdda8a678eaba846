"""Templates of fire, as shapes cut by what is tall enough to shelter a standing figure."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely

from maps.body import EYE, HEIGHT, Body
from maps.geometry.panels import HIDES, STOPS, WALL, around, distance_to
from maps.geometry.vantage import vantage
from maps.grid import bearing, towards
from maps.model import Point, Prop, Wall
from maps.shapes import Shape, ground, polygon
from maps.sight import clear_of
from maps.survey import Survey, per_survey

_SHORT = 0.1
"""How far before a wall a scattered grenade comes to rest."""
_THROWN = 1.5
"""It flies this high, so low cover does not stop it."""
_EDGE = 1e-6


def wedge(survey: Survey, muzzle: Point, aim: Point, width: float, beyond: float) -> Shape:
    """Widens from the muzzle to `width` at the aim point, then keeps that width for `beyond` metres."""
    apart = math.dist(muzzle, aim)
    return _fired(survey, muzzle, aim, ((0.0, 0.0), (apart, width), (apart + beyond, width)))


def spread(survey: Survey, muzzle: Point, aim: Point, widths: Sequence[tuple[float, float]]) -> Shape:
    """A pattern that has each width up to its distance: `widths` holds (metres, width), nearest first."""
    bands = pairwise([(0.0, 0.0), *widths])
    profile = tuple((edge, width) for (near, _), (far, width) in bands for edge in (near, far))
    return _fired(survey, muzzle, aim, profile)


def blast(survey: Survey, at: Point, radius: float) -> Shape:
    # The polygon lies just outside the circle, so that whoever is exactly at the radius is caught.
    return within_sight(survey, at, shapely.Point(at).buffer(radius / math.cos(math.pi / 256), quad_segs=64))


def within_sight(survey: Survey, at: Point, outline: Shape | Sequence[Point], level: float = 0.0) -> Shape:
    """The part of an outline, on the map, that fire from a point reaches. It passes what is lower than `level`."""
    shape = outline if isinstance(outline, shapely.Polygon | shapely.MultiPolygon) else polygon(outline)
    shape = ground(shape & shapely.box(0, 0, survey.width, survey.height))
    if shape.is_empty:
        return shape
    eye = vantage(survey, at, EYE["standing"])
    x0, y0, x1, y1 = shape.bounds
    bounds = (min(x0, at[0]) - 1, min(y0, at[1]) - 1, max(x1, at[0]) + 1, max(y1, at[1]) + 1)
    panels, level = survey.panels, max(level, eye.ground)
    tall = (panels.top >= level + HEIGHT["standing"]) & (panels.bottom <= level + 0.3)
    panels = panels[tall & panels.have(HIDES | STOPS) & panels.meet(bounds) & eye.facing_it(panels)]
    return ground(shape & clear_of(panels, eye.at, bounds)) if len(panels) else shape


def scatter(survey: Survey, at: Point, angle: float, metres: float) -> Point:
    """Where something thrown off course comes to rest: short of the first wall, and on the map."""
    eye = vantage(survey, at, _THROWN)
    panels = survey.panels[survey.panels.meet(around(at, metres + _SHORT))]
    panels = panels[panels.have(STOPS) & (panels.bottom <= eye.z) & (panels.top >= eye.z) & eye.facing_it(panels)]
    flight = shapely.LineString([eye.at, towards(eye.at, angle, metres + _EDGE)])
    stops = [*panels.lines, shapely.box(-_EDGE, -_EDGE, survey.width + _EDGE, survey.height + _EDGE).exterior]
    hits = shapely.get_coordinates(shapely.intersection(flight, stops))
    if not len(hits):
        return towards(at, angle, metres)
    return towards(at, angle, max(float(np.hypot(*(hits - eye.at).T).min()) - _SHORT, 0.0))


def caught(shape: Shape, bodies: Iterable[Body]) -> list[Body]:
    """Those whose centres are inside the shape or on its edge."""
    shapely.prepare(shape)
    return [body for body in bodies if shapely.dwithin(shape, shapely.Point(body.at), _EDGE)]


def first_entry(path_points: Sequence[Point], shape: Shape) -> tuple[Point, int] | None:
    """Where a path first comes into a shape from outside, and on which of its legs."""
    for leg, (a, b) in enumerate(pairwise(path_points)):
        if a == b:
            continue
        inside = shapely.LineString([a, b]) & shape
        spans = sorted(
            sorted(math.dist(a, point) for point in shapely.get_coordinates(part))
            for part in shapely.get_parts(inside)
            if not part.is_empty
        )
        outside_from = 0.0
        for span in spans:
            if span[0] > outside_from + _EDGE:
                return towards(a, bearing(a, b), span[0]), leg
            outside_from = span[-1]
    return None


def thing_at(survey: Survey, point: Point, within: float) -> Wall | Prop | None:
    """The nearest wall or prop no further off than `within`. Of two as near, a door, then a wall, then the top prop."""
    walls = survey.panels[survey.panels.meet(around(point, within)) & survey.panels.have(WALL)]
    apart = distance_to(walls.ends, *point).tolist()
    near: list[tuple[float, int, Wall | Prop]] = [
        (metres, 0 if wall.door else 1, wall) for metres, wall in zip(apart, walls.things, strict=True)
    ]
    apart = shapely.distance(survey.standing.shapes, shapely.Point(point)).tolist()
    solids = zip(reversed(apart), reversed(survey.standing.all), strict=True)
    near += [(metres, 2, solid.thing) for metres, solid in solids if isinstance(solid.thing, Prop)]
    nearest = min(near, key=lambda found: (round(found[0], 6), found[1]), default=None)
    return nearest[2] if nearest and nearest[0] <= within else None


@per_survey(256)
def _fired(survey: Survey, muzzle: Point, aim: Point, profile: tuple[tuple[float, float], ...]) -> Shape:
    """The shape along the line of aim that has each (metres, width) of the profile."""
    angle = bearing(muzzle, aim)
    sides = [
        [towards(towards(muzzle, angle, metres), angle + turn, width / 2) for metres, width in profile]
        for turn in (-90, 90)
    ]
    return within_sight(survey, muzzle, sides[0] + sides[1][::-1], survey.elevation(aim))
