"""Spending a turn on defence: all-out defence (SRD), and a dodge or parry that stands (Death Munchkin)."""

from typing import Literal

from rules.dice.asking import options
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow, unless_refused
from rules.fudge.combat.defence import guarding
from rules.fudge.combat.wielding import OrderChoices
from rules.fudge.model.fight import FudgeStep, Guard, Tactic, update_combat_state
from rules.fudge.model.in_hand import weapon_in_hand
from rules.fudge.model.ladder import rated, word
from rules.fudge.model.traits import HOPELESS, hopeless, roll_for


def _plan_defend(situation: FudgeSituation) -> FudgePlan:
    who, rules = situation.who, situation.rules

    # All-out defence (SRD). Where stances take its place, it is the most defensive of them.
    tactic: Tactic = "defence" if rules.options.tactics == "all_out" else -rules.combat.widest_stance

    def run(step: FudgeStep) -> None:
        update_combat_state(step, who.id, tactic=tactic)
        step.log("action", f"{who.name} does nothing but defend.", actor=who.id, act=f"{who.name} defends")

    return Plan(Preview("Defend", button="Defend"), run)


DEFEND = FudgeAction(
    Offer("defend", "Defend", "shield", "No attack, and a better defence until your next turn.", instant=True),
    _plan_defend,
    lambda situation: fights_blow_by_blow(situation) and situation.rules.options.tactics != "none",
)


def _plan_dodge(situation: FudgeSituation) -> FudgePlan:
    who, card = situation.who, OrderChoices(situation.order)

    # Parrying (house) takes a melee weapon.
    armed = weapon_in_hand(who.character, situation.rules).kind == "melee"
    parries = armed and card.pick("kind", "Defence", options(dodge="Dodge", parry="Parry")) == "parry"
    kind: Literal["dodge", "parry"] = "parry" if parries else "dodge"
    check = rated("guard", kind.capitalize(), situation.order.overrides, *guarding(situation.encounter, who, kind))

    def run(step: FudgeStep) -> None:
        # Dodging (Death Munchkin): the result is the difficulty to be hit until the defender's next turn.
        result = check.total + step.roll(roll_for(who, kind, check.total, "defence")).total
        update_combat_state(step, who.id, guard=Guard(kind=kind, result=result))
        verb = "parries" if parries else "dodges"
        step.narrate(who.id, verb, f": {word(result)}", detail=check.reasons(), kind="save")

    notes = ("The result is what attacks must meet until your next turn. A parry stops only blows.",)
    refusal = HOPELESS if hopeless(check) else ""
    return unless_refused(Preview(check.label, tuple(card.choices), (check,), notes=notes, refusal=refusal), run)


DODGE = FudgeAction(
    Offer("dodge", "Dodge", "run-fast", "Roll a dodge or parry that stands until your next turn."),
    _plan_dodge,
    lambda situation: situation.rules.options.out_of_turn and fights_blow_by_blow(situation),
)
