"""A character: all that lasts from one fight to the next."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, TypeAlias, get_args

from pydantic import Field, field_validator

from maps.base.frozen import Frozen
from maps.model.body import ARMS, Location
from rules.firefight.model.character import OwnSkill, SharedCharacter, picked_up
from rules.firefight.model.gear import Name
from rules.fnff.model.gear import Carried, Suit, Weapon
from rules.pages.forms import PlaceIn

Level: TypeAlias = Literal["flesh", "serious", "critical", "mortal", "dead"]
LEVELS: tuple[Level, ...] = get_args(Level)

STATS = {"intelligence": "INT", "ref": "REF", "cool": "COOL", "ma": "MA", "body": "BODY"}
SKILLS = {
    "pistol": "Pistol",
    "rifle": "Rifle",
    "melee": "Melee",
    "athletics": "Athletics",
    "stealth": "Stealth",
    "awareness": "Awareness",
    "brawling": "Brawling",
    "martial_arts": "Martial Arts",
    "first_aid": "First Aid",
}
LEAST_STAT, HIGHEST = 2, 10
_LEVEL_OF = attrgetter("level")

Stat: TypeAlias = Annotated[int, Field(ge=LEAST_STAT, le=HIGHEST)]
Skill: TypeAlias = Annotated[int, Field(ge=0, le=HIGHEST)]
Tally: TypeAlias = Annotated[int, Field(ge=0)]


class Wound(Frozen):
    """One wound, on one location."""

    location: Location
    level: Level


class Character(Frozen, SharedCharacter[Carried]):
    """A character sheet: stats, skills, weapons, armour and wounds."""

    intelligence: Stat = 5
    ref: Stat = 5
    cool: Stat = 5
    ma: Stat = 5
    body: Stat = 5
    pistol: Skill = 0
    rifle: Skill = 0
    melee: Skill = 0
    athletics: Skill = 0
    stealth: Skill = 0
    awareness: Skill = 0
    brawling: Skill = 0
    martial_arts: Skill = 0
    first_aid: Skill = 0
    own_skills: tuple[OwnSkill, ...] = ()
    stat_pool: Tally = 0
    """0 where none was rolled."""
    skill_pool: Tally = 0
    firefights: Tally = 0
    weapons: tuple[Carried, ...] = ()
    in_hand: Annotated[int, PlaceIn("weapons")] = Field(default=0, ge=-1)
    """A place in `weapons`. Where there is no such place, the hands are empty."""
    armour: Suit = Suit()
    wounds: tuple[Wound, ...] = ()
    injuries: tuple[Name, ...] = ()
    state: Literal["awake", "unconscious", "dead"] = "awake"
    stabilised: bool = False
    days_rested: Tally = 0
    """Since its wounds last mended a level, or it took a new one."""

    STEALTH_STAT: ClassVar[str] = "intelligence"
    REPAIR_STAT: ClassVar[str] = "intelligence"
    ESCAPE_SKILLS: ClassVar[tuple[str, ...]] = ("athletics", "brawling", "martial_arts")

    _picked_up = field_validator("weapons", mode="before")(picked_up)

    @property
    def stat_names(self) -> Mapping[str, str]:
        """The label of each stat, by its key."""
        return STATS

    @property
    def skill_names(self) -> Mapping[str, str]:
        """The label of each skill, by its key."""
        return SKILLS | self.own_skill_names

    @property
    def dead(self) -> bool:
        """Whether a wound or a failed death save has killed the character."""
        return self.state == "dead" or "dead" in map(_LEVEL_OF, self.wounds)

    @property
    def out(self) -> bool:
        """Whether the character is unconscious or dead."""
        return self.state != "awake" or self.dead

    @property
    def dying(self) -> bool:
        """Whether the character has a Mortal wound that nobody has stabilised."""
        return not self.stabilised and any(wound.level == "mortal" for wound in self.wounds) and not self.dead

    def wounded(self, among: tuple[Location, ...], least: Level) -> int:
        """How many of these locations have a wound of that level or worse."""
        if not self.wounds:
            return 0
        bad = LEVELS[LEVELS.index(least) :]
        return len({wound.location for wound in self.wounds if wound.location in among and wound.level in bad})

    def can_wield(self, weapon: Weapon) -> bool:
        """Whether the character has the arms for a weapon: both for a long gun, and one for anything else."""
        return self.wounded(ARMS, "critical") < (1 if weapon.long_gun else 2)
