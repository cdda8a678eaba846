"""Dodging, parrying and feinting. `combat.defence` and `combat.attack` add their modifiers."""

from rules.engine.orders import Offer
from rules.firefight.actions.handler import GET_READY
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat.plan import Plan, state_change
from rules.fnff.combat.situation import Situation


def dodge(situation: Situation) -> Plan:
    """Plans a dodge: +2 to defence, which lasts until the character's next action [house]."""
    note = f"{situation.rules.modifiers.dodge:+} to defence until the next action."
    return state_change(situation, "Dodge", "dodges", note, guard="dodge")


DODGE = FnffAction(
    Offer("dodge", "Dodge", "run-fast", "Defend better until the next action.", group=GET_READY, instant=True), dodge
)


def parry(situation: Situation) -> Plan:
    """Plans a parry: +3 to defence, hand to hand only and until the character's next action [house]."""
    note = f"{situation.rules.modifiers.parry:+} to defence hand to hand, until the next action."
    return state_change(situation, "Parry", "parries", note, guard="parry")


PARRY = FnffAction(
    Offer("parry", "Parry", "shield-sword", "Defend better hand to hand.", group=GET_READY, instant=True), parry
)


def feint(situation: Situation) -> Plan:
    """Plans a feint: +2 to the attack of the character's next phase. It needs a melee weapon."""
    breach = "" if situation.weapon and situation.weapon.melee else "A feint needs a melee weapon."
    return state_change(
        situation, "Feint", "feints", f"{situation.rules.modifiers.feint:+} to the next attack.", breach, feint=True
    )


FEINT = FnffAction(
    Offer("feint", "Feint", "fencing", "Make the next attack better.", group=GET_READY, instant=True),
    feint,
    available=lambda situation: bool(situation.weapon and situation.weapon.melee),
)
