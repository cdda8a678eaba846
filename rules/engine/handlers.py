"""The kit from which a rule system builds its actions.

An action is one `ActionHandler`, written beside its rule: the offer that the GM sees, when it is available, and a
function that makes its `Plan`. A system lists its handlers once, in an `ActionRegistry`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Self

from typing_extensions import TypeVar

from maps.height.drops import floor_under
from maps.height.levels import open_to
from maps.model.map import Point
from rules.engine.orders import Offer, Order, Preview
from rules.engine.step import Step
from rules.model.encounter import C, Combatant, Encounter, F, R


@dataclass(frozen=True)
class Situation(Generic[C, F, R]):
    """An order in its setting: the encounter, and who is to carry it out."""

    encounter: "Encounter[C, F, R]"
    who: "Combatant[C]"
    order: Order
    on_the_card: bool = True
    """False where the plan is only drawn or carried out, so that its preview may leave out slow odds."""

    @classmethod
    def of(cls, encounter: "Encounter[C, F, R]", order: Order, on_the_card: bool = True) -> Self:
        return cls(encounter, encounter.combatant(order.actor), order, on_the_card)

    @classmethod
    def idle(cls, encounter: "Encounter[C, F, R]", who: "Combatant[C]") -> Self:
        """A combatant with no order yet, for asking what it could do."""
        return cls(encounter, who, _no_order(who.id))

    @property
    def rules(self) -> R:
        return self.encounter.rules

    @property
    def character(self) -> C:
        return self.who.character

    @property
    def target(self) -> "Combatant[C] | None":
        return self.encounter.find(self.order.target)

    @property
    def spot(self) -> Point | None:
        """Where a template is aimed."""
        target = self.target
        return self.order.point or (target.at if target else None)

    @property
    def spot_floor(self) -> int:
        """The floor at which a template is aimed."""
        return floor_aimed_at(self.encounter, self.order)


@lru_cache(256)
def _no_order(who: int) -> Order:
    return Order(actor=who, action="")


def floor_aimed_at(encounter: Encounter, order: Order) -> int:
    """The floor of an order's point, area or target. A point in open air is on the floor below it."""
    own, target = encounter.combatant(order.actor).floor, encounter.find(order.target)
    if not (others := open_to(encounter.map, own)):
        return own
    if target and order.point in (None, target.at) and target.floor in (own, *others):
        return target.floor
    floor = order.floor if order.floor is not None and order.floor in others else own
    corners = order.area or ((order.point,) if order.point else ())
    if not corners:
        return floor
    middle = (sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners))
    return floor_under(encounter.map, floor, middle)


@dataclass(frozen=True)
class Plan(Generic[C, F, R]):
    """An order, worked out once: what the card shows, and the function that carries out just that."""

    preview: Preview
    run: Callable[[Step[C, F, R]], None] | None = None
    """None when the preview refuses."""


S = TypeVar("S", bound=Situation[Any, Any, Any])
P = TypeVar("P", bound=Plan[Any, Any, Any])


def always(situation: object) -> bool:
    return True


@dataclass(frozen=True)
class ActionHandler(Generic[S, P]):
    """Everything about one action."""

    offer: Offer
    plan: Callable[[S], P]
    available: Callable[[S], bool] = always
    """Whether this combatant is offered it."""
    reworded: Callable[[S, Offer], Offer] | None = None
    """The offer as this combatant sees it, where that differs: "Hide" becomes "Stop hiding"."""

    def offer_to(self, situation: S) -> Offer:
        return self.reworded(situation, self.offer) if self.reworded else self.offer


class ActionRegistry(Generic[S, P]):
    """A rule system's actions, in the order in which they are offered."""

    def __init__(self, *handlers: ActionHandler[S, P]) -> None:
        self._by_key = {handler.offer.key: handler for handler in handlers}
        if len(self._by_key) < len(handlers):
            raise ValueError("two actions have the same key")

    def __iter__(self) -> Iterator[ActionHandler[S, P]]:
        return iter(self._by_key.values())

    def find(self, key: str) -> ActionHandler[S, P] | None:
        return self._by_key.get(key)

    def offers(self, situation: S) -> list[Offer]:
        """What this combatant can be told to do now."""
        return [handler.offer_to(situation) for handler in self if handler.available(situation)]
