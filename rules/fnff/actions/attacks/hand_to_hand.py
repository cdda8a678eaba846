"""Hand to hand: weapons, strikes, kicks, grapples, breaks and throws."""

from dataclasses import dataclass, replace

from maps.base.words import metres, plural
from maps.model.body import ARMS, LEGS, LOCATIONS
from maps.model.facts import LineOfFire
from rules.battlefield import falls, perception
from rules.battlefield.targets import target_problem, touch_problem
from rules.dice.asking import Roll
from rules.dice.notation import parse
from rules.engine.orders import Choice, Offer, Preview
from rules.firefight.actions.climbing import harm
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.hits import Damage, called_choice
from rules.firefight.combat.plan import offered
from rules.fnff.actions.handler import FnffAction
from rules.fnff.actions.stunts import FALLING
from rules.fnff.combat import defence, facing
from rules.fnff.combat.attack import Attack, attack_check
from rules.fnff.combat.exchange import face_and_reveal, play_out, strike_of, target_previews
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.character import SKILLS
from rules.fnff.model.fight import FnffCombatant, FnffStep, combat_state, update_combat_state
from rules.model.view import Line


@dataclass(frozen=True)
class Technique:
    """One way to attack hand to hand."""

    label: str
    verb: str
    skill: str
    damage: Damage | None
    accuracy: int = 0
    repeatable: bool = True
    """Doing it twice to one target makes sense."""


def style_choice(situation: Situation) -> Choice:
    """The choice between Brawling and Martial Arts, with the better one first."""
    best = situation.character.best("brawling", "martial_arts")
    known = [best, *(skill for skill in ("brawling", "martial_arts") if getattr(situation.character, skill))]
    return situation.pick("style", "Skill", {skill: SKILLS[skill] for skill in known})


def techniques(situation: Situation) -> dict[str, Technique]:
    """The ways in which this character can attack hand to hand, the usual one first."""
    character, weapon, table, style = (
        situation.character,
        situation.weapon,
        situation.rules.unarmed,
        style_choice(situation).value,
    )

    # Damage adds the body type's modifier [1988]. Unarmed, it also adds the Martial Arts skill if that is used.
    strength = situation.rules.build(character.body).melee
    bonus = strength + (character.martial_arts if style == "martial_arts" else 0)

    def blunt(dice: str) -> Damage:
        return Damage(parse(dice), "bludgeoning", bonus)

    found = {}
    if weapon and weapon.melee and character.can_wield(weapon):
        found["weapon"] = Technique(
            weapon.name, "swings at", weapon.skill, Damage.of(weapon, strength), weapon.accuracy
        )

    # A kick does 2d6 at -1 to hit, and a strike 1d6. A Critical limb is useless [house].
    if not character.wounded(LEGS, "critical"):
        found["kick"] = Technique("Kick", "kicks at", style, blunt(table.kick), table.kick_accuracy)
    found["strike"] = Technique("Strike", "strikes at", style, blunt(table.strike))

    # A grapple does no damage, and a break or a throw 1d6. Each takes an arm.
    if character.wounded(ARMS, "critical") < len(ARMS):
        found["grapple"] = Technique("Grapple", "grabs at", style, None, repeatable=False)
        found["break"] = Technique("Break a limb", "wrenches at", style, blunt(table.limb_break))
        found["throw"] = Technique("Throw", "heaves at", style, blunt(table.throw), repeatable=False)
    return found


def blows_choice(situation: Situation, technique: Technique) -> Choice:
    """The choice of making the phase's two attacks together or one at a time."""
    both = {"two": "Both now"} if technique.repeatable and situation.state.half != "blow" else {}
    return situation.pick("blows", "Two attacks", both | {"one": "One at a time"})


def reach_problem(situation: Situation, target: FnffCombatant, line: LineOfFire) -> str:
    """Says why a blow cannot land on the target from here. The GM may overrule it [house]."""
    if problem := touch_problem(situation.encounter, situation.who, target):
        return problem
    return "" if line.seen else f"Something is in the way of {target.name}."


