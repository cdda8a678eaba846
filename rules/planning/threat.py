"""The threat map: the chance of being hit on each spot of a floor, were every enemy to attack once."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Ints
from maps.base.caching import by_identity
from maps.geometry.floor import FloorGeometry, cached_per_floor, floor_geometry
from maps.geometry.movement import no_footing
from maps.geometry.viewpoint import viewpoint
from maps.height.stack import between
from maps.model import grid
from maps.model.body import LOCATIONS, Body, Stance
from maps.model.facts import EYES_SHOW, LineOfFire, share_of_body
from maps.model.map import Point
from maps.queries.cover import field_of_fire
from maps.queries.light import LEVELS
from rules.battlefield.distances import ARMS_LENGTH
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.lighting.light_field import light_over
from rules.battlefield.perception import floors_reached
from rules.battlefield.targets import barrier_problem
from rules.dice.odds import percent
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Heat, Mark
from rules.party.reach import reach_of
from rules.planning.alliances import foes_of

_SPOTS = 10_000
_FINEST = 0.25
_WEIGHTS = np.array([share_of_body({location: float(location == one) for location in LOCATIONS}) for one in LOCATIONS])
_HEAD, _TORSO = LOCATIONS.index("head"), LOCATIONS.index("torso")


@dataclass(frozen=True)
class Threat:
    """Whose danger, in which stance, and from which side: None is all of its enemies."""

    to: int
    stance: Stance = "standing"
    side: int | None = None


@dataclass(frozen=True, eq=False)
class ThreatMap:
    """The chance of being hit on each square of a floor."""

    step: float
    chances: Floats
    """Rows of squares from the map's corner."""
    within_reach: Bools
    shooters: int
    safest: Point | None
    """Within reach; of equally safe spots, the nearest."""

    def chance_at(self, point: Point) -> float | None:
        column, row = (math.floor(metres / self.step) for metres in point)
        rows, columns = self.chances.shape
        return float(self.chances[row, column]) if 0 <= row < rows and 0 <= column < columns else None

    def figures(self) -> tuple[Figure, ...]:
        chances = self.chances.astype(np.float32)
        if self.safest is None:
            return (Heat((0.0, 0.0), self.step, chances),)
        return (
            Heat((0.0, 0.0), self.step, chances),
            # A second coat makes the ground within reach stand out.
            Heat((0.0, 0.0), self.step, np.where(self.within_reach, chances, np.nan)),
            Mark("walk", self.safest, f"Safest {percent(self.chance_at(self.safest) or 0)}"),
        )


@dataclass(frozen=True, eq=False)
class _ExposedSpots:
    """The spots on which something of a figure shows to one shooter, with the facts of each."""

    spots: Ints
    exposed: Floats
    distance: Floats
    around_corner: Bools
    adjacent: Bools

    def line(self, index: int, light: int, from_the_dark: bool) -> LineOfFire:
        exposed = dict(zip(LOCATIONS, self.exposed[index].tolist(), strict=True))
        return LineOfFire(
            float(self.distance[index]),
            bool(self.adjacent[index]),
            exposed=exposed,
            unshielded=exposed,
            around_corner=bool(self.around_corner[index]),
            light=LEVELS[light],
            from_the_dark=from_the_dark,
        )


def threat_map(encounter: Encounter, floor: int, threat: Threat) -> ThreatMap | None:
    """Works out a threat map, or gives None when that character is not there."""
    *_, found = shading(encounter, floor, threat)
    return found


def shading(encounter: Encounter, floor: int, threat: Threat) -> Iterator[ThreatMap | None]:
    """Works out `threat_map` in steps, for a window: it yields None after each shooter, and the map last."""
    if (target := encounter.find(threat.to)) is None:
        yield None
        return
    ground = floor_geometry(encounter.map, floor)
    step, points = _squares(ground)
    floors = floors_reached(encounter, floor)
    shooters = [foe for foe in foes_of(encounter, target) if foe.floor in floors and threat.side in (None, foe.side)]
    posed = target.but(stance=threat.stance, floor=floor)
    supposed = encounter.with_combatants(posed)
    unhit = np.ones(points.shape[:2])
    for shooter in shooters:
        exposure = _exposed_spots(
            between(encounter.map, shooter.floor, floor), Body(shooter.at, shooter.stance), threat.stance
        )
        chances = _hit_chances(supposed, shooter, posed, exposure)

        # A blow needs a clear way at arm height, which a line of sight through glass does not show.
        if system_of(encounter).tactics.useful_range(supposed, shooter) <= ARMS_LENGTH:
            for index in np.flatnonzero(chances).tolist():
                x, y = points.reshape(-1, 2)[exposure.spots[index]].tolist()
                if barrier_problem(supposed, shooter, posed.but(at=(x, y))):
                    chances[index] = 0
        unhit.ravel()[exposure.spots] *= 1 - chances
        yield None
    found = ThreatMap(step, 1 - unhit, np.zeros(unhit.shape, bool), len(shooters), None)
    yield _with_reach(found, encounter, target, points) if target.floor == floor and shooters else found


