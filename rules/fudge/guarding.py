"""Spending a turn on defence."""

from typing import Literal

from rules.asking import options
from rules.fudge.attack_orders import fights_blow_by_blow
from rules.fudge.defence import guarding
from rules.fudge.fight import Fighter, Fray, Guard, Play, refoot
from rules.fudge.ladder import rated, word
from rules.fudge.offer_handler import Handler
from rules.fudge.traits import HOPELESS, hopeless, roll_for
from rules.fudge.wielding import Card, weapon_in_hand
from rules.modifiers import Check
from rules.orders import Choice, Offer, Order, Preview


def _defend(step: Play, who: Fighter, order: Order) -> None:
    rules = step.encounter.rules
    refoot(step, who.id, tactic="defence" if rules.options.tactics == "all_out" else -rules.combat.widest_stance)
    step.tell("action", f"{who.name} does nothing but defend.", actor=who.id, act=f"{who.name} defends")


def _guard(encounter: Fray, who: Fighter, order: Order) -> tuple[Literal["dodge", "parry"], Check, tuple[Choice, ...]]:
    card, armed = Card(order), weapon_in_hand(who.character, encounter.rules).kind == "melee"
    parries = armed and card.pick("kind", "Defence", options(dodge="Dodge", parry="Parry")) == "parry"
    kind: Literal["dodge", "parry"] = "parry" if parries else "dodge"
    return (
        kind,
        rated("guard", kind.capitalize(), order.overrides, *guarding(encounter, who, kind)),
        tuple(card.choices),
    )


def _dodge_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    _, check, choices = _guard(encounter, who, order)
    return Preview(
        check.label,
        choices,
        (check,),
        notes=("The result is what attacks must meet until your next turn. A parry stops only blows.",),
        refusal=HOPELESS if hopeless(check) else "",
    )


def _dodge(step: Play, who: Fighter, order: Order) -> None:
    kind, check, _ = _guard(step.encounter, who, order)
    result = check.total + step.roll(roll_for(who, kind)).total
    refoot(step, who.id, guard=Guard(kind=kind, result=result))
    step.narrate(
        who.id, "parries" if kind == "parry" else "dodges", f": {word(result)}", detail=check.reasons(), kind="save"
    )


HANDLERS = (
    Handler(
        Offer("defend", "Defend", "shield", "No attack, and a better defence until your next turn.", instant=True),
        lambda encounter, who, order: Preview("Defend", button="Defend"),
        _defend,
        lambda encounter, who: fights_blow_by_blow(encounter, who) and encounter.rules.options.tactics != "none",
    ),
    Handler(
        Offer("dodge", "Dodge", "run-fast", "Roll a dodge or parry that stands until your next turn."),
        _dodge_preview,
        _dodge,
        fights_blow_by_blow,
        "out_of_turn",
    ),
)
