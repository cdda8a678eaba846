"""Keeps the party's picture of a floor: each thing as it was when they last saw it."""

from collections.abc import Sequence
from typing import TypeAlias, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Bools, Floats, Objects
from maps.base.caching import by_identity
from maps.geometry.walls import ends_of_floor
from maps.model.map import Area, Floor, Label, Lamp, Prop, Stairs, Switch, Wall
from maps.model.shapes import polygon, widened
from maps.queries import fog, pieces
from maps.queries.fog import GroundBitmap
from maps.queries.sight import WALL_SHOWN
from rules.party.ground.public_map import secret_door_runs

Sighted: TypeAlias = Wall | Prop | Area | Stairs | Label | Lamp | Switch

_LAYERS = ("walls", "props", "areas", "stairs", "labels", "lamps", "switches")
_WALL_END = 0.2
_INSET = WALL_SHOWN + 0.02
_ROOMY = 4.0
"""Square metres above which a dab of the brush could fall inside a thing and miss its edge."""


def updated(known: Floor, real: Floor, visible: Sequence[BaseGeometry], revealed: GroundBitmap) -> Floor:
    """What is known after looking at this ground; the very same object if that teaches nothing."""
    changes = {}
    for layer in _LAYERS:
        old, actual = getattr(known, layer), getattr(real, layer)
        new = _layer(old, actual, visible, revealed, secret_door_runs(actual) if layer == "walls" else ())
        if new != old:
            changes[layer] = new
    return known.but(**changes) if changes else known


def _layer(
    old: tuple[Sighted, ...],
    actual: tuple[Sighted, ...],
    visible: Sequence[BaseGeometry],
    revealed: GroundBitmap,
    runs: Sequence[Sequence[Wall]],
) -> tuple[Sighted, ...]:
    present = {thing.id: thing for thing in actual}
    things = {thing.id: thing for thing in old}
    gone = tuple(thing for thing in old if (real := present.get(thing.id)) is not thing and real != thing)
    learnt = {actual[index].id: actual[index] for index in np.flatnonzero(_in_sight(actual, visible, revealed))}
    for index in np.flatnonzero(_in_sight(gone, visible, revealed)) if gone else ():
        thing = gone[index]
        remains = pieces.remains_of(thing, cast(tuple[Wall, ...], actual)) if isinstance(thing, Wall) else []
        remains = [piece for piece in remains if things.get(piece.id) != piece]

        # A wall that has been holed is remembered whole until the party sees the harm, and not just its far end.
        harmed = pieces.changed_stretches(thing, remains) if isinstance(thing, Wall) and remains else ()
        if harmed and not _in_sight(harmed, visible, revealed).any():
            for piece in remains:
                learnt.pop(piece.id, None)
        else:
            del things[thing.id]
            learnt |= {piece.id: piece for piece in remains}
    things |= learnt
    # A wall with a secret door in it is learnt all at once, as a plain one would be.
    for run in runs:
        if any(wall.id in things for wall in run):
            things = {wall.id: wall.but(door="closed") if wall.secret else wall for wall in run} | things
    return tuple(things[key] for key in sorted(things))


def _in_sight(things: tuple[Sighted, ...], visible: Sequence[BaseGeometry], revealed: GroundBitmap) -> Bools:
    found = _uncovered(things, revealed).copy() if things and revealed.tiles else np.zeros(len(things), bool)
    if not things or not visible:
        return found
    shapes = np.fromiter(visible, object, len(visible))
    (x0, y0, x1, y1), (left, top, right, bottom) = _boxes(things), shapely.bounds(shapes).T[:, :, None]
    near = (x0 <= right) & (y0 <= bottom) & (x1 >= left) & (y1 >= top)
    wanted, cores = near.any(axis=0) & ~found, np.empty(len(things), object)
    cores[wanted] = _cores(things, wanted)
    shapely.prepare(shapes)
    for shape, candidates in zip(shapes, near, strict=True):
        if len(index := (candidates & ~found).nonzero()[0]):
            found[index] = shapely.intersects(shape, cores[index])
    return found


@by_identity(16)
def _boxes(things: tuple[Sighted, ...]) -> Floats:
    if not isinstance(things[0], Wall):
        return np.asarray(shapely.bounds(_outline_cores(things)).T)
    a, b = _wall_cores(things).transpose(1, 2, 0)
    return np.concatenate((np.minimum(a, b), np.maximum(a, b)))


@by_identity(16)
def _uncovered(things: tuple[Sighted, ...], revealed: GroundBitmap) -> Bools:
    cores = _cores(things, np.ones(len(things), bool))
    points, owner = shapely.get_coordinates(shapely.segmentize(cores, 4 * revealed.pixel), return_index=True)
    found = np.zeros(len(things), bool)
    found[owner[fog.contains_each(revealed, points)]] = True
    for index in np.flatnonzero(~found & (shapely.area(cores) > _ROOMY)):
        found[index] = fog.without_shapes(revealed, [cores[index]], revealed.pixel) is not revealed
    return found


def _cores(things: tuple[Sighted, ...], chosen: Bools) -> Objects:
    """Each chosen thing without its rim. Sight reaches a little way into a wall, and must not touch what is behind."""
    if not isinstance(things[0], Wall):
        return _outline_cores(things)[chosen]
    ends = _wall_cores(things)[chosen]
    lines, dots = np.asarray(shapely.linestrings(ends)), (ends[:, 0] == ends[:, 1]).all(axis=1)
    lines[dots] = shapely.points(ends[dots, 0])
    return lines


@by_identity(4)
def _wall_cores(walls: tuple[Sighted, ...]) -> Floats:
    a, b = ends_of_floor(cast(tuple[Wall, ...], walls)).reshape(2, 2, -1).transpose(0, 2, 1)
    inset = (b - a) * (_WALL_END / np.maximum(np.hypot(*(b - a).T), 2.01 * _WALL_END))[:, None]
    return np.stack((a + inset, b - inset), axis=1)


@by_identity(32)
def _outline_cores(things: tuple[Sighted, ...]) -> Objects:
    return np.fromiter((_core(thing) for thing in things if not isinstance(thing, Wall)), object, len(things))


def _core(thing: Prop | Area | Stairs | Label | Lamp | Switch) -> BaseGeometry:
    if isinstance(thing, Label | Lamp | Switch):
        return shapely.Point(thing.at)
    core = widened(polygon(thing.outline), -_INSET)
    return shapely.MultiPoint(thing.outline).centroid if core.is_empty else core
