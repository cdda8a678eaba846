"""What poor light adds to a defence, and to Stealth [house]."""

from maps.model.facts import LineOfFire
from rules.battlefield.lighting.light import light_in_words
from rules.battlefield.perception import light_for
from rules.dice.modifiers import Modifier
from rules.model.encounter import Combatant, Encounter


def poor_light(encounter: Encounter, line: LineOfFire) -> Modifier | None:
    """What a target gains by being dim, or by being unseen so that the attacker fires at a spot."""
    if line.light == "bright":
        return None
    table = encounter.rules.darkness
    bonus = table.dim if line.light == "dim" else table.unseen
    return Modifier("light", bonus, light_in_words(line.light, line.light_reason))


def shadow(encounter: Encounter, watcher: Combatant, hider: Combatant) -> Modifier | None:
    """What a hider's Stealth gains against one watcher's eyes."""
    if (level := light_for(encounter, watcher, hider).level) == "bright":
        return None
    table = encounter.rules.darkness
    if level == "dim":
        return Modifier("light", table.hiding_dim, "In dim light")
    return Modifier("light", table.hiding_dark, "In the dark")
