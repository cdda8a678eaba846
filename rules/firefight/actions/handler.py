"""What an action is made of, and the headings under which actions are offered."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.handlers import ActionHandler, ActionRegistry, P, S
from rules.engine.orders import Offer

ATTACK, GET_READY, MOVE, HELP, GM = "Attack", "Get ready", "Move", "Help", "GM"


@dataclass(frozen=True)
class EditionAction(ActionHandler[S, P]):
    """Everything about one action. Write it beside its rule, and name it in the edition's `offers.REGISTRY`."""

    button_label: str = ""
    """A shorter label for when it has a button of its own."""


class SharedAction(EditionAction[Any, Any]):
    """An action that fits either edition."""


def offers_with_buttons(
    registry: ActionRegistry[S, P], situation: S, likeliest: Iterable[EditionAction[S, P]]
) -> list[Offer]:
    """What someone can be told to do, the `likeliest` as buttons. For one who is out, only the GM's own are left."""
    buttons = {handler.offer.key: handler.button_label for handler in likeliest}
    offers = (replace(offer, gm_only=True) if offer.group == GM else offer for offer in registry.offers(situation))
    return [
        replace(offer, group="", label=buttons[offer.key] or offer.label) if offer.key in buttons else offer
        for offer in offers
        if offer.group == GM or not situation.character.out
    ]
