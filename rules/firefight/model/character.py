"""What a character is in both editions: someone with stats, skills and weapons, who may be out of the fight."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from pydantic import Field
from typing_extensions import TypeVar

from maps.base.frozen import Frozen
from rules.dice.modifiers import Modifier
from rules.firefight.model.gear import Carried, Name, Weapon
from rules.firefight.model.house_rules import SharedRules

W = TypeVar("W", bound=Carried, default=Any)
_OWN = "own:"
"""Begins the key of a skill of the GM's own, which ends in its place on the sheet."""


class OwnSkill(Frozen):
    """A skill of the GM's own, for task rolls."""

    name: Name
    level: int = Field(default=0, ge=0, le=10)


class SharedCharacter(Generic[W]):
    """The methods of a character sheet that both editions share. The saved fields are in each edition's class."""

    STEALTH_STAT: ClassVar[str]
    REPAIR_STAT: ClassVar[str]
    ESCAPE_SKILLS: ClassVar[tuple[str, ...]]

    if TYPE_CHECKING:

        @property
        def weapons(self) -> tuple[W, ...]: ...
        @property
        def in_hand(self) -> int: ...
        @property
        def own_skills(self) -> tuple[OwnSkill, ...]: ...
        def but(self, **changes: Any) -> Self: ...

    @property
    def stat_names(self) -> Mapping[str, str]:
        """The label of each stat, by its key."""
        raise NotImplementedError

    @property
    def skill_names(self) -> Mapping[str, str]:
        """The label of each skill, by its key."""
        raise NotImplementedError

    @property
    def own_skill_names(self) -> dict[str, str]:
        """The label of each of the GM's own skills, by its key."""
        return {f"{_OWN}{place}": skill.name for place, skill in enumerate(self.own_skills)}

    def level(self, key: str) -> int:
        """A stat or skill, as it counts now."""
        return self.own_skills[int(key.removeprefix(_OWN))].level if key.startswith(_OWN) else int(getattr(self, key))

    def adds(self, key: str) -> Modifier:
        """A stat or skill, as part of a check."""
        return Modifier(key, self.level(key), self.stat_names.get(key) or self.skill_names[key])

    def parts(self, key: str, rules: Any) -> tuple[Modifier, ...]:
        """A stat or skill as parts of a check: the figure itself, and whatever an edition takes off it."""
        return (self.adds(key),)

    def best(self, *skills: str) -> str:
        """The highest of these skills, or the first of those that tie."""
        return max(skills, key=self.level)

    def weapon(self, rules: SharedRules, place: int | None = None) -> W | None:
        """The weapon in hand or in that place, with the figures that the weapon list now gives it."""
        place = self.in_hand if place is None else place
        if not 0 <= place < len(self.weapons):
            return None
        carried = self.weapons[place]
        listed = rules.weapons.get(carried.listed)
        if listed and not listed.__dict__.items() <= carried.__dict__.items():
            carried = carried.but(**dict(listed))
        return carried if carried.loaded <= carried.shots else carried.but(loaded=carried.shots)

    def arsenal(self, rules: SharedRules) -> dict[int, W]:
        """Every weapon carried, by its place."""
        return {place: weapon for place in range(len(self.weapons)) if (weapon := self.weapon(rules, place))}

    def serviceable(self, rules: SharedRules) -> dict[int, W]:
        """The weapons that are ready or can be reloaded, by their places. A thrown grenade is gone."""
        carried = self.arsenal(rules).items()
        return {place: one for place, one in carried if one.ready or one.can_reload(rules.supplies.counted)}

    def with_weapon(self, place: int, weapon: W) -> Self:
        """A copy with this weapon in that place."""
        return self.but(weapons=(*self.weapons[:place], weapon, *self.weapons[place + 1 :]))


def picked_up(given: object) -> object:
    """For a validator: a list of weapons in which those straight from the weapon list become carried ones."""
    if not isinstance(given, list | tuple):
        return given
    return [dict(one) if isinstance(one, Weapon) and not isinstance(one, Carried) else one for one in given]
