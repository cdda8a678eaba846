"""The GM's own hand on a wound track or a morale track: adding, setting or clearing a box."""

from dataclasses import replace

from maps.model.body import LOCATIONS
from rules.battlefield.gunfire.locations import as_location, location_options
from rules.dice.asking import options
from rules.engine.handlers import Plan, always
from rules.engine.orders import SET_WOUND, Offer, Preview
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation, is_army
from rules.fudge.actions.healing import summary
from rules.fudge.combat.wielding import OrderChoices
from rules.fudge.model.character import HURT, INCAPACITATED, Army, Character, Wound
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.morale import box_for, box_options
from rules.fudge.model.wounds import one_shot, poured, set_wounds, wound_options

_CHANGES = options(add="Add", only="Set to", clear="Clear")


def _wounds_chosen(rules: Rules, character: Character, card: OrderChoices) -> tuple[Wound, ...]:
    """The wounds as the card would leave them."""
    # Minor characters (Firefight!) are either unhurt or out.
    if one_shot(character, rules):
        out = card.pick("how", "Set to", options(only="Out", clear="Unhurt")) == "only"
        return (Wound(level=INCAPACITATED),) if out else ()

    # Locational wounds (Wounds and Options): only the chosen location's track changes.
    change, location = card.pick("how", "Change", _CHANGES), None
    if rules.options.locational:
        location = as_location(card.pick("location", "Where", location_options(LOCATIONS), "torso"))
    kept = [wound for wound in character.wounds if change == "add" or (location and wound.location != location)]

    if change != "clear":
        level = int(card.pick("level", "Wound", wound_options(rules), str(HURT)))
        kept.append(Wound(level=level, location=location or "torso"))
    return poured(rules, kept)


def _marks_chosen(rules: Rules, army: Army, card: OrderChoices) -> tuple[int, ...]:
    """The checked morale boxes as the card would leave them."""
    change = card.pick("how", "Change", _CHANGES)
    if change == "clear":
        return ()
    level = int(card.pick("level", "Box", box_options(rules)))
    return (*army.marks, box_for(army, rules, level)) if change == "add" else (level,)


def _plan_set_by_hand(situation: FudgeSituation) -> FudgePlan:
    who, rules, army, card = situation.who, situation.rules, situation.character.army, OrderChoices(situation.order)
    if army:
        marks = _marks_chosen(rules, army, card)
        title, afterwards = "Set morale", ", ".join(rules.morale[level - 1].name for level in marks) or "steady"
    else:
        wounds = _wounds_chosen(rules, who.character, card)
        title, afterwards = "Set a wound", summary(rules, wounds)

    def run(step: FudgeStep) -> None:
        if army:
            step.update_character(who.id, army=army.but(marks=marks))
        else:
            set_wounds(step, who.id, wounds)
        step.log("gm", f"The GM sets {who.name}: {afterwards}.")

    return Plan(Preview(title, tuple(card.choices), notes=(f"Afterwards: {afterwards}.",), button="Apply"), run)


def _as_morale_for_an_army(situation: FudgeSituation, offer: Offer) -> Offer:
    return replace(offer, label="Set morale", group="Morale") if is_army(situation) else offer


SET_BY_HAND = FreeAction(
    Offer(
        SET_WOUND,
        "Set a wound",
        "pencil",
        "Add, set or clear a box on the track by hand.",
        group="Wounds",
        gm_only=True,
    ),
    _plan_set_by_hand,
    always,
    _as_morale_for_an_army,
)
