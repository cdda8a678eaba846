"""Weapons and armour."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from maps.body import ARMS, LEGS, LOCATIONS, Location
from maps.frozen import Frozen
from rules.dice import DiceText, parse

Kind: TypeAlias = Literal["gun", "automatic", "shotgun", "auto_shotgun", "grenade", "blade", "club"]
WeaponSkill: TypeAlias = Literal["pistol", "rifle", "melee", "athletics"]
Covers: TypeAlias = Literal["head", "torso", "jacket", "legs", "everything"]

COVERED: dict[Covers, tuple[Location, ...]] = {
    "head": ("head",),
    "torso": ("torso",),
    "jacket": ("torso", *ARMS),
    "legs": LEGS,
    "everything": LOCATIONS,
}


def _a_handful(text: str) -> str:
    dice = parse(text)
    if dice.sides == "F" or dice.count > 30 or dice.sides > 20 or abs(dice.bonus) > 100:
        raise ValueError("it must be at most 30 numbered dice of 20 sides, with a bonus of at most 100")
    return text


Handful: TypeAlias = Annotated[DiceText, AfterValidator(_a_handful)]
"""Few enough dice that their exact odds are quick to count."""
Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
StoppingPower: TypeAlias = Annotated[int, Field(ge=0, le=200)]


class Weapon(Frozen):
    name: Name
    kind: Kind = "gun"
    skill: WeaponSkill = "pistol"
    accuracy: int = Field(default=0, ge=-10, le=10)
    damage: Handful = "2d6"
    shots: int = Field(default=1, ge=1, le=500)
    """What the magazine holds, or how many grenades are carried."""
    rate: int = Field(default=1, ge=1, le=500)
    range: int = Field(default=50, ge=1, le=10_000)

    @property
    def melee(self) -> bool:
        return self.kind in ("blade", "club")

    @property
    def firearm(self) -> bool:
        return not self.melee and self.kind != "grenade"

    @property
    def scatters(self) -> bool:
        return self.kind in ("shotgun", "auto_shotgun")


class Carried(Weapon):
    loaded: int = Field(default=0, ge=0, le=500)
    """Full, unless it is given."""
    listed: str = ""
    """Its key in the rules' weapon list, whose figures it follows. Empty if it has figures of its own."""

    @model_validator(mode="before")
    @classmethod
    def _starts_full(cls, given: Any) -> Any:
        return {"loaded": given.get("shots", 1), **given} if isinstance(given, dict) else given

    @property
    def ready(self) -> bool:
        return self.melee or self.loaded > 0

    @property
    def label(self) -> str:
        if self.kind == "grenade":
            return f"{self.name} ×{self.loaded}"
        return self.name if self.melee else f"{self.name} {self.loaded}/{self.shots}"


class Plate(Frozen):
    """The armour on one location."""

    stops: StoppingPower = 0
    modern: bool = True


class Armour(Plate):
    name: Name
    covers: Covers = "torso"


class Suit(Frozen):
    head: Plate = Plate()
    torso: Plate = Plate()
    right_arm: Plate = Plate()
    left_arm: Plate = Plate()
    right_leg: Plate = Plate()
    left_leg: Plate = Plate()

    def at(self, location: Location) -> Plate:
        plate: Plate = getattr(self, location)
        return plate

    def wearing(self, piece: Armour) -> "Suit":
        """Layers do not add up: each location keeps the better one."""
        plate = Plate(stops=piece.stops, modern=piece.modern)
        return self.but(**{each: plate for each in COVERED[piece.covers] if piece.stops >= self.at(each).stops})
