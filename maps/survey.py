"""The prepared geometry of a floor, which sight, cover, areas and paths all read."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np

from maps.geometry.panels import Panels
from maps.geometry.solids import Solids, raised_ground, standing_on
from maps.geometry.walls import WallPanels, derive, prepare
from maps.model import Floor, Grid, Map, Point

_KEPT = 8
"""Room for the GM's floor and the table's, each as it is and as the players remember it, and a few edits."""
_LARGER = 8

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Survey:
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

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def elevation(self, point: Point) -> float:
        """The height of the raised ground there."""
        return float(self.raised.highest(np.array([point], dtype=float))[0]) if self.raised.all else 0.0


_recent: list[Survey] = []


def survey(map: Map, floor_id: int) -> Survey:
    """Recent surveys are found by the identity of what they were made from, so this is cheap to call often."""
    floor = map.floor(floor_id)
    for known in _recent:
        if known.floor is floor and known.grid is map.grid and (known.width, known.height) == (map.width, map.height):
            break
    else:
        known = _nearly_known(map, floor)
    if not _recent or _recent[0] is not known:
        _recent[:] = [known, *(other for other in _recent if other is not known)][:_KEPT]
    return known


def fresh_survey(map: Map, floor_id: int) -> Survey:
    """A survey that owes nothing to any other."""
    floor = map.floor(floor_id)
    return _assemble(map, floor, prepare(floor.walls), None)


def per_survey(size: int) -> Callable[[Callable[Concatenate[Survey, P], T]], Callable[Concatenate[Survey, P], T]]:
    """Keeps a function's latest answers with the survey that they are about, so that both are dropped together."""

    def decorate(function: Callable[Concatenate[Survey, P], T]) -> Callable[Concatenate[Survey, P], T]:
        @wraps(function)
        def remembering(survey: Survey, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if function not in survey.answers:
                # The copy has no answers: a cycle would keep old surveys until the collector's rare full pass.
                survey.answers[function] = lru_cache(size)(partial(function, replace(survey, answers={})))
            return cast(T, survey.answers[function](*args, **kwargs))

        return remembering

    return decorate


def _nearly_known(map: Map, floor: Floor) -> Survey:
    base = next((known for known in _recent if known.floor.walls is floor.walls), None)
    if base is not None:
        return _assemble(map, floor, base.walls, base)
    # To pick the walls that the party knows out of a far larger floor would cost more than starting afresh.
    alike = (known for known in _recent if len(known.floor.walls) <= _LARGER * len(floor.walls))
    base = max(alike, key=lambda known: known.walls.shares_with(floor.walls), default=None)
    return _assemble(map, floor, derive(base.walls, floor.walls) if base else prepare(floor.walls), base)


def _assemble(map: Map, floor: Floor, walls: WallPanels, base: Survey | None) -> Survey:
    if base and _same(base.floor.areas, floor.areas) and _same(base.floor.props, floor.props):
        same_map = base.grid is map.grid and (base.width, base.height) == (map.width, map.height)
        if same_map and walls is base.walls and _same(base.floor.stairs, floor.stairs):
            return replace(base, floor=floor)
        raised, standing = base.raised, base.standing
    else:
        raised = raised_ground(floor.areas)
        standing = standing_on(raised, floor.props, floor.areas)
    panels = walls.panels + (raised.panels + standing.panels)
    return Survey(floor, map.grid, map.width, map.height, walls, raised, standing, panels)


def _same(these: Sequence[object], those: Sequence[object]) -> bool:
    return these is those or (len(these) == len(those) and all(map(operator.is_, these, those)))
