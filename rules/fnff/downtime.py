"""Healing between fights."""

from collections.abc import Mapping
from typing import Any

from maps.model.body import LEGS
from rules.engine.protocols.downtime import MONTH
from rules.firefight.downtime import Resupply
from rules.fnff.model.character import LEVELS, Character
from rules.fnff.model.house_rules import Rules
from rules.fnff.model.wounds import mended


class Downtime(Resupply):
    """The `rules.engine.protocols.downtime.Downtime` of the first edition."""

    def healing(self, rules: Rules) -> str:
        """The rule in words."""
        return f"Every wound mends a level in {MONTH} days. Those without a Mortal wound come round within hours."

    def rested(self, character: Character, rules: Rules, days: int) -> Character:
        """A living character after so many days. A Mortal wound is stable, and keeps them in bed [house]."""
        months, towards_the_next = divmod(character.days_rested + days, MONTH)
        wounds = mended(character.wounds, months)
        mortal = any(wound.level == "mortal" for wound in wounds)
        return character.but(
            wounds=wounds,
            days_rested=towards_the_next if wounds else 0,
            state=character.state if mortal else "awake",
            stabilised=mortal,
        )

    def has_mended(self, wound: Mapping[str, Any], later: Mapping[str, Any]) -> bool:
        """Whether the later is a milder wound in the same place."""
        return wound["location"] == later["location"] and LEVELS.index(later["level"]) < LEVELS.index(wound["level"])

    def can_stand(self, character: Character, rules: Rules) -> bool:
        """Whether it is awake, with the use of both legs."""
        return not (character.out or character.wounded(LEGS, "critical"))

    def repaired(self, character: Character, rules: Rules) -> Character:
        """Nothing changes: a sheet does not say what its armour stopped when it was new."""
        return character
