"""Story elements (SRD): one roll a side settles a stretch of the fight, and the GM says what it looked like."""

from dataclasses import dataclass

from maps.model.body import LOCATIONS
from rules.battlefield import perception
from rules.battlefield.gunfire.locations import showing
from rules.dice.asking import Choose, options
from rules.dice.modifiers import Check, Overrides
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Order, Preview, TargetPreview
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, is_person
from rules.fudge.combat.attack_odds import wins
from rules.fudge.combat.attack_plan import cannot_target, cannot_use
from rules.fudge.combat.damage import damage_check
from rules.fudge.combat.defence import ATTACK, Bar
from rules.fudge.combat.hit_location import unrolled
from rules.fudge.combat.wielding import Use, use_for
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, pacing
from rules.fudge.model.in_hand import is_empty
from rules.fudge.model.ladder import rated, verdict
from rules.fudge.model.traits import gifts, rating, roll_for
from rules.fudge.model.wounds import after_hits, grade_for, inflict, name_of, one_shot, stepped_down
from rules.fudge.turn.turn_order import end_go
from rules.model import view

STORY = "story"


@dataclass(frozen=True)
class StorySide:
    """One side's part in a story element. It rolls the weapon skill of the one who leads it."""

    leader: FudgeCombatant
    use: Use
    check: Check


def _side_led_by(encounter: FudgeEncounter, who: FudgeCombatant, order: Order) -> StorySide:
    use = use_for(encounter, who, order if who.id == order.actor else Order(actor=who.id, action=ATTACK))
    reasons = (*rating(encounter, who, use.skill, use.limbs), *gifts(who.character, "attack"))
    label = f"{encounter.side_of(who).name}, led by {who.name}"
    return StorySide(who, use, rated(f"side:{who.id}", label, order.overrides, *reasons))


def win_chance(encounter: FudgeEncounter, who: FudgeCombatant, foe: FudgeCombatant, order: Order) -> float:
    """The chance that the side led by `who` wins a story element against the side led by `foe`."""
    ours, theirs = _side_led_by(encounter, who, order), _side_led_by(encounter, foe, order)
    return wins(ours.check.total, theirs.check.total, encounter.rules.combat.floor)


def _plan_story_element(situation: FudgeSituation) -> FudgePlan:
    encounter, rules, order = situation.encounter, situation.rules, situation.order
    who, foe = situation.who, situation.other
    ours = _side_led_by(encounter, who, order)
    choices = tuple(choice for choice in ours.use.choices if choice.key == "weapon")
    if foe is None or cannot_target(situation.encounter, who, foe):
        return Plan(
            Preview("Story element", choices, (ours.check,), refusal=cannot_target(situation.encounter, who, foe))
        )
    theirs = _side_led_by(encounter, foe, order)

    # An empty gun is only a warning: a stretch of story may well include a reload.
    empty = cannot_use(rules, ours.use)
    notes = ["One roll a side. Add a modifier for a good plan, then tell what happened."]
    if is_empty(rules, theirs.use.carried):
        notes.insert(0, f"{foe.name}'s {theirs.use.weapon.name.lower()} is empty.")

    odds = wins(ours.check.total, theirs.check.total, rules.combat.floor)
    shown = Preview(
        "Story element",
        choices,
        checks=(ours.check,),
        targets=(TargetPreview(foe.id, foe.name, odds, checks=(theirs.check,)),),
        chance=odds,
        chance_of="to win",
        risks=(("The other side wins", wins(theirs.check.total, ours.check.total, rules.combat.floor)),),
        notes=tuple(notes),
        figures=(view.Line("fire", (who.at, foe.at)),),
        breaches=(empty,) if empty else (),
    )
    return Plan(shown, lambda step: _roll_story_element(step, ours, theirs, order.overrides))


def _roll_story_element(step: FudgeStep, ours: StorySide, theirs: StorySide, overrides: Overrides) -> None:
    encounter, who, both = step.encounter, ours.leader, (ours, theirs)
    step.face(who.id, theirs.leader.at)
    step.update_combatant(who.id, hiding=False)
    asked = (roll_for(side.leader, "side", side.check.total, "attack", "for the whole side") for side in both)
    rolls = step.roll_together(*asked)
    results = [(side.check.total + dice.total, side) for side, dice in zip(both, rolls, strict=True)]
    (best, winners), (worst, losers) = sorted(results, key=lambda result: -result[0])

    # An opposed roll must beat the other and reach Poor.
    if best > worst and best >= encounter.rules.combat.floor:
        winner, loser = winners.leader, losers.leader
        act, effect = f"{winner.name} gains the upper hand", f"{loser.name} gives ground"
        text = f"{act} over {loser.name}: {verdict(best, worst)}."
        step.log("attack", text, actor=winner.id, target=loser.id, act=act, effect=effect, path=(winner.at, loser.at))
        _offer_wound(step, winners, loser, best - worst, overrides)
    else:
        why = Bar(worst, rolled=False, floor=encounter.rules.combat.floor, ties=False).words(best)
        step.log("attack", f"Neither side gains: {why}.", actor=who.id, act=f"{who.name} fights on")

    # The one roll was the go of everyone on both sides.
    for person in encounter.combatants:
        if person.id != who.id and not person.character.army and person.side in (who.side, theirs.leader.side):
            end_go(step, person.id)


def _offer_wound(step: FudgeStep, winners: StorySide, loser: FudgeCombatant, margin: int, overrides: Overrides) -> None:
    """Lets the GM give the losing leader the wound that the margin would cause, or narrate something else."""
    rules, winner = step.encounter.rules, winners.leader
    place = unrolled(showing(perception.line_to(step.encounter, winner, loser).exposed) or LOCATIONS)
    damage = damage_check(step.encounter, winner, loser, winners.use, place, overrides)
    level, minor = grade_for(rules.wounds, damage.total + margin), one_shot(loser.character, rules)
    if not (level or minor):
        return

    # A level that is already full spills upward.
    wound = "Out" if minor else name_of(rules, after_hits(loser.character, rules, [level], place)[-1].level)
    among = options(wound=f"{loser.name}: {wound}", tell="I will narrate it")
    if step.choose(Choose(f"{winner.name}'s side wins by {margin}. What comes of it?", among)) == "wound":
        told, seen = inflict(step, loser.id, stepped_down(level, 1), place)
        step.log("wound", f"{loser.name}: {told}.", detail=damage.reasons(), target=loser.id, effect=seen)


STORY_ELEMENT = FudgeAction(
    Offer(STORY, "Story", "book-open-variant", "One roll a side: click the foe who leads the other.", "combatant"),
    _plan_story_element,
    lambda situation: is_person(situation) and pacing(situation.encounter) == "story",
)
