"""What stands behind an offer: who gets it, its card and its effect."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.fudge.fight import Fighter, Fray, Play
from rules.orders import Offer, Order, Preview


def any_person(encounter: Fray, who: Fighter) -> bool:
    return who.character.army is None


def any_army(encounter: Fray, who: Fighter) -> bool:
    return who.character.army is not None


@dataclass(frozen=True)
class Handler:
    offer: Offer
    preview: Callable[[Fray, Fighter, Order], Preview]
    perform: Callable[[Play, Fighter, Order], None]
    offered: Callable[[Fray, Fighter], bool] = any_person
    needs: str = ""
    """The option, if any, that must be on."""
    free: bool = False
    """It takes no action, and needs no go or fight."""


def free(*handlers: Handler) -> tuple[Handler, ...]:
    return tuple(replace(handler, free=True) for handler in handlers)


def other(encounter: Fray, order: Order) -> Fighter | None:
    """The order's target, unless that is the actor."""
    return None if order.target == order.actor else encounter.find(order.target)
