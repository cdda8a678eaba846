"""Rolling an attack and wounding its target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from maps.model.body import LOCATIONS, Location
from rules.battlefield.destruction.breakage import break_panes
from rules.battlefield.gunfire.locations import showing
from rules.dice.asking import Choose, Option
from rules.dice.notation import Rolled
from rules.effects.attacks import form_of
from rules.fudge.combat import awareness, bystanders, hit_location, mishaps, spraying
from rules.fudge.combat.attack_odds import reaction_check
from rules.fudge.combat.attack_plan import Attack, reactions
from rules.fudge.combat.damage import amount, is_graze, severity
from rules.fudge.combat.defence import Defence, defence_of
from rules.fudge.combat.wielding import Use
from rules.fudge.model.fight import FudgeCombatant, FudgeStep, Guard, update_combat_state, with_combat_state
from rules.fudge.model.ladder import verdict, word
from rules.fudge.model.looks import gear_of
from rules.fudge.model.traits import hopeless, roll_for
from rules.fudge.model.wounds import inflict, is_out, one_shot, stepped_down
from rules.fudge.turn.turn_order import end_go
from rules.model.events import Strike


@dataclass(frozen=True)
class Result:
    """How the dice of an attack fell."""

    degree: int | None
    """The relative degree of a hit; None for a miss."""
    words: str
    detail: str = ""
    pluses: int = 0
    """How many of the volley dice came up plus."""
    near_miss: int | None = None
    """For a miss, the relative degree by which it would have hit with nobody in the way."""


def seen_doing(who: FudgeCombatant, use: Use) -> str:
    """What an onlooker sees the attacker do: "Ann fires"."""
    if use.melee:
        return f"{who.name} {'strikes' if use.weapon.unarmed else 'swings'}"
    return f"{who.name} {'throws' if use.thrown else 'fires' if use.weapon.kind == 'gun' else 'shoots'}"


def when(step: FudgeStep, who: FudgeCombatant) -> str:
    """What begins a line about someone who has just been felled by an attack that lands together with this one."""
    rules = step.encounter.rules
    return "At the same moment, " if is_out(step[who.id].character, rules) and not is_out(who.character, rules) else ""


def strike_of(who: FudgeCombatant, use: Use, hits: int) -> Strike:
    """What an attack looks like."""
    form = "thrown" if use.thrown else form_of(gear_of(who.character, use.weapon).weapon)
    if form == "blow" and not use.melee:
        form = "thrown"
    return Strike(form="burst" if form == "shot" and use.volley else form, rounds=1 + use.volley, hits=hits)


def _react(step: FudgeStep, attack: Attack) -> Defence:
    """Lets the target give up its coming turn for a defence that stands until the next (Death Munchkin)."""
    target, kind = attack.target, attack.reaction
    if kind == "ask":
        among = (Option("none", "No: keep the turn"), *reactions(attack))
        kind = step.choose(Choose(f"Does {target.name} give up the coming turn to defend?", among, target.id))
    if kind == "none":
        return attack.defence

    level = reaction_check(attack, kind).total
    result = level + step.roll(roll_for(target, kind, level, "defence")).total
    guard = Guard(kind="parry" if kind == "parry" else "dodge", result=result)
    update_combat_state(step, target.id, guard=guard, acted=True)
    end_go(step, target.id)

    guarded = replace(attack, encounter=with_combat_state(attack.encounter, target.id, guard=guard))
    defence = defence_of(guarded, attack.alertness)
    # No card has shown this defence, so the result says what else went into it.
    check = defence.check
    detail = f"{check.label}: {check.reasons()}." if check.total != result else ""
    doing = "parries" if kind == "parry" else "dodges"
    step.narrate(target.id, doing, f" out of turn: {word(result)}", detail=detail, kind="save")
    return defence


def _defence(step: FudgeStep, attack: Attack) -> Defence:
    """The defence that the target really has, after its roll to notice and any defence out of turn."""
    if attack.notice:
        target, needed = attack.target, step.encounter.rules.combat.notice
        level = attack.notice.total
        result = level + step.roll(roll_for(target, "Perception", level, "defence", "to see it coming")).total
        verb = "notices" if result >= needed else "does not notice"
        whence = "the dark" if attack.line.from_the_dark else "behind"
        step.log(
            "save", f"{when(step, target)}{target.name} {verb} the attack from {whence}: {verdict(result, needed)}."
        )
        if result < needed:
            return attack.caught_out
        awareness.notice(step, target.id, attack.who.id)
    return _react(step, attack)


def contest(
    step: FudgeStep, attack: Attack, own: Rolled | None = None, shared: Mapping[int, Rolled] | None = None
) -> Result | None:
    """Rolls the attack and the defence. The result is None when a mishap spoils the attack.

    In an exchange of blows the dice are already rolled: the attacker's are `own`, and everyone's are in `shared`.
    """
    if hopeless(attack.check):
        return Result(None, "too many actions, it fails")
    step.aside(f"{attack.who.name} attacks {attack.target.name}.")
    who, target, defence = attack.who, attack.target, _defence(step, attack)

    # In a simultaneous round, one roll serves for attack and defence (Fudge SRD). The rest are asked for together.
    defence_dice = (shared or {}).get(target.id) if defence.reply else None
    asked = [] if own else attack.risk.rolls(who, attack.check.total)
    if defence.bar.rolled and defence_dice is None:
        *rolls, defence_dice = step.roll_together(*asked, roll_for(target, "defence", defence.bar.level, "defence"))
    else:
        rolls = list(step.roll_together(*asked))
    four, volley = own or rolls[0], rolls[1] if attack.risk.volley else None

    # Blanks can spoil the attack, however well it was rolled (Firefight!).
    if mishaps.suffer(step, who, attack.use, attack.risk, attack.risk.read(four, volley)):
        return None

    # From now on each is aware of the other (house default).
    awareness.notice(step, who.id, target.id)
    awareness.notice(step, target.id, who.id)

    result, against = attack.check.total + four.total, defence_dice.total if defence_dice else 0
    degree, words = defence.bar.degree(result, against), defence.bar.words(result, against)
    detail = f"Attack: {attack.check.reasons()}. {defence.check.label}: {defence.check.reasons()}."
    penalty = bystanders.penalty_from_bodies(attack) if degree is None else 0
    near_miss = defence.bar.degree(result + penalty, against) if penalty else None
    return Result(degree, words, detail, volley.faces.count(1) if volley else 0, near_miss)


def _spray(step: FudgeStep, attack: Attack, level: int, location: Location, pluses: int) -> None:
    """Gives the same wound to one more minor character for each plus on the volley dice (Firefight!)."""
    for other, line in spraying.others_caught(attack)[:pluses]:
        among = showing(line.exposed) or LOCATIONS
        place = location if location in among else hit_location.unrolled(among)
        told, seen = inflict(step, other.id, stepped_down(level, 1), place)
        awareness.notice(step, other.id, attack.who.id)
        text = f"The spray also hits {other.name}: {told}."
        step.log("attack", text, actor=attack.who.id, target=other.id, effect=seen, path=(attack.who.at, other.at))


def _log_attack(
    step: FudgeStep, attack: Attack, result: Result, ending: str, seen: str, detail: str, hits: int = 0
) -> None:
    who, target, use = attack.who, attack.target, attack.use
    text = f"{who.name} {'attacks' if use.melee or use.thrown else 'shoots at'} {target.name}: {result.words}. {ending}"
    act, path = seen_doing(who, use), (who.at, target.at)
    step.log(
        "attack",
        when(step, who) + text,
        detail=detail,
        actor=who.id,
        target=target.id,
        act=act,
        effect=seen,
        path=path,
        strike=strike_of(who, use, hits),
    )


def _wound(step: FudgeStep, attack: Attack, result: Result, degree: int, location: Location) -> None:
    """Wounds the target of a hit, and anyone else whom a spray catches."""
    rules, target, damage = step.encounter.rules, attack.target, attack.damage(location)
    level = severity(rules, damage.total, degree)
    told, seen = inflict(step, target.id, stepped_down(level, attack.use.hits_on_target(result.pluses)), location)

    if one_shot(target.character, rules):
        how = "A hit"
    elif is_graze(rules, degree):
        how = "A graze"
    else:
        how = f"Damage {amount(rules, damage.total, degree)}"
    detail = f"{result.detail} Damage: {damage.reasons()}.".strip()
    _log_attack(step, attack, result, f"{how}: {told}.", seen, detail, attack.use.hits_on_target(result.pluses))
    _spray(step, attack, level, location, result.pluses)


def deliver(step: FudgeStep, attack: Attack, result: Result) -> None:
    """Wounds the target if it was hit. Either way the attack is logged, and gives a hider away."""
    step.update_combatant(attack.who.id, hiding=False)
    not_hit = f"{attack.target.name} is not hit"
    if result.degree is None:
        _log_attack(step, attack, result, "A miss.", not_hit, result.detail)
    elif location := hit_location.land(step, attack, result.degree):
        _wound(step, attack, result, result.degree, location)
    else:
        _log_attack(step, attack, result, "The called shot misses after all.", not_hit, result.detail)

    # Whoever is in the way takes a near miss, or a hit that is fired through them, and glass breaks (house defaults).
    if result.degree is not None:
        bystanders.hit_first(step, attack, result.degree)
    elif result.near_miss is not None:
        bystanders.hit_instead(step, attack, result.near_miss)
    break_panes(step, attack.who, bystanders.panes(attack))
    awareness.turn_to(step, attack.target.id, attack.who.id)


def strike(step: FudgeStep, attack: Attack) -> None:
    """Carries out an attack: rolls it, spends the ammunition and wounds the target."""
    if result := contest(step, attack):
        mishaps.expend(step, attack.who.id, attack.use, attack.target.at)
        deliver(step, attack, result)
