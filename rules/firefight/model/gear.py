"""Weapons, and what armour covers."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, WrapValidator, model_validator

from maps.base.frozen import Frozen
from maps.model.body import ARMS, LEGS, LOCATIONS, Location
from rules.dice.notation import DiceText, parse
from rules.engine.turns import Loaded

Kind: TypeAlias = Literal["gun", "automatic", "shotgun", "auto_shotgun", "grenade", "blade", "club"]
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
MOST_SPARES = 99
NO_DAMAGE = "none"
"""The damage of a stun gun or a smoke grenade, whose effect is for the GM to rule."""


def _or_none(given: Any, as_dice: Callable[[Any], str]) -> str:
    return NO_DAMAGE if str(given).strip().casefold() in (NO_DAMAGE, "0") else as_dice(given)


Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
StoppingPower: TypeAlias = Annotated[int, Field(ge=0, le=200)]


class Weapon(Frozen):
    """A weapon's figures, as the weapon list gives them. Each edition has its own skills."""

    name: Name
    kind: Kind = "gun"
    skill: str = ""
    accuracy: int = Field(default=0, ge=-10, le=10)
    damage: Annotated[Handful, WrapValidator(_or_none)] = "2d6"
    shots: int = Field(default=1, ge=1, le=500)
    """What the magazine holds, or how many grenades are carried."""
    rate: int = Field(default=1, ge=1, le=500)
    range: int = Field(default=50, ge=1, le=10_000)

    @property
    def melee(self) -> bool:
        """Whether it is used hand to hand."""
        return self.kind in ("blade", "club")

    @property
    def firearm(self) -> bool:
        """Whether it is a gun of any kind."""
        return not self.melee and self.kind != "grenade"

    @property
    def long_gun(self) -> bool:
        """Whether it takes both hands."""
        return self.skill == "rifle"

    @property
    def scatters(self) -> bool:
        """Whether it is a shotgun."""
        return self.kind in ("shotgun", "auto_shotgun")


class Carried(Weapon):
    """A weapon on someone's sheet, with what is left in it."""

    loaded: int = Field(default=0, ge=0, le=500)
    """Full, unless it is given."""
    spares: int = Field(default=3, ge=0, le=MOST_SPARES)
    """A gun's spare magazines. They run out only where the house rules count them."""
    listed: str = ""
    """Its key in the rules' weapon list, whose figures it follows. Empty if it has figures of its own."""

    @model_validator(mode="before")
    @classmethod
    def _starts_full(cls, given: Any) -> Any:
        return {"loaded": given.get("shots", 1), **given} if isinstance(given, dict) else given

    @property
    def ready(self) -> bool:
        """Whether it can attack without being reloaded."""
        return self.melee or self.loaded > 0

    def can_reload(self, counted: bool) -> bool:
        """Whether it is a gun, with a magazine to spare if those are counted."""
        return self.firearm and (self.spares > 0 or not counted)

    def refilled(self, counted: bool) -> Self:
        """The gun with a full magazine, which was one of its spares if those are counted."""
        return self.but(loaded=self.shots, spares=max(self.spares - counted, 0))

    def label_with_spares(self, counted: bool) -> str:
        """Its label, and its spare magazines if those are counted."""
        return f"{self.label}, {self.spares} spare" if counted and self.firearm else self.label

    @property
    def label(self) -> str:
        """Its name, with the rounds or grenades left."""
        if self.kind == "grenade":
            return f"{self.name} ×{self.loaded}"
        return self.name if self.melee else f"{self.name} {self.loaded}/{self.shots}"

    @property
    def rounds(self) -> Loaded | None:
        """What a player's seat shows of a gun."""
        return None if self.melee or self.kind == "grenade" else Loaded(self.name, self.loaded, self.shots)
