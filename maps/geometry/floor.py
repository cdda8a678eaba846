"""The prepared geometry of a floor, which sight, cover, areas and paths all read."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from maps.base.caching import RecentItems
from maps.base.limits import OPEN_FLOORS
from maps.geometry.panels import Panels
from maps.geometry.plates import Plate
from maps.geometry.solids import Solids, raised_ground, standing_on
from maps.geometry.walls import WallPanels, derive, prepare
from maps.model.map import Extent, Floor, Grid, Map, Point

_KEPT = 2 * OPEN_FLOORS + 4
"""Room for the floors that are open to one another, each as it is and as the players remember it, and a few edits."""
_LARGER = 8

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class OtherFloors:
    """What a floor's geometry needs besides, to answer for an eye on another floor. Heights are above its own."""

    eye_floor: int
    floors: "Mapping[int, tuple[FloorGeometry, float]]"
    """By id, each floor's own geometry and its height."""
    plates: tuple[Plate, ...]


@dataclass(frozen=True, eq=False)
class FloorGeometry(Extent):
    """A floor's walls, props and raised ground as arrays, with the answers worked out from them so far."""

    floor: Floor
    grid: Grid
    width: float
    height: float
    walls: WallPanels
    raised: Solids
    standing: Solids
    """Props and smoke."""
    panels: Panels
    """Those of the walls, the raised ground and what stands on it."""
    answers: dict[object, Any] = field(default_factory=dict)
    others: OtherFloors | None = None
    """Set by `maps.height.stack.between`. Then `panels` has those of every floor, and only sight and fire may ask."""

    def floor_at(self, floor_id: int) -> "tuple[FloorGeometry, float]":
        """The geometry of the floor that has this id, and its height above this one."""
        return self.others.floors.get(floor_id, (self, 0.0)) if self.others else (self, 0.0)

    def elevation(self, point: Point) -> float:
        """The height of the raised ground there."""
        return max([0.0, *(solid.top for solid in self.raised.at(point))])


_recent: RecentItems[FloorGeometry] = RecentItems(_KEPT)


def floor_geometry(map: Map, floor_id: int) -> FloorGeometry:
    """The geometry of a floor. Recent ones are found by the identity of their parts, so this is cheap to call often."""
    floor = map.floor(floor_id)
    for known in _recent.items:
        if known.floor is floor and known.grid is map.grid and (known.width, known.height) == (map.width, map.height):
            break
    else:
        known = _nearly_known(map, floor)
    return _recent.use(known)


def recall(geometry: FloorGeometry) -> None:
    """Makes a geometry that the caller has kept a recent one again, so that its answers are not worked out afresh."""
    _recent.use(geometry)


def uncached_floor_geometry(map: Map, floor_id: int) -> FloorGeometry:
    """The geometry of a floor, prepared without reusing any other."""
    floor = map.floor(floor_id)
    return _assemble(map, floor, prepare(floor.walls), None)


def cached_per_floor(
    size: int,
) -> Callable[[Callable[Concatenate[FloorGeometry, P], T]], Callable[Concatenate[FloorGeometry, P], T]]:
    """Keeps a function's latest answers with the geometry that they are about, so that both are dropped together."""

    def decorate(function: Callable[Concatenate[FloorGeometry, P], T]) -> Callable[Concatenate[FloorGeometry, P], T]:
        @wraps(function)
        def remembering(geometry: FloorGeometry, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if remembering not in geometry.answers:
                # The copy has no answers: a cycle would keep old geometry until the collector's rare full pass.
                about_it = partial(function, replace(geometry, answers={}))
                geometry.answers.setdefault(remembering, lru_cache(size)(about_it))
            answer: T = geometry.answers[remembering](*args, **kwargs)
            return answer

        return remembering

    return decorate


def _nearly_known(map: Map, floor: Floor) -> FloorGeometry:
    base = next((known for known in _recent.items if known.floor.walls is floor.walls), None)
    if base is not None:
        return _assemble(map, floor, base.walls, base)
    # To pick the walls that the party knows out of a far larger floor would cost more than starting afresh.
    alike = (known for known in _recent.items if len(known.floor.walls) <= _LARGER * len(floor.walls))
    base = max(alike, key=lambda known: known.walls.shares_with(floor.walls), default=None)
    return _assemble(map, floor, derive(base.walls, floor.walls) if base else prepare(floor.walls), base)


def _assemble(map: Map, floor: Floor, walls: WallPanels, base: FloorGeometry | None) -> FloorGeometry:
    if base and _same(base.floor.areas, floor.areas) and _same(base.floor.props, floor.props):
        same_map = base.grid is map.grid and (base.width, base.height) == (map.width, map.height)
        same_footing = _same(base.floor.stairs, floor.stairs) and base.floor.slab == floor.slab
        if same_map and walls is base.walls and same_footing:
            return replace(base, floor=floor)
        raised, standing = base.raised, base.standing
    else:
        raised = raised_ground(floor.areas)
        standing = standing_on(raised, floor.props, floor.areas)
    panels = walls.panels + (raised.panels + standing.panels)
    return FloorGeometry(floor, map.grid, map.width, map.height, walls, raised, standing, panels)


def _same(these: Sequence[object], those: Sequence[object]) -> bool:
    return these is those or (len(these) == len(those) and all(map(operator.is_, these, those)))
