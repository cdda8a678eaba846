"""The state of a fight, which ends with it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypeAlias

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from maps.editing.scaling import scaled_point
from maps.frozen import Frozen
from maps.model import Point
from rules.encounter import Combatant, Encounter
from rules.fudge.character import Character
from rules.fudge.options import Pacing
from rules.fudge.settings import Rules
from rules.orders import Order
from rules.step import Step

Tactic: TypeAlias = Literal["offence", "defence"] | int
"""All-out, or a stance: what is added to the attack and taken from the defence."""


class Hold(Frozen):
    """An attack that has succeeded but has not been fired."""

    order: Order
    degree: NonNegativeInt


class Declared(Frozen):
    """An attack that lands once all who act at the same moment have chosen."""

    order: Order
    turn: NonNegativeInt = 0
    moved: NonNegativeFloat = 0.0
    overruled: bool = False


class Guard(Frozen):
    kind: Literal["dodge", "parry"]
    result: int


class Footing(Frozen):
    """How one combatant stands in the fight."""

    rolled: int | None = None
    """Initiative as the dice made it."""
    contests: tuple[int, ...] = ()
    """Results that break a tie, each counting only if those before it are equal."""
    place: int = 0
    fired: bool = False
    """Its first roll with a gun, which is free of mishaps, has been made."""
    hold: Hold | None = None
    grabbing: int | None = None
    declared: tuple[Declared, ...] = ()

    # Until its next turn.
    tactic: Tactic = 0
    guard: Guard | None = None

    # This round.
    forced: int | None = None
    seized: NonNegativeInt | None = None
    """Which of its turns comes ahead of everyone else's."""
    gone: NonNegativeInt = 0
    acted: bool = False
    actions: PositiveInt = 1
    braved: tuple[int, ...] = ()
    cowed: tuple[int, ...] = ()
    """The shooters whose suppression it has dared, and those whose suppression it has not."""

    # This turn.
    begun: bool = False
    moved: NonNegativeFloat = 0.0
    ran: bool = False
    used: NonNegativeInt = 0

    @property
    def started(self) -> bool:
        """Whether it has done anything this round."""
        return bool(self.gone or self.moved or self.acted)


class Fight(Frozen):
    round: PositiveInt = 1
    pacing: Pacing = "alternating"
    set_by: tuple[str, str, bool] | None = None
    """The options from which pacing and initiative were settled, to notice when the GM changes them."""
    footings: Mapping[int, Footing] = {}


if TYPE_CHECKING:
    Fray: TypeAlias = Encounter[Character, Fight, Rules]
    Fighter: TypeAlias = Combatant[Character]
    Play: TypeAlias = Step[Character, Fight, Rules]
else:
    # Subscripting a pydantic model would build a new class.
    Fray, Fighter, Play = Encounter, Combatant, Step

_FRESH = Footing()


def footing(encounter: Fray, who: int) -> Footing:
    return encounter.fight.footings.get(who, _FRESH) if encounter.fight else _FRESH


def pacing(encounter: Fray) -> Pacing:
    if encounter.fight:
        return encounter.fight.pacing
    chosen = encounter.rules.options.pacing
    return "alternating" if chosen == "by_initiative" else chosen


def refooted(encounter: Fray, who: int, **changes: object) -> Fray:
    if (fight := encounter.fight) is None:
        return encounter
    return encounter.but(fight=fight.but(footings={**fight.footings, who: footing(encounter, who).but(**changes)}))


def refoot(step: Play, who: int, **changes: object) -> None:
    step.encounter = refooted(step.encounter, who, **changes)


def rearm(step: Play, who: int, slot: int, **changes: object) -> None:
    """Changes the state of a carried weapon."""
    step.amend(who, character=step[who].character.with_carried(slot, **changes))


def covered_by(encounter: Fray, who: int) -> Fighter | None:
    """The one whom this combatant holds at gunpoint."""
    hold = footing(encounter, who).hold
    return encounter.find(hold.order.target) if hold else None


def covering(encounter: Fray, who: int) -> list[Fighter]:
    """Those who hold this combatant at gunpoint."""
    footings = encounter.fight.footings.items() if encounter.fight else ()
    found = (encounter.find(other) for other, each in footings if each.hold and each.hold.order.target == who)
    return [each for each in found if each]


def grabbed_by(encounter: Fray, who: int) -> Fighter | None:
    """The one whom this combatant has hold of."""
    held = footing(encounter, who).grabbing
    return None if held is None else encounter.find(held)


def grabbing(encounter: Fray, who: int) -> list[Fighter]:
    """Those who have hold of this combatant."""
    footings = encounter.fight.footings.items() if encounter.fight else ()
    found = (encounter.find(other) for other, each in footings if each.grabbing == who)
    return [each for each in found if each]


def rescale(step: Play, factors: Point) -> None:
    for who in step.encounter.combatants:
        for slot, carried in enumerate(who.character.weapons):
            if carried.lies:
                rearm(step, who.id, slot, lies=(carried.lies[0], scaled_point(carried.lies[1], factors)))
        if declared := footing(step.encounter, who.id).declared:
            refoot(step, who.id, declared=tuple(each.but(order=each.order.scaled(factors)) for each in declared))
