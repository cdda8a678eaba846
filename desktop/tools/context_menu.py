"""What a right-click offers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from desktop.desk import Desk
from desktop.widgets import add_item, popup_menu
from maps.body import STANCES
from maps.model import DoorState, Wall
from rules.actions.cast import Amend, Remove
from rules.actions.fight import Pass
from rules.actions.movement import Place, TakeStance, UseDoor
from rules.encounter import Combatant

_SHOWN = {"when_seen": "When the party sees them", "always": "Always", "never": "Never"}
_DOOR: dict[DoorState, str] = {"open": "Open", "closed": "Closed", "locked": "Locked"}


def combatant_menu(desk: Desk, who: Combatant) -> QMenu:
    def amending(**changes: object) -> Callable[[], object]:
        return partial(desk.perform, Amend(who.but(**changes)))

    menu, actor = popup_menu(desk.window), desk.selected
    add_item(menu, f"Select {who.name}", partial(desk.select, who.id), "cursor-default")
    if actor and actor is not who and desk.encounter.fight is not None:
        for text, order in desk.system.tactics.attacks(desk.encounter, actor, who):
            add_item(menu, f"{actor.name}: {text}", partial(desk.set_draft, order), "crosshairs")
    add_item(menu, "Sheet…", partial(desk.sheet_wanted.emit, who.id), "card-account-details-outline")
    menu.addSeparator()
    for stance in STANCES:
        add_item(menu, stance.capitalize(), partial(desk.perform, TakeStance(who.id, stance)), on=who.stance == stance)
    menu.addSeparator()
    add_item(menu, "Hiding", amending(hiding=not who.hiding), on=who.hiding)
    shown = menu.addMenu("Show on the table")
    for key, text in _SHOWN.items():
        add_item(shown, text, amending(shown=key), on=who.shown == key)
    sides = menu.addMenu("Side")
    for side in desk.encounter.sides:
        add_item(sides, side.name, amending(side=side.id), on=who.side == side.id)
    if len(desk.encounter.map.floors) > 1:
        floors = menu.addMenu("Floor")
        for floor in desk.encounter.map.floors:
            add_item(
                floors, floor.name, partial(desk.perform, Place(who.id, who.at, floor.id)), on=who.floor == floor.id
            )
    menu.addSeparator()
    if desk.encounter.fight is not None:
        add_item(menu, "Skip their go", partial(desk.perform, Pass((who.id,))), "skip-next")
    add_item(menu, "Remove from the map", partial(desk.perform, Remove((who.id,))), "delete-outline")
    return menu


def door_menu(desk: Desk, door: Wall) -> QMenu:
    menu = popup_menu(desk.window)
    for state, text in _DOOR.items():
        use = partial(desk.perform, UseDoor(desk.floor.id, door.id, state), anyway=True)
        add_item(menu, text, use, on=door.door == state)
    return menu
