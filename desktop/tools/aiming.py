"""Pointing the order on the card at a combatant, a spot, a thing or an area."""

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.tools.fittings import fitting_at
from maps.model.map import Lamp, Point
from maps.queries.areas import thing_at
from rules.engine.orders import Aims, Order

_PICK_PIXELS = 10

_HINTS: dict[Aims, str] = {
    "nothing": "",
    "combatant": "Click a target.",
    "point": "Click where it should go.",
    "thing": "Click a wall, door or prop.",
    "lamp": "Click a lamp.",
    "area": "Drag over the area.",
}


class Aiming:
    """Aims the order on the card. An order with no aim follows the pointer until a click pins it."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._following: Order | None = None
        self._corner: Point | None = None
        self.aims: Aims = "nothing"
        context.drafted.connect(self._drafted)

    def hint(self) -> str:
        """What to do next, for the status line."""
        draft, refused = self._context.draft, self._context.preview and self._context.preview.refusal
        if refused and draft and draft.target is not None and not self._following:
            return "The card says in red why this cannot be done. Esc cancels."
        if self._following or self._corner or (refused and self.aims != "nothing"):
            return f"{_HINTS[self.aims]} Esc cancels."
        return "Check the card, then press its button or Enter. Esc cancels."

    def pressed(self, pointer: Pointer) -> bool:
        """Aims at what is under the pointer. Gives False if there is nothing there to aim at."""
        order = self._aimed(pointer)
        if self.aims == "area":
            self._corner = pointer.at
        elif order is None:
            return False
        self._following = None
        self._context.set_draft(order or self._context.draft)
        return True

    def moved(self, pointer: Pointer) -> None:
        """Lets an unpinned aim, or the corner of an area, follow the pointer."""
        if self._corner and self._context.draft:
            (left, top), (right, bottom) = self._corner, pointer.at
            if left != right and top != bottom:
                corners = ((left, top), (right, top), (right, bottom), (left, bottom))
                self._context.set_draft(self._context.draft.but(area=corners, floor=self._context.floor.id))
        elif self._following and (order := self._aimed(pointer)):
            self._context.set_draft(order)

    def released(self) -> None:
        """Ends the drag over an area."""
        self._corner = None

    def _aimed(self, pointer: Pointer) -> Order | None:
        order, under = self._context.draft, self._context.combatant_at(pointer)
        if order is None:
            return None
        if self.aims == "combatant" and under:
            return order.but(target=under.id, point=None)
        if self.aims == "point":
            at, floor = (under.at, under.floor) if under else (pointer.at, self._context.floor.id)
            return order.but(point=at, floor=floor, target=None)
        if self.aims == "lamp" and (fitting := fitting_at(self._context, pointer)):
            return fitting.aimed_at(order) if isinstance(fitting.thing, Lamp) else None
        if self.aims == "thing" and (
            thing := thing_at(self._context.geometry, pointer.at, _PICK_PIXELS * pointer.pixel)
        ):
            return order.but(thing=thing.id, point=pointer.at)
        return None

    def _drafted(self) -> None:
        context, order = self._context, self._context.draft
        if order is None:
            self.aims, self._following, self._corner = "nothing", None, None
            return
        offers = context.system.offers(context.encounter, context.encounter.combatant(order.actor))
        self.aims = next((offer.aims for offer in offers if offer.key == order.action), "combatant")
        if order.target is None and order.point is None and order.thing is None and not order.area:
            self._following = None if self.aims == "nothing" or self._corner else order
        elif self._following and self._following.action != order.action:
            self._following = None
