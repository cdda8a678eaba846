"""A Fudge character: a person with free-form traits, or an army."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.body import Location
from rules.fudge.model.house_rules import BOOK
from rules.fudge.model.ladder import FAIR, Level
from rules.fudge.model.weapons import Armour, Carried, Weapon
from rules.pages.fields import Factor, Name, listed, titled
from rules.pages.forms import PlaceIn

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD = range(1, 7)

Helps: TypeAlias = Literal["nothing", "initiative", "attack", "defence", "damage", "toughness", "running", "sharp"]
_Named = TypeVar("_Named", Weapon, Armour)


class Trait(Frozen):
    """An attribute or skill of any name, with its level on the ladder."""

    name: Name
    level: Level = FAIR


class Gift(Frozen):
    """A gift and what it helps with. With a negative bonus, it is a fault."""

    name: Name
    helps: Annotated[
        Helps,
        listed(
            nothing="Only the story",
            initiative="Initiative",
            attack="Attacks",
            defence="Defence",
            damage="Damage",
            toughness="Toughness",
            running="Running",
            sharp="Cancels sharpness",
        ),
    ] = "nothing"
    bonus: Annotated[int, Field(ge=-10, le=10)] = 1


class Wound(Frozen):
    """One checked box of a wound track.

    Its location is kept under a single track too, so that the GM can switch between one track and six.
    """

    level: Annotated[int, Field(ge=SCRATCH, le=DEAD)]
    location: Location = "torso"


class Army(Frozen):
    """An army's traits and morale track (Fudge Battles)."""

    morale: Level = FAIR
    veterans: Annotated[int, Field(ge=0, le=100)] = titled("Veterans, %", "Too few lower Morale.", default=50)
    training: Level = titled("Training", "Rolled in detailed battles, and for initiative.", default=FAIR)
    ferocity: Level = titled("Ferocity", "The base of the offensive factor.", default=FAIR)
    arms: Factor = titled("Arms", "Added to Ferocity for the offensive factor.", default=0)
    defences: Factor = titled("Defences", "Armour or walls, added to Morale for the defensive factor.", default=0)
    boats: bool = titled("Has boats", default=False)
    backdrop: bool = titled("Backdrop", "It takes no turns: its battle is rolled between rounds.", default=False)
    bonus: Annotated[int, Field(ge=-10, le=10)] = titled("Heroes' bonus", "On its next roll only.", default=0)
    marks: tuple[Annotated[int, Field(ge=1, le=5)], ...] = ()
    """The level of each box checked on its morale track."""


class Character(Frozen):
    """A combatant's sheet: traits, gear and wounds. If `army` is set, it is an army and not a person."""

    level: Level = titled("Level", "Stands for every trait that is not listed.", default=FAIR)
    minor: bool = titled("Minor character", "A nameless extra: one action, and perhaps one hit.", default=False)
    traits: tuple[Trait, ...] = ()
    gifts: tuple[Gift, ...] = ()
    weapons: tuple[Carried, ...] = ()
    wielding: Annotated[int, Field(ge=-1), PlaceIn("weapons")] = 0
    """Which of the weapons is in hand; -1 is none."""
    armour: tuple[Armour, ...] = ()
    shield: Annotated[int, Field(ge=0, le=2), listed(**{"0": "None", "1": "Small, −1", "2": "Large, −2"})] = 0
    scale: Factor = titled("Scale", "Mass and strength: 0 is human. Adds to damage dealt and resisted.", default=0)
    trained: bool = titled("Trained in unarmed combat", "A martial art among the traits does the same.", default=False)
    left_handed: bool = titled("Left-handed", default=False)
    turns: Annotated[int, Field(ge=1, le=6)] = titled("Turns a round", "When extra turns are in force.", default=1)
    wounds: tuple[Wound, ...] = ()
    treated: bool = False
    """A healer has rolled for these wounds, so there is no other roll until a new one."""
    days_rested: Annotated[int, Field(ge=0)] = 0
    """Since its wounds last mended a level, or it took a new one."""
    earlier: Mapping[str, int] = {}
    """The last result of each trait rolled, for whoever opposes it later."""
    army: Army | None = None

    @field_validator("wielding")
    @classmethod
    def _is_carried(cls, slot: int, info: ValidationInfo) -> int:
        """Takes a slot past the end of the weapons to mean the first."""
        return slot if slot < len(info.data.get("weapons", ())) else 0

    def trait(self, names: str) -> tuple[str, int]:
        """The name and level of the first of these comma-separated traits that is on the sheet.

        If none is, the first name is given with the character's general level.

        >>> guard = person("Mediocre", {"Guns": "Great"})
        >>> guard.trait("Rifle, Guns"), guard.trait("Dodge")
        (('Guns', 2), ('Dodge', -1))
        """
        first, wanted = _wanted(names)
        for name in wanted:
            for trait in self.traits:
                if trait.name.casefold() == name:
                    return trait.name, trait.level
        return first, self.level

    def with_carried(self, slot: int, **changes: object) -> "Character":
        """The character with changes to the weapon in this slot."""
        changed = self.weapons[slot].but(**changes)
        return self.but(weapons=(*self.weapons[:slot], changed, *self.weapons[slot + 1 :]))


@lru_cache(maxsize=512)
def _wanted(names: str) -> tuple[str, tuple[str, ...]]:
    """The first of the comma-separated names, and all the names to look for in lower case."""
    parts = [name.strip() for name in names.split(",") if name.strip()] or [names]
    return parts[0], tuple(name.casefold() for name in (names, *parts))


def _listed(name: str, rows: Iterable[_Named], what: str) -> _Named:
    for row in rows:
        if row.name.casefold() == name.strip().casefold():
            return row
    raise Refusal(f"Fudge lists no {what} called {name!r}.")


def carry(weapon: str | Weapon | Carried, **state: object) -> Carried:
    """Makes a carried weapon, from the name of a listed one or with numbers of its own: `carry("Grenade", count=2)`."""
    if isinstance(weapon, Carried):
        return weapon
    if isinstance(weapon, str):
        return Carried.model_validate({"weapon": _listed(weapon, BOOK.defaults.weapons, "weapon"), **state})
    return Carried.model_validate({"weapon": weapon, "own": True, **state})


def person(
    level: int | str = FAIR,
    traits: Mapping[str, int | str] | None = None,
    weapons: Iterable[str | Weapon | Carried] = (),
    armour: Iterable[str | Armour] = (),
    **more: object,
) -> Character:
    """Makes a person's sheet: `person("Fair", {"Guns": "Great"}, ["Rifle"], ["Bulletproof vest"], minor=True)`."""
    return Character.model_validate(
        {
            "level": level,
            "traits": [{"name": name, "level": rating} for name, rating in (traits or {}).items()],
            "weapons": [carry(weapon) for weapon in weapons],
            "armour": [
                _listed(piece, BOOK.defaults.armour, "armour") if isinstance(piece, str) else piece for piece in armour
            ],
            **more,
        }
    )


def army(morale: int | str = FAIR, **more: object) -> Character:
    """Makes an army's sheet: `army("Great", veterans=80, boats=True)`."""
    return Character(army=Army.model_validate({"morale": morale, **more}))
