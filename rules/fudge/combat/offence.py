"""The attacker's side of a roll."""

from maps.model.facts import LineOfFire
from maps.model.map import LightLevel
from rules.battlefield import distances, perception
from rules.battlefield.lighting.light import light_in_words
from rules.battlefield.rulings import standing_rulings
from rules.dice.modifiers import Modifier
from rules.fudge.combat.wielding import Use
from rules.fudge.model.distance import cover_against, modifier_at
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, Tactic, pacing
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import weapon_in_hand
from rules.fudge.model.ladder import shift, word
from rules.fudge.model.traits import Reasons, gifts, rating
from rules.fudge.model.wounds import is_out


def outnumbered(encounter: FudgeEncounter, who: FudgeCombatant) -> Modifier | None:
    """The penalty in melee for each foe after the first who is adjacent and in sight (Fudge SRD)."""
    rules = encounter.rules
    if not rules.options.outnumbering:
        return None
    foes = [
        other
        for other in perception.candidates(encounter, who)
        if distances.adjacent(encounter, who, other)
        and not (encounter.allied(who, other) or other.hiding or other.character.army or is_out(other.character, rules))
    ]
    number = sum(perception.sees(encounter, who, foes)) if len(foes) > 1 else 0
    return shift("outnumbered", f"{number} foes", max(0, number - 1) * rules.combat.outnumbered)


def _tactic(rules: Rules, tactic: Tactic) -> Modifier | None:
    if isinstance(tactic, int):
        return shift("stance", "Stance", tactic)
    return shift("all_out", "All-out offence", rules.combat.all_out_skill if tactic == "offence" else 0)


def own_reasons(encounter: FudgeEncounter, who: FudgeCombatant, use: Use, band: int | None) -> Reasons:
    """The modifiers of an attack that hold whoever its target is: skill, distance, hand and melee tactics."""
    rules = encounter.rules
    reasons = [*rating(encounter, who, use.skill, use.limbs), *gifts(who.character, "attack")]
    if band is not None:
        reasons.append(shift("distance", f"{word(band)} distance", modifier_at(rules, use.weapon, band)))
    if use.off_hand and rules.options.opposed:
        reasons.append(shift("off_hand", "Off hand", rules.combat.off_hand))
    if use.melee:
        reasons += [_tactic(rules, use.tactic), outnumbered(encounter, who)]
    return [*reasons, *standing_rulings(encounter, who, "blows" if use.melee else "shots")]


def against(encounter: FudgeEncounter, use: Use, target: FudgeCombatant, from_behind: bool) -> Reasons:
    """The modifiers of an attack that come from what the target carries."""
    rules, reasons = encounter.rules, Reasons()

    # A shield (Fudge SRD) is no help against guns or from behind.
    if use.weapon.kind != "gun" and not from_behind:
        reasons.append(shift("shield", "Foe's shield", -target.character.shield))

    # In simultaneous rounds, a real weapon has the better of an improvised one (Wounds and options).
    armed = use.melee and not (use.weapon.improvised or use.weapon.unarmed)
    if armed and pacing(encounter) == "simultaneous" and weapon_in_hand(target.character, rules).improvised:
        reasons.append(shift("improvised", "Foe's weapon is improvised", rules.combat.against_improvised))
    return reasons


def cover(rules: Rules, line: LineOfFire) -> Modifier | None:
    """The penalty for the share of the target that is hidden (house default)."""
    return shift("cover", f"Cover, {line.hidden:.0%} hidden", cover_against(rules, line.hidden))


def poor_light(rules: Rules, level: LightLevel, reason: str) -> Modifier | None:
    """The penalty for a target who is dim, or unseen in the dark (house default)."""
    penalty = {"bright": 0, "dim": rules.darkness.dim, "dark": rules.darkness.unseen}[level]
    return shift("light", light_in_words(level, reason), penalty)
