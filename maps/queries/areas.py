"""Templates of fire, as shapes cut by what is tall enough to shelter a standing figure."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.movement import no_footing
from maps.geometry.panels import HIDES, PANE, STOPS, WALL, Panels, around, distance_to
from maps.geometry.solids import Solids
from maps.geometry.viewpoint import viewpoint
from maps.model.body import EYE, HEIGHT, Body
from maps.model.facts import FireArea
from maps.model.grid import bearing, towards
from maps.model.map import Point, Prop, Wall
from maps.model.shapes import Shape, ground, mended, polygon
from maps.queries.cover import unshielded_points
from maps.queries.sight import clear_of, sight

_SHORT = 0.1
"""How far before a wall a scattered grenade comes to rest."""
_THROWN = 1.5
"""It flies this high, so low cover does not stop it."""
_EDGE = 1e-6
_SLOPE_STEPS = 1000
_SHOULDER = 5 / 12
"""How far the middle of an arm is from the middle of the body, as a share of its width."""
_GRAZE = 0.05
"""Fire that covers less of a pane's length than this has only touched its frame."""


def wedge(geometry: FloorGeometry, muzzle: Point, aim: Point, width: float, beyond: float) -> FireArea:
    """Widens from the muzzle to `width` at the aim point, then keeps that width for `beyond` metres."""
    apart = math.dist(muzzle, aim)
    return _fired(geometry, muzzle, aim, ((0.0, 0.0), (apart, width), (apart + beyond, width)))


def spread(geometry: FloorGeometry, muzzle: Point, aim: Point, widths: Sequence[tuple[float, float]]) -> FireArea:
    """A pattern that has each width up to its distance: `widths` holds (metres, width), nearest first."""
    bands = pairwise([(0.0, 0.0), *widths])
    profile = tuple((edge, width) for (near, _), (far, width) in bands for edge in (near, far))
    return _fired(geometry, muzzle, aim, profile)


def blast(geometry: FloorGeometry, at: Point, radius: float, pierced: Collection[str] = ()) -> Shape:
    """The ground that an explosion reaches. It passes walls and props of the `pierced` materials."""
    # The polygon lies just outside the circle, so that whoever is exactly at the radius is caught.
    circle = shapely.Point(at).buffer(radius / math.cos(math.pi / 256), quad_segs=64)
    return within_sight(geometry, at, circle, pierced=pierced)


@cached_per_floor(64)
def marked(geometry: FloorGeometry, at: Point, outline: tuple[Point, ...], reach: float) -> Shape:
    """The part of an outline that fire from a point reaches, within this many metres."""
    return within_sight(geometry, at, ground(polygon(outline) & shapely.Point(at).buffer(reach)))


def within_sight(
    geometry: FloorGeometry,
    at: Point,
    outline: Shape | Sequence[Point],
    level: float = 0.0,
    pierced: Collection[str] = (),
) -> Shape:
    """The part of an outline, on the map, that fire from a point reaches. It passes what is lower than `level`."""
    shape = outline if isinstance(outline, shapely.Polygon | shapely.MultiPolygon) else polygon(outline)
    shape = ground(shape & shapely.box(0, 0, geometry.width, geometry.height))
    if shape.is_empty:
        return shape
    if geometry.others:
        reached = sight(_as_fire_finds_it(geometry), at, EYE["standing"], EYE["standing"])
        return ground((shape & reached) - no_footing(geometry))
    eye = viewpoint(geometry, at, EYE["standing"])
    x0, y0, x1, y1 = shape.bounds
    bounds = (min(x0, at[0]) - 1, min(y0, at[1]) - 1, max(x1, at[0]) + 1, max(y1, at[1]) + 1)
    panels = _sheltering(geometry.panels[geometry.panels.meet(bounds)], max(level, eye.ground))
    panels = panels[eye.facing_it(panels)]
    if pierced:
        holding = [not isinstance(thing, Wall | Prop) or thing.material not in pierced for thing in panels.things]
        panels = panels[np.array(holding, dtype=bool)]
    return ground(shape & clear_of(panels, eye.at, bounds)) if len(panels) else shape


