"""Carrying a sheet to and from the first edition."""

from collections.abc import Mapping
from typing import Any, ClassVar

from maps.model.body import LOCATIONS, Location
from rules.engine.protocols.editions import Facts
from rules.firefight.model.conversion import Conversion
from rules.fnff2020.model import armour, wound_track
from rules.fnff2020.model.character import HIGHEST, Character
from rules.fnff2020.model.gear import Carried, Layer, Weapon
from rules.fnff2020.model.house_rules import BOOK, Rules

_CARRIED_OVER = "Armour"
_MOST_STOPPED = 200


def _wounds(character: Character, rules: Rules) -> dict[Location, int]:
    """The step of the whole track falls on the location that took the most, and a lost limb is at least Critical."""

    def step(points: int) -> int:
        return min(wound_track.step_of(min(points, character.damage), rules), wound_track.MORTAL)

    struck = {location: points for location, points in character.struck.items() if points}
    worst: Location = max(struck, key=struck.__getitem__, default="torso")
    found = {location: step(points) for location, points in (struck | {worst: character.damage}).items()}
    found |= {limb: max(found.get(limb, 0), wound_track.CRITICAL) for limb in character.lost}
    return {location: level for location, level in found.items() if level}


def _with_wounds(character: Character, wounds: Mapping[Location, int], rules: Rules) -> Character:
    """The worst wound fills the track to the middle of the step of its name."""
    struck = {location: step * rules.wounds.boxes - rules.wounds.boxes // 2 for location, step in wounds.items()}
    lost = tuple(limb for limb in character.lost if wounds.get(limb, 0) >= wound_track.CRITICAL)
    return character.but(damage=max(struck.values(), default=0), struck=struck, lost=lost)


def _with_armour(character: Character, stops: Mapping[Location, int], rules: Rules) -> Character:
    """On these locations one layer takes the place of all that is worn, and gives what cyberware does not."""
    bare = [layer.but(**dict.fromkeys(stops, 0)) for layer in character.armour]
    layers = [layer for layer in bare if any(map(layer.at, LOCATIONS))]
    new = next((layer for layer in layers if layer.name == _CARRIED_OVER), Layer(name=_CARRIED_OVER))
    layers = [layer for layer in layers if layer is not new]
    for location, wanted in stops.items():
        built_in = [piece.at(location) for piece in character.cyberware]
        enough = (power for power in range(wanted + 1) if armour.layered([*built_in, power], rules) >= wanted)
        new = new.but(**{location: next(enough)})
    return character.but(armour=(*layers, new) if any(map(new.at, LOCATIONS)) else tuple(layers))


class _SecondEdition(Conversion):
    SKILLS: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "pistol": ("handgun",),
        "rifle": ("rifle", "submachinegun", "heavy_weapons", "archery"),
        "melee": ("melee", "fencing"),
    }
    STATS_FROM, HIGHEST = 1, HIGHEST

    def facts(self, character: Character, rules: Rules) -> dict[str, Any]:
        """Adds what the layers stop together, and the wounds. The stunned would soon recover, so they are awake."""
        return {
            **super().facts(character, rules),
            **{f"armour:{at}": min(armour.stopping_power(character, at, rules), _MOST_STOPPED) for at in LOCATIONS},
            "wounds": _wounds(character, rules),
            "state": "awake" if character.state == "stunned" else character.state,
        }

    def with_facts(self, character: Character, facts: Facts, rules: Rules) -> Character:
        """Puts in armour and wounds too."""
        character = super().with_facts(character, facts, rules)
        if stops := {location: facts[key] for location in LOCATIONS if (key := f"armour:{location}") in facts}:
            character = _with_armour(character, stops, rules)
        if "wounds" in facts:
            character = _with_wounds(character, facts["wounds"], rules)
        return character.but(state=facts.get("state", character.state))


EDITION = _SecondEdition(BOOK.defaults, Weapon, Carried)
