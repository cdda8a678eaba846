"""Weapons and armour."""

from typing import Literal, TypeAlias

from maps.base.frozen import Frozen
from maps.model.body import Location
from rules.firefight.model import gear
from rules.firefight.model.gear import COVERED, Covers, Name, StoppingPower

WeaponSkill: TypeAlias = Literal["pistol", "rifle", "melee", "athletics"]


class Weapon(gear.Weapon):
    """A weapon's figures, as the weapon list gives them."""

    skill: WeaponSkill = "pistol"


class Carried(Weapon, gear.Carried):
    """A weapon on someone's sheet, with what is left in it."""


class Plate(Frozen):
    """The armour on one location."""

    stops: StoppingPower = 0
    modern: bool = True


class Armour(Plate):
    """A piece of armour from the list, and what it covers."""

    name: Name
    covers: Covers = "torso"


class Suit(Frozen):
    """The armour that a character has on each location."""

    head: Plate = Plate()
    torso: Plate = Plate()
    right_arm: Plate = Plate()
    left_arm: Plate = Plate()
    right_leg: Plate = Plate()
    left_leg: Plate = Plate()

    def at(self, location: Location) -> Plate:
        """The armour on one location."""
        plate: Plate = getattr(self, location)
        return plate

    def wearing(self, piece: Armour) -> "Suit":
        """A copy with this piece put on. Layers do not add up: each location keeps the better one."""
        plate = Plate(stops=piece.stops, modern=piece.modern)
        return self.but(
            **{location: plate for location in COVERED[piece.covers] if piece.stops >= self.at(location).stops}
        )
