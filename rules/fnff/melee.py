"""Hand to hand: weapons, strikes, kicks, grapples, breaks and throws."""

from dataclasses import dataclass, replace

from maps.body import ARMS, LEGS
from maps.facts import LineOfFire
from maps.words import metres, plural
from rules import ground
from rules.asking import Roll
from rules.dice import parse
from rules.fnff import defence
from rules.fnff.attack import Attack, effort
from rules.fnff.character import SKILLS
from rules.fnff.damage import Damage
from rules.fnff.defence import Approach
from rules.fnff.exchange import called_choice, open_up, play_out, prospects
from rules.fnff.fight import Person, Play, footing, holder_of, refoot
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tasks import chance_to_beat, check_of, rated_task, roll_checks
from rules.orders import Choice, Preview, Prospect
from rules.view import Line


@dataclass(frozen=True)
class Technique:
    label: str
    verb: str
    skill: str
    damage: Damage | None
    accuracy: int = 0
    repeatable: bool = True
    """Doing it twice to one target makes sense."""


def style_choice(now: Situation) -> Choice:
    best = now.character.best("brawling", "martial_arts")
    known = [best, *(each for each in ("brawling", "martial_arts") if getattr(now.character, each))]
    return now.pick("style", "Skill", {each: SKILLS[each] for each in known})


def techniques(now: Situation) -> dict[str, Technique]:
    """Those that the character's limbs allow, the plain one first."""
    character, weapon, table, style = now.character, now.weapon, now.rules.unarmed, style_choice(now).value
    strength = now.rules.build(character.body).melee
    bonus = strength + (character.martial_arts if style == "martial_arts" else 0)

    def blunt(dice: str) -> Damage:
        return Damage(parse(dice), "bludgeoning", bonus)

    found = {}
    if weapon and weapon.melee and character.can_wield(weapon):
        found["weapon"] = Technique(
            weapon.name, "swings at", weapon.skill, Damage.of(weapon, strength), weapon.accuracy
        )
    if not character.wounded(LEGS, "critical"):
        found["kick"] = Technique("Kick", "kicks at", style, blunt(table.kick), table.kick_accuracy)
    found["strike"] = Technique("Strike", "strikes at", style, blunt(table.strike))
    if character.wounded(ARMS, "critical") < len(ARMS):
        found["grapple"] = Technique("Grapple", "grabs at", style, None, repeatable=False)
        found["break"] = Technique("Break a limb", "wrenches at", style, blunt(table.limb_break))
        found["throw"] = Technique("Throw", "heaves at", style, blunt(table.throw), repeatable=False)
    return found


def blows_choice(now: Situation, technique: Technique) -> Choice:
    both = {"two": "Both now"} if technique.repeatable and now.state.half != "blow" else {}
    return now.pick("blows", "Two attacks", both | {"one": "One at a time"})


def _problem(now: Situation, target: Person, line: LineOfFire, technique: str) -> str:
    if not line.adjacent:
        return f"{target.name} is {metres(line.distance)} away. Move next to them first."
    if not line.seen:
        return f"Something is in the way of {target.name}."
    if technique == "break" and footing(now.encounter, target.id).held_by != now.who.id:
        return "A break needs a grapple first."
    return ""


def _throw_down(step: Play, attacker: Person, target: Person) -> None:
    if step[target.id].character.out:
        return
    dice = parse(step.encounter.rules.unarmed.stun)
    phases = max(step.roll(Roll(f"Phases that {target.name} is stunned", dice, attacker.id)).total, 0)
    state = footing(step.encounter, target.id)
    # A phase in which the target has already had its go is not one of those lost.
    lost = phases + bool(phases and (state.done or state.action))
    refoot(step, target.id, stunned=max(state.stunned, lost), held_by=None)
    step.amend(target.id, stance="prone")
    text = f"{target.name} is thrown, and stunned for {plural(phases, 'phase')}."
    step.tell("wound", text, target=target.id, effect=f"{target.name} is thrown down")


