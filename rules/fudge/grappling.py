"""Grabbing someone, which pins them and puts both at grappling distance."""

from dataclasses import replace

from maps.body import ARMS
from rules import ground, view
from rules.fudge.attack_odds import wins
from rules.fudge.attack_orders import card, fights_blow_by_blow
from rules.fudge.attack_plan import plan
from rules.fudge.attack_roll import contest
from rules.fudge.defence import Bar
from rules.fudge.fight import Fighter, Fray, Play, grabbed_by, grabbing, refoot
from rules.fudge.ladder import rated, shift
from rules.fudge.offer_handler import Handler
from rules.fudge.traits import HOPELESS, hopeless, rating, roll_for
from rules.fudge.wielding import UNARMED
from rules.fudge.wounds import is_out
from rules.modifiers import Check
from rules.orders import Offer, Order, Preview, Prospect


def still_holds(encounter: Fray, who: Fighter) -> bool:
    held, rules = grabbed_by(encounter, who.id), encounter.rules
    if held is None or is_out(who.character, rules) or is_out(held.character, rules):
        return False
    return ground.adjacent(encounter, who, held)


def figures(encounter: Fray, floor: int) -> list[view.Figure]:
    pairs = ((who, grabbed_by(encounter, who.id)) for who in encounter.on_floor(floor))
    return [view.Line("hold", (who.at, held.at), "grab") for who, held in pairs if held]


def _bare_handed(order: Order) -> Order:
    return order.choosing(weapon=str(UNARMED), tactic="0", called="anywhere")


def _grab_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    shown = card(encounter, who, _bare_handed(order), "Grab {}")
    choices = tuple(each for each in shown.choices if each.key in ("alertness", "reaction"))
    notes = ("They cannot move until they break free.",)
    return replace(shown, choices=choices, chance_of="to grab", risks=(), notes=notes)


def _grab(step: Play, who: Fighter, order: Order) -> None:
    target = step.encounter.combatant(order.target)
    step.face(who.id, target.at)
    if result := contest(step, plan(step.encounter, _bare_handed(order))):
        holds = result.degree is not None
        refoot(step, who.id, grabbing=target.id if holds else None)
        step.amend(who.id, hiding=False)
        text = f"{who.name} {'grabs' if holds else 'fails to grab'} {target.name}: {result.words}."
        effect = f"{target.name} {'is grabbed' if holds else 'slips away'}"
        step.tell(
            "attack",
            text,
            detail=result.detail,
            actor=who.id,
            target=target.id,
            act=f"{who.name} lunges",
            effect=effect,
        )


def _strength(encounter: Fray, who: Fighter, order: Order) -> Check:
    reasons = (
        *rating(encounter, who, encounter.rules.roles.strength, ARMS),
        shift("scale", "Scale", who.character.scale),
    )
    return rated(f"strength:{who.id}", f"{who.name}'s strength", order.overrides, *reasons)


def _break_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    holder = grabbing(encounter, who.id)[0]
    own, theirs = _strength(encounter, who, order), _strength(encounter, holder, order)
    odds = wins(own.total, theirs.total, encounter.rules.combat.floor)
    prospect = Prospect(holder.id, holder.name, odds, checks=(theirs,))
    refusal = HOPELESS if hopeless(own) else ""
    return Preview("Break free", (), (own,), (prospect,), odds, "to break free", refusal=refusal)


def _break_free(step: Play, who: Fighter, order: Order) -> None:
    encounter = step.encounter
    for holder in grabbing(encounter, who.id)[:1]:
        own, theirs = step.roll_together(roll_for(who, "strength"), roll_for(holder, "strength"))
        result = _strength(encounter, who, order).total + own.total
        bar = Bar(_strength(encounter, holder, order).total, True, encounter.rules.combat.floor, ties=False)
        if free := bar.degree(result, theirs.total) is not None:
            refoot(step, holder.id, grabbing=None)
        step.narrate(who.id, "breaks free" if free else "struggles in vain", f": {bar.words(result, theirs.total)}")


def _let_go(step: Play, who: Fighter, order: Order) -> None:
    refoot(step, who.id, grabbing=None)
    step.narrate(who.id, "lets go")


BREAK_FREE = Handler(
    Offer("break_free", "Break free", "link-off", "Strength against Strength."),
    _break_preview,
    _break_free,
    lambda encounter, who: bool(grabbing(encounter, who.id)),
)
HANDLERS = (
    Handler(
        Offer(
            "grab",
            "Grab",
            "hand-back-right",
            "An unarmed attack that holds instead of wounding.",
            "combatant",
            "Attack",
        ),
        _grab_preview,
        _grab,
        fights_blow_by_blow,
    ),
    BREAK_FREE,
    Handler(
        Offer("let_go", "Let go", "hand-wave", "Release the one you have grabbed.", group="Attack", instant=True),
        lambda encounter, who, order: Preview("Let go", button="Let go"),
        _let_go,
        lambda encounter, who: grabbed_by(encounter, who.id) is not None,
        free=True,
    ),
)
