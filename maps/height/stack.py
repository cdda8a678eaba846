"""Several floors as one geometry, so that one line of fire runs through them all.

Give `between(map, eye_floor, target_floor)` to a query of sight, light or cover in place of one floor's geometry. The
eye, lamp or blast then stands on the first floor, and the targets or the ground on the second:

    line_of_fire(between(map, 2, 1), sniper, guard)
    view(between(map, 2, 1), sniper.at, EYE["standing"])
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from operator import add

import numpy as np
import shapely

from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.geometry.floor import FloorGeometry, OtherFloors, floor_geometry
from maps.geometry.panels import FLOOR_BIT, HIDES, STOPS, Panels
from maps.geometry.plates import Plate
from maps.height.levels import STOREY, Level, open_levels, open_to
from maps.height.roofs import roof_of
from maps.height.slabs import slab_of
from maps.model.map import Map
from maps.model.shapes import Shape, widened

_OVERHANG = 2e-4
"""A slab or a roof reaches this far past its edge, so that no line slips between it and a wall."""
_WELL_UNDER = 0.05


@dataclass(frozen=True)
class _Layer:
    """All that one floor adds to a stack. Two are equal while sight and fire would find no difference."""

    id: int
    elevation: float
    top: float
    panels: Panels
    slab: Shape | None
    """None for the lowest floor, which nothing is seen through."""
    roof: Shape
    geometry: FloorGeometry = field(compare=False)


def between(on: Map, eye_floor: int, target_floor: int) -> FloorGeometry:
    """The geometry for lines from one floor to the same, or to one that is `open_to` it."""
    others = open_to(on, eye_floor)
    if target_floor != eye_floor and target_floor not in others:
        raise Refusal("No line joins those two floors.")
    if not others:
        return floor_geometry(on, target_floor)
    stacked = _between(_layers_of(on, open_levels(on, eye_floor)), eye_floor, target_floor)
    return stacked or floor_geometry(on, target_floor)


@by_identity(8)
def _layers_of(on: Map, run: tuple[Level, ...]) -> tuple[_Layer, ...]:
    layers = []
    for level in run:
        geometry = floor_geometry(on, level.id)
        slab = None if level is run[0] else slab_of(on, level.id)
        roof = shapely.Polygon() if level is run[-1] else roof_of(on, level.id)
        layers.append(_Layer(level.id, level.elevation, level.top, geometry.panels, slab, roof, geometry))
    return tuple(layers)


@lru_cache(64)
def _between(layers: tuple[_Layer, ...], eye_floor: int, target_floor: int) -> FloorGeometry | None:
    """None where the target's floor can answer alone."""
    number = next(number for number, layer in enumerate(layers) if layer.id == target_floor)
    own = layers[number]

    # On one floor the others count only if something, such as a tree, comes up through the open air.
    if eye_floor == target_floor and not any(
        (_panels(layers[below:]).top > own.elevation).any() for below in range(number)
    ):
        return None
    panels, plates = _seen_from(layers, own.elevation)
    floors = {layer.id: (layer.geometry, layer.elevation - own.elevation) for layer in layers}
    return replace(own.geometry, panels=panels, answers={}, others=OtherFloors(eye_floor, floors, plates))


@lru_cache(16)
def _seen_from(layers: tuple[_Layer, ...], elevation: float) -> tuple[Panels, tuple[Plate, ...]]:
    """The panels and plates of all the floors, with their heights above this one."""
    joined = reduce(add, (_panels(layers[number:]) for number in range(len(layers))))
    numbers = joined.numbers.copy()
    numbers[4:6] -= elevation
    plates = []
    for layer in layers:
        if layer.slab is not None and not layer.slab.is_empty:
            plates.append(Plate("slab", layer.id, _grown(layer.slab, _OVERHANG), layer.elevation - elevation))
        if not layer.roof.is_empty:
            plates.append(Plate("roof", layer.id, _grown(layer.roof, _OVERHANG), layer.top - elevation))
    return replace(joined, numbers=numbers), tuple(plates)


@lru_cache(32)
def _panels(upwards: tuple[_Layer, ...]) -> Panels:
    """The panels of the first of these floors, with their heights above the map's zero."""
    own = upwards[0]
    panels = own.panels[own.panels.flags & (HIDES | STOPS) != 0]
    middles = (panels.ends[:2] + panels.ends[2:]).T / 2

    # What stands on an upper floor begins at its slab.
    bottom = (panels.bottom if own.slab is None else np.maximum(panels.bottom, 0)) + own.elevation

    # A full wall reaches the ceiling, and on raised ground it is still a storey high.
    raised = own.geometry.raised.highest(middles)
    ceiling = np.where(raised > 0, np.maximum(own.top, own.elevation + raised + STOREY), own.top)
    top = np.where(np.isinf(panels.top), ceiling, panels.top + own.elevation)

    # Nothing comes up through a slab.
    for above in upwards[1:]:
        if above.slab is not None and len(tall := np.flatnonzero(top > above.elevation)):
            top[tall[shapely.contains_xy(_grown(above.slab, -_WELL_UNDER), middles[tall])]] = above.elevation

    panels.numbers[4], panels.numbers[5] = bottom, top
    panels.flags[:] |= (own.id + 1) << FLOOR_BIT
    return panels[top > bottom]


@lru_cache(64)
def _grown(shape: Shape, by: float) -> Shape:
    return widened(shape, by)