def _throw_down(step: FnffStep, attacker: FnffCombatant, target: FnffCombatant) -> None:
    """Puts a thrown target on the ground, stunned for 1d6 phases."""
    if step[target.id].character.out:
        return
    dice = parse(step.encounter.rules.unarmed.stun)
    phases = max(
        step.roll(Roll(f"Phases that {target.name} is stunned", dice, attacker.id, goal="for how long it stuns")).total,
        0,
    )

    state = combat_state(step.encounter, target.id)
    # A phase in which the target has already had its go is not one of those lost.
    lost = phases + bool(phases and (state.done or state.action))
    update_combat_state(step, target.id, stunned=max(state.stunned, lost), held_by=None)

    step.update_combatant(target.id, stance="prone")
    text = f"{target.name} is thrown, and stunned for {plural(phases, 'phase')}."
    step.log("wound", text, target=target.id, effect=f"{target.name} is thrown down")


def hand_to_hand(situation: Situation) -> Plan:
    """Plans an attack hand to hand."""
    known, target = techniques(situation), situation.target
    how = situation.pick("technique", "Attack", {key: way.label for key, way in known.items()})
    technique = known[how.value]
    blows = blows_choice(situation, technique)
    choices = offered(how, None if how.value == "weapon" else style_choice(situation), blows)
    if (problem := target_problem(situation.encounter, situation.who, situation.target)) or target is None:
        return refused("Hand to hand", problem, *choices)

    # Hand to hand is at point blank.
    line = perception.line_to(situation.encounter, situation.who, target)
    title = f"Attack {target.name}"
    out_of_reach = reach_problem(situation, target, line)
    if how.value == "break" and combat_state(situation.encounter, target.id).held_by != situation.who.id:
        return refused(title, "A break needs a grapple first.", *choices)

    # A blow that the GM allows through a door may land anywhere. A break lands on a limb.
    against = defence.of_person(situation, target, Approach(line, 0, melee=True))
    against = replace(against, among=against.among or LOCATIONS)
    if how.value == "break":
        against = replace(against, among=tuple(way for way in against.among if way in ARMS + LEGS) or ARMS)

    # Any attack that does damage may be called.
    call, called = called_choice(situation, against.among) if technique.damage else (None, None)
    to_hit = attack_check(situation, technique.skill, technique.accuracy, line.in_front, called=called is not None)
    by_table = called is not None and situation.rules.options.universal_called_shot

    # A throw beside an edge or a broken window may go over it [house].
    edge = falls.way_thrown(situation.encounter, situation.who, target) if how.value == "throw" else None
    where = situation.pick("where", "Throw", {"over": "Over the edge", "down": "To the ground"}) if edge else None
    over = edge if where and where.value == "over" else None

    # One action is two attacks.
    repeats = 2 if blows.value == "two" else 1
    attack = Attack(situation.who, to_hit, (against,), technique.damage, repeats, called=called, by_table=by_table)

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, target.at)
        cuts = how.value == "weapon" and situation.weapon and situation.weapon.kind == "blade"
        if not play_out(step, attack, technique.verb, look=strike_of(attack, "blade" if cuts else "blow")).hits:
            return
        if how.value == "grapple":
            update_combat_state(step, target.id, held_by=situation.who.id)
        elif how.value == "throw":
            if over:
                FALLING.throw_over(step, target.id, over)
            _throw_down(step, situation.who, target)

    notes = [
        f"{technique.damage} damage." if technique.damage else "No damage. The target is held, and open to a break."
    ]
    if how.value == "throw":
        notes.append(f"The target falls, stunned for {situation.rules.unarmed.stun} phases.")
    if over:
        steps = falls.steps_fallen(situation.encounter, over.height)
        notes.append(f"The drop is {metres(over.height)}: {harm(situation, steps)}.")

    aimed_at = target_previews(situation, attack)
    preview = Preview(
        title,
        offered(*choices, where, call, facing.awareness_choice(situation)),
        (to_hit.check,),
        aimed_at,
        None if out_of_reach else aimed_at[0].chance,
        "to hit, each attack" if repeats > 1 else "to hit",
        notes=tuple(notes),
        figures=(Line("fire", (situation.who.at, target.at)), *(over.figures if over else ())),
        breaches=(out_of_reach,) if out_of_reach else (),
    )
    halved = repeats == 1
    return Plan(
        preview,
        run,
        hostile=True,
        half="blow" if halved else "",
        more=halved and not situation.state.half,
        attack=attack,
    )


HAND_TO_HAND = FnffAction(
    Offer("hand_to_hand", "Hand to hand", "karate", "Swing, kick, strike, grapple or throw.", "combatant", ATTACK),
    hand_to_hand,
    button_label="Attack",
)
