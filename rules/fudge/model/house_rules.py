"""The house rules in force: the options, the trait for each role, and every table."""

from collections.abc import Mapping
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.body import LOCATIONS, Location
from maps.model.library import MATERIALS, TerrainName
from rules.battlefield.fall_rules import FallRules
from rules.battlefield.fire_rules import FireRules
from rules.battlefield.gunfire.in_the_way import Toughness
from rules.battlefield.lighting.light_rules import LightRules
from rules.fudge.model.options import PRESETS, Options
from rules.fudge.model.tables import (
    Band,
    Battles,
    Combat,
    Darkness,
    Gunplay,
    Injury,
    Movement,
    Roles,
    Stopping,
    TerrainEffect,
    ToBeHit,
    Track,
    rising,
)
from rules.fudge.model.weapons import Armour, Carried, FactorList, Weapon
from rules.pages.rulebook import Rulebook
from rules.stealth.house_rules import GuardRules


class Rules(Frozen):
    """Every option and table that a GM can change. The defaults, and where each comes from, are in `data/`."""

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
    terrain: Mapping[TerrainName, TerrainEffect]
    factor_lists: Annotated[Mapping[Literal["author", "of_1995", "of_1993"], FactorList], Field(min_length=3)]
    guns: tuple[Weapon, ...]
    hand_weapons: tuple[Weapon, ...]
    other_weapons: tuple[Weapon, ...]
    munchkin_weapons: tuple[Weapon, ...] = Field(default_factory=lambda: _listed_for_munchkin())
    armour: tuple[Armour, ...]
    fire: FireRules = FireRules()
    light: LightRules = LightRules()
    guards: GuardRules = GuardRules()
    falls: FallRules = FallRules()
    darkness: Darkness = Field(default_factory=lambda: _listed_for_darkness())
    stopping: Stopping = Stopping()

    @model_validator(mode="after")
    def _playable(self) -> Self:
        rising([band.metres for band in self.bands], "distance")
        if not any(self.locations.values()):
            raise ValueError("some location must have a chance of being hit")
        return self

    @property
    def toughness(self) -> Toughness:
        """What things stop, and what breaks them."""
        materials = {name: stops for name, stops in self.stopping if name in MATERIALS}
        return Toughness(materials, self.stopping.body, self.stopping.structure)

    @property
    def factors(self) -> FactorList:
        """The weapon builder's list that is in force."""
        return self.factor_lists[self.options.damage_list]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Every listed weapon. Death Munchkin's, when in force, replace those of the same name."""
        rows = (*self.guns, *self.hand_weapons, *self.other_weapons)
        if not self.options.munchkin_weapons:
            return rows
        return tuple({row.name: row for row in (*rows, *self.munchkin_weapons)}.values())

    @property
    def preset(self) -> str | None:
        """The preset that the options match, if any."""
        in_force = dict(self.options)
        return next((name for name, values in PRESETS.items() if values.items() <= in_force.items()), None)

    def weapon_of(self, carried: Carried) -> Weapon:
        """The numbers of a carried weapon.

        A listed weapon follows its row, so that a house rule reaches those who carry one already.
        """
        if not carried.own:
            name = carried.weapon.name
            munchkin = self.munchkin_weapons if self.options.munchkin_weapons else ()
            for row in chain(munchkin, self.guns, self.hand_weapons, self.other_weapons):
                if row.name == name:
                    return row
        return carried.weapon

    def with_options(self, **changes: object) -> "Rules":
        """The rules with some options changed."""
        return self.but(options=Options.model_validate(dict(self.options) | changes))

    def with_preset(self, name: str) -> "Rules":
        """The rules with a preset's options set, and all else as it was."""
        if name not in PRESETS:
            raise Refusal(f"There is no preset called {name!r}.")
        return self.with_options(**PRESETS[name])


BOOK = Rulebook.load("rules.fudge", Rules)


def _listed_for_munchkin() -> tuple[Weapon, ...]:
    """The table for a file that was saved without it."""
    return BOOK.defaults.munchkin_weapons


def _listed_for_darkness() -> Darkness:
    """The table for a file that was saved without it."""
    return BOOK.defaults.darkness


def preset(name: str = "Core", **options: object) -> Rules:
    """The default rules under a preset, with any other options: `preset("Death Munchkin", locational=True)`."""
    return BOOK.defaults.with_preset(name).with_options(**options)
