"""Reloading and supplies between fights, which are alike in both editions."""

from typing import Any

from rules.engine.protocols.downtime import Supply, has_little_left
from rules.firefight.model.gear import MOST_SPARES


class Resupply:
    """The parts of `rules.engine.protocols.downtime.Downtime` that concern weapons. Each edition adds its healing."""

    def reloaded(self, character: Any, rules: Any) -> Any:
        """The character with every gun filled that can be."""
        counted = self.counts_spares(rules)
        for place, gun in character.arsenal(rules).items():
            worth_it = gun.spares and has_little_left(gun.loaded, gun.shots) if counted else gun.loaded < gun.shots
            if gun.firearm and worth_it:
                character = character.with_weapon(place, gun.refilled(counted))
        return character

    def counts_spares(self, rules: Any) -> bool:
        """Whether spare magazines can run out."""
        return bool(rules.supplies.counted)

    def counting_spares(self, rules: Any, on: bool) -> Any:
        """The house rules with that switched on or off."""
        return rules.but(supplies=rules.supplies.but(counted=on))

    def supplies(self, character: Any, rules: Any) -> list[Supply]:
        """Its grenades, and its spare magazines where those are counted."""
        found = []
        for place, weapon in character.arsenal(rules).items():
            held = place == character.in_hand
            if weapon.kind == "grenade":
                found.append(Supply(place, weapon.name, weapon.loaded, weapon.shots, weapon.shots, held))
            elif weapon.firearm and self.counts_spares(rules):
                found.append(Supply(place, f"{weapon.name} magazines", weapon.spares, 0, MOST_SPARES, held))
        return found

    def stocked(self, character: Any, rules: Any, supply: Supply, count: int) -> Any:
        """The character with so many of one of its supplies."""
        weapon = character.weapon(rules, supply.place)
        return character.with_weapon(supply.place, weapon.but(**{"spares" if weapon.firearm else "loaded": count}))
