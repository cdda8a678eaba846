"""Story elements: one roll a side settles a stretch of the fight, and the GM says what it looked like."""

from rules import view
from rules.asking import Choose, options
from rules.fudge.attack_odds import wins
from rules.fudge.attack_plan import cannot_target, cannot_use
from rules.fudge.damage import damage_check
from rules.fudge.defence import ATTACK
from rules.fudge.fight import Fighter, Fray, Play, pacing
from rules.fudge.ladder import rated, verdict
from rules.fudge.offer_handler import Handler, any_person, other
from rules.fudge.traits import gifts, rating, roll_for
from rules.fudge.turn_order import end_go
from rules.fudge.wielding import Use, is_empty, use_for
from rules.fudge.wounds import after_hits, grade_for, inflict, name_of, one_shot, stepped_down
from rules.modifiers import Check
from rules.orders import Offer, Order, Preview, Prospect

STORY = "story"


def _lead(encounter: Fray, who: Fighter, order: Order) -> tuple[Use, Check]:
    """A side rolls the weapon skill of the one who leads it."""
    use = use_for(encounter, who, order if who.id == order.actor else Order(actor=who.id, action=ATTACK))
    reasons = (*rating(encounter, who, use.skill, use.limbs), *gifts(who.character, "attack"))
    label = f"{encounter.side_of(who).name}, led by {who.name}"
    return use, rated(f"side:{who.id}", label, order.overrides, *reasons)


def win_chance(encounter: Fray, who: Fighter, foe: Fighter, order: Order) -> float:
    return wins(
        _lead(encounter, who, order)[1].total, _lead(encounter, foe, order)[1].total, encounter.rules.combat.floor
    )


def _preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    foe, (use, check) = other(encounter, order), _lead(encounter, who, order)
    choices = tuple(each for each in use.choices if each.key == "weapon")
    if foe is None or cannot_target(who, foe):
        return Preview("Story element", choices, (check,), refusal=cannot_target(who, foe))
    odds, (their_use, theirs) = win_chance(encounter, who, foe, order), _lead(encounter, foe, order)
    notes = ["One roll a side. Add a modifier for a good plan, then tell what happened."]
    if is_empty(encounter.rules, their_use.carried):
        notes.insert(0, f"{foe.name}'s {their_use.weapon.name.lower()} is empty.")
    # Only a warning: a stretch of story may well include a reload.
    empty = cannot_use(encounter.rules, use)
    return Preview(
        "Story element",
        choices,
        (check,),
        (Prospect(foe.id, foe.name, odds, checks=(theirs,)),),
        odds,
        "to win",
        (("The other side wins", win_chance(encounter, foe, who, order)),),
        tuple(notes),
        (view.Line("fire", (who.at, foe.at)),),
        (empty,) if empty else (),
    )


def _consequence(step: Play, order: Order, winner: Fighter, loser: Fighter, margin: int) -> None:
    encounter, use = step.encounter, _lead(step.encounter, winner, order)[0]
    damage = damage_check(encounter, winner, loser, use, "torso", order.overrides)
    level = grade_for(encounter.rules.wounds, damage.total + margin)
    falls = one_shot(loser.character, encounter.rules)
    if level or falls:
        # A level that is already full spills upward.
        rules = encounter.rules
        result = "Out" if falls else name_of(rules, after_hits(loser.character, rules, [level], "torso")[-1].level)
        among = options(wound=f"{loser.name}: {result}", tell="I will narrate it")
        if step.choose(Choose(f"{winner.name}'s side wins by {margin}. What comes of it?", among)) == "wound":
            told, seen = inflict(step, loser.id, stepped_down(level, 1), "torso")
            step.tell("wound", f"{loser.name}: {told}.", detail=damage.reasons(), target=loser.id, effect=seen)


def _perform(step: Play, who: Fighter, order: Order) -> None:
    encounter = step.encounter
    leads = (who, encounter.combatant(order.target))
    step.face(who.id, leads[1].at)
    step.amend(who.id, hiding=False)
    rolls = step.roll_together(*(roll_for(each, "side") for each in leads))
    results = [
        (_lead(encounter, each, order)[1].total + dice.total, each) for each, dice in zip(leads, rolls, strict=True)
    ]
    (best, winner), (worst, loser) = sorted(results, key=lambda each: -each[0])
    if best > worst and best >= encounter.rules.combat.floor:
        act = f"{winner.name} gains the upper hand"
        text = f"{act} over {loser.name}: {verdict(best, worst)}."
        effect = f"{loser.name} gives ground"
        step.tell("attack", text, actor=winner.id, target=loser.id, act=act, effect=effect, path=(winner.at, loser.at))
        _consequence(step, order, winner, loser, best - worst)
    else:
        step.tell("attack", f"Neither side gains: {verdict(best, worst)}.", actor=who.id, act=f"{who.name} fights on")
    for each in encounter.combatants:
        if each.id != who.id and not each.character.army and each.side in (lead.side for lead in leads):
            end_go(step, each.id)


HANDLER = Handler(
    Offer(STORY, "Story", "book-open-variant", "One roll a side: click the foe who leads the other.", "combatant"),
    _preview,
    _perform,
    lambda encounter, who: any_person(encounter, who) and pacing(encounter) == "story",
)
