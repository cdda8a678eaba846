"""A character: all that lasts from one fight to the next."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field, field_validator

from maps.body import ARMS, Location
from maps.frozen import Frozen
from rules.fnff.gear import Carried, Name, Suit, Weapon
from rules.fnff.tables import Rules
from rules.forms import PlaceIn
from rules.modifiers import Modifier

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

Stat: TypeAlias = Annotated[int, Field(ge=LEAST_STAT, le=HIGHEST)]
Skill: TypeAlias = Annotated[int, Field(ge=0, le=HIGHEST)]
Tally: TypeAlias = Annotated[int, Field(ge=0)]


class Wound(Frozen):
    location: Location
    level: Level


class Character(Frozen):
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

    @field_validator("weapons", mode="before")
    @classmethod
    def _picked_up(cls, given: object) -> object:
        if not isinstance(given, list | tuple):
            return given
        return [dict(each) if type(each) is Weapon else each for each in given]

    @property
    def dead(self) -> bool:
        return self.state == "dead" or any(wound.level == "dead" for wound in self.wounds)

    @property
    def out(self) -> bool:
        return self.state != "awake" or self.dead

    @property
    def dying(self) -> bool:
        return not self.stabilised and any(wound.level == "mortal" for wound in self.wounds) and not self.dead

    def wounded(self, among: tuple[Location, ...], least: Level) -> int:
        """How many of these locations have a wound of that level or worse."""
        bad = LEVELS[LEVELS.index(least) :]
        return len({wound.location for wound in self.wounds if wound.location in among and wound.level in bad})

    def adds(self, key: str) -> Modifier:
        """A stat or skill, as part of a check."""
        return Modifier(key, getattr(self, key), STATS.get(key) or SKILLS[key])

    def best(self, *skills: str) -> str:
        return max(skills, key=lambda skill: int(getattr(self, skill)))

    def weapon(self, rules: Rules, place: int | None = None) -> Carried | None:
        """The one in hand or in that place, with the figures that the weapon list now gives it."""
        place = self.in_hand if place is None else place
        if not 0 <= place < len(self.weapons):
            return None
        carried = self.weapons[place]
        listed = rules.weapons.get(carried.listed)
        if listed and not listed.__dict__.items() <= carried.__dict__.items():
            carried = carried.but(**dict(listed))
        return carried if carried.loaded <= carried.shots else carried.but(loaded=carried.shots)

    def arsenal(self, rules: Rules) -> dict[int, Carried]:
        return {place: weapon for place in range(len(self.weapons)) if (weapon := self.weapon(rules, place))}

    def with_weapon(self, place: int, weapon: Carried) -> "Character":
        return self.but(weapons=(*self.weapons[:place], weapon, *self.weapons[place + 1 :]))

    def can_wield(self, weapon: Weapon) -> bool:
        """A long gun takes both arms, and anything else one."""
        return self.wounded(ARMS, "critical") < (1 if weapon.skill == "rifle" else 2)
