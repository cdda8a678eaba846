"""Every offer by its key, and what each that is not free costs: an action of the go."""

from dataclasses import replace

from rules.fudge import (
    attack_orders,
    battles,
    grappling,
    guarding,
    gunpoint,
    gunpoint_escapes,
    healing,
    story,
    suppression,
    trait_rolls,
    weapon_handling,
)
from rules.fudge.defence import ATTACK
from rules.fudge.fight import Fighter, Fray, Play, footing, refooted
from rules.fudge.offer_handler import Handler
from rules.fudge.turn_order import actions_choice, actions_left, is_acting, spend
from rules.fudge.wielding import weapon_in_hand
from rules.fudge.wounds import is_out
from rules.orders import SET_WOUND, Offer, Order, Preview

HANDLERS = {
    handler.offer.key: handler
    for handler in (
        attack_orders.STRIKE,
        story.HANDLER,
        *battles.HANDLERS,
        attack_orders.LOB,
        suppression.SUPPRESS,
        *gunpoint.HANDLERS,
        *gunpoint_escapes.HANDLERS,
        *grappling.HANDLERS,
        *guarding.HANDLERS,
        *weapon_handling.HANDLERS,
        *trait_rolls.HANDLERS,
        *healing.HANDLERS,
    )
}
_BUTTONS = 3
_ATTACKS = {"gun": ("Shoot", "pistol"), "bow": ("Shoot", "bow-arrow"), "thrown": ("Throw", "shuriken")}


def _on_offer(encounter: Fray, who: Fighter, handler: Handler) -> bool:
    return (not handler.needs or getattr(encounter.rules.options, handler.needs)) and handler.offered(encounter, who)


def offers(encounter: Fray, who: Fighter) -> list[Offer]:
    found, buttons = [], 0
    undeclared = actions_choice(encounter, who, Order(actor=who.id, action=ATTACK)) is not None
    for offer in (handler.offer for handler in HANDLERS.values() if _on_offer(encounter, who, handler)):
        if offer.key == ATTACK and (words := _ATTACKS.get(weapon_in_hand(who.character, encounter.rules).kind)):
            offer = replace(offer, label=words[0], icon=words[1])
        elif offer.key == weapon_handling.RELOAD.offer.key and undeclared and encounter.fight:
            # Its card is where the number of actions is declared.
            offer = replace(offer, instant=False)
        elif offer.key == SET_WOUND and who.character.army:
            offer = replace(offer, label="Set morale", group="Morale")
        buttons += not offer.group
        found.append(replace(offer, group="Other") if not offer.group and buttons > _BUTTONS else offer)
    return found


def hurried(encounter: Fray, who: Fighter, order: Order) -> Fray:
    """Things as they stand once the order's number of actions is declared."""
    choice = actions_choice(encounter, who, order)
    if choice is None or int(choice.value) == footing(encounter, who.id).actions:
        return encounter
    return refooted(encounter, who.id, actions=int(choice.value))


def preview(encounter: Fray, order: Order) -> Preview:
    who, handler = encounter.combatant(order.actor), HANDLERS.get(order.action)
    if handler is None or not _on_offer(encounter, who, handler):
        return Preview(handler.offer.label if handler else "", refusal=f"{who.name} cannot do that now.")
    if handler.free:
        return replace(handler.preview(encounter, who, order), free=True)
    declared = hurried(encounter, who, order)
    shown = handler.preview(declared, who, order)
    if choice := actions_choice(encounter, who, order) if encounter.fight else None:
        shown = replace(shown, choices=(*shown.choices, choice))
    if actions_left(declared, who) <= 0:
        why = "has used the action to run" if footing(encounter, who.id).ran else "has no action left"
        shown = replace(shown, breaches=(*shown.breaches, f"{who.name} {why}."))
    return shown


def perform(step: Play, order: Order) -> None:
    handler = HANDLERS[order.action]
    if handler.free or step.encounter.fight is None:
        handler.perform(step, step[order.actor], order)
        return
    in_turn, was_out = is_acting(step.encounter, order.actor), is_out(step[order.actor].character, step.encounter.rules)
    step.encounter = hurried(step.encounter, step[order.actor], order)
    before = step[order.actor]
    gunpoint.provoke(step, order.actor, order)
    who = step[order.actor]
    # A shot from gunpoint may have left the order impossible.
    if who is before or (
        (was_out or not is_out(who.character, step.encounter.rules)) and not preview(step.encounter, order).refusal
    ):
        handler.perform(step, who, order)
    if in_turn:
        spend(step, order)
