"""Turns a player's wish into a card and an action, from the same offers and previews that the GM's window uses."""

import math
import re
from collections.abc import Iterator

from maps.base.errors import Refusal
from maps.model.map import Point
from maps.queries.areas import thing_at
from rules.actions.fight import Act
from rules.battlefield.distances import geometry_at
from rules.dice.modifiers import Check
from rules.dice.odds import percent
from rules.engine.apply import out_of_turn
from rules.engine.orders import Aims, Choice, Offer, Order, Preview, TargetPreview
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from rules.party.told.shots import cover_in_words
from rules.phones import shared_actions
from rules.phones.drawing import drawn
from rules.phones.messages import ATTACK, WALK, Wish
from rules.phones.replies import Button, Card, OwnCheck, Setting
from rules.phones.shared_actions import Proposal
from rules.phones.standpoint import Standpoint

_FINGER = 0.8
"""The squares by which a tap may miss a thing."""
_TO_AIM: dict[Aims, str] = {
    "combatant": "Tap a target.",
    "point": "Tap where it should go.",
    "thing": "Tap a wall, a door or a prop.",
    "lamp": "Tap a lamp.",
    "area": "Tap two opposite corners of the area.",
}


def buttons(standpoint: Standpoint) -> Iterator[Button]:
    """What the character can be asked to do, but for walking and the plain attack, which are taps on the map."""
    if standpoint.seen_as.harm in ("out", "dead"):
        return
    for offer in _offers(standpoint):
        button = Button(
            action=offer.key, label=offer.label, hint=_tapped(offer.hint), aims=offer.aims, group=offer.group
        )
        is_worth_trying = offer.aims == "nothing" and not (offer.group or standpoint.is_up)
        yield button.but(out_of_turn=is_worth_trying and propose(standpoint, Wish(action=offer.key)).action is not None)
    yield from (button for button, _ in shared_actions.one_tap(standpoint))
    yield shared_actions.FACE


def propose(standpoint: Standpoint, wish: Wish) -> Proposal:
    """Works out a wish from what the player knows. What cannot be asked for gives a card that says why."""
    try:
        return _propose(standpoint, wish)
    except Refusal as refusal:
        return Proposal(Card(title="Not now", problem=str(refusal)))


def _propose(standpoint: Standpoint, wish: Wish) -> Proposal:
    if standpoint.seen_as.harm in ("out", "dead"):
        raise Refusal(f"{standpoint.me.name} is out of the fight.")
    if not all(map(standpoint.holds, wish.points)):
        raise Refusal("That is off the map.")

    if wish.action in (WALK, shared_actions.FACE.action):
        if not (spot := _spot(standpoint, wish)):
            title = "Move" if wish.action == WALK else shared_actions.FACE.label
            return Proposal(Card(title=title, problem="Tap a spot on the map."))
        return (shared_actions.walk if wish.action == WALK else shared_actions.face)(standpoint, spot)
    if wish.action == ATTACK and wish.target is not None:
        return _of_order(standpoint, _plain_attack(standpoint, wish.target), wish)
    if offer := next((offer for offer in _offers(standpoint) if offer.key == wish.action), None):
        if order := _aimed(standpoint, offer, wish):
            return _of_order(standpoint, order, wish)
        to_aim = "Tap a target or a spot." if offer.aims == "point" and offer.keeps_target else _TO_AIM[offer.aims]
        return Proposal(Card(title=offer.label, notes=(_tapped(offer.hint),), problem=to_aim))
    for button, proposal in shared_actions.one_tap(standpoint):
        if button.action == wish.action:
            return proposal
    raise Refusal(f"{standpoint.me.name} cannot do that now.")


def _offers(standpoint: Standpoint) -> list[Offer]:
    known = standpoint.for_previews()
    return [offer for offer in system_of(known).offers(known, standpoint.me) if not offer.gm_only]


def _spot(standpoint: Standpoint, wish: Wish) -> Point | None:
    return standpoint.target(wish.target).at if wish.target is not None else next(iter(wish.points), None)


def _plain_attack(standpoint: Standpoint, number: int) -> Order:
    target = standpoint.target(number).id
    known = standpoint.for_previews(target)
    if attacks := system_of(known).tactics.attacks(known, standpoint.me, known.combatant(target)):
        return attacks[0][1]
    raise Refusal(f"{standpoint.me.name} has no attack to make.")


