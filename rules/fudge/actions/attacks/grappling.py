"""Grappling (house): grabbing someone, which pins them and puts both at grappling distance, and breaking free."""

from dataclasses import replace

from maps.model.body import ARMS
from rules.battlefield import distances
from rules.dice.modifiers import Check
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview, TargetPreview
from rules.fudge.actions.attacks.blows_and_shots import roll_to_hit
from rules.fudge.actions.handler import (
    FreeAction,
    FudgeAction,
    FudgePlan,
    FudgeSituation,
    fights_blow_by_blow,
    unless_refused,
)
from rules.fudge.combat.attack_odds import wins
from rules.fudge.combat.attack_plan import plan
from rules.fudge.combat.attack_roll import contest
from rules.fudge.combat.defence import Bar
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, grabbed_by, grabbing, update_combat_state
from rules.fudge.model.in_hand import UNARMED
from rules.fudge.model.ladder import rated, shift
from rules.fudge.model.traits import HOPELESS, hopeless, rating, roll_for
from rules.fudge.model.wounds import is_out
from rules.model import view


def _plan_grab(situation: FudgeSituation) -> FudgePlan:
    """A grab is a plain unarmed attack that holds instead of wounding."""
    order = situation.order.choosing(weapon=str(UNARMED), tactic="0", called="anywhere")
    shown, attack = roll_to_hit(replace(situation, order=order), "Grab {}")
    choices = tuple(choice for choice in shown.choices if choice.key in ("alertness", "reaction"))
    notes = ("They cannot move until they break free.",)
    shown = replace(shown, choices=choices, chance_of="to grab", risks=(), notes=notes)
    if attack is None:
        return Plan(shown)
    who, target = attack.who, attack.target

    def run(step: FudgeStep) -> None:
        step.face(who.id, target.at)
        if not (result := contest(step, plan(step.encounter, order))):
            return
        holds = result.degree is not None
        update_combat_state(step, who.id, grabbing=target.id if holds else None)
        step.update_combatant(who.id, hiding=False)
        step.log(
            "attack",
            f"{who.name} {'grabs' if holds else 'fails to grab'} {target.name}: {result.words}.",
            detail=result.detail,
            actor=who.id,
            target=target.id,
            act=f"{who.name} lunges",
            effect=f"{target.name} {'is grabbed' if holds else 'slips away'}",
        )

    return unless_refused(shown, run)


def _strength(situation: FudgeSituation, who: FudgeCombatant) -> Check:
    strength = rating(situation.encounter, who, situation.rules.roles.strength, ARMS)
    scale = shift("scale", "Scale", who.character.scale)
    return rated(f"strength:{who.id}", f"{who.name}'s strength", situation.order.overrides, *strength, scale)


def _plan_break_free(situation: FudgeSituation) -> FudgePlan:
    """Breaking free is an opposed roll of Strength plus Scale, against one holder at a time. A tie stays held."""
    who, floor = situation.who, situation.rules.combat.floor
    holder = grabbing(situation.encounter, who.id)[0]
    own, theirs = _strength(situation, who), _strength(situation, holder)

    def run(step: FudgeStep) -> None:
        own_dice, their_dice = step.roll_together(
            roll_for(who, "strength", own.total, "defence", "to break free"),
            roll_for(holder, "strength", theirs.total, "attack", "to hold on"),
        )
        result, bar = own.total + own_dice.total, Bar(theirs.total, True, floor, ties=False)
        breaks_free = bar.degree(result, their_dice.total) is not None
        if breaks_free:
            update_combat_state(step, holder.id, grabbing=None)
        outcome = "breaks free" if breaks_free else "struggles in vain"
        step.narrate(who.id, outcome, f": {bar.words(result, their_dice.total)}")

    odds, refusal = wins(own.total, theirs.total, floor), HOPELESS if hopeless(own) else ""
    row = TargetPreview(holder.id, holder.name, odds, checks=(theirs,))
    return unless_refused(Preview("Break free", (), (own,), (row,), odds, "to break free", refusal=refusal), run)


def _plan_let_go(situation: FudgeSituation) -> FudgePlan:
    def run(step: FudgeStep) -> None:
        update_combat_state(step, situation.who.id, grabbing=None)
        step.narrate(situation.who.id, "lets go")

    return Plan(Preview("Let go", button="Let go"), run)


GRAB = FudgeAction(
    Offer(
        "grab", "Grab", "hand-back-right", "An unarmed attack that holds instead of wounding.", "combatant", "Attack"
    ),
    _plan_grab,
    fights_blow_by_blow,
)
BREAK_FREE = FudgeAction(
    Offer("break_free", "Break free", "link-off", "Strength against Strength."),
    _plan_break_free,
    lambda situation: bool(grabbing(situation.encounter, situation.who.id)),
)
LET_GO = FreeAction(
    Offer("let_go", "Let go", "hand-wave", "Release the one you have grabbed.", group="Attack", instant=True),
    _plan_let_go,
    lambda situation: grabbed_by(situation.encounter, situation.who.id) is not None,
)


def still_holds(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a combatant's grab lasts: both are still in the fight, and next to each other."""
    held, rules = grabbed_by(encounter, who.id), encounter.rules
    if held is None or is_out(who.character, rules) or is_out(held.character, rules):
        return False
    return distances.adjacent(encounter, who, held)


def figures(encounter: FudgeEncounter, floor: int) -> list[view.Figure]:
    """The lines on the map that show who has grabbed whom."""
    pairs = ((who, grabbed_by(encounter, who.id)) for who in encounter.on_floor(floor))
    return [view.Line("hold", (who.at, held.at), "grab") for who, held in pairs if held]
