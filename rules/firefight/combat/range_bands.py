"""Range: the band that a target is in."""

from bisect import bisect_left

from maps.base.words import metres
from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.battlefield import perception
from rules.battlefield.distances import ARMS_LENGTH
from rules.firefight.combat.situation import Situation
from rules.firefight.model.house_rules import BANDS, SharedRules
from rules.model.view import Ring

ROUNDING_SLACK = 1e-9


def band_of(line: LineOfFire, weapon_range: float, rules: SharedRules) -> int | None:
    """The range band of a shot, as a place in BANDS. None beyond extreme range."""
    # Point blank is adjacent [2020].
    if line.adjacent:
        return 0

    # Close reaches a quarter of the weapon's range, medium half, long all of it and extreme double [2020].
    band = bisect_left(rules.bands.edges(weapon_range), line.distance - ROUNDING_SLACK) + 1
    return band if band < len(BANDS) else None


def band_in_words(band: int | None) -> str:
    """A band's name: "point blank", "medium range"."""
    return "out of range" if band is None else BANDS[band] + (" range" if band else "")


def range_in_words(line: LineOfFire, band: int | None) -> str:
    """A target's distance, band and cover, for the card."""
    return ", ".join(filter(None, (metres(line.distance), band_in_words(band), perception.behind_what(line))))


def out_of_range(situation: Situation, name: str, reach: float) -> str:
    """The refusal for a target beyond extreme range."""
    return f"{name} is out of range: the most is {metres(situation.rules.bands.edges(reach)[-1])}."


def band_rings(at: Point, weapon_range: float, rules: SharedRules) -> list[Ring]:
    """The range bands of a weapon, as rings round whoever holds it."""
    edges = zip(rules.bands.edges(weapon_range), BANDS[1:], strict=True)
    further = [Ring("range", at, edge, band) for edge, band in edges if edge > ARMS_LENGTH]
    return [Ring("range", at, ARMS_LENGTH, BANDS[0]), *further]
