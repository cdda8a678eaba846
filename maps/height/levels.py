"""How high each floor stands, and which floors are open to one another."""

from dataclasses import dataclass

from maps.base import limits
from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.model.map import Floor, Map, Stairs

STOREY = 3.0
"""Floors are this far apart unless the map says otherwise."""
_JOISTS = 0.5
"""A ceiling this near the floor above reaches it, or sight would slip between the two."""


@dataclass(frozen=True)
class Level:
    """A floor with its heights worked out, in metres above the map's zero."""

    floor: Floor
    elevation: float
    top: float
    """How high its full walls and its roofs reach."""
    stairwells: tuple[Stairs, ...]
    """The stairs and ladders that cut an opening in its slab."""
    is_open: bool
    """Whether there is a floor below, and a gap in the slab through which to see it."""

    @property
    def id(self) -> int:
        return self.floor.id


def levels(on: Map) -> tuple[Level, ...]:
    """The map's floors, lowest first."""
    return _levels(on.floors)


def level_of(on: Map, floor_id: int) -> Level:
    floor = on.floor(floor_id)
    return next(level for level in levels(on) if level.floor is floor)


def floor_below(on: Map, floor_id: int) -> Floor | None:
    """The next floor down, whether or not it can be seen from this one."""
    elevation = level_of(on, floor_id).elevation
    return next((level.floor for level in reversed(levels(on)) if level.elevation < elevation), None)


def open_levels(on: Map, floor_id: int) -> tuple[Level, ...]:
    """A floor and all that no whole slab shuts off from it, lowest first."""
    on.floor(floor_id)
    return next(run for run in _runs(on.floors) if any(level.id == floor_id for level in run))


def open_to(on: Map, floor_id: int) -> tuple[int, ...]:
    """The ids of the other floors that might be seen from this one, lowest first. Most maps have none."""
    if len(on.floors) == 1:
        return ()
    return tuple(level.id for level in open_levels(on, floor_id) if level.id != floor_id)


def check_open_floors(on: Map) -> None:
    """Refuses a map on which a line of fire could run through more floors than the limit."""
    if max(map(len, _runs(on.floors))) > limits.OPEN_FLOORS:
        raise Refusal(f"At most {limits.OPEN_FLOORS} floors in a row can be open to one another. Leave a slab whole.")


@by_identity(8)
def _levels(floors: tuple[Floor, ...]) -> tuple[Level, ...]:
    heights: dict[int, float] = {}
    for floor in floors:
        usual = max(heights.values(), default=-STOREY) + STOREY
        heights[floor.id] = usual if floor.elevation is None else floor.elevation

    found: list[Level] = []
    for floor in sorted(floors, key=lambda floor: heights[floor.id]):
        elevation = heights[floor.id]
        above = min((height for height in heights.values() if height > elevation), default=None)
        top = elevation + (floor.ceiling or STOREY)
        if above is not None and (floor.ceiling is None or 0 < above - top <= _JOISTS):
            top = above

        down = (stairs for stairs in floor.stairs if heights.get(stairs.to_floor, elevation) < elevation)
        wells = tuple(stairs for stairs in down if stairs.kind != "lift") if floor.slab.stairwells else ()
        has_gaps = floor.slab.rings is not None or bool(wells)
        found.append(Level(floor, elevation, top, wells, has_gaps and bool(found) and found[-1].elevation < elevation))
    return tuple(found)


@by_identity(8)
def _runs(floors: tuple[Floor, ...]) -> list[tuple[Level, ...]]:
    runs: list[tuple[Level, ...]] = []
    for level in _levels(floors):
        runs.append((*runs.pop(), level) if level.is_open else (level,))
    return runs
