"""A character: all that lasts from one fight to the next."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field, field_validator

from maps.base.frozen import Frozen
from maps.model.body import ARMS, LEGS, Location
from rules.dice.modifiers import Modifier
from rules.firefight.model.character import OwnSkill, SharedCharacter, picked_up
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.gear import Carried, Cyberware, Layer, Limb, Sense, Weapon
from rules.fnff2020.model.house_rules import Build, Rules
from rules.pages.forms import PlaceIn

STATS = {
    "intelligence": "INT",
    "ref": "REF",
    "tech": "TECH",
    "cool": "COOL",
    "attr": "ATTR",
    "luck": "LUCK",
    "ma": "MA",
    "body": "BODY",
    "emp": "EMP",
}
SKILLS = {
    "handgun": "Handgun",
    "submachinegun": "Submachinegun",
    "rifle": "Rifle",
    "heavy_weapons": "Heavy Weapons",
    "archery": "Archery",
    "melee": "Melee",
    "fencing": "Fencing",
    "brawling": "Brawling",
    "martial_arts": "Martial Arts",
    "dodge": "Dodge & Escape",
    "athletics": "Athletics",
    "stealth": "Stealth",
    "awareness": "Awareness",
    "first_aid": "First Aid",
    "combat_sense": "Combat Sense",
}
HIGHEST = 20

Stat: TypeAlias = Annotated[int, Field(ge=1, le=HIGHEST)]
Skill: TypeAlias = Annotated[int, Field(ge=0, le=HIGHEST)]
Points: TypeAlias = Annotated[int, Field(ge=0, le=100_000)]


class Character(Frozen, SharedCharacter[Carried]):
    """A character sheet: stats, skills, weapons, armour, cyberware and wounds."""

    intelligence: Stat = 5
    ref: Stat = 5
    tech: Stat = 5
    cool: Stat = 5
    attr: Stat = 5
    luck: Skill = 5
    ma: Stat = 5
    body: Stat = 5
    emp: Skill = 5
    handgun: Skill = 0
    submachinegun: Skill = 0
    rifle: Skill = 0
    heavy_weapons: Skill = 0
    archery: Skill = 0
    melee: Skill = 0
    fencing: Skill = 0
    brawling: Skill = 0
    martial_arts: Skill = 0
    dodge: Skill = 0
    athletics: Skill = 0
    stealth: Skill = 0
    awareness: Skill = 0
    first_aid: Skill = 0
    combat_sense: Skill = 0
    own_skills: tuple[OwnSkill, ...] = ()
    luck_spent: Points = 0
    weapons: tuple[Carried, ...] = ()
    in_hand: Annotated[int, PlaceIn("weapons")] = Field(default=0, ge=-1)
    """A place in `weapons`. Where there is no such place, the hands are empty."""
    armour: tuple[Layer, ...] = ()
    """From the inside out."""
    cyberware: tuple[Cyberware, ...] = ()
    damage: Points = 0
    """The boxes that are filled on the wound track."""
    struck: Mapping[Location, Points] = {}
    """Where the damage was taken. It colours the diagram, and decides no rule."""
    lost: tuple[Limb, ...] = ()
    state: Literal["awake", "stunned", "unconscious", "dead"] = "awake"
    """The stunned try to recover each round, and the unconscious do not."""
    stabilised: bool = False

    STEALTH_STAT: ClassVar[str] = "ref"
    REPAIR_STAT: ClassVar[str] = "tech"
    ESCAPE_SKILLS: ClassVar[tuple[str, ...]] = ("dodge", "athletics", "brawling", "martial_arts")

    _picked_up = field_validator("weapons", mode="before")(picked_up)

    @property
    def stat_names(self) -> Mapping[str, str]:
        """The label of each stat, by its key."""
        return STATS

    @property
    def skill_names(self) -> Mapping[str, str]:
        """The label of each skill, by its key."""
        return SKILLS | self.own_skill_names

    def level(self, key: str) -> int:
        """A stat or skill with what cyberware adds, before encumbrance and wounds."""
        return max(super().level(key) + sum(piece.bonus for piece in self.cyberware if piece.stat == key), 0)

    def _encumbered(self, key: str) -> int:
        """Armour's encumbrance comes off REF."""
        weight = sum(layer.encumbrance for layer in (*self.armour, *self.cyberware)) if key == "ref" else 0
        return max(self.level(key) - weight, 1) if weight else self.level(key)

    def current(self, key: str, rules: Rules) -> int:
        """A stat or skill as it counts now."""
        return wound_track.wounded(key, self._encumbered(key), self.damage, rules)

    def parts(self, key: str, rules: Rules) -> tuple[Modifier, ...]:
        """A stat or skill as parts of a check: the figure itself, and what encumbrance and wounds take off it."""
        own, encumbered = self.adds(key), self._encumbered(key)
        less = (
            Modifier("encumbrance", encumbered - own.value, "Encumbrance"),
            Modifier("wounds", self.current(key, rules) - encumbered, f"{wound_track.named(self.damage, rules)} wound"),
        )
        return (own, *(modifier for modifier in less if modifier.value))

    def build(self, rules: Rules) -> Build:
        """The body type."""
        return rules.build(self.level("body"))

    @property
    def luck_left(self) -> int:
        """The points of LUCK that can still be spent in this game."""
        return max(self.level("luck") - self.luck_spent, 0)

    @property
    def sense(self) -> Sense:
        """How its cyberware lets it see in the dark. Of several ways, the one fitted last counts."""
        return next((piece.sense for piece in reversed(self.cyberware) if piece.sense != "plain"), "plain")

    @property
    def dead(self) -> bool:
        """Whether a wound or a failed death save has killed the character."""
        return self.state == "dead"

    @property
    def out(self) -> bool:
        """Whether the character is stunned, unconscious or dead."""
        return self.state != "awake"

    def is_dying(self, rules: Rules) -> bool:
        """Whether the character is Mortally wounded, and nobody has stabilised them."""
        return not (self.stabilised or self.dead) and wound_track.step_of(self.damage, rules) >= wound_track.MORTAL

    def cyberlimb(self, location: Location) -> Cyberware | None:
        """The cyberlimb that is in place of this limb."""
        return next((piece for piece in self.cyberware if piece.limb == location), None)

    def is_gone(self, location: Location, rules: Rules) -> bool:
        """Whether a limb has been lost, or a cyberlimb destroyed."""
        limb = self.cyberlimb(location)
        return limb.damage >= rules.damage.limb_destroyed if limb else location in self.lost

    def sound(self, limbs: tuple[Location, ...], rules: Rules) -> int:
        """How many of these limbs work. A cyberlimb is useless at 20 damage."""
        useless = min(rules.damage.limb_useless, rules.damage.limb_destroyed)
        return sum(made.damage < useless if (made := self.cyberlimb(limb)) else limb not in self.lost for limb in limbs)

    def can_stand(self, rules: Rules) -> bool:
        """Whether both legs work."""
        return self.sound(LEGS, rules) == len(LEGS)

    def can_wield(self, weapon: Weapon, rules: Rules) -> bool:
        """Whether the character has the arms for a weapon: both for a bow, and one for anything else."""
        return self.sound(ARMS, rules) >= (2 if weapon.skill == "archery" else 1)
