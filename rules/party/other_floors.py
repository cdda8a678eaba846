"""What the party knows of slabs and open air, and who on other floors shows from one."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.caching import by_identity
from maps.height.drops import floor_under
from maps.height.levels import level_of, open_levels, open_to
from maps.height.slabs import open_air, painted
from maps.model.map import Floor, Slab
from maps.model.shapes import Shape, ground, mended, rings_of, widened
from maps.queries.fog import GroundBitmap
from maps.queries.sight import WALL_SHOWN
from rules.battlefield import perception
from rules.model.encounter import Combatant, Encounter
from rules.model.view import FogView
from rules.party import sight
from rules.party.ground.known_ground import within_known


@by_identity(8)
def known_air(encounter: Encounter, floor_id: int) -> Shape:
    """The open air of a floor that the party has seen, or of which it has seen the ground below."""
    air = open_air(encounter.map, floor_id)
    if air.is_empty or encounter.knowledge.mode == "off":
        return air
    whole, height = painted(encounter.map, Slab()), level_of(encounter.map, floor_id).elevation
    lower = (level.id for level in open_levels(encounter.map, floor_id) if level.elevation <= height)
    views = filter(None, (sight.fog_view(encounter, floor) for floor in lower))
    return _air_over(air, *(_known(whole, view.remembered, view.revealed, *view.visible) for view in views))


def with_known_heights(encounter: Encounter, floors: tuple[Floor, ...]) -> tuple[Floor, ...]:
    """The party's floors at their real heights, each with every gap in its slab of which they know a part."""
    on = encounter.map
    if not any(open_to(on, floor.id) for floor in floors):
        return floors
    found = []
    for floor in floors:
        slab = _slab_round(painted(on, Slab()), open_air(on, floor.id), known_air(encounter, floor.id))
        level = level_of(on, floor.id)
        found.append(_placed(floor, _heights(level.elevation, level.top - level.elevation, slab)))
    return tuple(found)


def shown_across(
    encounter: Encounter, floor_id: int, air: Shape, shown: Collection[int], watchers: Sequence[Combatant]
) -> list[Combatant]:
    """Those with the ids `shown` who are on other floors and show from this one.

    They stand under its open `air`, or have a line to someone shown on it, one of the two being among the watchers.
    """
    if not (others := open_to(encounter.map, floor_id)):
        return []
    watching = {who.id for who in watchers}
    here = [who for who in encounter.on_floor(floor_id) if who.id in shown]
    away = [who for who in encounter.combatants if who.floor in others and who.id in shown]
    found = {
        who.id
        for who in away
        if shapely.intersects_xy(air, *who.at) and floor_under(encounter.map, floor_id, who.at) == who.floor
    }
    for viewer in here:
        left = [who for who in away if who.id not in found and {who.id, viewer.id} & watching]
        lines = perception.in_line_of_sight(encounter, viewer, left)
        found |= {who.id for who, in_line in zip(left, lines, strict=True) if in_line}
    return [who for who in away if who.id in found]


@by_identity(16)
def _known(whole: Shape, remembered: GroundBitmap, revealed: GroundBitmap, *visible: BaseGeometry) -> Shape:
    return within_known(whole, FogView(visible, remembered, revealed))


@by_identity(16)
def _air_over(air: Shape, *known: Shape) -> Shape:
    # Sight reaches a little way into a wall, which must not tell of a drop behind it.
    sliver = 0.6 * WALL_SHOWN
    seen = widened(widened(ground(air & shapely.union_all(known)), -sliver), sliver)
    return ground(mended(seen.simplify(1e-4)).normalize())


@lru_cache(16)
def _slab_round(whole: Shape, air: Shape, known: Shape) -> Slab:
    gaps = [gap for gap in shapely.get_parts(air) if gap.intersects(known)]
    return Slab(rings=rings_of(ground(whole - shapely.union_all(gaps)))) if gaps else Slab()


@lru_cache(32)
def _heights(elevation: float, ceiling: float, slab: Slab) -> Floor:
    """The same object for the same heights, so that what was worked out for a floor is found again."""
    return Floor(elevation=elevation, ceiling=ceiling, slab=slab)


@by_identity(16)
def _placed(floor: Floor, heights: Floor) -> Floor:
    return floor.but(elevation=heights.elevation, ceiling=heights.ceiling, slab=heights.slab)
