"""Objects that are drawn as walls, as other programs outline a car or a bush."""

from collections import defaultdict

from maps.base.caching import by_identity
from maps.model.map import Floor, Point, Thing, Wall

_LARGEST = 15.0
"""An outline that is more metres across than this is a hedge or a cliff, and its walls are picked one by one."""


def whole_object(floor: Floor, thing: Thing) -> list[Thing]:
    """All the walls of the object whose outline this wall is part of. Any other thing is alone."""
    if not (isinstance(thing, Wall) and _outlines_an_object(thing)):
        return [thing]
    meeting, found, unvisited = _outlines_by_end(floor), {thing.id: thing}, [thing]
    while unvisited:
        wall = unvisited.pop()
        joined = [other for end in _ends(wall) for other in meeting[end] if other.id not in found]
        found |= {other.id: other for other in joined}
        unvisited += joined
    sides = zip(*(end for wall in found.values() for end in (wall.a, wall.b)), strict=True)
    return [thing] if any(max(side) - min(side) > _LARGEST for side in sides) else list(found.values())


def _outlines_an_object(wall: Wall) -> bool:
    return (wall.limited or wall.material == "clutter") and not (wall.door or wall.window)


def _ends(wall: Wall) -> list[Point]:
    return [(round(x, 2), round(y, 2)) for x, y in (wall.a, wall.b)]


@by_identity(2)
def _outlines_by_end(floor: Floor) -> dict[Point, list[Wall]]:
    meeting = defaultdict(list)
    for wall in filter(_outlines_an_object, floor.walls):
        for end in _ends(wall):
            meeting[end].append(wall)
    return meeting
