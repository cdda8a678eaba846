"""Distance as a rung of the ladder, and what each rung does to a weapon."""

import math

from maps.facts import LineOfFire
from rules.fudge.ladder import IMPOSSIBLE, POOR, TERRIBLE
from rules.fudge.settings import Rules
from rules.fudge.weapons import Weapon

_SLACK = 0.005
"""So that what the card shows as 10.00 m counts as 10 m."""


def band_of(rules: Rules, line: LineOfFire, grappling: bool = False) -> int:
    """Impossible is beyond every weapon."""
    if grappling:
        return TERRIBLE
    if line.adjacent:
        return POOR
    bands = enumerate(rules.bands[POOR - TERRIBLE :], POOR)
    return next((level for level, band in bands if line.distance <= band.metres + _SLACK), IMPOSSIBLE)


def reach_of(rules: Rules, band: int) -> float:
    return rules.bands[max(band, POOR) - TERRIBLE].metres


def modifier_at(rules: Rules, weapon: Weapon, band: int) -> int:
    """Doubling doubles both signs; a steady weapon shrinks a penalty but never turns it into a bonus."""
    if not rules.options.distance_modifiers:
        return 0
    modifier = rules.bands[min(band - TERRIBLE, len(rules.bands) - 1)].modifier * (2 if weapon.doubled else 1)
    return min(0, modifier + weapon.steady) if modifier < 0 else modifier


def harder_to_hit(rules: Rules, metres: float) -> int:
    """What distance adds to the Difficulty To Be Hit."""
    table = rules.to_be_hit
    if metres + _SLACK < table.far_from:
        return 0
    return table.far + table.doubling * math.floor(math.log2((metres + _SLACK) / table.far_from))


def cover_against(rules: Rules, hidden: float) -> int:
    combat = rules.combat
    if not rules.options.cover:
        return 0
    if hidden >= combat.heavy_cover_from - 1e-9:
        return combat.heavy_cover
    return combat.light_cover if hidden >= combat.light_cover_from - 1e-9 else 0