def hand_to_hand(now: Situation) -> Plan:
    known, target = techniques(now), now.target
    how = now.pick("technique", "Attack", {key: each.label for key, each in known.items()})
    technique = known[how.value]
    blows = blows_choice(now, technique)
    choices = offered(how, None if how.value == "weapon" else style_choice(now), blows)
    if (problem := now.target_problem()) or target is None:
        return refused("Hand to hand", problem, *choices)
    line = ground.line(now.encounter, now.who, target)
    title = f"Attack {target.name}"
    if problem := _problem(now, target, line, how.value):
        return refused(title, problem, *choices)
    against = defence.of_person(now, target, Approach(line, 0, melee=True))
    if how.value == "break":
        against = replace(against, among=tuple(each for each in against.among if each in ARMS + LEGS) or ARMS)
    call, called = called_choice(now, against.among) if technique.damage else (None, None)
    trying = effort(now, technique.skill, technique.accuracy, line.in_front, called=called is not None)
    by_table = called is not None and now.rules.options.universal_called_shot
    repeats = 2 if blows.value == "two" else 1
    attack = Attack(now.who, trying, (against,), technique.damage, repeats, called=called, by_table=by_table)

    def run(step: Play) -> None:
        open_up(step, attack, target.at)
        if not play_out(step, attack, technique.verb).hits:
            return
        if how.value == "grapple":
            refoot(step, target.id, held_by=now.who.id)
        elif how.value == "throw":
            _throw_down(step, now.who, target)

    notes = [
        f"{technique.damage} damage." if technique.damage else "No damage. The target is held, and open to a break."
    ]
    if how.value == "throw":
        notes.append(f"The target falls, stunned for {now.rules.unarmed.stun} phases.")
    aimed_at = prospects(now, attack)
    preview = Preview(
        title,
        offered(*choices, call, defence.awareness_choice(now)),
        (trying.check,),
        aimed_at,
        aimed_at[0].chance,
        "to hit, each attack" if repeats > 1 else "to hit",
        notes=tuple(notes),
        figures=(Line("fire", (now.who.at, target.at)),),
    )
    halved = repeats == 1
    return Plan(preview, run, True, "blow" if halved else "", halved and not now.state.half, attack=attack)


def escape(now: Situation) -> Plan:
    """From a hold it is a contest; from anything else, a task."""
    who, overrides, holder = now.who, now.order.overrides, holder_of(now.encounter, now.who.id)
    skill = now.character.best("athletics", "brawling", "martial_arts")
    if holder is None:
        return _wriggle(now, skill)
    own = check_of(who, "escape", "escape", overrides, "ref", skill)
    hold = check_of(holder, "hold", "hold", overrides, "ref", holder.character.best("brawling", "martial_arts"))

    def run(step: Play) -> None:
        total, against = roll_checks(step, [(who, own), (holder, hold)])
        if total > against:
            refoot(step, who.id, held_by=None)
        step.narrate(who.id, "breaks free" if total > against else "struggles in vain", f" ({total} against {against})")

    chance = chance_to_beat(own, hold)
    holding = Prospect(holder.id, holder.name, chance, checks=(hold,), note="has the hold")
    return Plan(Preview("Escape", checks=(own,), prospects=(holding,), chance=chance, chance_of="to break free"), run)


def _wriggle(now: Situation, skill: str) -> Plan:
    task, difficulty = rated_task(now, "escape", "ref", skill)

    def run(step: Play) -> None:
        done, working = task.attempt(step)
        step.narrate(now.who.id, "gets free" if done else "struggles in vain", detail=working)

    return Plan(Preview("Escape", (difficulty,), (task.check,), chance=task.chance, chance_of="to get free"), run)


def held_by(now: Situation) -> list[Person]:
    return [each for each in now.encounter.combatants if footing(now.encounter, each.id).held_by == now.who.id]


def let_go(now: Situation) -> Plan:
    if not (held := held_by(now)):
        return refused("Let go", f"{now.who.name} is holding nobody.", free=True)

    def run(step: Play) -> None:
        for each in held:
            refoot(step, each.id, held_by=None)
        step.narrate(now.who.id, "lets go")

    return Plan(Preview("Let go", free=True, button="Let go"), run)
