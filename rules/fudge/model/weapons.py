"""Weapons and armour: what a table lists, what the builder works out, and the state of one that is carried."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from maps.base.frozen import Frozen
from maps.base.words import in_words
from maps.model.body import ARMS, LEGS, LOCATIONS, Location
from maps.model.map import Point
from rules.fudge.model.ladder import FAIR, POOR, TERRIBLE, Level
from rules.pages.fields import Bonus, Count, Factor, Name, listed, titled

Kind: TypeAlias = Annotated[
    Literal["melee", "gun", "bow", "thrown"], listed(melee="Hand to hand", gun="Gun", bow="Bow", thrown="Thrown")
]
Size: TypeAlias = Annotated[
    Literal["given", "untrained", "trained", "small", "medium", "large"],
    listed(
        given="Use the damage factor",
        untrained="Unarmed, untrained",
        trained="Unarmed, trained",
        small="Small",
        medium="Medium",
        large="Large",
    ),
]
State: TypeAlias = Annotated[
    Literal["ready", "empty", "jammed", "dropped", "broken", "broken_and_dropped"],
    listed(
        ready="Ready",
        empty="Empty",
        jammed="Jammed",
        dropped="Dropped",
        broken="Broken",
        broken_and_dropped="Broken, dropped",
    ),
]
Frailty: TypeAlias = Annotated[int, Field(ge=-3, le=0)]

_COVERS: dict[str, tuple[Location, ...]] = {
    "all": LOCATIONS,
    "upper": ("torso", *ARMS),
    "arms": ARMS,
    "legs": LEGS,
    **{location: (location,) for location in LOCATIONS},
}


class Weapon(Frozen):
    """One row of a weapon table, or a weapon made with the builder."""

    name: Name
    kind: Kind = "melee"
    skill: Name = titled(
        "Skill", "Traits that use it, with commas between. The first one known counts.", default="Melee"
    )
    damage: Factor = titled("Damage factor", "Without sharpness.", default=0)
    size: Size = titled("Built as", "A size works the damage factor out from the list in force.", default="given")
    sharp: bool = False
    two_handed: bool = titled("Two-handed", default=False)
    improvised: bool = titled("Improvised", "An everyday thing, used with the unarmed skill.", default=False)
    nearest: Level = titled("From", "The shortest distance at which it can be used.", default=TERRIBLE)
    farthest: Level = titled("To", "The longest distance at which it can be used.", default=POOR)
    throwable: bool = titled("Can be thrown", default=False)
    thrown_to: Level = titled("Thrown to", default=FAIR)
    doubled: bool = titled("Distance doubled", "Distance modifiers count twice.", default=False)
    steady: Bonus = titled("Against distance", "Shrinks a distance penalty.", default=0)
    automatic: bool = titled("Volleys", "Automatic fire, or several thrown at once.", default=False)
    magazine: Annotated[int, Field(ge=1, le=9999)] = titled("Rounds", "Matters when rounds are counted.", default=6)
    piercing: Bonus = titled("Pierces", "Points of armour that it ignores.", default=0)
    blast: Annotated[float, Field(ge=0, le=1000)] = titled("Blast, m", "0 for no explosion.", default=0.0)
    lashes: bool = titled("Lashes", "Like a whip: no Strength, and a fumble hurts the wielder.", default=False)
    frailty: Frailty = titled("Jam or break", "−1 jams or breaks on one blank fewer.", default=0)

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.nearest > self.farthest:
            raise ValueError("its shortest distance cannot be beyond its longest")
        return self

    @property
    def unarmed(self) -> bool:
        """Whether it is fists and feet."""
        return self.size in ("untrained", "trained")

    @property
    def muscle_powered(self) -> bool:
        """Whether Strength adds to its damage."""
        return self.kind != "gun" and not self.lashes and not self.blast


class FactorList(Frozen):
    """One of the weapon builder's lists of damage factors (Wounds and options)."""

    untrained: Factor = titled("Unarmed, untrained")
    trained: Factor = titled("Unarmed, trained")
    small: Factor
    medium: Factor
    large: Factor
    sharp: Factor
    two_handed: Factor = titled("Two-handed")

    def blunt(self, weapon: Weapon) -> int:
        """A weapon's damage factor before sharpness."""
        if weapon.size == "given":
            return weapon.damage
        by_size: int = getattr(self, weapon.size)
        return by_size + self.two_handed * weapon.two_handed

    def factor(self, weapon: Weapon) -> int:
        """A weapon's whole damage factor: its size, plus two hands, plus sharpness.

        By the author's list, a claymore is +5:

        >>> from rules.fudge.model.house_rules import preset
        >>> claymore = Weapon(name="Claymore", size="large", sharp=True, two_handed=True)
        >>> preset().factor_lists["author"].factor(claymore)
        5
        """
        return self.blunt(weapon) + self.sharp * weapon.sharp


class Carried(Frozen):
    """A weapon that someone carries, with its state and ammunition."""

    weapon: Weapon
    own: bool = titled("Own numbers", "Off, it follows the row of the same name on the rules page.", default=False)
    state: State = "ready"
    count: Count = titled("Carried", "How many there are to throw.", default=1)
    reloads: Count = titled("Reloads", "Matters when reloads or rounds are counted.", default=3)
    frailty: Frailty = titled("Jam or break", "For mud, sand or neglect: −1 is one blank fewer.", default=0)
    spent: Count = titled("Rounds fired", default=0)
    shots: Count = 0
    """Attacks since it was loaded, each of which earns an Ammo Die."""
    lies: tuple[int, Point] | None = None
    """The floor and spot where it was dropped or thrown."""

    @property
    def broken(self) -> bool:
        """Whether it is broken, in hand or on the ground."""
        return self.state in ("broken", "broken_and_dropped")

    @property
    def dropped(self) -> bool:
        """Whether it lies on the ground."""
        return self.state in ("dropped", "broken_and_dropped")

    @property
    def usable(self) -> bool:
        """Whether it can be attacked with. A broken weapon can, for less damage."""
        return self.state in ("ready", "broken") and self.count > 0


class Armour(Frozen):
    """One piece of armour, and what it covers."""

    name: Name
    value: Annotated[int, Field(ge=0, le=50)] = titled("Defence factor", default=1)
    sharp_proof: bool = titled("Cancels sharpness", default=False)
    covers: Annotated[
        Literal["all", "upper", "arms", "legs", Location],
        listed(
            all="Whole body",
            upper="Torso and arms",
            arms="Arms",
            legs="Legs",
            **{location: in_words(location) for location in LOCATIONS},
        ),
    ] = "all"

    def protects(self, location: Location) -> bool:
        """Whether it covers this part of the body."""
        return location in _COVERS[self.covers]
