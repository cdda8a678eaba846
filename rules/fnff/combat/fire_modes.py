"""Rate of fire and automatic fire: single shots, two shots, bursts and full auto."""

from dataclasses import dataclass

from maps.base.words import plural
from rules.engine.orders import Choice
from rules.firefight.combat.hits import Damage
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import Half
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Column


@dataclass(frozen=True)
class FireMode:
    """A way to fire a weapon. `repeats` and `most` are as in `Attack`; `half` and `more` as in `Plan`."""

    label: str
    verb: str
    column: Column = "single"
    repeats: int = 1
    most: int = 1
    half: Half = ""
    more: bool = False

    @property
    def rounds(self) -> int:
        """The rounds that it spends."""
        return self.repeats * self.most

    @property
    def automatic(self) -> bool:
        """Whether it is a burst or full auto."""
        return self.column != "single"

    @property
    def chance_of(self) -> str:
        """The words that follow the chance on the card."""
        return "to hit, each shot" if self.repeats > 1 else "to hit"


def fire_modes(situation: Situation, weapon: Carried) -> dict[str, FireMode]:
    """The ways in which this weapon can be fired now, the usual one first."""
    if situation.state.half == "shot":
        return {"one": FireMode("Second shot", "fires at", half="shot")}

    # Automatic fire is a burst of three rounds, or all that is in the magazine.
    found = {}
    if weapon.kind == "automatic" and weapon.loaded > 1:
        found["burst"] = FireMode(
            "Burst", "fires a burst at", "burst", most=min(situation.rules.automatic.burst, weapon.loaded)
        )
        found["auto"] = FireMode("Full auto", "fires on full auto at", "full_auto", most=weapon.loaded)

    # A weapon with a rate of 2 or more may shoot twice in one action.
    if weapon.rate > 1 and weapon.loaded > 1:
        found["two"] = FireMode("Two shots", "fires twice at", repeats=2)
        found["one"] = FireMode("One shot at a time", "fires at", half="shot", more=True)
    else:
        found["one"] = FireMode("Single shot", "fires at")

    # An auto shotgun fires up to its rate, on a column of its own [1988].
    if weapon.kind == "auto_shotgun" and min(weapon.rate, weapon.loaded) > 1:
        found["auto"] = FireMode(
            "Full auto", "fires on full auto at", "auto_shotgun", most=min(weapon.rate, weapon.loaded)
        )
    return found


def mode_choice(situation: Situation, weapon: Carried) -> tuple[Choice, FireMode]:
    """The choice of how to fire, and the mode that the order picks."""
    ways = fire_modes(situation, weapon)
    choice = situation.pick("fire", "Fire", {key: mode.label for key, mode in ways.items()})
    return choice, ways[choice.value]


def ammunition_note(weapon: Carried, mode: FireMode, damage: Damage) -> str:
    """The card's line about damage and the rounds fired."""
    note = f"{weapon.name}: {damage} damage. Fires {mode.rounds} of {plural(weapon.loaded, 'round')}"
    return f"{note}; one hits for each point of margin." if mode.most > 1 else f"{note}."