@by_identity(2)
def threat_figures(encounter: Encounter, floor: int, threat: Threat) -> tuple[Figure, ...]:
    found = threat_map(encounter, floor, threat)
    return found.figures() if found else ()


@cached_per_floor(1)
def _squares(ground: FloorGeometry) -> tuple[float, Floats]:
    """Their side, and their middles by row and column."""
    step = _FINEST * math.ceil(math.sqrt(ground.width * ground.height / _SPOTS) / _FINEST)
    across, down = ((np.arange(max(1, round(side / step))) + 0.5) * step for side in (ground.width, ground.height))
    return step, np.stack(np.meshgrid(across, down), axis=-1)


@cached_per_floor(64)
def _exposed_spots(ground: FloorGeometry, shooter: Body, stance: Stance) -> _ExposedSpots:
    points = _squares(ground)[1].reshape(-1, 2)
    field = field_of_fire(ground, shooter, points, stance)
    spots = np.flatnonzero(field.exposed.any(axis=1) & ~shapely.contains_xy(no_footing(ground), points))
    adjacent, level = np.zeros(len(spots), bool), viewpoint(ground, shooter.at, 0.0).ground
    next_cell = max(grid.ADJACENT, min(ground.grid.cell, grid.WIDEST_NEIGHBOUR))
    near = np.flatnonzero(field.distance[spots] <= 3 * next_cell)
    rises = np.abs(ground.raised.highest(points[spots[near]]) - level)
    for index in near[rises <= grid.ADJACENT].tolist():
        x, y = points[spots[index]].tolist()
        adjacent[index] = grid.adjacent(ground.grid, shooter.at, (x, y))
    return _ExposedSpots(spots, field.exposed[spots], field.distance[spots], field.around_corner[spots], adjacent)


def _hit_chances(encounter: Encounter, shooter: Combatant, target: Combatant, exposure: _ExposedSpots) -> Floats:
    """Among spots that are otherwise alike, the odds change in a few steps as more of the body shows.
    So the rules are asked only enough to find those steps."""
    system = system_of(encounter)
    bands = np.searchsorted([ring.radius for ring in system.rings(encounter, shooter)], exposure.distance)
    least = np.minimum(fire_rules(encounter).least_showing / 100, exposure.exposed.max(axis=1))
    torso = (exposure.exposed[:, _TORSO] > 0) & (exposure.exposed[:, _TORSO] >= least)
    eyes = exposure.exposed[:, _HEAD] >= EYES_SHOW
    spots = _squares(floor_geometry(encounter.map, target.floor))[1].reshape(-1, 2)[exposure.spots]
    light, from_the_dark = light_over(encounter, shooter, target, spots, exposure.adjacent)
    setting = 8 * bands + 2 * light + from_the_dark
    kinds = 16 * setting + 8 * exposure.adjacent + 4 * exposure.around_corner + 2 * torso + eyes
    order = np.lexsort((exposure.exposed @ _WEIGHTS, kinds))
    chances = np.full(len(order), np.nan)

    def ask(place: int) -> float:
        index = order[place]
        line = exposure.line(index, light[index], bool(from_the_dark[index]))
        return system.tactics.hit_chance(encounter, shooter, target, line)

    for first, beyond in pairwise((*np.unique(kinds[order], return_index=True)[1].tolist(), len(order))):
        _fill(chances, first, beyond - 1, ask)
    return np.asarray(chances[np.argsort(order)])


def _fill(chances: Floats, first: int, last: int, ask: Callable[[int], float]) -> None:
    for end in (first, last):
        if math.isnan(chances[end]):
            chances[end] = ask(end)
    if chances[first] == chances[last]:
        chances[first:last] = chances[first]
    elif last - first > 1:
        _fill(chances, first, (first + last) // 2, ask)
        _fill(chances, (first + last) // 2, last, ask)


def _with_reach(found: ThreatMap, encounter: Encounter, who: Combatant, points: Floats) -> ThreatMap:
    if (reach := reach_of(encounter, who)) is None:
        return found
    x, y = points[..., 0], points[..., 1]
    within = shapely.contains_xy(reach.outline(), x, y)
    # The safest spot leaves room for a base, and is not one that somebody else has.
    roomy = shapely.contains_xy(reach.outline().buffer(-who.size / 3), x, y)
    for other in encounter.on_floor(who.floor):
        if other.id != who.id:
            roomy &= np.hypot(x - other.at[0], y - other.at[1]) >= (who.size + other.size) / 2
    if not roomy.any():
        return found
    spots = points[roomy]
    best = spots[np.lexsort((np.hypot(*(spots - who.at).T), found.chances[roomy].round(4)))[0]]
    return replace(found, within_reach=within, safest=(float(best[0]), float(best[1])))
