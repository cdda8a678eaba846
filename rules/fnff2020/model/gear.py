"""Weapons, armour and cyberware."""

from dataclasses import replace
from typing import Literal, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from maps.model.body import Location
from rules.engine.turns import Loaded
from rules.firefight.model import gear
from rules.firefight.model.gear import COVERED, Covers, Name, StoppingPower

WeaponSkill: TypeAlias = Literal[
    "handgun", "submachinegun", "rifle", "heavy_weapons", "archery", "melee", "fencing", "athletics"
]
Reliability: TypeAlias = Literal["very_reliable", "standard", "unreliable"]
Sight: TypeAlias = Literal["plain", "laser", "telescopic", "both"]
Limb: TypeAlias = Literal["right_arm", "left_arm", "right_leg", "left_leg"]
Stat: TypeAlias = Literal["intelligence", "ref", "tech", "cool", "attr", "luck", "ma", "body", "emp"]
Sense: TypeAlias = Literal["plain", "low_light", "thermal"]


class Weapon(gear.Weapon):
    """A weapon's figures, as the weapon list gives them."""

    skill: WeaponSkill = "handgun"
    reliability: Reliability = "standard"
    piercing: bool = False
    """It pierces armour whatever it is loaded with."""

    @property
    def long_gun(self) -> bool:
        """Whether it takes both hands."""
        return self.firearm and self.skill in ("rifle", "heavy_weapons", "archery")

    @property
    def automatic(self) -> bool:
        """Whether it can fire on full auto."""
        return self.kind in ("automatic", "auto_shotgun")


class Carried(Weapon, gear.Carried):
    """A weapon on someone's sheet, with what is in it and what is fitted to it."""

    piercing_rounds: bool = False
    sight: Sight = "plain"
    smart: bool = False
    """It is a smartgun, which helps someone who has the link for it."""
    jammed: int = Field(default=0, ge=0, le=1000)
    """The rounds that it will take to clear."""

    @property
    def pierces(self) -> bool:
        """Whether its hits pierce armour."""
        return self.piercing or (self.piercing_rounds and self.firearm)

    @property
    def label(self) -> str:
        """Its name, with the rounds or grenades left."""
        return super().label + (" AP" if self.pierces else "") + (", jammed" if self.jammed else "")

    @property
    def rounds(self) -> Loaded | None:
        """What a player's seat shows of a gun."""
        plain, state = super().rounds, (" AP" if self.pierces else "") + (", jammed" if self.jammed else "")
        return plain and replace(plain, weapon=plain.weapon + state)


class Armour(Frozen):
    """A piece of armour from the list."""

    name: Name
    stops: StoppingPower = 10
    covers: Covers = "torso"
    hard: bool = False
    encumbrance: int = Field(default=0, ge=0, le=10)


class Layer(Frozen):
    """A layer of armour on someone, with the stopping power that it still has on each location."""

    name: Name
    hard: bool = False
    encumbrance: int = Field(default=0, ge=0, le=10)
    head: StoppingPower = 0
    torso: StoppingPower = 0
    right_arm: StoppingPower = 0
    left_arm: StoppingPower = 0
    right_leg: StoppingPower = 0
    left_leg: StoppingPower = 0

    @classmethod
    def of(cls, piece: Armour) -> "Layer":
        """A new piece, put on."""
        stops = dict.fromkeys(COVERED[piece.covers], piece.stops)
        return cls(name=piece.name, hard=piece.hard, encumbrance=piece.encumbrance, **stops)

    def at(self, location: Location) -> int:
        """Its stopping power on one location."""
        return int(getattr(self, location))


class Cyberware(Layer):
    """A named thing that changes numbers. Any armour that it gives lies under all that is worn."""

    stat: Stat | Literal["none"] = "none"
    bonus: int = Field(default=0, ge=-10, le=10)
    initiative: int = Field(default=0, ge=-10, le=10)
    sense: Sense = "plain"
    smartgun_link: bool = False
    limb: Limb | Literal["none"] = "none"
    damage: int = Field(default=0, ge=0, le=1000)
    """What it has taken, if it is a limb."""


CYBERWARE = (
    Cyberware(name="Smartgun link", smartgun_link=True),
    Cyberware(name="Reflex booster", initiative=2),
    Cyberware(name="Grafted muscle", stat="body", bonus=2),
    Cyberware(name="Armoured skin", head=8, torso=8, right_arm=8, left_arm=8, right_leg=8, left_leg=8),
    Cyberware(name="Low-light eyes", sense="low_light"),
    Cyberware(name="Thermal eyes", sense="thermal"),
    Cyberware(name="Right cyberarm", limb="right_arm"),
    Cyberware(name="Left cyberarm", limb="left_arm"),
    Cyberware(name="Right cyberleg", limb="right_leg"),
    Cyberware(name="Left cyberleg", limb="left_leg"),
)
"""Generic pieces to start from. Their figures are our own, and are changed on the sheet."""
