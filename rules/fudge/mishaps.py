"""What an attack does to the weapon: rounds spent, things thrown, and what the blanks bring."""

from maps.model import Point
from rules.fudge.blanks import Mishap, Risk
from rules.fudge.damage import damage_check
from rules.fudge.fight import Fighter, Play, footing, rearm, refoot
from rules.fudge.ladder import verdict
from rules.fudge.traits import roll_for
from rules.fudge.wielding import UNARMED, Use
from rules.fudge.wounds import grade_for, inflict, stepped_down
from rules.modifiers import Overrides


def take_up(step: Play, who: int, use: Use) -> None:
    """The weapon used stays in hand. A kick or a throw leaves what was there."""
    if use.slot not in (UNARMED, step[who].character.wielding) and not use.thrown:
        step.revise(who, wielding=use.slot)


def expend(step: Play, who: int, use: Use, towards: Point, rounds: int | None = None) -> None:
    shooter = step[who]
    number = rounds or 1 + use.volley
    if use.weapon.kind == "gun" and not footing(step.encounter, who).fired:
        refoot(step, who, fired=True)
    if use.slot == UNARMED:
        return
    carried = shooter.character.weapons[use.slot]
    if use.weapon.kind == "gun":
        spent = carried.spent + (number if step.encounter.rules.options.ammunition == "rounds" else 0)
        rearm(step, who, use.slot, spent=min(spent, use.weapon.magazine), shots=min(carried.shots + 1, 99))
    elif use.thrown and (carried.count > number or use.weapon.blast):
        rearm(step, who, use.slot, count=max(0, carried.count - number))
    elif use.thrown:
        rearm(step, who, use.slot, state="dropped", lies=(shooter.floor, towards))


def _lash(step: Play, who: Fighter, use: Use) -> None:
    check = damage_check(step.encounter, who, who, use, "torso", Overrides())
    told, seen = inflict(step, who.id, stepped_down(grade_for(step.encounter.rules.wounds, check.total), 1), "torso")
    text = f"{who.name} is caught by their own {use.weapon.name.lower()}: {told}."
    step.tell("wound", text, detail=check.reasons(), target=who.id, effect=seen)


def suffer(step: Play, who: Fighter, use: Use, risk: Risk, mishap: Mishap | None) -> bool:
    """Whether the mishap spoils the attack."""
    if mishap is None:
        return False
    if mishap == "lash":
        _lash(step, who, use)
        return True
    name, detail = use.weapon.name.lower(), ""
    if mishap == "fumble":
        grip = risk.strength + step.roll(roll_for(who, "grip")).total
        detail = f"Strength against the weapon's weight: {verdict(grip, risk.heft)}."
        if grip >= risk.heft:
            step.tell("save", f"{who.name} nearly fumbles the {name}, but keeps hold.", detail=detail, actor=who.id)
            return False
        rearm(step, who.id, use.slot, state="dropped", lies=(who.floor, who.at))
        text = f"{who.name} drops the {name}"
    else:
        state, verb = {"empty": ("empty", "is empty"), "jam": ("jammed", "jams"), "break": ("broken", "breaks")}[mishap]
        rearm(step, who.id, use.slot, state=state)
        text = f"{who.name}'s {name} {verb}"
    step.tell("action", f"{text}.", detail=detail, actor=who.id, act=text)
    return True
