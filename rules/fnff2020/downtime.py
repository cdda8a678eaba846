"""Healing and repairs between fights."""

from collections.abc import Mapping
from typing import Any

from maps.base.words import plural
from maps.model.body import LOCATIONS
from rules.firefight.downtime import Resupply
from rules.fnff2020.actions.healing import rested
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.gear import Layer
from rules.fnff2020.model.house_rules import Rules


class Downtime(Resupply):
    """The `rules.engine.protocols.downtime.Downtime` of the second edition."""

    def healing(self, rules: Rules) -> str:
        """The rule in words."""
        points = plural(rules.wounds.heals, "point")
        return f"Each day heals {points}. Those without a Mortal wound come round within hours."

    def rested(self, character: Character, rules: Rules, days: int) -> Character:
        """A living character after so many days. A Mortal wound is stable, and keeps them in bed [house]."""
        after = rested(character, days, rules)
        mortal = wound_track.step_of(after.damage, rules) >= wound_track.MORTAL
        return after.but(state="unconscious" if mortal and character.out else "awake", stabilised=mortal)

    def has_mended(self, wound: Mapping[str, Any], later: Mapping[str, Any]) -> bool:
        """Never, since damage is one number here and no list of wounds."""
        return False

    def can_stand(self, character: Character, rules: Rules) -> bool:
        """Whether it is awake, with the use of both legs."""
        return not character.out and character.can_stand(rules)

    def repaired(self, character: Character, rules: Rules) -> Character:
        """Armour from the list stops what it did when it was new."""
        new = {piece.name: Layer.of(piece) for piece in rules.armour.values()}

        def as_new(layer: Layer) -> Layer:
            listed = new.get(layer.name, layer)
            return layer.but(**{place: max(layer.at(place), listed.at(place)) for place in LOCATIONS})

        return character.but(armour=tuple(map(as_new, character.armour)))