@cached_per_floor(1)
def _as_fire_finds_it(geometry: FloorGeometry) -> FloorGeometry:
    """The geometry without what hides but stops nothing, such as smoke."""
    solid = Solids([thing for thing in geometry.standing.all if thing.flags & STOPS])
    return replace(geometry, panels=geometry.panels[geometry.panels.have(STOPS)], standing=solid, answers={})


def _sheltering(panels: Panels, level: float) -> Panels:
    """The panels that wholly shelter a figure who stands at this level."""
    tall = (panels.top >= level + HEIGHT["standing"]) & (panels.bottom <= level + 0.3)
    return panels[tall & panels.have(HIDES | STOPS)]


def scatter(geometry: FloorGeometry, at: Point, angle: float, metres: float) -> Point:
    """Where something thrown off course comes to rest: short of the first wall, and on the map."""
    eye = viewpoint(geometry, at, _THROWN)
    panels = geometry.panels[geometry.panels.meet(around(at, metres + _SHORT))]
    panels = panels[panels.have(STOPS) & (panels.bottom <= eye.z) & (panels.top >= eye.z) & eye.facing_it(panels)]
    flight = shapely.LineString([eye.at, towards(eye.at, angle, metres + _EDGE)])
    stops = [*panels.lines, shapely.box(-_EDGE, -_EDGE, geometry.width + _EDGE, geometry.height + _EDGE).exterior]
    hits = shapely.get_coordinates(shapely.intersection(flight, stops))
    if not len(hits):
        return towards(at, angle, metres)
    return towards(at, angle, max(float(np.hypot(*(hits - eye.at).T).min()) - _SHORT, 0.0))


def caught(geometry: FloorGeometry, shooter: Body, area: FireArea, bodies: Sequence[Body]) -> list[Body]:
    """Those who have a part of the body inside the area, and behind nothing that shields it from the shooter."""
    shapely.prepare(area.outline)
    near = [body for body in bodies if shapely.dwithin(area.outline, shapely.Point(body.at), body.width)]
    return [
        body
        for body, points in zip(near, unshielded_points(geometry, shooter, near), strict=True)
        if len(points) and shapely.dwithin(area.outline, shapely.multipoints(points), _EDGE)
    ]


def has_part_in(geometry: FloorGeometry, shape: Shape, body: Body) -> bool:
    """Whether a figure has a part of its body in a shape. The shape is widened only for one who is at its edge."""
    middle = shapely.Point(body.at)
    if not shapely.dwithin(shape, middle, body.width):
        return False
    return bool(shape.contains(middle) or with_shoulder_room(geometry, shape, body.width).intersects(middle))


@cached_per_floor(64)
def with_shoulder_room(geometry: FloorGeometry, shape: Shape, width: float) -> Shape:
    """Where a figure of this width has a part of its body in a shape. Nobody's arm reaches in through a wall."""
    if shape.is_empty:
        return shape
    reach, (x0, y0, x1, y1) = _SHOULDER * width, shape.bounds
    walls = _sheltering(geometry.panels[geometry.panels.meet((x0 - reach, y0 - reach, x1 + reach, y1 + reach))], 0.0)
    clear_of_walls = shape - shapely.union_all(shapely.buffer(walls.lines, 1.02 * reach)) if len(walls) else shape
    return mended(shape | mended(clear_of_walls.buffer(reach)))


