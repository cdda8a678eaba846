"""Hiding and spotting (Death Munchkin): the hider's roll is the difficulty for whoever looks later."""

from dataclasses import replace

from rules.battlefield.perception import light_for
from rules.dice.modifiers import Modifier
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation, unless_refused
from rules.fudge.actions.trait_rolls import opposed_roll, own_check, remember_result
from rules.fudge.combat import awareness
from rules.fudge.combat.wielding import OrderChoices
from rules.fudge.model.fight import FudgeCombatant, FudgeStep
from rules.fudge.model.ladder import shift, word
from rules.fudge.model.traits import HOPELESS, hopeless, roll_for


def _plan_hide(situation: FudgeSituation) -> FudgePlan:
    """Hiding cannot fail at once. The result stands until someone looks."""
    who = situation.who
    trait, check = own_check(situation, situation.rules.roles.stealth)

    def run(step: FudgeStep) -> None:
        step.start_playing()
        result = check.total + step.roll(roll_for(who, trait, check.total)).total
        remember_result(step, who.id, trait, result)
        step.update_combatant(who.id, hiding=True)
        step.log("roll", f"{who.name} hides: {word(result)}.", detail=check.reasons(), actor=who.id)

    notes = ("The result is the difficulty for whoever looks. An attack gives the hider away.",)
    return unless_refused(
        Preview("Hide", checks=(check,), notes=notes, refusal=HOPELESS if hopeless(check) else ""), run
    )


def _plan_stop_hiding(situation: FudgeSituation) -> FudgePlan:
    def run(step: FudgeStep) -> None:
        step.update_combatant(situation.who.id, hiding=False)
        step.narrate(situation.who.id, "comes out of hiding")

    return Plan(Preview("Stop hiding", button="Come out"), run)


def _shadow(situation: FudgeSituation, hider: FudgeCombatant) -> Modifier | None:
    """Poor light helps a hider (house default). It counts when someone looks, so a flare takes it away."""
    table, level = situation.rules.darkness, light_for(situation.encounter, situation.who, hider).level
    bonus = {"bright": 0, "dim": table.hiding_dim, "dark": table.hiding_dark}[level]
    return shift("light", "In the dark" if level == "dark" else "In dim light", bonus)


def _plan_spot(situation: FudgeSituation) -> FudgePlan:
    """Spotting is Perception against the hider's earlier roll: a Great hiding place takes a Great result to find."""
    who, hider, roles = situation.who, situation.other, situation.rules.roles
    if hider is None or hider.character.army:
        return Plan(Preview("Spot", refusal="Click a target."))

    card = OrderChoices(situation.order)
    roll = opposed_roll(
        situation,
        card,
        roles.perception,
        hider,
        roles.stealth,
        prefer_earlier=True,
        helped_by=_shadow(situation, hider),
    )
    shown = roll.preview("Spot", "to spot")
    if not hider.hiding:
        return Plan(replace(shown, refusal=f"{hider.name} is not hiding."))

    def run(step: FudgeStep) -> None:
        result, against, spots = roll.roll(step)
        step.update_combatant(hider.id, hiding=not spots)
        if spots:
            awareness.notice(step, who.id, hider.id)
        words = roll.bar.words(result, against - roll.bar.level)
        text = f"{who.name} {'spots' if spots else 'does not spot'} {hider.name}: {words}."
        step.log("roll", text, actor=who.id, target=hider.id, effect=f"{hider.name} is spotted" if spots else "")

    return Plan(shown, run)


HIDE = FreeAction(
    Offer("hide", "Hide", "eye-off", "Roll to hide. Attacks from hiding catch foes unaware.", group="Rolls"), _plan_hide
)
STOP_HIDING = FreeAction(
    Offer("come_out", "Stop hiding", "eye", "Come out into view.", group="Rolls", instant=True),
    _plan_stop_hiding,
    lambda situation: situation.who.hiding,
)
SPOT = FreeAction(
    Offer("spot", "Spot", "eye", "Look for someone who is hiding.", "combatant", "Rolls", gm_only=True), _plan_spot
)
