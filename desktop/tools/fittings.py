"""Lamps and switches in play: which is under the pointer, and what a click on it does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import shapely
from PySide6.QtWidgets import QMenu

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.widgets import add_item, popup_menu
from maps.base.words import plural
from maps.editing.lamps import lamps_on
from maps.model.map import Lamp, Switch
from rules.actions.lights import LampState, SetLamp, UseSwitch, is_on, state_of
from rules.battlefield.destruction.lamps import can_be_shot
from rules.dice.odds import percent
from rules.engine.apply import preview
from rules.engine.orders import SHOOT_LAMP, Order
from rules.model.view import Figure, Line, ShapeFigure

_PIXELS, _LEAST_METRES = 11, 0.25
_STATES: dict[LampState, str] = {"on": "On", "off": "Off", "broken": "Broken"}


@dataclass(frozen=True)
class Fitting:
    """A lamp or a switch on the GM's map."""

    context: GmContext
    thing: Lamp | Switch
    floor: int
    radius: float
    """Of the ring that shows it to be under the pointer."""

    def aimed_at(self, order: Order) -> Order:
        return order.but(thing=self.thing.id, floor=self.floor, point=self.thing.at, target=None)

    @property
    def shot(self) -> Order | None:
        """The order to shoot it out, if it is a lamp and whoever is up could be told to."""
        context, who = self.context, self.context.selected
        if not (isinstance(self.thing, Lamp) and can_be_shot(self.thing) and who and who.id in context.acting):
            return None
        offered = any(offer.key == SHOOT_LAMP for offer in context.system.offers(context.encounter, who))
        return self.aimed_at(Order(actor=who.id, action=SHOOT_LAMP)) if offered else None

    def hint(self) -> str:
        if isinstance(self.thing, Lamp):
            return f"{'Click to shoot out the lamp. ' if self.shot else ''}Right-click to light it or put it out."
        on = self.context.encounter.map
        if not (self.thing.circuit and (lamps := lamps_on(on, self.thing.circuit))):
            return "This switch works no lamp."
        way = "off" if is_on(on, self.thing) else "on"
        return f"Click to switch {way} {self.thing.circuit} ({plural(len(lamps), 'lamp')})."

    def click(self) -> bool:
        """Works the switch, or puts a shot at the lamp on the card. Gives False if there is nothing to do."""
        if isinstance(self.thing, Switch):
            self.context.perform(UseSwitch(self.floor, self.thing.id))
        elif order := self.shot:
            self.context.set_draft(order)
        else:
            return False
        return True

    def menu(self) -> QMenu | None:
        if not isinstance(self.thing, Lamp):
            return None
        menu = popup_menu(self.context.window)
        for state, text in _STATES.items():
            change = partial(self.context.perform, SetLamp(self.floor, self.thing.id, state))
            add_item(menu, text, change, on=state_of(self.thing) == state)
        return menu

    def figures(self) -> Iterator[Figure]:
        """A ring round it, and the odds of a shot."""
        yield ShapeFigure("selection", shapely.Point(self.thing.at).buffer(self.radius))
        if not self.context.draft and (order := self.shot):
            shown, who = preview(self.context.encounter, order), self.context.encounter.combatant(order.actor)
            odds = "" if shown.chance is None or shown.refusal else f"{percent(shown.chance)} {shown.chance_of}"
            text = odds or shown.refusal or " ".join(shown.breaches)
            yield Line("fire" if odds else "warning", (who.at, self.thing.at), text)


def fitting_at(context: GmContext, pointer: Pointer) -> Fitting | None:
    """The lamp or switch under the pointer. Through open air, that may be one on a floor below."""
    radius, floor, scene = max(_LEAST_METRES, _PIXELS * pointer.pixel), context.floor, context.view.scene
    while True:
        things: tuple[Lamp | Switch, ...] = (*floor.switches, *floor.lamps)
        nearest = min(things, key=lambda thing: math.dist(thing.at, pointer.at), default=None)
        if nearest and math.dist(nearest.at, pointer.at) <= radius:
            return Fitting(context, nearest, floor.id, radius)
        if not (scene and scene.below and scene.open_air and shapely.intersects_xy(scene.open_air, *pointer.at)):
            return None
        scene = scene.below
        floor = context.encounter.map.floor_or_first(scene.floor.id)
