"""What an attack does to the weapon: rounds spent, things thrown, and what the blanks bring."""

from maps.model.map import Point
from rules.battlefield.lighting.light import show_muzzle_flash
from rules.dice.modifiers import Overrides
from rules.fudge.combat.blanks import Mishap, Risk
from rules.fudge.combat.damage import damage_check
from rules.fudge.combat.wielding import Use
from rules.fudge.model.fight import FudgeCombatant, FudgeStep, combat_state, rearm, update_combat_state
from rules.fudge.model.in_hand import UNARMED
from rules.fudge.model.ladder import verdict
from rules.fudge.model.traits import roll_for
from rules.fudge.model.wounds import grade_for, inflict, stepped_down


def take_up(step: FudgeStep, who: int, use: Use) -> None:
    """Puts the weapon that was used in hand. A kick or a throw leaves what was there."""
    if use.slot not in (UNARMED, step[who].character.wielding) and not use.thrown:
        step.update_character(who, wielding=use.slot)


def expend(step: FudgeStep, who: int, use: Use, towards: Point, rounds: int | None = None) -> None:
    """Spends what an attack uses: rounds from a gun, or the things thrown. `rounds` overrides how many."""
    shooter = step[who]
    number = rounds or 1 + use.volley
    if use.weapon.kind == "gun" and not combat_state(step.encounter, who).fired:
        update_combat_state(step, who, fired=True)
    if use.weapon.kind == "gun":
        show_muzzle_flash(step, who)
    if use.slot == UNARMED:
        return

    # A gun counts its rounds and its Ammo Dice. The last thing thrown lies where it fell, unless it explodes.
    carried = shooter.character.weapons[use.slot]
    if use.weapon.kind == "gun":
        spent = carried.spent + (number if step.encounter.rules.options.ammunition == "rounds" else 0)
        rearm(step, who, use.slot, spent=min(spent, use.weapon.magazine), shots=min(carried.shots + 1, 99))
    elif use.thrown and (carried.count > number or use.weapon.blast):
        rearm(step, who, use.slot, count=max(0, carried.count - number))
    elif use.thrown:
        _drop(step, shooter, use, towards)


def _drop(step: FudgeStep, who: FudgeCombatant, use: Use, at: Point) -> None:
    state = "broken_and_dropped" if use.carried.broken else "dropped"
    rearm(step, who.id, use.slot, state=state, lies=(who.floor, at))


def _lash(step: FudgeStep, who: FudgeCombatant, use: Use) -> None:
    """Wounds the wielder of a fumbled whip (Firefight!)."""
    check = damage_check(step.encounter, who, who, use, "torso", Overrides())
    told, seen = inflict(step, who.id, stepped_down(grade_for(step.encounter.rules.wounds, check.total), 1), "torso")
    text = f"{who.name} is caught by their own {use.weapon.name.lower()}: {told}."
    step.log("wound", text, detail=check.reasons(), target=who.id, effect=seen)


def _fumble(step: FudgeStep, who: FudgeCombatant, use: Use, risk: Risk) -> bool:
    """Rolls Strength against the weapon's damage factor, and returns whether it is dropped (Firefight!, Fumbles)."""
    name = use.weapon.name.lower()
    grip = risk.strength + step.roll(roll_for(who, "grip", risk.strength, "save", "to keep hold")).total
    detail = f"Strength against the weapon's weight: {verdict(grip, risk.heft)}."
    if grip >= risk.heft:
        step.log("save", f"{who.name} nearly fumbles the {name}, but keeps hold.", detail=detail, actor=who.id)
        return False

    _drop(step, who, use, who.at)
    text = f"{who.name} drops the {name}"
    step.log("action", f"{text}.", detail=detail, actor=who.id, act=text)
    return True


def suffer(step: FudgeStep, who: FudgeCombatant, use: Use, risk: Risk, mishap: Mishap | None) -> bool:
    """Applies what the blanks brought, and returns whether that spoils the attack."""
    if mishap is None:
        return False
    if mishap == "fumble":
        return _fumble(step, who, use, risk)
    if mishap == "lash":
        _lash(step, who, use)
        return True

    state, verb = {"empty": ("empty", "is empty"), "jam": ("jammed", "jams"), "break": ("broken", "breaks")}[mishap]
    rearm(step, who.id, use.slot, state=state)
    if mishap == "empty":
        update_combat_state(step, who.id, shooting_ended="empty")
    text = f"{who.name}'s {use.weapon.name.lower()} {verb}"
    step.log("action", f"{text}.", actor=who.id, act=text)
    return True
