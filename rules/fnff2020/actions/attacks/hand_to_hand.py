"""Hand to hand: weapons, strikes, kicks, sweeps, disarms, grapples, throws, holds and chokes."""

from dataclasses import replace

from maps.base.words import metres
from maps.model.body import LOCATIONS
from rules.battlefield import falls, perception
from rules.battlefield.gunfire.locations import showing, without_slivers
from rules.battlefield.targets import target_problem, touch_problem
from rules.dice.modifiers import Modifier
from rules.dice.notation import parse
from rules.engine.orders import Choice, Offer, Preview, TargetPreview
from rules.firefight.actions.climbing import harm
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.hits import Damage, Hit, called_choice, roll_hits, seen_as
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import range_in_words
from rules.firefight.model.fight import holder_of
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.actions.stunts import FALLING
from rules.fnff2020.combat import damage, fumbles
from rules.fnff2020.combat.exchange import face_and_reveal, suffer_mishaps
from rules.fnff2020.combat.melee import swing_at, techniques
from rules.fnff2020.combat.outcomes import outcomes
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model import saves, wound_track
from rules.fnff2020.model.character import SKILLS
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step, combat_state, update_combat_state
from rules.model.events import Strike
from rules.model.view import Line

_EFFECTS = {
    "sweep": ("The target falls.", "is swept down"),
    "disarm": ("The target drops what is in hand.", "is disarmed"),
    "grapple": ("The target cannot move or shoot, and is open to a hold or a choke.", "is grabbed"),
    "throw": ("The target falls, and makes a stun save at {throw_save}.", "is thrown down"),
    "hold": ("The target is pinned, and can only try to escape.", "is pinned"),
    "choke": ("The target is pinned, and takes {choke} past armour now and in each round.", "is being choked"),
}
"""What the card says of each technique, and what onlookers see when it lands."""


def style_choice(situation: Situation) -> Choice:
    """The choice between Brawling and Martial Arts, with the better one first."""
    character = situation.character
    known = [character.best("brawling", "martial_arts"), *filter(character.level, ("brawling", "martial_arts"))]
    return situation.pick("style", "Skill", {skill: SKILLS[skill] for skill in known})


def choke(step: Fnff2020Step, holder: int, who: int) -> None:
    """A choke does 1d6 a round, which no armour stops."""
    squeeze = Damage(parse(step.encounter.rules.unarmed.choke), "choke")
    damage.inflict(step, roll_hits(step, holder, [Hit(who, squeeze, ("torso",))]))


def _take_effect(step: Fnff2020Step, key: str, who: Fnff2020Combatant, target: Fnff2020Combatant) -> None:
    """What a technique does besides its damage."""
    if key in ("sweep", "throw"):
        step.update_combatant(target.id, stance="prone")
    if key == "throw":
        update_combat_state(step, target.id, held_by=None)
    if key == "disarm":
        step.update_character(target.id, in_hand=-1)
    if key in ("grapple", "hold", "choke"):
        update_combat_state(step, target.id, held_by=who.id, grip=key)
    if key == "choke":
        choke(step, who.id, target.id)


