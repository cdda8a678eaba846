"""The tables that both editions have, with the labels and bounds that they have on the rules page."""

from collections.abc import Mapping
from typing import Annotated, Protocol, Self, TypeAlias

from pydantic import Field, model_validator

from maps.base.frozen import Frozen
from rules.firefight.model.gear import Handful, Weapon
from rules.pages.fields import titled
from rules.pages.rulebook import must_rise

BANDS = ("point blank", "close", "medium", "long", "extreme")

_FOR_EACH_BAND = Field(min_length=len(BANDS), max_length=len(BANDS))
ByBand: TypeAlias = Annotated[tuple[Annotated[int, Field(ge=-50, le=50)], ...], _FOR_EACH_BAND]
Widths: TypeAlias = Annotated[tuple[Annotated[float, Field(ge=0.1, le=50)], ...], _FOR_EACH_BAND]


class Difficulties(Frozen):
    """The total that each task needs."""

    easy: int = titled("Easy", ge=0, le=50)
    average: int = titled("Average", ge=0, le=50)
    difficult: int = titled("Difficult", ge=0, le=50)
    very_difficult: int = titled("Very difficult", ge=0, le=50)
    nearly_impossible: int = titled("Nearly impossible", ge=0, le=50)


class Bands(Frozen):
    """Where each range band ends, as a percentage of the weapon's range."""

    close: int = titled("Close, as % of the weapon's range", ge=1, le=1000)
    medium: int = titled("Medium", ge=1, le=1000)
    long: int = titled("Long", ge=1, le=1000)
    extreme: int = titled("Extreme", ge=1, le=1000)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        must_rise(dict(self).values(), "each band must reach further than the one before")
        return self

    def edges(self, weapon_range: float) -> tuple[float, ...]:
        """Where close, medium, long and extreme range end, in metres.

        >>> Bands(close=25, medium=50, long=100, extreme=200).edges(50)
        (12.5, 25.0, 50.0, 100.0)
        """
        return tuple(weapon_range * share / 100 for share in (self.close, self.medium, self.long, self.extreme))


class Grenades(Frozen):
    """A grenade's throw, scatter and blast."""

    radius: float = titled("Radius, in metres", ge=0.5, le=50)
    full_within: float = titled("Damage is halved beyond, in metres", ge=0, le=50)
    throw: int = titled("Metres of range for each point of BODY", ge=1, le=50)
    scatter: Handful = titled("Metres that a miss scatters")


class Shadows(Frozen):
    """What poor light does for someone who hides."""

    hiding_dim: int = titled("Added to Stealth in dim light", ge=0, le=50)
    hiding_dark: int = titled("Added to Stealth in the dark", ge=0, le=50)


class Supplies(Frozen):
    """Whether ammunition runs out."""

    counted: bool = titled("Count spare magazines, and grenades from fight to fight", default=False)


class SharedRules(Protocol):
    """What a character needs to know of either edition's house rules."""

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        """The weapon list, by key."""

    @property
    def supplies(self) -> Supplies:
        """Whether ammunition runs out."""

    @property
    def bands(self) -> Bands:
        """Where each range band ends."""
