"""The attacker's side of a roll."""

from maps.facts import LineOfFire
from rules import ground
from rules.fudge.distance import cover_against, modifier_at
from rules.fudge.fight import Fighter, Fray, Tactic, pacing
from rules.fudge.ladder import shift, word
from rules.fudge.settings import Rules
from rules.fudge.traits import Reasons, gifts, rating
from rules.fudge.wielding import Use, weapon_in_hand
from rules.fudge.wounds import is_out
from rules.modifiers import Modifier


def outnumbered(encounter: Fray, who: Fighter) -> Modifier | None:
    rules = encounter.rules
    if not rules.options.outnumbering:
        return None
    foes = [
        each
        for each in encounter.on_floor(who.floor)
        if ground.adjacent(encounter, who, each)
        and not (encounter.allied(who, each) or each.hiding or each.character.army or is_out(each.character, rules))
    ]
    number = sum(ground.seen_by(encounter, who, foes)) if len(foes) > 1 else 0
    return shift("outnumbered", f"{number} foes", max(0, number - 1) * rules.combat.outnumbered)


def _tactic(rules: Rules, tactic: Tactic) -> Modifier | None:
    if isinstance(tactic, int):
        return shift("stance", "Stance", tactic)
    return shift("all_out", "All-out offence", rules.combat.all_out_skill if tactic == "offence" else 0)


def own_reasons(encounter: Fray, who: Fighter, use: Use, band: int | None) -> Reasons:
    """All that holds whoever the target is."""
    rules = encounter.rules
    reasons = [*rating(encounter, who, use.skill, use.limbs), *gifts(who.character, "attack")]
    if band is not None:
        reasons.append(shift("distance", f"{word(band)} distance", modifier_at(rules, use.weapon, band)))
    if use.off_hand and rules.options.opposed:
        reasons.append(shift("off_hand", "Off hand", rules.combat.off_hand))
    if use.melee:
        reasons += [_tactic(rules, use.tactic), outnumbered(encounter, who)]
    return reasons


def against(encounter: Fray, use: Use, target: Fighter, from_behind: bool) -> Reasons:
    """What the target carries."""
    rules, reasons = encounter.rules, Reasons()
    if use.weapon.kind != "gun" and not from_behind:
        reasons.append(shift("shield", "Foe's shield", -target.character.shield))
    armed = use.melee and not (use.weapon.improvised or use.weapon.unarmed)
    if armed and pacing(encounter) == "simultaneous" and weapon_in_hand(target.character, rules).improvised:
        reasons.append(shift("improvised", "Foe's weapon is improvised", rules.combat.against_improvised))
    return reasons


def cover(rules: Rules, line: LineOfFire) -> Modifier | None:
    return shift("cover", f"Cover, {line.hidden:.0%} hidden", cover_against(rules, line.hidden))
