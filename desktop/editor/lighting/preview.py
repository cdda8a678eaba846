"""How lamps are shown while they are placed, moved or selected: their light, their rings and their wires."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import shapely

from maps.geometry.floor import FloorGeometry
from maps.model.grid import towards
from maps.model.map import Floor, Lamp
from maps.queries.light import lighting, pool_of
from rules.model.view import Figure, Glow, Line, Ring, Scene, ShapeFigure

MOST_PREVIEWED = 8
"""More lamps than this cannot be worked out again at every move of the pointer."""
_DEGREES_A_CHORD = 5


def with_lamps(scene: Scene, geometry: FloorGeometry, lamps: Sequence[Lamp]) -> Scene:
    """The scene lit as if these lamps had been put down. One that is on the floor already shines from its new place."""
    if not lamps or len(lamps) > MOST_PREVIEWED or lighting(geometry).daylight:
        return scene
    ids = {lamp.id for lamp in lamps}
    moved = [lamp for lamp in scene.floor.lamps if lamp.id in ids]
    kept = (glow for glow in scene.glows if glow.lamp not in moved)
    new = (Glow(lamp, pool_of(geometry, lamp).ground) for lamp in lamps if _shines(geometry, lamp))
    return replace(scene, glows=(*kept, *new))


def rings(geometry: FloorGeometry, lamp: Lamp) -> Iterator[Figure]:
    """The edges of a lamp's bright and dim light. By day, with no glow drawn, also the ground that it would light."""
    if lighting(geometry).daylight and _shines(geometry, lamp):
        yield ShapeFigure("probe", pool_of(geometry, lamp).ground)
    yield from _rings(lamp)


def wires(floor: Floor, circuits: Collection[str]) -> Iterator[Figure]:
    """A line from each switch of these circuits to each lamp that it works on this floor."""
    lines = [
        (switch.at, lamp.at)
        for switch in floor.switches
        if switch.circuit and switch.circuit in circuits
        for lamp in floor.lamps
        if lamp.circuit == switch.circuit and lamp.at != switch.at
    ]
    if lines:
        yield ShapeFigure("wire", shapely.MultiLineString(lines))


def _shines(geometry: FloorGeometry, lamp: Lamp) -> bool:
    return lamp.shining and lamp.reach > 0 and geometry.holds(lamp.at)


@lru_cache(MOST_PREVIEWED)
def _rings(lamp: Lamp) -> tuple[Figure, ...]:
    radii = {lamp.dim: f"dim to {lamp.dim:g} m", lamp.bright: f"bright to {lamp.bright:g} m"}
    radii.pop(0, None)
    if lamp.cone >= 360:
        return tuple(Ring("lamp", lamp.at, radius, label) for radius, label in radii.items())
    chords = int(lamp.cone / _DEGREES_A_CHORD) + 1
    angles = [lamp.facing + lamp.cone * (step / chords - 0.5) for step in range(chords + 1)]
    arcs = (
        Line("lamp", tuple(towards(lamp.at, way, radius) for way in angles), text) for radius, text in radii.items()
    )
    sides = towards(lamp.at, angles[0], lamp.reach), lamp.at, towards(lamp.at, angles[-1], lamp.reach)
    return (*arcs, Line("lamp", sides))
