"""From a hit to a wound level: offensive factors, less defensive ones, plus the relative degree."""

from dataclasses import replace

from maps.body import Location
from rules.fudge.character import HURT, SCRATCH
from rules.fudge.defence import is_reckless
from rules.fudge.fight import Fighter, Fray
from rules.fudge.ladder import shift, signed
from rules.fudge.settings import Rules
from rules.fudge.traits import Reasons, gifts
from rules.fudge.wielding import Use
from rules.fudge.wounds import grade_for
from rules.modifiers import Check, Modifier, Overrides


def _offence(rules: Rules, who: Fighter, use: Use, sharp: bool) -> Reasons:
    weapon, character, combat = use.weapon, who.character, rules.combat
    strength, level = character.trait(rules.roles.strength)
    return [
        Modifier("weapon", rules.factors.blunt(weapon), weapon.name),
        shift("sharp", "Sharp", rules.factors.sharp * (weapon.sharp and sharp)),
        shift("broken", "Broken", combat.broken * (use.carried.state == "broken")),
        shift("lethality", "Lethality", rules.options.lethality * (weapon.kind == "gun")),
        shift("strength", strength, level * weapon.muscle_powered),
        shift("scale", "Scale", 0 if weapon.blast else character.scale),
        shift("all_out", "All-out offence", combat.all_out_damage * (use.tactic == "offence")),
        shift("technique", "Special technique", combat.technique * use.technique),
        *gifts(character, "damage"),
    ]


def damage_check(
    encounter: Fray,
    who: Fighter,
    target: Fighter,
    use: Use,
    location: Location,
    overrides: Overrides,
    *more: Modifier | None,
) -> Check:
    rules, victim = encounter.rules, target.character
    worn = [piece for piece in victim.armour if piece.protects(location)]
    proof = (rules.options.sharp_proof and any(piece.sharp_proof for piece in worn)) or any(
        gift.helps == "sharp" for gift in victim.gifts
    )
    armour = sum(piece.value for piece in worn)
    capacity, level = victim.trait(rules.roles.capacity)
    opening = use.melee and who.id != target.id and is_reckless(encounter, target)
    check = Check.of(
        f"damage:{target.id}",
        "Damage",
        None,
        *_offence(rules, who, use, not proof),
        *more,
        shift("opening", "Foe is all-out", rules.combat.all_out_opening * opening),
        shift("capacity", capacity, -level),
        shift("armour", ", ".join(piece.name for piece in worn), -armour),
        shift("piercing", "Pierces armour", min(armour, use.weapon.piercing)),
        shift("bulk", "Foe's Scale", -victim.scale),
        *(each and replace(each, key=f"foe's {each.key}") for each in gifts(victim, "toughness", -1)),
    ).overruled(overrides)
    margin = " + margin" if rules.options.margin_wounds and not use.weapon.blast else ""
    return replace(check, shown=signed(check.total) + margin)


def is_graze(rules: Rules, degree: int) -> bool:
    return degree <= {"by_one": 1, "exact": 0, "never": -1}[rules.options.graze]


def amount(rules: Rules, factors: int, degree: int) -> int:
    return factors + (degree if rules.options.margin_wounds and not is_graze(rules, degree) else 0)


def severity(rules: Rules, factors: int, degree: int) -> int:
    """The wound level; 0 for none."""
    if not is_graze(rules, degree):
        return grade_for(rules.wounds, amount(rules, factors, degree))
    if factors >= rules.injury.graze_hurt:
        return HURT
    return SCRATCH if factors >= rules.injury.graze_scratch else 0