def _aimed(standpoint: Standpoint, offer: Offer, wish: Wish) -> Order | None:
    """The order, or None while it lacks its aim."""
    order, spot = Order(actor=standpoint.who, action=offer.key), _spot(standpoint, wish)
    target = None if wish.target is None else standpoint.target(wish.target)
    near = _FINGER * standpoint.view.grid.cell
    match offer.aims:
        case "nothing":
            return order
        case "combatant" | "point" if target and (offer.aims == "combatant" or offer.keeps_target):
            return order.but(target=target.id)
        case "point" if spot:
            return order.but(point=spot, floor=target.floor if target else standpoint.floor.id)
        case "thing" if spot and (thing := thing_at(geometry_at(standpoint.known, standpoint.me), spot, near)):
            return order.but(thing=thing.id, point=spot)
        case "lamp" if spot and (lamps := standpoint.floor.lamps):
            lamp = min(lamps, key=lambda lamp: math.dist(lamp.at, spot))
            aimed = order.but(thing=lamp.id, point=lamp.at, floor=standpoint.floor.id)
            return aimed if math.dist(lamp.at, spot) <= 2 * near else None
        case "area" if len(wish.points) == 2:
            (left, top), (right, bottom) = wish.points
            corners = ((left, top), (right, top), (right, bottom), (left, bottom))
            return order.but(area=corners, floor=standpoint.floor.id) if left != right and top != bottom else None
    return None


def _of_order(standpoint: Standpoint, order: Order, wish: Wish) -> Proposal:
    known, me = standpoint.for_previews(order.target), standpoint.me
    order, shown = _with_choices(known, order.but(then_move=wish.then_move), wish)

    # Stand-ins upset the order of play. It decides whose go it is, and whether some unaimed actions are of any use.
    unaimed = order.target is None and order.point is None and not order.area
    judged = system_of(known).preview(standpoint.known, order) if unaimed else shown
    problems = [judged.refusal] if judged.refusal else list(judged.breaches)
    if not shown.free:
        too_soon = ["The fight has not begun."] if known.fight is None else out_of_turn(standpoint.known, me.id)
        problems = [*too_soon] or problems

    enemies = [who.name for who in standpoint.view.combatants if not who.in_party]
    card = Card(
        title=shown.title,
        facts=tuple(_fact(standpoint, order, row, len(shown.targets) > 1) for row in shown.targets),
        checks=tuple(_own_check(check) for check in shown.checks if check.dice),
        settings=tuple(map(_setting, _players_choices(shown))),
        notes=tuple(filter(None, (_players_note(note, enemies) for note in shown.notes))),
        warnings=tuple(
            f"{row.name} is in the way." for row in (*shown.targets, *shown.bystanders) if _at_risk(row, order)
        ),
        problem=_tapped(" ".join(problems)),
        may_move_after=not shown.free and system_of(known).allowance(known, me).left > 0,
        figures=drawn(shown.figures),
    )
    return Proposal(card, None if problems else Act(order))


def _with_choices(known: Encounter, order: Order, wish: Wish) -> tuple[Order, Preview]:
    """Takes only the choices that the player's card offers. One choice can bring up another, so it goes in rounds."""
    taken: dict[str, str] = {}
    while True:
        shown = system_of(known).preview(known, order)
        offered = {choice.key for choice in _players_choices(shown)}
        if not (more := {key: value for key, value in wish.choices.items() if key in offered and key not in taken}):
            return order, shown
        taken |= more
        order = order.choosing(**more)


def _players_choices(shown: Preview) -> list[Choice]:
    return [choice for choice in shown.choices if not choice.gm_only and (choice.span or len(choice.options) > 1)]


def _setting(choice: Choice) -> Setting:
    options = tuple((option.value, option.label) for option in choice.options)
    return Setting(key=choice.key, label=choice.label, value=choice.value, options=options, span=choice.span)


def _own_check(check: Check) -> OwnCheck:
    counted = (modifier for modifier in check.modifiers if modifier.on)
    words = (f"{modifier.label} {modifier.written}" for modifier in counted)
    return OwnCheck(total=check.total_shown, modifiers=tuple(words))


def _at_risk(row: TargetPreview, order: Order) -> bool:
    return row.friend and row.target != order.target


def _fact(standpoint: Standpoint, order: Order, row: TargetPreview, named: bool) -> str:
    """Distance, band and cover. The chance is given only where the table shows it, which is for the plain attack."""
    words = [f"{row.line.distance:.0f} m", row.band, cover_in_words(row.line)] if row.line else []
    shots = standpoint.view.turn.shots if standpoint.view.turn else ()
    for shot in shots:
        between = standpoint.ids[shot.shooter], standpoint.ids[shot.target]
        if shot.chance is not None and between == (order.actor, row.target):
            words.append(f"plain attack {percent(shot.chance)}")
    return " · ".join(filter(None, (row.name if named or row.target != order.target or not words else "", *words)))


def _players_note(note: str, enemies: list[str]) -> str:
    """A note that names an enemy would be about its stand-in, and one on chances about figures that are left out."""
    if any(name in note for name in enemies):
        return ""
    return _tapped(" ".join(each for each in re.split(r"(?<=\.) ", note) if "chance" not in each))


def _tapped(text: str) -> str:
    """The rule systems write for a mouse."""
    return text.replace("Click ", "Tap ").replace("click ", "tap ")
