"""Adding and removing floors, and keeping both ends of their stairs together."""

from maps import limits
from maps.editing import edits
from maps.errors import Refusal
from maps.model import Floor, Map, Stairs


def with_new_floor(on: Map, like: Floor, walls: bool = False) -> Map:
    """The new floor comes last. It has the ground of another and, if wanted, its walls and floor textures."""
    if len(on.floors) >= limits.FLOORS:
        raise Refusal(f"A map has at most {limits.FLOORS} floors.")
    taken = {floor.name for floor in on.floors}
    name = next(name for number in range(len(on.floors) + 1, 1000) if (name := f"Floor {number}") not in taken)
    new = Floor(id=max(floor.id for floor in on.floors) + 1, name=name, ground=like.ground)
    if walls:
        new = new.but(walls=like.walls, areas=tuple(area for area in like.areas if area.kind == "ground"))
    return on.but(floors=(*on.floors, new))


def without_floor(on: Map, floor_id: int) -> Map:
    """The stairs that led to it go too."""
    if len(on.floors) == 1:
        raise Refusal("A map needs at least one floor.")
    return on.but(
        floors=tuple(
            edits.remove(floor, {stairs.id for stairs in floor.stairs if stairs.to_floor == floor_id})
            for floor in on.floors
            if floor.id != floor_id
        )
    )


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
    return changed


def _leading(floor: Floor, to_floor: int) -> dict[int, Stairs]:
    return {stairs.id: stairs for stairs in floor.stairs if stairs.to_floor == to_floor}


def _paired(other: Floor, back_to: int, before: dict[int, Stairs], after: dict[int, Stairs]) -> Floor:
    ends = {stairs.outline: stairs for stairs in _leading(other, back_to).values()}
    for key, was in before.items():
        if (end := ends.pop(was.outline, None)) is None:
            continue
        if key in after:
            other = edits.replace(other, [end.but(outline=after[key].outline)])
        else:
            other = edits.remove(other, {end.id})
    new = [stairs for key, stairs in after.items() if key not in before and stairs.outline not in ends]
    return edits.add(other, [stairs.but(to_floor=back_to) for stairs in new])