def hand_to_hand(situation: Situation) -> Plan:
    """Plans an attack hand to hand."""
    encounter, who, target, rules = situation.encounter, situation.who, situation.target, situation.rules
    style, has_grapple = style_choice(situation), target and combat_state(encounter, target.id).held_by == who.id
    known = {
        key: way for key, way in techniques(situation, style.value).items() if has_grapple or not way.needs_grapple
    }
    how = situation.pick("technique", "Attack", {key: way.label for key, way in known.items()})
    key, technique = how.value, known[how.value]
    choices = offered(how, None if technique.weapon else style)
    if (problem := target_problem(encounter, who, target)) or target is None:
        return refused("Hand to hand", problem, *choices)
    title, line = f"Attack {target.name}", perception.line_to(encounter, who, target)
    if key == "disarm" and target.character.weapon(rules) is None:
        return refused(title, f"{target.name} has nothing in hand.", *choices)
    out_of_reach = touch_problem(encounter, who, target) or ("" if line.seen else f"{target.name} is out of reach.")

    # A blow lands on what it can reach [house]. A location may be called, at -4.
    among = showing(without_slivers(encounter, line).exposed) or LOCATIONS
    call, called = called_choice(situation, among) if technique.damage and key != "throw" else (None, None)
    penalty = Modifier("called", rules.modifiers.called, "Called shot") if called else None
    swing = swing_at(situation, technique, target, line, penalty)
    hit = Hit(target.id, technique.damage, (called,) if called else among) if technique.damage else None

    # A throw beside an edge or a broken window may go over it [house].
    edge = falls.way_thrown(encounter, who, target) if key == "throw" else None
    where = situation.pick("where", "Throw", {"over": "Over the edge", "down": "To the ground"}) if edge else None
    over = edge if where and where.value == "over" else None

    def run(step: Fnff2020Step) -> None:
        face_and_reveal(step, who, swing.check, target.at)
        step.aside(f"{who.name} {technique.verb} {target.name}.")
        lands, score, working, mishap = swing.roll(step)
        landed = roll_hits(step, who.id, [hit] if lands and hit else [])
        seen = f"{target.name} {_EFFECTS[key][1]}" if key in _EFFECTS else seen_as(target.name, landed)
        step.log(
            "attack",
            f"{who.name} {technique.verb} {target.name}: {'a hit' if lands else 'a miss'} ({score}).",
            detail=working,
            actor=who.id,
            target=target.id,
            act=f"{who.name} attacks",
            effect=seen if lands else f"The attack misses {target.name}",
            path=(who.at, target.at),
            strike=Strike(form="blade" if hit and hit.damage.kind == "blade" else "blow", hits=int(lands)),
        )
        damage.inflict(step, landed)
        if lands:
            _take_effect(step, key, who, target)
        if lands and key == "throw":
            _save_even_if_unhurt(step, target)
        if lands and over:
            FALLING.throw_over(step, target.id, over)
        suffer_mishaps(step, who, [mishap], technique.damage)

    notes = [f"{technique.damage} damage."] if technique.damage else []
    notes += [_EFFECTS[key][0].format(**dict(rules.unarmed))] if key in _EFFECTS else []
    if over:
        notes.append(
            f"The drop is {metres(over.height)}: {harm(situation, falls.steps_fallen(encounter, over.height))}."
        )
    chance, friend = swing.chance(rules.die), encounter.allied(who, target)
    row = TargetPreview(target.id, target.name, chance, line, (swing.against,), range_in_words(line, 0), friend)
    preview = Preview(
        title,
        offered(*choices, where, call),
        (swing.check,),
        (replace(row, note=metres(line.distance)) if out_of_reach else row,),
        None if out_of_reach else chance,
        risks=(fumbles.risk(technique.weapon, rules),),
        notes=tuple(notes),
        figures=(Line("fire", (who.at, target.at)), *(over.figures if over else ())),
        breaches=(out_of_reach,) if out_of_reach else (),
    )
    if hit is None or out_of_reach or key == "throw":
        return Plan(preview, run, hostile=True)
    hits = {0: 1 - chance, 1: chance}
    return Plan(preview, run, hostile=True, outcomes=lambda: outcomes(hit, hits, target.character, rules))


def _save_even_if_unhurt(step: Fnff2020Step, before: Fnff2020Combatant) -> None:
    """A throw asks for its stun save at -2 even when armour stops the damage."""
    now, rules = step[before.id].character, step.encounter.rules
    if now.damage == before.character.damage:
        need = wound_track.stun_save(now.level("body"), now.damage, rules) + rules.unarmed.throw_save
        saves.stun_saves(step, {before.id: [need]})


def keep_choking(step: Fnff2020Step) -> None:
    """Does the damage of each choke that has been kept up into a new round."""
    for who in step.encounter.combatants:
        holder = holder_of(step.encounter, who.id)
        if holder and combat_state(step.encounter, who.id).grip == "choke" and not who.character.out:
            choke(step, holder.id, who.id)


HAND_TO_HAND = Fnff2020Action(
    Offer("hand_to_hand", "Hand to hand", "karate", "Swing, kick, strike, grapple or throw.", "combatant", ATTACK),
    hand_to_hand,
    button_label="Attack",
)
