"""Every deed by its key, and what each that is not free costs: an action of the go."""

from dataclasses import replace

from rules.fudge import (
    attacking,
    battles,
    gear,
    grappling,
    guarding,
    gunpoint,
    healing,
    story,
    suppression,
    trait_rolls,
    ways_out,
)
from rules.fudge.deeds import Deed
from rules.fudge.defence import ATTACK
from rules.fudge.fight import Fighter, Fray, Play, footing, refooted
from rules.fudge.goes import actions_choice, actions_left, is_acting, spend
from rules.fudge.wielding import weapon_in_hand
from rules.fudge.wounds import is_out
from rules.orders import SET_WOUND, Offer, Order, Preview

DEEDS = {
    deed.offer.key: deed
    for deed in (
        attacking.STRIKE,
        story.DEED,
        *battles.DEEDS,
        attacking.LOB,
        suppression.SUPPRESS,
        *gunpoint.DEEDS,
        *ways_out.DEEDS,
        *grappling.DEEDS,
        *guarding.DEEDS,
        *gear.DEEDS,
        *trait_rolls.DEEDS,
        *healing.DEEDS,
    )
}
_BUTTONS = 3
_ATTACKS = {"gun": ("Shoot", "pistol"), "bow": ("Shoot", "bow-arrow"), "thrown": ("Throw", "shuriken")}


def _on_offer(encounter: Fray, who: Fighter, deed: Deed) -> bool:
    return (not deed.needs or getattr(encounter.rules.options, deed.needs)) and deed.offered(encounter, who)


def offers(encounter: Fray, who: Fighter) -> list[Offer]:
    found, buttons = [], 0
    undeclared = actions_choice(encounter, who, Order(actor=who.id, action=ATTACK)) is not None
    for offer in (deed.offer for deed in DEEDS.values() if _on_offer(encounter, who, deed)):
        if offer.key == ATTACK and (words := _ATTACKS.get(weapon_in_hand(who.character, encounter.rules).kind)):
            offer = replace(offer, label=words[0], icon=words[1])
        elif offer.key == gear.RELOAD.offer.key and undeclared and encounter.fight:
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
    who, deed = encounter.combatant(order.actor), DEEDS.get(order.action)
    if deed is None or not _on_offer(encounter, who, deed):
        return Preview(deed.offer.label if deed else "", refusal=f"{who.name} cannot do that now.")
    if deed.free:
        return replace(deed.preview(encounter, who, order), free=True)
    declared = hurried(encounter, who, order)
    shown = deed.preview(declared, who, order)
    if choice := actions_choice(encounter, who, order) if encounter.fight else None:
        shown = replace(shown, choices=(*shown.choices, choice))
    if actions_left(declared, who) <= 0:
        why = "has used the action to run" if footing(encounter, who.id).ran else "has no action left"
        shown = replace(shown, breaches=(*shown.breaches, f"{who.name} {why}."))
    return shown


def perform(step: Play, order: Order) -> None:
    deed = DEEDS[order.action]
    if deed.free or step.encounter.fight is None:
        deed.perform(step, step[order.actor], order)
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
        deed.perform(step, who, order)
    if in_turn:
        spend(step, order)
