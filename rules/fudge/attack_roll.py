"""Rolling an attack and wounding its target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from maps.body import Location
from rules.asking import Choose, Option
from rules.dice import Rolled
from rules.fudge import hit_location, mishaps, spraying
from rules.fudge.attack_odds import reaction_check
from rules.fudge.attack_plan import Attack, reactions
from rules.fudge.damage import amount, is_graze, severity
from rules.fudge.defence import Defence, defence_of
from rules.fudge.fight import Fighter, Guard, Play, refoot, refooted
from rules.fudge.ladder import verdict, word
from rules.fudge.traits import hopeless, roll_for
from rules.fudge.turn_order import end_go
from rules.fudge.wielding import Use
from rules.fudge.wounds import inflict, one_shot, stepped_down


@dataclass(frozen=True)
class Result:
    degree: int | None
    """None for a miss."""
    words: str
    detail: str = ""
    pluses: int = 0


def seen_doing(who: Fighter, use: Use) -> str:
    if use.melee:
        return f"{who.name} {'strikes' if use.weapon.unarmed else 'swings'}"
    return f"{who.name} {'throws' if use.thrown else 'fires' if use.weapon.kind == 'gun' else 'shoots'}"


def _react(step: Play, attack: Attack) -> Defence:
    """The target may give up its coming turn for a defence that stands until the next."""
    target, kind = attack.target, attack.reaction
    if kind == "ask":
        among = (Option("none", "No: keep the turn"), *reactions(attack))
        kind = step.choose(Choose(f"Does {target.name} give up the coming turn to defend?", among, target.id))
    if kind == "none":
        return attack.defence
    result = reaction_check(attack, kind).total + step.roll(roll_for(target, kind)).total
    guard = Guard(kind="parry" if kind == "parry" else "dodge", result=result)
    refoot(step, target.id, guard=guard, acted=True)
    end_go(step, target.id)
    step.narrate(target.id, "parries" if kind == "parry" else "dodges", f" out of turn: {word(result)}", kind="save")
    return defence_of(replace(attack, encounter=refooted(attack.encounter, target.id, guard=guard)), attack.alertness)


def _defence(step: Play, attack: Attack) -> Defence:
    if attack.notice:
        target, needed = attack.target, step.encounter.rules.combat.notice
        result = attack.notice.total + step.roll(roll_for(target, "Perception")).total
        verb = "notices" if result >= needed else "does not notice"
        step.tell("save", f"{target.name} {verb} the attack from behind: {verdict(result, needed)}.")
        if result < needed:
            return attack.caught_out
    return _react(step, attack)


def contest(
    step: Play, attack: Attack, own: Rolled | None = None, shared: Mapping[int, Rolled] | None = None
) -> Result | None:
    """Rolls for both; None when a mishap spoils it. In an exchange the dice are `own` and `shared`, already rolled."""
    if hopeless(attack.check):
        return Result(None, "too many actions, it fails")
    step.aside(f"{attack.who.name} attacks {attack.target.name}.")
    who, target, defence = attack.who, attack.target, _defence(step, attack)
    theirs = (shared or {}).get(target.id) if defence.reply else None
    asked = [] if own else attack.risk.rolls(who)
    defends = defence.bar.rolled and theirs is None
    rolls = step.roll_together(*asked, *([roll_for(target, "defence")] if defends else []))
    four, volley = own or rolls[0], rolls[1] if attack.risk.volley else None
    against = rolls[-1].total if defends else theirs.total if theirs else 0
    if mishaps.suffer(step, who, attack.use, attack.risk, attack.risk.read(four, volley)):
        return None
    result, bar = attack.check.total + four.total, defence.bar
    degree, words = bar.degree(result, against), bar.words(result, against)
    detail = f"Attack: {attack.check.reasons()}. {defence.check.label}: {defence.check.reasons()}."
    return Result(degree, words, detail, volley.faces.count(1) if volley else 0)


def _spray(step: Play, attack: Attack, level: int, location: Location, pluses: int) -> None:
    for other, _ in spraying.others_caught(attack)[:pluses]:
        told, seen = inflict(step, other.id, stepped_down(level, 1), location)
        text = f"The spray also hits {other.name}: {told}."
        step.tell("attack", text, actor=attack.who.id, target=other.id, effect=seen, path=(attack.who.at, other.at))


def deliver(step: Play, attack: Attack, result: Result) -> None:
    """Wounds the target if it was hit. Either way the attack is logged, and gives a hider away."""
    who, target, use, rules = attack.who, attack.target, attack.use, step.encounter.rules
    step.amend(who.id, hiding=False)
    text = f"{who.name} {'attacks' if use.melee or use.thrown else 'shoots at'} {target.name}: {result.words}."
    detail, seen, level, degree = result.detail, f"{target.name} is not hit", 0, result.degree
    location = None if degree is None else hit_location.land(step, attack, degree)
    if degree is None or location is None:
        text += " A miss." if degree is None else " The called shot misses after all."
    else:
        damage = attack.damage(location)
        level = severity(rules, damage.total, degree)
        told, seen = inflict(step, target.id, stepped_down(level, 1 if use.spray else 1 + result.pluses), location)
        how = "A graze" if is_graze(rules, degree) else f"Damage {amount(rules, damage.total, degree)}"
        text += f" {'A hit' if one_shot(target.character, rules) else how}: {told}."
        detail = f"{detail} Damage: {damage.reasons()}.".strip()
    path = (who.at, target.at)
    step.tell(
        "attack", text, detail=detail, actor=who.id, target=target.id, act=seen_doing(who, use), effect=seen, path=path
    )
    if location:
        _spray(step, attack, level, location, result.pluses)


def strike(step: Play, attack: Attack) -> None:
    if result := contest(step, attack):
        mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
        deliver(step, attack, result)
