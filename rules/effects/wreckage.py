"""What an action broke, found by comparing the floor before it and after."""

import math
from collections.abc import Iterator

import shapely

from maps.model.map import Floor, Point, Prop, Wall
from maps.model.shapes import polygon
from maps.queries import pieces
from rules.model.marks import WIDEST_MARK, FightMark

_HEAP = 0.9
"""The metres of broken wall or pane that make one heap."""
_ON_THE_LINE, _SLIVER = 1e-3, 0.05


def wreckage(before: Floor, after: Floor) -> Iterator[FightMark]:
    """The glass and the rubble of every pane, wall, door, prop and lamp that has been broken."""
    if before.walls is not after.walls:
        standing = set(map(id, after.walls))
        for wall in before.walls:
            if id(wall) not in standing:
                yield from _of_wall(after.id, wall, pieces.remains_of(wall, after.walls))
    left = {prop.id for prop in after.props}
    yield from (_of_prop(after.id, prop) for prop in before.props if prop.id not in left)
    whole = {lamp.id for lamp in before.lamps if not lamp.broken}
    for lamp in after.lamps:
        if lamp.broken and lamp.id in whole:
            yield FightMark(kind="glass", floor=after.id, at=lamp.at, radius=0.5, material="glass")


def _of_wall(floor: int, wall: Wall, remains: list[Wall]) -> Iterator[FightMark]:
    if wall.window and not wall.window.broken:
        glazed = [piece for piece in remains if piece.window and not piece.window.broken]
        for at in _gaps(wall, glazed):
            yield FightMark(kind="glass", floor=floor, at=at, radius=_HEAP, material="glass")
    for at in _gaps(wall, remains):
        yield _heap(floor, at, _HEAP, wall)


def _of_prop(floor: int, prop: Prop) -> FightMark:
    shape = polygon(prop.outline)
    middle = shapely.MultiPoint(prop.outline).centroid
    return _heap(floor, (middle.x, middle.y), min(0.4 + 0.5 * math.sqrt(shape.area), WIDEST_MARK), prop)


def _heap(floor: int, at: Point, radius: float, thing: Wall | Prop) -> FightMark:
    # The pieces of a secret door must not tell it from a wall.
    material = None if isinstance(thing, Wall) and thing.secret else thing.material
    return FightMark(
        kind="glass" if material == "glass" else "rubble", floor=floor, at=at, radius=radius, material=material
    )


def _gaps(wall: Wall, remains: list[Wall]) -> Iterator[Point]:
    """Points along the stretches of a wall where none of these pieces stands."""
    covered = shapely.union_all([shapely.LineString([piece.a, piece.b]).buffer(_ON_THE_LINE) for piece in remains])
    for gap in shapely.get_parts(shapely.LineString([wall.a, wall.b]) - covered):
        count = math.ceil(gap.length / _HEAP - 0.2) or 1 if gap.length > _SLIVER else 0
        for number in range(count):
            point = gap.interpolate((number + 0.5) / count, normalized=True)
            yield point.x, point.y
