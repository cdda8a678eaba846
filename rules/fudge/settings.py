"""The house rules in force: the options, the trait for each role, and every table."""

from collections.abc import Mapping
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from maps.body import LOCATIONS, Location
from maps.errors import Refusal
from maps.frozen import Frozen
from maps.library import TerrainName
from rules.fudge.options import PRESETS, Options
from rules.fudge.tables import Band, Battles, Combat, Going, Gunplay, Injury, Movement, Roles, ToBeHit, Track, rising
from rules.fudge.weapons import Armour, Carried, FactorList, Weapon
from rules.rulebook import Rulebook


class Rules(Frozen):
    options: Options
    roles: Roles
    combat: Combat
    gunplay: Gunplay
    to_be_hit: ToBeHit
    injury: Injury
    movement: Movement
    battles: Battles
    wounds: Track
    morale: Track
    bands: Annotated[tuple[Band, ...], Field(min_length=8, max_length=8)]
    """From Terrible to Legendary."""
    locations: Annotated[Mapping[Location, Annotated[int, Field(ge=0, le=100)]], Field(min_length=len(LOCATIONS))]
    terrain: Mapping[TerrainName, Going]
    factor_lists: Annotated[Mapping[Literal["author", "of_1995", "of_1993"], FactorList], Field(min_length=3)]
    guns: tuple[Weapon, ...]
    hand_weapons: tuple[Weapon, ...]
    other_weapons: tuple[Weapon, ...]
    armour: tuple[Armour, ...]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        rising([band.metres for band in self.bands], "distance")
        if not any(self.locations.values()):
            raise ValueError("some location must have a chance of being hit")
        return self

    @property
    def factors(self) -> FactorList:
        return self.factor_lists[self.options.damage_list]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (*self.guns, *self.hand_weapons, *self.other_weapons)

    @property
    def preset(self) -> str | None:
        """The preset that the options match, if any."""
        now = dict(self.options)
        return next((name for name, values in PRESETS.items() if values.items() <= now.items()), None)

    def weapon_of(self, carried: Carried) -> Weapon:
        """A listed weapon follows its row, so that a house rule reaches those who carry one already."""
        if not carried.own:
            name = carried.weapon.name
            for row in chain(self.guns, self.hand_weapons, self.other_weapons):
                if row.name == name:
                    return row
        return carried.weapon

    def with_options(self, **changes: object) -> "Rules":
        return self.but(options=Options.model_validate(dict(self.options) | changes))

    def with_preset(self, name: str) -> "Rules":
        if name not in PRESETS:
            raise Refusal(f"There is no preset called {name!r}.")
        return self.with_options(**PRESETS[name])


BOOK = Rulebook.load("rules.fudge", Rules)


def preset(name: str = "Core", **options: object) -> Rules:
    """`preset("Death Munchkin", locational=True)`."""
    return BOOK.defaults.with_preset(name).with_options(**options)
