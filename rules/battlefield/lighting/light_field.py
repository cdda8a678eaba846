"""What light does to a shot at every spot of a floor at once, for the threat map."""

import numpy as np
import shapely

from maps.base.arrays import Bools, Floats, Ints
from maps.height.stack import between
from maps.model.body import EYE
from maps.model.map import Map, Point
from maps.model.shapes import Shape
from maps.queries.light import LEVELS, LIT_AT
from maps.queries.sight import sight
from rules.battlefield.lighting import thermal
from rules.battlefield.lighting.light import ground_behind, is_plain_day, light_at, lighting_on, open_ground_round
from rules.battlefield.lighting.light_rules import light_rules
from rules.model.encounter import Combatant, Encounter

_DARK, _DIM, _BRIGHT = map(LEVELS.index, ("dark", "dim", "bright"))


def light_over(
    encounter: Encounter, shooter: Combatant, target: Combatant, spots: Floats, adjacent: Bools
) -> tuple[Ints, Bools]:
    """For the target on each spot: how well the shooter makes it out, and whether the shot comes from the dark."""
    if is_plain_day(encounter, shooter, [target]) and is_plain_day(encounter, target, [shooter]):
        return np.full(len(spots), _BRIGHT), np.zeros(len(spots), bool)
    apart = np.hypot(*(spots - shooter.at).T)
    warm = np.zeros(len(spots), bool)
    if "thermal" in (shooter.eyes, target.eyes):
        by_heat = _in_sight(thermal.as_heat_sees(encounter.map), shooter, target.floor, EYE[target.stance])
        warm = shapely.intersects_xy(by_heat, *spots.T) & (apart <= light_rules(encounter).thermal)

    # The target would have moved to get there, so its own muzzle flash is over.
    there = np.full(len(spots), _BRIGHT) if target.light else lighting_on(encounter, target.floor).levels_at(spots)
    seen = _by_senses(encounter, shooter, there, apart, adjacent, warm)
    if len(unseen := np.flatnonzero(seen == _DARK)) and not shooter.dazzled:
        backdrop = _in_sight(encounter.map, shooter, target.floor, LIT_AT)
        seen[unseen[_outlined(encounter, target.floor, shooter.at, spots[unseen], backdrop)]] = _DIM

    here = max(LEVELS.index(light_at(encounter, shooter)), _DIM if shooter.muzzle_flash else _DARK)
    from_the_dark = _by_senses(encounter, target, np.full(len(spots), here), apart, adjacent, warm) == _DARK
    if len(unseen := np.flatnonzero(from_the_dark)) and not target.dazzled:
        backdrop = open_ground_round(encounter, shooter)
        from_the_dark[unseen[_outlined(encounter, shooter.floor, spots[unseen], shooter.at, backdrop)]] = False
    return seen, from_the_dark & (seen != _DARK)


def _in_sight(on: Map, who: Combatant, floor: int, height: float) -> Shape:
    return sight(between(on, who.floor, floor), who.at, EYE[who.stance], height)


def _by_senses(
    encounter: Encounter, viewer: Combatant, levels: Ints, apart: Floats, adjacent: Bools, warm: Bools
) -> Ints:
    """The rules of `light.visibility` but for silhouettes, and thermal sight, for many targets at once."""
    if viewer.eyes == "low_light":
        helped = (levels == _DIM) | ((levels == _DARK) & (apart <= light_rules(encounter).low_light))
        levels = levels + helped
    if viewer.dazzled:
        return np.where(adjacent, np.maximum(levels, _DIM), _DARK)
    if viewer.eyes == "thermal":
        levels = np.where(warm, _BRIGHT, levels)
    return np.where(adjacent, np.maximum(levels, _DIM), levels)


def _outlined(
    encounter: Encounter, floor: int, eyes: Floats | Point, figures: Floats | Point, backdrop: Shape
) -> Bools:
    """Whether bright ground that is part of the backdrop lies straight behind each figure."""
    bright = lighting_on(encounter, floor).lit_part(backdrop, "bright")
    shapely.prepare(bright)
    behind = ground_behind(encounter, eyes, figures)
    return np.asarray(shapely.intersects_xy(bright, behind[..., 0], behind[..., 1]).any(axis=-1))
