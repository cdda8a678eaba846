"""The light in a fight: the map's own and what is carried, and how well one combatant makes out another by it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from maps.base.arrays import Floats
from maps.base.caching import by_identity
from maps.geometry.floor import floor_geometry
from maps.height.levels import open_to
from maps.height.spill import spilling
from maps.model import grid
from maps.model.body import EYE
from maps.model.map import Floor, Lamp, LightLevel, Map, Point
from maps.model.shapes import Shape
from maps.queries.light import LEVELS, LIT_AT, Lighting, Pool, ambient_light, is_daylight, lighting, pool_of
from maps.queries.sight import sight_within
from rules.battlefield.fires import firelight
from rules.battlefield.lighting.light_rules import LightRules, light_rules
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter

CARRIED_LIGHTS = {"": "None", "torch": "Torch", "lantern": "Lantern"}
SENSES = {"plain": "Ordinary", "low_light": "Low-light", "thermal": "Thermal"}

_TORCH, _LANTERN = "#d6e4ff", "#ffc470"
_HELD_AT = 0.85
"""A light is carried at this share of its bearer's eye height."""
_SILHOUETTE_STEP = 0.5


@dataclass(frozen=True)
class Visibility:
    """How well a viewer makes out a target, as far as light goes. A target in the dark is unseen."""

    level: LightLevel
    reason: str = ""
    """Why it is not simply the light where the target stands: "muzzle flash"."""


PLAIN = Visibility("bright")


def carried_lamp(encounter: Encounter, who: Combatant) -> Lamp | None:
    """The light that a combatant carries, as a lamp. A torch's beam follows the facing."""
    return _carried(light_rules(encounter), who.light, who.at, who.facing, EYE[who.stance]) if who.light else None


def is_day(encounter: Encounter, floor_id: int) -> bool:
    """Whether it is bright all over a floor. No lamp is worked out to tell."""
    return is_daylight(encounter.map.floor(floor_id))


@by_identity(16)
def lighting_on(encounter: Encounter, floor_id: int) -> Lighting:
    """All the light on a floor. It is the same object for as long as no light has changed."""
    fixed = _fixed_light(encounter.map, floor_id)
    if fixed.daylight:
        return fixed
    carried = _pools(encounter.map, floor_id, lambda floor: _carried_on(encounter, floor))
    return _with_pools(fixed, carried) if carried else fixed


@by_identity(32)
def _fixed_light(on: Map, floor_id: int) -> Lighting:
    """The light of the map's own lamps and fires, with what spills from other floors."""
    own = lighting(floor_geometry(on, floor_id))
    if own.daylight:
        return own
    more = _pools(on, floor_id, lambda floor: firelight(floor) if floor.id == floor_id else _shining_on(floor))
    return _with_pools(own, more) if more else own


def _pools(
    on: Map, floor_id: int, lamps_on: Callable[[Floor], list[Lamp]], spot: Point | None = None
) -> tuple[Pool, ...]:
    """What some lamps light of a floor, from it and from the floors that are open to it."""
    pools = [pool_of(floor_geometry(on, floor_id), lamp) for lamp in lamps_on(on.floor(floor_id))]
    for other in open_to(on, floor_id):
        pools += spilling(on, lamps_on(on.floor(other)), other, floor_id, spot)
    return tuple(pools)


def _shining_on(floor: Floor) -> list[Lamp]:
    return [lamp for lamp in floor.lamps if lamp.shining and lamp.reach] + firelight(floor)


def _carried_on(encounter: Encounter, floor: Floor) -> list[Lamp]:
    return [lamp for who in encounter.on_floor(floor.id) if (lamp := carried_lamp(encounter, who))]


def _light_on_one_spot(encounter: Encounter, floor_id: int, at: Point) -> LightLevel:
    """The same as `lighting_on` says, from just the lamps in reach, so that a panel need not wait for the rest."""

    def in_reach(floor: Floor) -> list[Lamp]:
        lamps = _shining_on(floor) + _carried_on(encounter, floor)
        return [lamp for lamp in lamps if math.dist(lamp.at, at) <= lamp.reach]

    pools = _pools(encounter.map, floor_id, in_reach, at)
    return ambient_light(encounter.map.floor(floor_id)).with_pools(pools).level_at(at)


def light_at(encounter: Encounter, who: Combatant) -> LightLevel:
    """The light where a combatant stands. Whoever carries a light counts as in bright light."""
    return "bright" if who.light else lighting_on(encounter, who.floor).level_at(who.at)


def is_plain_day(encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant]) -> bool:
    """Whether light makes no difference to what this viewer sees of these targets."""
    floors = {target.floor for target in targets}
    return not viewer.dazzled and all(is_day(encounter, floor) for floor in floors)


def visibility(encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant]) -> list[Visibility]:
    """How well the viewer's eyes make out each target, were nothing in the way. Thermal sight is not counted here."""
    if is_plain_day(encounter, viewer, targets):
        return [PLAIN] * len(targets)
    levels = _levels(encounter, targets)
    return [_visibility(encounter, viewer, target, level) for target, level in zip(targets, levels, strict=True)]