def panes_in(geometry: FloorGeometry, shape: Shape, level: float) -> list[tuple[Wall, Point, float]]:
    """The glass that fire of this shape passes through, with the middle and the length of each stretch that it covers.

    The fire is at the height of a figure who stands at this level.
    """
    if shape.is_empty:
        return []
    panels = geometry.panels[geometry.panels.meet(shape.bounds) & geometry.panels.have(WALL | STOPS)]
    panels = panels[(panels.bottom < level + EYE["standing"]) & (panels.top > level + EYE["crouching"])]
    panels = panels[panels.have(PANE) | np.array([wall.material == "glass" for wall in panels.things], dtype=bool)]
    covered = zip(panels.things, shapely.intersection(panels.lines, shape), strict=True) if len(panels) else ()
    return [(wall, (part.centroid.x, part.centroid.y), part.length) for wall, part in covered if part.length > _GRAZE]


def things_within(geometry: FloorGeometry, at: Point, radius: float) -> list[Wall | Prop]:
    """The walls and props of which any part is within this distance of a point."""
    walls = geometry.panels[geometry.panels.meet(around(at, radius)) & geometry.panels.have(WALL)]
    near = [*walls.things[distance_to(walls.ends, *at) <= radius]]
    near += [solid.thing for solid in geometry.standing.meeting(shapely.Point(at).buffer(radius))]
    return list({thing.id: thing for thing in near if isinstance(thing, Wall | Prop)}.values())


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


def thing_at(geometry: FloorGeometry, point: Point, within: float) -> Wall | Prop | None:
    """The nearest wall or prop no further off than `within`. Of two as near, a door, then a wall, then the top prop."""
    walls = geometry.panels[geometry.panels.meet(around(point, within)) & geometry.panels.have(WALL)]
    apart = distance_to(walls.ends, *point).tolist()
    near: list[tuple[float, int, Wall | Prop]] = [
        (metres, 0 if wall.door else 1, wall) for metres, wall in zip(apart, walls.things, strict=True)
    ]
    apart = shapely.distance(geometry.standing.shapes, shapely.Point(point)).tolist()
    solids = zip(reversed(apart), reversed(geometry.standing.all), strict=True)
    near += [(metres, 2, solid.thing) for metres, solid in solids if isinstance(solid.thing, Prop)]
    nearest = min(near, key=lambda found: (round(found[0], 6), found[1]), default=None)
    return nearest[2] if nearest and nearest[0] <= within else None


@cached_per_floor(256)
def _fired(geometry: FloorGeometry, muzzle: Point, aim: Point, profile: tuple[tuple[float, float], ...]) -> FireArea:
    """The area along the line of aim that has each (metres, width) of the profile."""
    angle = bearing(muzzle, aim)
    sides = [
        [towards(towards(muzzle, angle, metres), angle + turn, width / 2) for metres, width in profile]
        for turn in (-90, 90)
    ]
    outline = polygon(sides[0] + sides[1][::-1])
    if not geometry.others or geometry.others.eye_floor == geometry.floor.id:
        return FireArea(within_sight(geometry, muzzle, outline, geometry.elevation(aim)), outline)

    # Between floors the fire slopes, and covers a floor only where it passes at the height of a figure there.
    eye, level = viewpoint(geometry, muzzle, EYE["standing"]), geometry.elevation(aim)
    distances, widths = np.array(profile).T
    along = np.linspace(0, distances[-1], _SLOPE_STEPS)
    middle = HEIGHT["standing"] / 2
    heights = eye.z + (level + middle - eye.z) * along / max(math.dist(muzzle, aim), _SHORT)

    def passing(feet: float) -> Shape:
        near = along[np.abs(heights - feet - middle) <= middle + np.interp(along, distances, widths) / 2]
        first, last = (near[0], near[-1]) if len(near) else (0.0, 0.0)
        stretch = shapely.LineString([towards(muzzle, angle, first), towards(muzzle, angle, last)])
        return ground(outline & stretch.buffer(widths.max(), cap_style="flat"))

    falling = passing(level)
    return FireArea(within_sight(geometry, muzzle, falling), falling, geometry.floor.id, passing(eye.ground))
