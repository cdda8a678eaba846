"""An order in its setting, and the plan that is made of it. One plan serves the preview, the odds and the roll."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from maps.model import Point
from rules.asking import Option
from rules.fnff.character import Character
from rules.fnff.fight import Firefight, Footing, Half, Person, Play, footing
from rules.fnff.gear import Carried
from rules.fnff.tables import Rules
from rules.orders import Choice, Order, Preview, pick

if TYPE_CHECKING:
    from rules.fnff.attack import Attack


@dataclass(frozen=True)
class Situation:
    encounter: Firefight
    who: Person
    order: Order
    on_the_card: bool = True
    """Off where the plan is only drawn or carried out: its preview may then leave out slow odds."""

    @classmethod
    def of(cls, encounter: Firefight, order: Order) -> "Situation":
        return cls(encounter, encounter.combatant(order.actor), order)

    @classmethod
    def idle(cls, encounter: Firefight, who: Person) -> "Situation":
        """For asking what it could do, before it has any order."""
        return cls(encounter, who, Order(actor=who.id, action=""))

    @property
    def rules(self) -> Rules:
        return self.encounter.rules

    @property
    def character(self) -> Character:
        return self.who.character

    @property
    def state(self) -> Footing:
        return footing(self.encounter, self.who.id)

    @cached_property
    def weapon(self) -> Carried | None:
        return self.character.weapon(self.rules)

    @property
    def target(self) -> Person | None:
        return self.encounter.find(self.order.target)

    @property
    def spot(self) -> Point | None:
        """Where a template is aimed."""
        target = self.target
        return self.order.point or (target.at if target else None)

    def pick(self, key: str, label: str, options: dict[str, str]) -> Choice:
        return pick(self.order, key, label, tuple(Option(*each) for each in options.items()))

    def target_problem(self) -> str:
        """Why the order's target is no use for something done to another, if it is not."""
        target = self.target
        if target is None or target.id == self.who.id:
            return "Click a target."
        return f"{target.name} is on another floor." if target.floor != self.who.floor else ""


@dataclass(frozen=True)
class Plan:
    preview: Preview
    run: Callable[[Play], None] | None = None
    """None when the preview refuses."""
    hostile: bool = False
    """It is an attack, and so lands together with those of equal REF."""
    half: Half = ""
    """It is half an action, of this kind."""
    more: bool = False
    """The other half is still to come."""
    spends: bool = True
    """It is the action of the phase, unless the preview calls it free."""
    attack: "Attack | None" = None


def refused(title: str, reason: str, *choices: Choice | None, free: bool = False) -> Plan:
    return Plan(Preview(title, offered(*choices), refusal=reason, free=free))


def offered(*choices: Choice | None) -> tuple[Choice, ...]:
    """Those that leave something to choose."""
    return tuple(choice for choice in choices if choice and len(choice.options) != 1)
