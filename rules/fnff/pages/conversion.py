"""Carrying a sheet to and from the second edition."""

from collections.abc import Mapping
from typing import Any, ClassVar

from maps.model.body import LOCATIONS
from rules.engine.protocols.editions import Facts
from rules.firefight.model.conversion import Conversion
from rules.fnff.model.character import HIGHEST, LEAST_STAT, LEVELS, Character, Wound
from rules.fnff.model.gear import Carried, Weapon
from rules.fnff.model.house_rules import BOOK, Rules

_MORTAL = LEVELS.index("mortal")


class _FirstEdition(Conversion):
    """Wounds are told as the worst on each location, from 1 for a Flesh wound to 4 for a Mortal one."""

    SKILLS: ClassVar[Mapping[str, tuple[str, ...]]] = {"pistol": ("pistol",), "rifle": ("rifle",), "melee": ("melee",)}
    STATS_FROM, HIGHEST = LEAST_STAT, HIGHEST

    def facts(self, character: Character, rules: Rules) -> dict[str, Any]:
        """Adds armour and wounds."""
        mildest_first = sorted(character.wounds, key=lambda wound: LEVELS.index(wound.level))
        return {
            **super().facts(character, rules),
            **{f"armour:{location}": character.armour.at(location).stops for location in LOCATIONS},
            "wounds": {wound.location: min(LEVELS.index(wound.level), _MORTAL) + 1 for wound in mildest_first},
            "state": "dead" if character.dead else character.state,
        }

    def with_facts(self, character: Character, facts: Facts, rules: Rules) -> Character:
        """Puts in armour and wounds too."""
        plates = {
            location: character.armour.at(location).but(stops=facts[key])
            for location in LOCATIONS
            if (key := f"armour:{location}") in facts
        }
        wounds = tuple(wound for wound in character.wounds if wound.level != "dead" or "state" not in facts)
        if "wounds" in facts:
            wounds = tuple(Wound(location=at, level=LEVELS[step - 1]) for at, step in facts["wounds"].items())
        rest: Character = super().with_facts(character, facts, rules)
        return rest.but(armour=rest.armour.but(**plates), wounds=wounds, state=facts.get("state", rest.state))


EDITION = _FirstEdition(BOOK.defaults, Weapon, Carried)
