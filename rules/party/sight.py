"""What the party sees at this moment: which combatants, which ground, and the things on it."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.caching import by_identity
from maps.geometry.floor import FloorGeometry, cached_per_floor, floor_geometry
from maps.geometry.movement import no_footing
from maps.height.levels import open_to
from maps.model.body import EYE
from maps.model.map import Floor, Lamp, Point
from maps.model.shapes import Shape, ground, mended, widened
from maps.queries import fog
from maps.queries.sight import WALL_SHOWN, view, view_in_parts
from rules.battlefield import perception
from rules.battlefield.lighting.light import lighting_on
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.view import FogView
from rules.party.ground import last_seen, lit_ground
from rules.party.ground.known_ground import within_known
from rules.party.ground.public_map import public_floor

_STRAIGHT = 1e-5
"""Metres by which a corner may stray from a line and still count as on it."""


def party(encounter: Encounter) -> list[Combatant]:
    """The combatants on the sides that the players run."""
    sides = {side.id for side in encounter.sides if side.players}
    return [who for who in encounter.combatants if who.side in sides]


@by_identity(4)
def viewers(encounter: Encounter) -> list[Combatant]:
    """Those through whose eyes the table looks. If the one chosen has left the party, the whole party looks."""
    knowledge, members = encounter.knowledge, party(encounter)
    if knowledge.mode not in ("party", "one"):
        return []
    chosen = [who for who in members if knowledge.mode == "one" and who.id == knowledge.viewer]

    # One who is out of the fight sees nothing.
    return [who for who in chosen or members if not system_of(encounter).condition(encounter, who).out]


@by_identity(4)
def seen(encounter: Encounter) -> frozenset[int]:
    """The ids of the combatants that the players may be shown."""
    # The GM's word comes first, and then the party's own always show.
    found = {who.id for who in encounter.combatants if who.shown == "always"}
    found |= {who.id for who in party(encounter) if who.shown != "never"}

    # Anyone else shows while in view, unless hiding.
    others = [who for who in encounter.combatants if who.shown == "when_seen" and not (who.id in found or who.hiding)]
    return frozenset(found | {who.id for who in those_in_view(encounter, others)})


def is_seen_in(before: Encounter, after: Encounter, who: Combatant) -> bool:
    """Whether the party sees a combatant as an action begins, or as it ends."""
    return who.id in seen(before) or who.id in seen(after)


@by_identity(16)
def fog_view(encounter: Encounter, floor_id: int) -> FogView | None:
    """The ground of a floor that is in view, remembered or revealed. It is None when fog is off."""
    if encounter.knowledge.mode == "off":
        return None
    memory = encounter.knowledge.memory(floor_id)
    visible = tuple(ground_in_view(encounter, who) for who in viewers(encounter) if who.floor == floor_id)
    if others := open_to(encounter.map, floor_id):
        across = (ground_across(encounter, who, floor_id) for who in viewers(encounter) if who.floor in others)
        visible += tuple(shape for shape in across if not shape.is_empty)
    return FogView(visible, memory.remembered, memory.revealed)


def in_sight(encounter: Encounter, floor_id: int, at: Point) -> bool:
    """Whether the table shows that spot brightly."""
    known = fog_view(encounter, floor_id)
    if known is None or fog.contains(known.revealed, at):
        return True
    return any(shapely.intersects_xy(shape, *at) for shape in known.visible)


@by_identity(8)
def light_in_view(encounter: Encounter, floor_id: int) -> list[tuple[Lamp, Shape]]:
    """The light that the party sees on a floor: each lamp, with the ground on which it is seen to fall.

    Light on seen ground shows even if its source does not, so a guard's torch comes round the corner before he does.
    """
    light, known = lighting_on(encounter, floor_id), fog_view(encounter, floor_id)
    if not light.pools:
        return []
    if known is None:
        return [(pool.lamp, pool.ground) for pool in light.pools]
    parts = {pool.lamp: part for pool, part in lit_ground.light_in_sight(encounter, floor_id, viewers(encounter))}
    if known.revealed.tiles:
        for pool in light.pools:
            shown = within_known(pool.ground, FogView((), fog.GroundBitmap(), known.revealed))
            parts[pool.lamp] = ground(shown | parts.get(pool.lamp, shown))
    return [(lamp, _tidy_lit_view(part)) for lamp, part in parts.items() if not part.is_empty]


def known_floor(encounter: Encounter, floor_id: int) -> Floor:
    """The floor as the party believes it to be: what is in view as it is, and the rest as it was last seen."""
    real, known = encounter.map.floor(floor_id), fog_view(encounter, floor_id)
    if known is None:
        return public_floor(real, real)
    remembered = encounter.knowledge.memory(floor_id).things
    return public_floor(_brought_up_to_date(remembered, real, known.revealed, *known.visible), real)


def ground_in_view(encounter: Encounter, who: Combatant) -> Shape:
    """The ground that one combatant sees, on its own floor."""
    if not lit_ground.sees_as_by_day(encounter, who, who.floor):
        return _tidy_lit_view(lit_ground.ground_made_out(encounter, who, who.floor))
    facing = who.facing if encounter.knowledge.by_facing else None
    return _tidy_view(floor_geometry(encounter.map, who.floor), who.at, EYE[who.stance], facing)


def ground_across(encounter: Encounter, who: Combatant, floor_id: int) -> Shape:
    """The ground that one combatant sees of another floor. Its open air is no ground."""
    geometry = lit_ground.looking_at(encounter.map, who, floor_id)
    if lit_ground.sees_as_by_day(encounter, who, floor_id):
        shape = view(geometry, who.at, EYE[who.stance], who.facing if encounter.knowledge.by_facing else None)
    else:
        shape = lit_ground.ground_made_out(encounter, who, floor_id)
    return _without_air(shape, no_footing(geometry))


@by_identity(128)
def _without_air(shape: Shape, air: Shape) -> Shape:
    return _tidied(ground(shape - widened(air, -WALL_SHOWN)))


def ground_glimpsed(encounter: Encounter, who: Combatant, at: Point, facing: float) -> tuple[Shape, ...]:
    """The ground that a combatant sees in passing a point. It is only to be remembered, so it is left untidy."""
    if not lit_ground.sees_as_by_day(encounter, who, who.floor):
        # A carried light comes along.
        passing = who.but(at=at, facing=facing)
        return (
            lit_ground.ground_made_out(
                encounter.with_combatants(passing) if who.light else encounter, passing, who.floor
            ),
        )
    geometry = floor_geometry(encounter.map, who.floor)
    return view_in_parts(geometry, at, EYE[who.stance], facing if encounter.knowledge.by_facing else None)


def those_in_view(encounter: Encounter, others: Sequence[Combatant]) -> list[Combatant]:
    """Those of the others whom the fog does not cover."""
    knowledge = encounter.knowledge
    if knowledge.mode == "off":
        return list(others)
    if knowledge.mode == "by_hand":
        return [who for who in others if fog.contains(knowledge.memory(who.floor).revealed, who.at)]
    looks = [
        perception.sees(encounter, viewer, others, facing_only=knowledge.by_facing) for viewer in viewers(encounter)
    ]
    return [who for index, who in enumerate(others) if any(look[index] for look in looks)]


@cached_per_floor(48)
def _tidy_view(geometry: FloorGeometry, at: Point, eye: float, facing: float | None) -> Shape:
    return _tidied(view(geometry, at, eye, facing))


def _tidied(shape: Shape) -> Shape:
    """The shape without the corners in straight edges, which tell where unseen walls and secret doors join."""
    rough = shapely.set_precision(shape, _STRAIGHT / 10)
    return ground(mended(rough.simplify(_STRAIGHT)).normalize())


_tidy_lit_view = by_identity(128)(_tidied)


@by_identity(4)
def _brought_up_to_date(known: Floor, real: Floor, revealed: fog.GroundBitmap, *visible: BaseGeometry) -> Floor:
    return last_seen.updated(known, real, visible, revealed)
