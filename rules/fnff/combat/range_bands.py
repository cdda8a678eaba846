"""Range: the band that a target is in, and what it adds to the defence."""

from dataclasses import dataclass

from maps.model.facts import LineOfFire
from rules.dice.modifiers import Modifier
from rules.firefight.model.house_rules import BANDS
from rules.fnff.model.house_rules import Column, Rules


@dataclass(frozen=True)
class Approach:
    """How an attack comes at its target."""

    line: LineOfFire
    band: int
    column: Column = "single"
    melee: bool = False
    blind: bool = False
    """It fills an area, so smoke and curtains keep no location from it."""
    through: bool = False


def range_modifier(approach: Approach, rules: Rules) -> Modifier | None:
    """What range adds to the defence, from the column for this kind of fire [1988]. None hand to hand."""
    value = getattr(rules.ranges, approach.column)[approach.band]
    label = BANDS[approach.band].capitalize() + (" range" if approach.band else "")
    return None if approach.melee else Modifier("range", value, label)
