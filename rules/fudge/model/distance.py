"""Distance as a rung of the ladder, and what each rung does to a weapon."""

import math

from maps.model.facts import LineOfFire
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import FAIR, IMPOSSIBLE, MEDIOCRE, POOR, TERRIBLE
from rules.fudge.model.weapons import Weapon

_SLACK = 0.005
"""So that what the card shows as 10.00 m counts as 10 m."""


def band_of(rules: Rules, line: LineOfFire, grappling: bool = False) -> int:
    """The distance of a line of fire, as a rung of the ladder (Firefight!, Distance Modifiers)."""
    # Terrible distance is grappling, and Poor is the next square.
    if grappling:
        return TERRIBLE
    if line.adjacent:
        return POOR

    # Beyond that, the metres decide (house default). Impossible is out of every weapon's range.
    bands = enumerate(rules.bands[POOR - TERRIBLE :], POOR)
    return next((level for level, band in bands if line.distance <= band.metres + _SLACK), IMPOSSIBLE)


def reach_of(rules: Rules, band: int) -> float:
    """The metres at which a distance band ends.

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import GOOD
    >>> reach_of(preset(), FAIR), reach_of(preset(), GOOD)
    (10.0, 40.0)
    """
    return rules.bands[max(band, POOR) - TERRIBLE].metres


def melee_reach(rules: Rules, farthest: int) -> float:
    """The metres that a weapon listed to this distance reaches in hand (house default).

    >>> from rules.fudge.model.house_rules import preset
    >>> [melee_reach(preset(), listed) for listed in (POOR, MEDIOCRE, FAIR)]
    [1.5, 2.5, 4.0]
    """
    return {MEDIOCRE: rules.combat.long_reach, FAIR: rules.combat.whip_reach}.get(farthest) or reach_of(rules, farthest)


def within(line: LineOfFire, metres: float) -> bool:
    """Whether a line is no longer than a reach. The next square is always within it."""
    return line.adjacent or line.distance <= metres + _SLACK


def shots_have_a_difficulty(rules: Rules) -> bool:
    """Whether range sets a difficulty, as in Core. Firefight! and Death Munchkin have their own rules for distance."""
    return rules.options.opposed and not rules.options.distance_modifiers


def shot_difficulty(rules: Rules, farthest: int, band: int) -> int:
    """What a shot or a throw must reach, whatever the defender rolls (Fudge SRD; the levels are house defaults).

    It is Good in the weapon's farthest band, and a level less for each band nearer, down to Poor. For a handgun:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import GREAT, word
    >>> [word(shot_difficulty(preset(), GREAT, band)) for band in range(POOR, GREAT + 1)]
    ['Poor', 'Poor', 'Mediocre', 'Fair', 'Good']
    """
    if not shots_have_a_difficulty(rules):
        return rules.combat.floor
    return max(rules.combat.floor, rules.combat.long_shot - (farthest - band))


def modifier_at(rules: Rules, weapon: Weapon, band: int) -> int:
    """The modifier to an attack with this weapon at this distance (Firefight!, Distance Modifiers).

    Good distance is −2. A shotgun doubles that, and a rifle takes 1 off it:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import GOOD
    >>> guns = Weapon(name="Handgun"), Weapon(name="Shotgun", doubled=True), Weapon(name="Rifle", steady=1)
    >>> [modifier_at(preset("Firefight!"), gun, GOOD) for gun in guns]
    [-2, -4, -1]
    """
    if not rules.options.distance_modifiers:
        return 0

    # "Distance modifiers doubled" doubles a bonus as well as a penalty.
    modifier = rules.bands[min(band - TERRIBLE, len(rules.bands) - 1)].modifier * (2 if weapon.doubled else 1)

    # "+1 vs. distance modifiers" shrinks a penalty, but never turns it into a bonus.
    return min(0, modifier + weapon.steady) if modifier < 0 else modifier


def harder_to_hit(rules: Rules, metres: float) -> int:
    """What distance adds to the Difficulty To Be Hit (Death Munchkin).

    A far attacker adds one level, and each doubling of that distance adds another:

    >>> from rules.fudge.model.house_rules import preset
    >>> [harder_to_hit(preset("Death Munchkin"), metres) for metres in (9, 10, 20, 40)]
    [0, 1, 2, 3]
    """
    table = rules.to_be_hit
    if metres + _SLACK < table.far_from:
        return 0
    return table.far + table.doubling * math.floor(math.log2((metres + _SLACK) / table.far_from))


def cover_against(rules: Rules, hidden: float) -> int:
    """The penalty to an attack on a target with this share of its body hidden (house default).

    >>> from rules.fudge.model.house_rules import preset
    >>> [cover_against(preset(), hidden) for hidden in (0.2, 0.25, 0.6)]
    [0, -1, -2]
    """
    combat = rules.combat
    if not rules.options.cover:
        return 0
    if hidden >= combat.heavy_cover_from - 1e-9:
        return combat.heavy_cover
    return combat.light_cover if hidden >= combat.light_cover_from - 1e-9 else 0
