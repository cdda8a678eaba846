"""From a hit to a wound level: offensive factors, less defensive ones, plus the relative degree."""

from collections.abc import Sequence
from dataclasses import replace

from maps.model.body import Location
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.fudge.combat.defence import is_reckless
from rules.fudge.combat.wielding import Use
from rules.fudge.model.character import HURT, SCRATCH, Character
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import shift, signed
from rules.fudge.model.traits import Reasons, gifts
from rules.fudge.model.weapons import Armour
from rules.fudge.model.wounds import grade_for


def _offensive_factors(rules: Rules, who: FudgeCombatant, use: Use, sharp_counts: bool) -> Reasons:
    weapon, character, combat = use.weapon, who.character, rules.combat
    strength, level = character.trait(rules.roles.strength)
    return [
        # The weapon (Fudge SRD), as Firefight! changes it when it is broken or a firearm.
        Modifier("weapon", rules.factors.blunt(weapon), weapon.name),
        shift("sharp", "Sharp", rules.factors.sharp if weapon.sharp and sharp_counts else 0),
        shift("broken", "Broken", combat.broken if use.carried.state == "broken" else 0),
        shift("lethality", "Lethality", rules.options.lethality if weapon.kind == "gun" else 0),
        # Strength if the weapon is muscle-powered, and Scale (Fudge SRD).
        shift("strength", strength, level if weapon.muscle_powered else 0),
        shift("scale", "Scale", 0 if weapon.blast else character.scale),
        # All-out offence (Fudge SRD), and a special technique (Wounds and options).
        shift("all_out", "All-out offence", combat.all_out_damage if use.tactic == "offence" else 0),
        shift("technique", "Special technique", combat.technique if use.technique else 0),
        *gifts(character, "damage"),
    ]


def defensive_factors(rules: Rules, victim: Character, worn: Sequence[Armour], piercing: int) -> Reasons:
    """Damage Capacity, armour, Scale and gifts, each as a penalty to the damage (Fudge SRD)."""
    capacity, level = victim.trait(rules.roles.capacity)
    armour = sum(piece.value for piece in worn)
    return [
        shift("capacity", capacity, -level),
        shift("armour", ", ".join(piece.name for piece in worn), -armour),
        shift("piercing", "Pierces armour", min(armour, piercing)),
        shift("bulk", "Foe's Scale", -victim.scale),
        *(replace(gift, key=f"foe's {gift.key}") for gift in gifts(victim, "toughness", -1) if gift),
    ]


def _cancels_sharpness(rules: Rules, victim: Character, worn: Sequence[Armour]) -> bool:
    """Whether mail (Death Munchkin) or a gift takes away the bonus for a sharp weapon."""
    in_mail = rules.options.sharp_proof and any(piece.sharp_proof for piece in worn)
    return in_mail or any(gift.helps == "sharp" for gift in victim.gifts)


def damage_check(
    encounter: FudgeEncounter,
    who: FudgeCombatant,
    target: FudgeCombatant,
    use: Use,
    location: Location,
    overrides: Overrides,
    *more: Modifier | None,
) -> Check:
    """The offensive factors of a hit on this location, less the defensive ones. The relative degree comes later."""
    rules, victim = encounter.rules, target.character
    worn = [piece for piece in victim.armour if piece.protects(location)]

    # One who is on all-out offence takes more damage from a foe in melee (Fudge SRD).
    opening = use.melee and who.id != target.id and is_reckless(encounter, target)

    check = Check.of(
        f"damage:{target.id}",
        "Damage",
        None,
        *_offensive_factors(rules, who, use, sharp_counts=not _cancels_sharpness(rules, victim, worn)),
        *more,
        shift("opening", "Foe is all-out", rules.combat.all_out_opening if opening else 0),
        *defensive_factors(rules, victim, worn, use.weapon.piercing),
    ).overruled(overrides)
    margin = " + margin" if rules.options.margin_wounds and not use.weapon.blast else ""
    return replace(check, shown=signed(check.total) + margin)


def fall_check(rules: Rules, victim: FudgeCombatant, steps: int) -> Check:
    """The damage of a fall (house). Neither armour nor Scale softens it, since the large fall the harder."""
    capacity, level = victim.character.trait(rules.roles.capacity)
    fall = Modifier("fall", steps * rules.injury.fall, "Fall")
    toughness = gifts(victim.character, "toughness", -1)
    return Check.of(f"damage:{victim.id}", "Damage", None, fall, shift("capacity", capacity, -level), *toughness)


def is_graze(rules: Rules, degree: int) -> bool:
    """Whether a hit is a graze: a win by 1 in the Fudge SRD, by 0 in Death Munchkin, and never in Firefight!."""
    return degree <= {"by_one": 1, "exact": 0, "never": -1}[rules.options.graze]


def amount(rules: Rules, factors: int, degree: int) -> int:
    """The damage of a hit: its factors plus the relative degree, which a graze and Death Munchkin leave out."""
    return factors + (degree if rules.options.margin_wounds and not is_graze(rules, degree) else 0)


def severity(rules: Rules, factors: int, degree: int) -> int:
    """The wound level of a hit, or 0 for none (Fudge SRD).

    Offence 5 against defence 2 leaves factors of 3. A win by 2 makes that damage 5, but a win by 1 only grazes:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.wounds import name_of
    >>> core = preset("Core")
    >>> [name_of(core, severity(core, 5 - 2, degree)) for degree in (2, 1)]
    ['Very Hurt', 'Scratch']
    """
    if not is_graze(rules, degree):
        return grade_for(rules.wounds, amount(rules, factors, degree))

    # A graze goes by the factors alone: under 0 is nothing, 0 to 4 is a Scratch, and 5 or more is a Hurt.
    if factors >= rules.injury.graze_hurt:
        return HURT
    return SCRATCH if factors >= rules.injury.graze_scratch else 0
