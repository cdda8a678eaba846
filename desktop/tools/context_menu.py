"""What a right-click offers."""

from functools import partial

from PySide6.QtWidgets import QMenu

from desktop.context.gm_context import GmContext
from desktop.tools import several
from desktop.tools.briefing_menu import offer_briefings
from desktop.tools.damage import ask_for_damage
from desktop.widgets import add_item, popup_menu
from maps.model.body import STANCES
from maps.model.map import DoorState, Wall
from rules.actions.fight import Pass
from rules.actions.movement import Place, UseDoor
from rules.actions.showing.table import RevealName
from rules.actions.stealth.guards import SetAlertness
from rules.battlefield.lighting.light import CARRIED_LIGHTS, is_day
from rules.model.encounter import Combatant
from rules.model.watch import ALERTNESS

_SHOWN = {"when_seen": "When the party sees them", "always": "Always", "never": "Never"}
_DOOR: dict[DoorState, str] = {"open": "Open", "closed": "Closed", "locked": "Locked"}


def combatant_menu(context: GmContext, who: Combatant) -> QMenu:
    """The menu for a right-click on a combatant. On one of several who are selected, it acts on them all."""
    menu, actor = popup_menu(context.window), context.selected
    people = context.several if who in context.several else [who]
    add_item(
        menu, f"Select {who.name}{' alone' * (len(people) > 1)}", partial(context.select, who.id), "cursor-default"
    )
    if len(people) == 1 and actor and actor is not who and context.encounter.fight is not None:
        for text, order in context.system.tactics.attacks(context.encounter, actor, who):
            add_item(menu, f"{actor.name}: {text}", partial(context.set_draft, order), "crosshairs")
    add_item(menu, "Sheet…", partial(context.sheet_wanted.emit, who.id), "card-account-details-outline")
    add_item(menu, "Deal damage…", partial(ask_for_damage, context, people), "heart-broken")
    if who.public_name:
        add_item(menu, f"Reveal the name {who.name}", partial(context.perform, RevealName(who.id)), "incognito-off")
    if several.move_to_take_back(context, who):
        add_item(menu, f"Take back {who.name}'s move", partial(several.take_back, context, who), "undo-variant")
    menu.addSeparator()
    _offer_changes(menu, context, people)
    menu.addSeparator()
    if context.encounter.fight is not None:
        skip = Pass(tuple(each.id for each in people))
        add_item(menu, "Skip their go", partial(context.perform, skip), "skip-next")
    removing = "Remove from the map" if len(people) == 1 else f"Remove all {len(people)} from the map"
    add_item(menu, removing, partial(several.remove, context, people), "delete-outline")
    return menu


def _offer_changes(menu: QMenu, context: GmContext, people: list[Combatant]) -> None:
    def all_have(field: str, value: object) -> bool:
        return all(getattr(who, field) == value for who in people)

    def move_to(floor: int) -> None:
        several.for_each(context, people, "put {} on another floor", lambda who: Place(who.id, who.at, floor))

    for stance in STANCES:
        take = partial(several.take_stance, context, people, stance)
        add_item(menu, stance.capitalize(), take, on=all_have("stance", stance))
    menu.addSeparator()
    add_item(menu, "Hiding", partial(several.toggle_hiding, context, people), on=all_have("hiding", True))
    if not all_have("light", "") or not is_day(context.encounter, people[0].floor):
        lights = menu.addMenu("Light")
        for key, text in CARRIED_LIGHTS.items():
            carry = partial(several.change, context, people, "change the light that {} has", light=key)
            add_item(lights, text, carry, on=all_have("light", key))
    guard, ids = menu.addMenu("On guard"), tuple(who.id for who in people)
    for state in (None, *ALERTNESS):
        is_so = all((who.watch and who.watch.state) == state for who in people)
        add_item(guard, (state or "no").capitalize(), partial(context.perform, SetAlertness(ids, state)), on=is_so)
    shown = menu.addMenu("Show on the table")
    for key, text in _SHOWN.items():
        show = partial(several.change, context, people, "change when the table shows {}", shown=key)
        add_item(shown, text, show, on=all_have("shown", key))
    ringed = all(map(context.encounter.has_miniature, people))
    stand = partial(several.change, context, people, "change whether {} has a miniature", miniature=not ringed)
    shown.addSeparator()
    add_item(shown, "As a ring, for a miniature", stand, on=ringed)
    offer_briefings(menu, context, people)
    sides = menu.addMenu("Side")
    for side in context.encounter.sides:
        join = partial(several.change, context, people, "change the side of {}", side=side.id)
        add_item(sides, side.name, join, on=all_have("side", side.id))
    if len(context.encounter.map.floors) > 1:
        floors = menu.addMenu("Floor")
        for floor in context.encounter.map.floors:
            add_item(floors, floor.name, partial(move_to, floor.id), on=all_have("floor", floor.id))


def door_menu(context: GmContext, door: Wall) -> QMenu:
    """The menu for a right-click on a door."""
    menu = popup_menu(context.window)
    for state, text in _DOOR.items():
        use = partial(context.perform, UseDoor(context.floor.id, door.id, state), anyway=True)
        add_item(menu, text, use, on=door.door == state)
    return menu
