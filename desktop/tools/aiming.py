"""Pointing the order on the card at a combatant, a spot, a thing or an area."""

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from maps.areas import thing_at
from maps.model import Point
from rules.orders import Aims, Order

_PICK_PIXELS = 10

_HINTS: dict[Aims, str] = {
    "nothing": "",
    "combatant": "Click a target.",
    "point": "Click where it should go.",
    "thing": "Click a wall, door or prop.",
    "area": "Drag over the area.",
}


class Aiming:
    """An order that has no aim yet follows the pointer until a click pins it. Another click moves it."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._following: Order | None = None
        self._corner: Point | None = None
        self.aims: Aims = "nothing"
        desk.drafted.connect(self._drafted)

    def hint(self) -> str:
        if (
            self._following
            or self._corner
            or (self._desk.preview and self._desk.preview.refusal and self.aims != "nothing")
        ):
            return f"{_HINTS[self.aims]} Esc cancels."
        return "Check the card, then press its button or Enter. Esc cancels."

    def pressed(self, pointer: Pointer) -> bool:
        """False when there was nothing there to aim at."""
        order = self._aimed(pointer)
        if self.aims == "area":
            self._corner = pointer.at
        elif order is None:
            return False
        self._following = None
        self._desk.set_draft(order or self._desk.draft)
        return True

    def moved(self, pointer: Pointer) -> None:
        if self._corner and self._desk.draft:
            (left, top), (right, bottom) = self._corner, pointer.at
            if left != right and top != bottom:
                corners = ((left, top), (right, top), (right, bottom), (left, bottom))
                self._desk.set_draft(self._desk.draft.but(area=corners))
        elif self._following and (order := self._aimed(pointer)):
            self._desk.set_draft(order)

    def released(self) -> None:
        self._corner = None

    def _aimed(self, pointer: Pointer) -> Order | None:
        order, under = self._desk.draft, self._desk.combatant_at(pointer)
        if order is None:
            return None
        if self.aims == "combatant" and under:
            return order.but(target=under.id, point=None)
        if self.aims == "point":
            return order.but(point=under.at if under else pointer.at, target=None)
        if self.aims == "thing" and (thing := thing_at(self._desk.survey, pointer.at, _PICK_PIXELS * pointer.pixel)):
            return order.but(thing=thing.id, point=pointer.at)
        return None

    def _drafted(self) -> None:
        desk, order = self._desk, self._desk.draft
        if order is None:
            self.aims, self._following, self._corner = "nothing", None, None
            return
        offers = desk.system.offers(desk.encounter, desk.encounter.combatant(order.actor))
        self.aims = next((offer.aims for offer in offers if offer.key == order.action), "combatant")
        if order.target is None and order.point is None and order.thing is None and not order.area:
            self._following = None if self.aims == "nothing" or self._corner else order
        elif self._following and self._following.action != order.action:
            self._following = None
