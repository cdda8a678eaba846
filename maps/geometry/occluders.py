"""Everything that hides figures from one eye: panels, other bodies, and the props and smoke that they stand in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Ints, Objects
from maps.geometry.floor import FloorGeometry
from maps.geometry.panels import BODY, FLOOR_BIT, HIDES, PLATE, STOPS, Panels, Row
from maps.geometry.plates import Plate
from maps.geometry.silhouette import COLUMNS, ROWS, WHOLE, Behind, Figures, behind, rows_below
from maps.geometry.solids import Solid
from maps.geometry.viewpoint import Viewpoint
from maps.model.body import HEIGHT, OUTLINE, WIDTH, Body
from maps.model.library import PROPS
from maps.model.map import Prop

_CHEST = 2 / 3
"""The share of a rider's height above which a tall vehicle has windows."""
_LOWEST_WINDOW = 0.7
_BULK = ((0.2, -math.inf, OUTLINE["torso"][2]), (WIDTH / 2, *OUTLINE["torso"][2:]), OUTLINE["head"][1:])
"""A standing body in the way: half the width, the bottom and the top of its legs, trunk and head."""


@dataclass(frozen=True)
class Occluders:
    """An entry for each figure and each thing, or part of one, that hides it."""

    figures: int
    figure: Ints
    things: Objects
    flags: Ints
    rows: Ints
    way: Floats

    def rows_behind(self, flags: int, but_not: int = 0) -> Ints:
        """For each figure, the rows behind things that have all these flags."""
        rows = np.zeros((self.figures, len(COLUMNS)), np.int64)
        chosen = self.flags & (flags | but_not) == flags
        np.bitwise_or.at(rows, self.figure[chosen], self.rows[chosen])
        return rows

    def around_corner(self) -> Bools:
        """Whether scenery hides much more of one column than of another, and not the whole figure."""
        hidden = self.rows_behind(HIDES, but_not=BODY)
        counts = np.bitwise_count(hidden)
        return np.asarray((counts.max(axis=1) - counts.min(axis=1) >= ROWS // 2) & (WHOLE & ~hidden).any(axis=1))


def occluders(
    geometry: FloorGeometry, eye: Viewpoint, figures: Figures, others: Sequence[Body] = (), ids: Sequence[int] = ()
) -> Occluders | None:
    """What hides each figure from the eye, or None if nothing does.

    None of `others` hides the figure that has its id.
    """
    reach = float(figures.width.max())
    (x0, y0), (x1, y1) = figures.at.min(axis=0).tolist(), figures.at.max(axis=0).tolist()
    x, y = eye.at
    bounds = (min(x0, x) - reach, min(y0, y) - reach, max(x1, x) + reach, max(y1, y) + reach)
    panels = eye.panels(geometry, bounds)
    acting = (panels.flags & (HIDES | STOPS) != 0) & eye.facing_it(panels)
    plates = []
    if geometry.others:
        low, high = min(eye.z, figures.ground.min()), max(eye.z, (figures.ground + figures.height).max())
        acting &= (panels.top > low) & (panels.bottom < high)
        plates = [plate for plate in geometry.others.plates if low < plate.z < high]
    if not acting.all():
        panels = panels[acting]
    for plate in plates:
        panels += plate.edges_from(eye.z)[plate.edges.meet(bounds)]
    if others:
        panels += Panels.of([row for body in others for row in _body_rows(geometry, eye, body)])
    found = behind(eye, panels, figures) if len(panels) else None
    parts = []
    holding = _holding(geometry, eye, figures)
    if found is not None:
        figure, things, flags = found.figure, panels.things[found.panel], panels.flags[found.panel]
        real = np.asarray((found.rows & WHOLE).any(axis=1)) & (flags & PLATE == 0)
        for entry in np.flatnonzero(flags & BODY).tolist():
            real[entry] &= things[entry].id != ids[figure[entry]]
        if holding:
            # A prop covers its rider up to its height and no further, so its sides are not counted as well.
            held = {(index, id(solid.thing)) for index, solid in holding if isinstance(solid.thing, Prop)}
            suspects = np.flatnonzero(np.isin(figure, [index for index, _ in holding]))
            pairs = zip(figure[suspects].tolist(), panels.owner[found.panel[suspects]].tolist(), strict=True)
            real[suspects] &= np.array([pair not in held for pair in pairs], dtype=bool)
        if real.any():
            parts.append((figure[real], things[real], flags[real], found.rows[real], found.way[real]))
    if holding:
        parts.append(_held(figures, holding))
    parts += [part for plate in plates if (part := _beyond(plate, eye, figures, panels, found))]
    if not parts:
        return None
    columns = parts[0] if len(parts) == 1 else tuple(np.concatenate(column) for column in zip(*parts, strict=True))
    return Occluders(len(figures.at), *columns)


def _beyond(
    plate: Plate, eye: Viewpoint, figures: Figures, panels: Panels, found: Behind | None
) -> tuple[Ints, Objects, Ints, Ints, Floats] | None:
    """What a slab or a roof hides: the rows on its far side whose lines come to its level inside it."""
    rows = np.full((len(figures.at), len(COLUMNS)), -1 if shapely.intersects_xy(plate.shape, *eye.at) else 0)
    if found is not None:
        edge = panels.owner[found.panel] == id(plate)
        np.bitwise_xor.at(rows, found.figure[edge], found.rows[edge])
    under = rows_below((plate.z - figures.ground) / figures.height)
    rows &= (under if eye.z >= plate.z else ~under)[:, None] & rows_below(np.ones(1))
    figure = np.flatnonzero((rows & WHOLE).any(axis=1))
    if not len(figure):
        return None
    drop = np.abs(figures.ground + figures.height / 2 - eye.z)[figure]
    way = np.minimum(abs(plate.z - eye.z) / np.maximum(drop, 1e-9), 1)
    return figure, np.full(len(figure), plate, object), np.full(len(figure), HIDES | STOPS | PLATE), rows[figure], way


def _holding(geometry: FloorGeometry, eye: Viewpoint, figures: Figures) -> list[tuple[int, Solid]]:
    """Each figure that stands in a prop or in smoke which the eye is not in."""
    figure, solid = geometry.standing.under(figures.at)
    pairs = (
        (index, geometry.standing.all[which]) for index, which in zip(figure.tolist(), solid.tolist(), strict=True)
    )
    return [(index, solid) for index, solid in pairs if solid.flags & (HIDES | STOPS) and solid not in eye.inside]


def _held(figures: Figures, holding: Sequence[tuple[int, Solid]]) -> tuple[Ints, Objects, Ints, Ints, Floats]:
    figure = np.array([index for index, _ in holding])
    solids = [solid for _, solid in holding]
    height = figures.height[figure]
    up_to = np.array([solid.top for solid in solids]) - figures.ground[figure]
    tall_vehicle = np.array([_is_vehicle(solid) for solid in solids]) & (up_to > _CHEST * HEIGHT["standing"])
    up_to = np.where(tall_vehicle, np.maximum(_CHEST * height, _LOWEST_WINDOW), up_to)
    return (
        figure,
        np.fromiter((solid.thing for solid in solids), object, len(solids)),
        np.array([solid.flags for solid in solids]),
        np.repeat(rows_below(up_to / height)[:, None], len(COLUMNS), axis=1),
        np.ones(len(solids)),
    )


def _is_vehicle(solid: Solid) -> bool:
    return isinstance(solid.thing, Prop) and PROPS[solid.thing.kind].vehicle


def _body_rows(geometry: FloorGeometry, eye: Viewpoint, body: Body) -> list[Row]:
    (x, y), apart = body.at, math.dist(body.at, eye.at)
    if apart < 0.05:
        return []
    across_x, across_y = (body.width / WIDTH * offset / apart for offset in (eye.at[1] - y, x - eye.at[0]))
    floor, rise = geometry.floor_at(body.floor)
    ground, squeeze = rise + floor.elevation(body.at), HEIGHT[body.stance] / HEIGHT["standing"]
    lowest, flags = (rise, BODY | (floor.floor.id + 1) << FLOOR_BIT) if geometry.others else (-math.inf, BODY)
    return [
        (
            *(x - half * across_x, y - half * across_y, x + half * across_x, y + half * across_y),
            *(max(ground + bottom * squeeze, lowest), ground + top * squeeze, HIDES | STOPS | flags, body),
        )
        for half, bottom, top in _BULK
    ]
