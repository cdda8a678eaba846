"""The roll of an attack hand to hand: REF + skill + d10 on both sides, and the attacker must win."""

from dataclasses import dataclass, replace
from functools import lru_cache

from maps.model.body import ARMS
from maps.model.facts import LineOfFire
from rules.battlefield.rulings import standing_rulings
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.dice.notation import D10, parse
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.tasks import check_of
from rules.firefight.model.die import CheckDie
from rules.fnff2020.combat import fumbles, modifiers
from rules.fnff2020.combat.fumbles import Mishap
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step, combat_state
from rules.fnff2020.model.gear import Carried


@dataclass(frozen=True)
class Technique:
    """One way to attack hand to hand."""

    label: str
    verb: str
    skill: str
    damage: Damage | None = None
    weapon: Carried | None = None
    needs_grapple: bool = False


def techniques(situation: Situation, style: str) -> dict[str, Technique]:
    """The ways in which this character can attack, unarmed with this skill. The usual one comes first."""
    character, rules, weapon, table = situation.character, situation.rules, situation.weapon, situation.rules.unarmed

    # Damage adds the body type's melee modifier. Unarmed, it also adds Martial Arts if that is used.
    strength = character.build(rules).melee
    bonus = strength + (character.martial_arts if style == "martial_arts" else 0)

    def unarmed(dice: str) -> Damage:
        return Damage(parse(dice), bonus=bonus)

    found = {}
    if weapon and weapon.melee and character.can_wield(weapon, rules):
        damage = replace(Damage.of(weapon, strength), piercing=weapon.piercing)
        damage = damage if damage.kind == "blade" else replace(damage, kind="killing")
        found["weapon"] = Technique(weapon.name, "swings at", weapon.skill, damage, weapon)
    if character.can_stand(rules):
        found["kick"] = Technique("Kick", "kicks at", style, unarmed(table.kick))
    found["strike"] = Technique("Strike", "strikes at", style, unarmed(table.strike))
    if character.can_stand(rules):
        found["sweep"] = Technique("Sweep", "sweeps at", style)
    if character.sound(ARMS, rules):
        found["disarm"] = Technique("Disarm", "snatches at", style)
        found["grapple"] = Technique("Grapple", "grabs at", style)
        found["throw"] = Technique("Throw", "heaves at", style, replace(unarmed(table.throw), stun=table.throw_save))
        found["hold"] = Technique("Hold", "wrestles with", style, needs_grapple=True)
        found["choke"] = Technique("Choke", "goes for the throat of", style, needs_grapple=True)
    return found


def swing_check(situation: Situation, technique: Technique, line: LineOfFire, *more: Modifier | None) -> Check:
    """The attacker's side of the roll."""
    accuracy = technique.weapon.accuracy if technique.weapon else 0
    return modifiers.attack_check(situation, technique.skill, accuracy, line.in_front, *more)


@dataclass(frozen=True)
class Swing:
    """An attack hand to hand, ready to roll."""

    who: Fnff2020Combatant
    technique: Technique
    check: Check
    against: Check
    """The defender's roll, which must be beaten, or a fixed number, which must be met."""
    defender: int | None = None

    def chance(self, die: CheckDie) -> float:
        """The chance that it lands."""
        return _chance(self.check.total - self.against.total, self.against.dice is not None, die)

    def roll(self, step: Fnff2020Step) -> tuple[bool, str, str, Mishap | None]:
        """Rolls both sides. Gives whether it lands, the score, the working, and what came of any fumble."""
        die, check, against = step.encounter.rules.die, self.check, self.against
        rolls = [Roll(check.label, D10, self.who.id, purpose="attack", modifier=check.total)]
        if against.dice:
            rolls.append(Roll(against.label, D10, self.defender, purpose="defence", modifier=against.total))
        own, *theirs = die.throw(step, rolls)
        sides = zip((check, against), (own, *theirs), strict=False)
        working = "\n".join(f"{side.label}: {die.spelled(number)}, {side.reasons()}" for side, number in sides)
        if die.fails(own):
            mishap = fumbles.fumble(step, self.who, self.technique.weapon)
            return False, "a 1 on the die", f"{working}\n{mishap.detail}", mishap
        number = theirs[0] if theirs else None
        other = "a 1 on the die" if number and die.fails(number) else against.total + (number or 0)
        return (
            _lands(check.total - against.total, own, number, die),
            f"{check.total + own} against {other}",
            working,
            None,
        )


def _lands(lead: int, own: int, theirs: int | None, die: CheckDie) -> bool:
    if die.fails(own):
        return False
    return lead + own >= 0 if theirs is None else die.fails(theirs) or lead + own > theirs


@lru_cache(maxsize=256)
def _chance(lead: int, opposed: bool, die: CheckDie) -> float:
    defences = list(die.odds.items()) if opposed else [(None, 1.0)]
    ways = ((own, theirs, share * other) for own, share in die.odds.items() for theirs, other in defences)
    return sum(share for own, theirs, share in ways if _lands(lead, own, theirs, die))


def swing_at(
    situation: Situation, technique: Technique, target: Fnff2020Combatant, line: LineOfFire, *more: Modifier | None
) -> Swing:
    """An attack on a person, who defends with the best skill for it. Dodging is -2 to the attacker."""
    encounter, rules, theirs = situation.encounter, situation.rules, target.character
    helpless = modifiers.is_immobile(encounter, target)
    dodging = combat_state(encounter, target.id).dodging and not helpless
    dodge = Modifier("dodging", rules.targets.dodging, "Target dodging") if dodging else None
    about = (modifier for modifier in modifiers.for_the_target(situation, target, line) if modifier.key != "fast")
    check = swing_check(situation, technique, line, *about, dodge, *more)

    # Someone who is down or pinned does not roll, and is hit as at point blank [house].
    if helpless:
        return Swing(situation.who, technique, check, modifiers.number_to_meet(situation, 0, f"defence:{target.id}"))
    held = theirs.weapon(rules)
    skill = theirs.best(
        "dodge", "athletics", "brawling", "martial_arts", *([held.skill] if held and held.melee else [])
    )
    against = check_of(rules, target, f"defence:{target.id}", "defence", Overrides(), "ref", skill)
    ruled = replace(against, modifiers=(*against.modifiers, *standing_rulings(encounter, target, "defence")))
    return Swing(situation.who, technique, check, ruled.overruled(situation.order.overrides), target.id)
