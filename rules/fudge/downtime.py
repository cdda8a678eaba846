"""Healing, reloading and supplies between fights."""

from collections.abc import Mapping
from typing import Any

from maps.base.words import plural
from rules.engine.protocols.downtime import WEEK, Supply, has_little_left
from rules.fudge.actions.healing import healed
from rules.fudge.model.character import SCRATCH, Character
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import can_reload, in_hand, rounds_left
from rules.fudge.model.weapons import Carried
from rules.fudge.model.wounds import is_out, wound_state


class Downtime:
    """Fudge's `rules.engine.protocols.downtime.Downtime`."""

    def healing(self, rules: Rules) -> str:
        """The rule in words."""
        return f"Every wound mends a level in {plural(rules.injury.weeks * WEEK, 'day')}. Scratches go at once."

    def rested(self, character: Character, rules: Rules, days: int) -> Character:
        """A living character after so many days. Scratches are gone once there is time to bind them (SRD)."""
        levels, towards_the_next = divmod(character.days_rested + days, rules.injury.weeks * WEEK)
        deep = [wound for wound in character.wounds if wound.level > SCRATCH]
        wounds = healed(rules, deep, [levels] * len(deep))
        return character.but(wounds=wounds, days_rested=towards_the_next if wounds else 0)

    def has_mended(self, wound: Mapping[str, Any], later: Mapping[str, Any]) -> bool:
        """Whether the later is a milder wound in the same place. Nothing heals to a Scratch."""
        return bool(wound["location"] == later["location"] and SCRATCH < later["level"] < wound["level"])

    def can_stand(self, character: Character, rules: Rules) -> bool:
        """Whether it is neither out nor lame."""
        return not (is_out(character, rules) or wound_state(character, rules).lame)

    def reloaded(self, character: Character, rules: Rules) -> Character:
        """What was dropped or thrown is picked up, jams are cleared, and guns are filled."""
        return character.but(weapons=tuple(_readied(carried, rules) for carried in character.weapons))

    def repaired(self, character: Character, rules: Rules) -> Character:
        """Broken weapons are replaced."""
        weapons = (one.but(state="ready", lies=None) if one.broken else one for one in character.weapons)
        return character.but(weapons=tuple(weapons))

    def counts_spares(self, rules: Rules) -> bool:
        """Whether reloads can run out."""
        return rules.options.counts_reloads

    def counting_spares(self, rules: Rules, on: bool) -> Rules:
        """Of the ways to count (Firefight!, Ammunition), the one that is least trouble."""
        if on == self.counts_spares(rules):
            return rules
        return rules.but(options=rules.options.but(ammunition="reloads" if on else "blanks"))

    def supplies(self, character: Character, rules: Rules) -> list[Supply]:
        """What it has to throw, and its reloads where those are counted."""
        found = []
        for place, carried in enumerate(character.weapons):
            weapon, held = rules.weapon_of(carried), place == in_hand(character, rules)
            if weapon.kind == "thrown":
                found.append(
                    Supply(place, weapon.name, carried.count, most=max(carried.count, Supply.most), in_hand=held)
                )
            elif weapon.kind == "gun" and carried.count and self.counts_spares(rules):
                most = max(carried.reloads, Supply.most)
                found.append(Supply(place, f"{weapon.name} reloads", carried.reloads, most=most, in_hand=held))
        return found

    def stocked(self, character: Character, rules: Rules, supply: Supply, count: int) -> Character:
        """The character with so many of one of its supplies."""
        thrown = rules.weapon_of(character.weapons[supply.place]).kind == "thrown"
        return character.with_carried(supply.place, **{"count" if thrown else "reloads": count})


def _readied(carried: Carried, rules: Rules) -> Carried:
    empty, left, counted = carried.state == "empty", rounds_left(rules, carried), rules.options.counts_reloads
    carried = carried.but(lies=None, shots=0, state="broken" if carried.broken else "empty" if empty else "ready")
    wanted = empty or not counted or (left is not None and has_little_left(left, rules.weapon_of(carried).magazine))
    if not (wanted and can_reload(rules, carried)):
        return carried
    return carried.but(state="ready" if empty else carried.state, spent=0, reloads=carried.reloads - counted)
