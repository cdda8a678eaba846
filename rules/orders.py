"""What a combatant can be told to do, and what the GM is shown before it is done."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from maps.editing.scaling import scaled_point, scaled_points
from maps.facts import LineOfFire
from maps.frozen import Frozen
from maps.model import Id, Point
from rules.asking import Option
from rules.modifiers import Check, Overrides
from rules.view import Figure

Aims: TypeAlias = Literal["nothing", "combatant", "point", "thing", "area"]

SET_WOUND = "set_wound"
"""The offer that a click on the body diagram opens, with the place clicked as its choice "location"."""


class Order(Frozen):
    actor: Id
    action: str
    """The key of an offer."""
    target: Id | None = None
    point: Point | None = None
    thing: Id | None = None
    """A wall or prop on the actor's floor."""
    area: tuple[Point, ...] = ()
    choices: Mapping[str, str] = {}
    """What is missing here, or no longer on offer, takes its default."""
    overrides: Overrides = Overrides()
    then_move: bool = False
    """An action normally ends the go. This keeps it open, for the movement that is left."""

    def scaled(self, factors: Point) -> Self:
        point = self.point and scaled_point(self.point, factors)
        return self.but(point=point, area=scaled_points(self.area, factors))

    def choosing(self, **choices: str) -> "Order":
        return self.but(choices={**self.choices, **choices})


@dataclass(frozen=True)
class Offer:
    key: str
    label: str
    icon: str
    """The name of a Material Design icon."""
    hint: str
    aims: Aims = "nothing"
    group: str = ""
    """Its heading in the More menu. The three or so that have none get buttons of their own."""
    instant: bool = False
    """It has nothing to choose or roll, so one click does it, with no card."""


@dataclass(frozen=True)
class Choice:
    """A setting on the card, with the value that this preview used."""

    key: str
    label: str
    value: str
    options: tuple[Option, ...] = ()
    span: tuple[int, int] | None = None
    """Makes it a whole number. With neither options nor a span, it is free text."""


def pick(order: Order, key: str, label: str, options: tuple[Option, ...], default: str | None = None) -> Choice:
    """The option that the order asks for, or else the default, or else the first."""
    values, asked = [each.value for each in options], order.choices.get(key)
    value = next((each for each in (asked, default) if each is not None and each in values), values[0])
    return Choice(key, label, value, options)


def count(order: Order, key: str, label: str, span: tuple[int, int], default: int) -> Choice:
    """The number that the order asks for, held inside the span."""
    try:
        asked = int(order.choices.get(key, default))
    except ValueError:
        asked = default
    return Choice(key, label, str(max(span[0], min(span[1], asked))), span=span)


@dataclass(frozen=True)
class Prospect:
    """Someone or something that an action would fall on."""

    target: int | None
    name: str
    chance: float | None
    line: LineOfFire | None = None
    """What it leaves exposed is what this attack can strike without going through cover."""
    checks: tuple[Check, ...] = ()
    note: str = ""
    """Distance and cover in the system's words: "14 m, medium range, behind a car"."""
    friend: bool = False


@dataclass(frozen=True)
class Preview:
    title: str
    choices: tuple[Choice, ...] = ()
    checks: tuple[Check, ...] = ()
    """The actor's."""
    prospects: tuple[Prospect, ...] = ()
    """In the order in which they would be hit."""
    chance: float | None = None
    chance_of: str = "to hit"
    risks: tuple[tuple[str, float], ...] = ()
    """Other odds worth knowing first, such as that of a jam."""
    notes: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    """The template or line of fire. The table may show them, so their labels hold no odds."""
    breaches: tuple[str, ...] = ()
    """Rules that it would break, which the GM may overrule."""
    refusal: str = ""
    """Why it cannot be done at all."""
    free: bool = False
    """It needs no go and no fight, like setting a wound or resting."""
    button: str = "Roll"
