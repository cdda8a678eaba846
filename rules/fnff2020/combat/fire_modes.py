"""Rate of fire and automatic fire: one or two shots, a burst, and full auto."""

from dataclasses import dataclass
from math import ceil
from typing import Literal

from maps.base.words import plural
from rules.dice.modifiers import Modifier
from rules.dice.notation import parse
from rules.dice.odds import Odds, mapped, totals
from rules.firefight.combat.ammunition import rounds_that_hit
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules


@dataclass(frozen=True)
class FireMode:
    """A way to fire a gun."""

    label: str
    verb: str
    kind: Literal["single", "burst", "auto"] = "single"
    rounds: int = 1
    """Those that go with each roll."""
    repeats: int = 1
    """Shots at one target, each with its own roll."""

    def modifier(self, band: int, rules: Rules) -> Modifier | None:
        """A burst is +3 to medium range. Full auto is +1 for each ten rounds at close range, and -1 beyond."""
        if self.kind == "burst" and rules.ranges.burst[band]:
            return Modifier("burst", rules.ranges.burst[band], "Burst")
        tens = self.rounds // rules.automatic.rounds_a_step if self.kind == "auto" else 0
        value = tens * rules.ranges.full_auto[band]
        return Modifier("full_auto", value, f"Full auto, {plural(self.rounds, 'round')}") if value else None

    def hits_by_margin(self, margin: int, rules: Rules) -> int:
        """On full auto one round hits for each point of margin, and at least one [house]."""
        return rounds_that_hit(max(margin, rules.automatic.least_hits), self.rounds)

    def hits_of_burst(self, rolled: int, rules: Rules) -> int:
        """Of a burst, half a d6 hit, rounded up."""
        return max(min(ceil(rolled / rules.automatic.burst_divisor), self.rounds), 1)

    def hits(self, margin: int, rules: Rules) -> Odds[int]:
        """The odds of each number of hits, for a roll that meets its number by this margin."""
        if self.kind == "burst":
            return mapped(totals(parse(rules.automatic.burst_die)), lambda rolled: self.hits_of_burst(rolled, rules))
        return {self.hits_by_margin(margin, rules): 1.0}


ONE_SHOT = FireMode("One shot", "fires at")


def fire_modes(gun: Carried, rules: Rules, band: int | None = None) -> dict[str, FireMode]:
    """The ways in which a gun can be fired now, the usual one first. That is full auto in a band where it gains."""
    most, found = min(gun.rate, gun.loaded), {}
    if gun.automatic and most > 1:
        if gun.kind == "automatic":
            found["burst"] = FireMode("Burst", "fires a burst at", "burst", min(rules.automatic.burst, gun.loaded))
        else:
            found["one"] = ONE_SHOT
        found["auto"] = FireMode("Full auto", "fires on full auto at", "auto", most)
        if band is not None and (gain := found["auto"].modifier(band, rules)) and gain.value > 0:
            found = {"auto": found["auto"]} | found

    # Any other gun fires up to its rate, 1 or 2, in one action.
    elif most > 1:
        found["two"] = FireMode("Two shots", "fires twice at", repeats=2)
    return found | {"one": ONE_SHOT}