def _levels(encounter: Encounter, targets: Sequence[Combatant]) -> list[LightLevel]:
    levels: list[LightLevel] = ["bright"] * len(targets)
    for floor in {target.floor for target in targets}:
        here = [index for index, target in enumerate(targets) if target.floor == floor and not target.light]
        points = np.array([targets[index].at for index in here], dtype=float).reshape(-1, 2)
        for index, level in zip(here, lighting_on(encounter, floor).levels_at(points), strict=True):
            levels[index] = LEVELS[level]
    return levels


def _visibility(encounter: Encounter, viewer: Combatant, target: Combatant, level: LightLevel) -> Visibility:
    adjacent = viewer.floor == target.floor and grid.adjacent(encounter.map.grid, viewer.at, target.at)

    # After a flash grenade one sees only what is adjacent.
    if viewer.dazzled and not adjacent:
        return Visibility("dark", "dazzled")

    # Low-light eyes take dim as bright, and dark as dim within their range.
    low_light_range = light_rules(encounter).low_light
    if viewer.eyes == "low_light" and level == "dim":
        return Visibility("bright", "low-light eyes")
    if viewer.eyes == "low_light" and level == "dark" and math.dist(viewer.at, target.at) <= low_light_range:
        return Visibility("dim", "low-light eyes")
    return _by_eye(encounter, viewer, target, level, adjacent)


def _by_eye(
    encounter: Encounter, viewer: Combatant, target: Combatant, level: LightLevel, adjacent: bool
) -> Visibility:
    if level != "dark":
        return Visibility(level, f"carrying a {target.light}" if target.light else "")

    # Someone in the dark is unseen, but for three things that each make him dim.
    if target.muzzle_flash:
        return Visibility("dim", "muzzle flash")
    if adjacent:
        return Visibility("dim", "dark, but adjacent")
    if _is_silhouetted(encounter, viewer, target):
        return Visibility("dim", "silhouetted")
    return Visibility("dark")


def _is_silhouetted(encounter: Encounter, viewer: Combatant, target: Combatant) -> bool:
    """Whether bright ground lies straight behind the target, with no wall between the two."""
    behind = ground_behind(encounter, viewer.at, target.at)
    bright = behind[lighting_on(encounter, target.floor).levels_at(behind) == LEVELS.index("bright")]
    return bool(len(bright) and shapely.intersects_xy(open_ground_round(encounter, target), *bright.T).any())


def ground_behind(encounter: Encounter, eyes: Floats | Point, figures: Floats | Point) -> Floats:
    """Points along the ground that could outline a figure, straight behind it. Either end may be many points."""
    away = np.subtract(figures, eyes)
    away = away / np.maximum(np.linalg.norm(away, axis=-1, keepdims=True), 1e-9)
    steps = np.arange(_SILHOUETTE_STEP, light_rules(encounter).silhouette + 1e-9, _SILHOUETTE_STEP)
    return np.asarray(np.asarray(figures)[..., None, :] + away[..., None, :] * steps[:, None])


def open_ground_round(encounter: Encounter, who: Combatant) -> Shape:
    """The ground near enough to outline someone, with no wall between."""
    reach = light_rules(encounter).silhouette + 0.1
    return sight_within(floor_geometry(encounter.map, who.floor), who.at, reach, LIT_AT, LIT_AT)


def show_muzzle_flash(step: Step, who: int) -> None:
    """Marks someone as having fired a gun. By day that tells nobody anything."""
    if not (step[who].muzzle_flash or is_day(step.encounter, step[who].floor)):
        step.update_combatant(who, muzzle_flash=True)


def light_notes(encounter: Encounter, who: Combatant) -> list[str]:
    """What the GM should know of someone and the light, in a word or two each. By day there is nothing."""
    notes = ["dazzled"] if who.dazzled else []
    if is_day(encounter, who.floor):
        return notes
    level = "bright" if who.light else _light_on_one_spot(encounter, who.floor, who.at)
    notes.append(f"{who.light} lit" if who.light else "in the dark" if level == "dark" else f"in {level} light")
    if who.muzzle_flash and level == "dark":
        notes.append("shown by muzzle flash")
    return notes if who.senses == "plain" else [*notes, f"{SENSES[who.senses].lower()} sight"]


def light_in_words(level: LightLevel, reason: str = "") -> str:
    """The name on the card for light that hinders a shot: "Dim light", "Dim: muzzle flash"."""
    if level == "dark":
        return f"Firing blind: {reason or 'dark'}"
    return f"Dim: {reason}" if reason else "Dim light"


@lru_cache(256)
def _carried(rules: LightRules, kind: str, at: Point, facing: float, eye: float) -> Lamp:
    height = _HELD_AT * eye
    if kind == "lantern":
        return Lamp(
            at=at, height=height, bright=rules.lantern_bright, dim=rules.lantern_dim, colour=_LANTERN, flicker=True
        )
    beam = Lamp(at=at, height=height, bright=rules.torch_bright, dim=rules.torch_dim, colour=_TORCH)
    return beam.but(cone=rules.torch_cone, facing=facing)


_with_pools = lru_cache(32)(Lighting.with_pools)
