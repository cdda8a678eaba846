"""Forcing an initiative check (Firefight!): two combatants roll for their places in this round."""

from dataclasses import replace

from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation, is_person
from rules.fudge.actions.trait_rolls import TraitRoll
from rules.fudge.combat.defence import Bar
from rules.fudge.model.fight import FudgeStep, combat_state, pacing, update_combat_state
from rules.fudge.model.ladder import rated, verdict
from rules.fudge.turn.initiative import initiative


def _plan_force(situation: FudgeSituation) -> FudgePlan:
    encounter, who, rival, overrides = situation.encounter, situation.who, situation.other, situation.order.overrides
    title = "Force an initiative check"
    if rival is None:
        return Plan(Preview(title, refusal="Click a target."))

    own, theirs = (
        rated(f"initiative:{person.id}", f"{person.name}'s initiative", overrides, *initiative(encounter, person))
        for person in (who, rival)
    )
    roll = TraitRoll(who, "initiative", own, theirs, Bar(theirs.total, True, None, ties=False), rival=rival)

    def run(step: FudgeStep) -> None:
        # Both use their results in place of their usual initiative, for this round only.
        result, against, _ = roll.roll(step)
        update_combat_state(step, who.id, forced=result, place=result)
        update_combat_state(step, rival.id, forced=against, place=against)
        step.log("roll", f"{who.name} throws off {rival.name}'s timing: {verdict(result, against)}.", actor=who.id)

    # The check must come before either of them acts.
    started = [person.name for person in (rival, who) if combat_state(encounter, person.id).started]
    breaches = tuple(f"{name} has already begun to act this round." for name in started)
    notes = ("Both use these rolls for this round.",)
    return Plan(replace(roll.preview(title, "to go first"), notes=notes, breaches=breaches), run)


def _can_force(situation: FudgeSituation) -> bool:
    in_turns = situation.encounter.fight is not None and pacing(situation.encounter) == "alternating"
    return situation.rules.options.forced_checks and is_person(situation) and in_turns


FORCE_INITIATIVE = FreeAction(
    Offer(
        "force",
        "Force an initiative check",
        "timer-alert",
        "Throw off a foe's timing before they act.",
        "combatant",
        "Rolls",
    ),
    _plan_force,
    _can_force,
)
