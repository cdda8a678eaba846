"""What a combatant can be told to do, and what the GM is shown before it is done."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from maps.base.frozen import Frozen
from maps.editing.scaling import scaled_point, scaled_points
from maps.model.body import Location
from maps.model.facts import LineOfFire
from maps.model.map import Id, Point
from rules.dice.asking import Option
from rules.dice.modifiers import Check, Overrides
from rules.model.view import Figure

Aims: TypeAlias = Literal["nothing", "combatant", "point", "thing", "lamp", "area"]

SET_WOUND = "set_wound"
"""The offer that a click on the body diagram opens, with the place clicked as its choice "location"."""
JUMP_DOWN = "jump_down"
"""The offer that opens when a combatant is dragged over an edge, with where it was let go as its point."""
SHOOT_LAMP = "shoot_lamp"
"""The offer that a click on a lamp opens."""


class Order(Frozen):
    """What a combatant is told to do: the action, its aim, and the choices made on the card."""

    actor: Id
    action: str
    """The key of an offer."""
    target: Id | None = None
    point: Point | None = None
    floor: Id | None = None
    """The floor of the point or the area. None is the target's, or else what shows there from the actor's floor."""
    thing: Id | None = None
    """A wall or prop on the actor's floor, or a lamp on `floor`."""
    area: tuple[Point, ...] = ()
    choices: Mapping[str, str] = {}
    """What is missing here, or no longer on offer, takes its default."""
    overrides: Overrides = Overrides()
    then_move: bool = False
    """An action normally ends the go. This keeps it open, for the movement that is left."""

    def scaled(self, factors: Point) -> Self:
        """The same order on a map that has been stretched by these factors."""
        point = self.point and scaled_point(self.point, factors)
        return self.but(point=point, area=scaled_points(self.area, factors))

    def choosing(self, **choices: str) -> "Order":
        """The same order with these choices made."""
        return self.but(choices={**self.choices, **choices})


@dataclass(frozen=True)
class Offer:
    """An action that a combatant can be told to take, as its button or menu item shows it."""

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
    keeps_target: bool = False
    """Its card starts with the target of the card that it replaces."""
    gm_only: bool = False
    """It is a ruling and not a deed, so a player's phone does not offer it."""


@dataclass(frozen=True)
class Choice:
    """A setting on the card, with the value that this preview used."""

    key: str
    label: str
    value: str
    options: tuple[Option, ...] = ()
    span: tuple[int, int] | None = None
    """Makes it a whole number. With neither options nor a span, it is free text."""
    gm_only: bool = False
    """It is a ruling, such as a difficulty, so a player's phone leaves it at its default."""
    preset: str = ""
    """What the GM's card starts with, where the default would stop to ask the GM what the card already offers."""

    def for_the_gm(self) -> "Choice":
        """The same choice, marked as a ruling."""
        return replace(self, gm_only=True)


def pick(order: Order, key: str, label: str, options: tuple[Option, ...], default: str | None = None) -> Choice:
    """The option that the order asks for, or else the default, or else the first."""
    values, asked = [option.value for option in options], order.choices.get(key)
    value = next((wanted for wanted in (asked, default) if wanted is not None and wanted in values), values[0])
    return Choice(key, label, value, options)


def count(order: Order, key: str, label: str, span: tuple[int, int], default: int) -> Choice:
    """The number that the order asks for, held inside the span."""
    try:
        asked = int(order.choices.get(key, default))
    except ValueError:
        asked = default
    return Choice(key, label, str(max(span[0], min(span[1], asked))), span=span)


@dataclass(frozen=True)
class TargetPreview:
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
    through: tuple[Location, ...] = ()
    """The locations that it can also strike through what hides them."""
    band: str = ""
    """The distance in the system's words alone, which the players may be shown: "medium range"."""
    outcome: str = ""
    """What a hit does, where no dice decide it: "Very Hurt". A card with no room for the note still shows it."""


@dataclass(frozen=True)
class Preview:
    """What an order would do and at what odds, as the card shows it."""

    title: str
    choices: tuple[Choice, ...] = ()
    checks: tuple[Check, ...] = ()
    """The actor's."""
    targets: tuple[TargetPreview, ...] = ()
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
    bystanders: tuple[TargetPreview, ...] = ()
    """Those in the way of a shot, each with the chance of being hit by it and a note that says how."""
    goes_on: str | None = None
    """The words for `Order.then_move`, where the go can hold more than a move. Empty words do not offer it."""
