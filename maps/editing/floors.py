"""Adding and removing floors, and keeping both ends of their stairs together."""

from collections.abc import Collection
from itertools import pairwise

from maps.base import limits
from maps.base.errors import Refusal
from maps.editing import edits
from maps.editing.daylight import time_of_day
from maps.editing.heights import grounded
from maps.height.levels import check_open_floors, levels
from maps.model.map import Floor, Map, Outline, Stairs, StairsKind


def with_new_floor(on: Map, like: Floor, walls: bool = False) -> Map:
    """The map with a new highest floor, which has another's ground and, if wanted, its walls and floor textures."""
    if len(on.floors) >= limits.FLOORS:
        raise Refusal(f"A map has at most {limits.FLOORS} floors.")
    taken = {floor.name for floor in on.floors}
    name = next(name for number in range(len(on.floors) + 1, 1000) if (name := f"Floor {number}") not in taken)
    new = Floor(id=max(floor.id for floor in on.floors) + 1, name=name, ground=like.ground, ambient=time_of_day(on))
    if walls:
        new = new.but(walls=like.walls, areas=tuple(area for area in like.areas if area.kind == "ground"))
    return on.but(floors=(*on.floors, new))


def without_floor(on: Map, floor_id: int) -> Map:
    """The map without a floor, and without the stairs that led to it."""
    if len(on.floors) == 1:
        raise Refusal("A map needs at least one floor.")
    floors = tuple(
        edits.remove(floor, {stairs.id for stairs in floor.stairs if stairs.to_floor == floor_id})
        for floor in on.floors
        if floor.id != floor_id
    )
    return grounded(on.but(floors=floors))


def with_way_between(on: Map, kind: StairsKind, outline: Outline, floor_ids: Collection[int]) -> Map:
    """The map with stairs, a ladder or a lift that joins these floors, each to the next above it."""
    stops = [level.id for level in levels(on) if level.id in floor_ids]
    if len(stops) < 2:
        raise Refusal("Choose at least two floors to join.")
    for lower, upper in pairwise(stops):
        on = with_stairs_paired(on, edits.add(on.floor(lower), [Stairs(outline=outline, to_floor=upper, kind=kind)]))
    check_open_floors(on)
    return on


def renamed(on: Map, floor: Floor, name: str) -> Floor:
    if not (name := name.strip()):
        raise Refusal("A floor needs a name.")
    if name != floor.name and any(other.name == name for other in on.floors):
        raise Refusal("Another floor has that name.")
    return floor.but(name=name)


def with_stairs_paired(on: Map, floor: Floor) -> Map:
    """The map with this floor changed. Stairs that were drawn, moved or removed are so at their other end too."""
    old, changed = on.floor(floor.id), on.with_floor(floor)
    if old.stairs is floor.stairs:
        return changed
    for other in on.floors:
        before, after = _leading(old, other.id), _leading(floor, other.id)
        if other.id != floor.id and before != after:
            changed = changed.with_floor(_paired(other, floor.id, before, after))
    return _with_shafts_moved(changed, old, floor)


def _with_shafts_moved(on: Map, old: Floor, new: Floor) -> Map:
    """A lift that was moved on one floor moves on all that it serves."""
    was = {stairs.id: stairs.outline for stairs in old.stairs if stairs.kind == "lift"}
    moves = {was[lift.id]: lift.outline for lift in new.stairs if was.get(lift.id, lift.outline) != lift.outline}
    for floor in on.floors if moves else ():
        left = [lift for lift in floor.stairs if lift.kind == "lift" and lift.outline in moves]
        if left:
            on = on.with_floor(edits.replace(floor, [lift.but(outline=moves[lift.outline]) for lift in left]))
    return on


def _leading(floor: Floor, to_floor: int) -> dict[int, Stairs]:
    return {stairs.id: stairs for stairs in floor.stairs if stairs.to_floor == to_floor}


def _paired(other: Floor, back_to: int, before: dict[int, Stairs], after: dict[int, Stairs]) -> Floor:
    ends = {stairs.outline: stairs for stairs in _leading(other, back_to).values()}
    for key, was in before.items():
        if (end := ends.pop(was.outline, None)) is None:
            continue
        if key in after:
            other = edits.replace(other, [end.but(outline=after[key].outline, kind=after[key].kind)])
        else:
            other = edits.remove(other, {end.id})
    new = [stairs for key, stairs in after.items() if key not in before and stairs.outline not in ends]
    return edits.add(other, [stairs.but(to_floor=back_to) for stairs in new])
