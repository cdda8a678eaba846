"""The rules in force: every number, with the label and the bounds that it has on the rules page."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from maps.base.frozen import Frozen
from maps.model.body import Location
from maps.model.library import MaterialName, TerrainName
from rules.battlefield.fall_rules import FallRules
from rules.battlefield.fire_rules import FireRules
from rules.battlefield.gunfire.in_the_way import Toughness
from rules.battlefield.lighting.light_rules import LightRules
from rules.firefight.model.die import PLAIN, CheckDie
from rules.firefight.model.gear import Handful, StoppingPower
from rules.firefight.model.house_rules import Bands, ByBand, Difficulties, Grenades, Shadows, Supplies, Widths
from rules.fnff.model.gear import Armour, Weapon
from rules.pages.fields import Factor, titled
from rules.pages.rulebook import Rulebook, must_rise
from rules.stealth.house_rules import GuardRules

Column: TypeAlias = Literal["single", "burst", "full_auto", "closed_choke", "open_choke", "auto_shotgun"]

_FOUR, _TEN = (Field(min_length=length, max_length=length) for length in (4, 10))
Save: TypeAlias = Annotated[int, Field(ge=0, le=10)]


class Options(Frozen):
    """The optional rules, all off by default."""

    move_only_when_acting: bool = titled("Move only in phases where you act")
    combat_experience: bool = titled("Combat experience: the green and the nervous attack worse")
    margin_adds_damage: bool = titled("The margin of a hit adds to its damage")
    moving_halves_attack: bool = titled("A moving attacker's total is halved")
    aim_is_limited: bool = titled("Aim counts only a few phases")
    armour_wears: bool = titled("Pierced armour loses a point")
    short_run: bool = titled("The shorter run")
    die_after_halving: bool = titled("Halve first, then add the d10")
    universal_called_shot: bool = titled("Universal Called Shot Table, in place of halving")


class Creation(Frozen):
    """The points from which a character is made."""

    pool: Handful = titled("Points for stats, and again for skills")
    least_pool: int = titled("Reroll a pool under", ge=0, le=50)
    martial_arts_cost: int = titled("Points for a level of Martial Arts", ge=1, le=10)


class Phases(Frozen):
    """The REF that it takes to act in each phase."""

    all_from: int = titled("Least REF to act in all three phases", ge=0, le=11)
    two_from: int = titled("Least REF to act in the second and third", ge=0, le=11)

    def actions(self, ref: int) -> int:
        """In how many phases of a turn this REF acts. They are the last ones.

        >>> [BOOK.defaults.phases.actions(ref) for ref in (8, 7, 5, 4)]
        [3, 2, 2, 1]
        """
        return 3 if ref >= self.all_from else 2 if ref >= self.two_from else 1


class Movement(Frozen):
    """Speeds, and what divides them."""

    run: int = titled("Metres a turn for each point of MA", ge=1, le=50)
    short_run: int = titled("The same, with the shorter run", ge=1, le=50)
    leap_divisor: int = titled("A leap is the run divided by", ge=1, le=50)
    walk_percent: int = titled("Running is more than this % of the allowance", ge=0, le=100)
    crouch_divisor: int = titled("Crouching divides speed by", ge=1, le=50)
    crawl_divisor: int = titled("Crawling divides speed by", ge=1, le=50)
    hurt_leg_divisor: int = titled("A Serious leg wound divides speed by", ge=1, le=50)
    vehicle: int = titled("Metres a phase for a vehicle", ge=1, le=200)


class Tasks(Difficulties):
    """The total that each task needs."""

    notice: int = titled("Noticing a threat from behind", ge=0, le=50)
    aid: int = titled("Aid to the dying", ge=0, le=50)


class Modifiers(Frozen):
    """What actions and circumstances add to an attack or a defence."""

    aim: Factor = titled("Each phase of aim")
    aim_limit: int = titled("Phases of aim that count, when limited", ge=1, le=50)
    aim_margin: float = titled("Metres round a door, window or corner that an aim covers", ge=0, le=50, default=1.0)
    dodge: Factor = titled("Dodge")
    parry: Factor = titled("Parry")
    feint: Factor = titled("Feint")
    turning: Factor = titled("Turning to a threat")
    running: Factor = titled("Attacking at a run")
    green: int = titled("Combat experience: the penalty before COOL", ge=0, le=50)
    fights_a_point: int = titled("Firefights that take a point off it", ge=1, le=50)


class Darkness(Shadows):
    """What poor light does to a shot, and for someone who hides."""

    dim: int = titled("Added to the defence in dim light", ge=0, le=50)
    unseen: int = titled("Added to the defence of someone unseen", "The attacker fires at a spot.", ge=0, le=50)


class Ranges(Frozen):
    """The range table: what each band adds to the defence, for each kind of fire."""

    single: ByBand = titled("Single shot")
    burst: ByBand = titled("Burst")
    full_auto: ByBand = titled("Full auto")
    closed_choke: ByBand = titled("Closed choke")
    open_choke: ByBand = titled("Open choke")
    auto_shotgun: ByBand = titled("Auto shotgun")
    unaware: ByBand = titled("Extra, for an object or the unaware")


class Position(Frozen):
    """What the target's position adds to the defence."""

    prone: Factor = titled("Prone")
    cover: Factor = titled("Over cover")
    corner: Factor = titled("Behind a corner")
    running: Factor = titled("Running")
    hostage: Factor = titled("Behind a hostage")
    torso_hidden: Factor = titled("In cover with the torso hidden")
    least_hidden: int = titled("Cover counts from this % of the body hidden", ge=1, le=100)


class Objects(Frozen):
    """The number to beat for a target that does not roll, by its size."""

    large: Factor = titled("Large")
    person: Factor = titled("The size of a person")
    small: Factor = titled("Small")
    tiny: Factor = titled("Tiny")
    moving: Factor = titled("Added if it is moving")


class Automatic(Frozen):
    """Bursts and suppressive fire."""

    burst: int = titled("Rounds in a burst", ge=2, le=50)
    width: float = titled("Width of suppression, in metres", ge=0.5, le=50)
    beyond: float = titled("Metres that it reaches past the aim point", ge=0, le=50)
    usual_rounds: int = titled("Rounds first offered for suppression", ge=1, le=500)


class Patterns(Frozen):
    """The width of a shotgun's pattern in each band, in metres."""

    closed_choke: Widths = titled("Closed choke")
    open_choke: Widths = titled("Open choke")


class Unarmed(Frozen):
    """The damage of each unarmed attack."""

    strike: Handful = titled("Strike")
    kick: Handful = titled("Kick")
    kick_accuracy: Factor = titled("A kick's accuracy")
    limb_break: Handful = titled("Break")
    throw: Handful = titled("Throw")
    stun: Handful = titled("Phases for which a throw stuns")


class Build(Frozen):
    """A body type."""

    least: int = Field(ge=2, le=10)
    melee: int = Field(ge=-50, le=50)
    wounds: Annotated[tuple[Annotated[int, Field(ge=1, le=200)], ...], _FOUR]
    """The least damage for Serious, Critical, Mortal and Dead."""
    saves: Annotated[tuple[Save, ...], _FOUR]
    """The highest d10 that stays conscious after a Flesh, Serious, Critical and Mortal wound."""
    death_save: Save

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        must_rise(self.wounds, "each wound must take more damage than the one before")
        return self


class Damages(Frozen):
    """What multiplies, divides or stops damage."""

    head: int = titled("A hit to the head is multiplied by", ge=1, le=10)
    bludgeoning_divisor: int = titled("Bludgeoning is divided by", ge=1, le=50)
    blade_divisor: int = titled("A blade divides modern armour by", ge=1, le=50)
    open_choke_dice: int = titled("Dice that an open choke loses", ge=0, le=10)
    structure: int = titled("A thing's points, as a multiple of its stopping power", ge=1, le=50)
    body_stops: int = titled("Stopping power of someone in the way", ge=0, le=200)
    fall: Handful = titled("Damage for each 3 m of a fall", default="1d6")


class Rules(Frozen):
    """Every table and option, as the GM has set them for an encounter."""

    options: Options
    creation: Creation
    phases: Phases
    movement: Movement
    terrain: Mapping[TerrainName, Annotated[float, Field(ge=1, le=20)]]
    tasks: Tasks
    modifiers: Modifiers
    bands: Bands
    ranges: Ranges
    position: Position
    objects: Objects
    automatic: Automatic
    patterns: Patterns
    grenades: Grenades
    unarmed: Unarmed
    locations: Annotated[tuple[Location, ...], _TEN]
    shotgun_locations: Annotated[tuple[tuple[Location, Location], ...], _TEN]
    builds: Annotated[Mapping[str, Build], Field(min_length=1)]
    damage: Damages
    stopping: Mapping[MaterialName, StoppingPower]
    weapons: Mapping[str, Weapon]
    armour: Mapping[str, Armour]
    fire: FireRules = FireRules()
    light: LightRules = LightRules()
    guards: GuardRules = GuardRules()
    falls: FallRules = FallRules()
    supplies: Supplies = Supplies()
    darkness: Darkness = Field(default_factory=lambda: _listed_for_darkness())

    GO: ClassVar[str] = "phase"
    """The stretch of time in which each has one go."""

    @property
    def die(self) -> CheckDie:
        """The die of a check: a plain d10."""
        return PLAIN

    @property
    def head_before_armour(self) -> int:
        """What a hit to the head is multiplied by before it meets armour."""
        return self.damage.head

    @property
    def toughness(self) -> Toughness:
        """What things stop, and what breaks them."""
        return Toughness(self.stopping, self.damage.body_stops, self.damage.structure)

    @model_validator(mode="after")
    def _every_body_has_a_type(self) -> Self:
        starts = [build.least for build in self.builds.values()]
        if min(starts) != 2 or len(set(starts)) < len(starts):
            raise ValueError("one body type must start at BODY 2, and no two at the same BODY")
        return self

    def build_name(self, body: int) -> str:
        """The name of the body type that this BODY gives.

        >>> BOOK.defaults.build_name(8)
        'strong'
        """
        return max((build.least, name) for name, build in self.builds.items() if build.least <= body)[1]

    def build(self, body: int) -> Build:
        """The body type that this BODY gives."""
        return self.builds[self.build_name(body)]


BOOK = Rulebook.load("rules.fnff", Rules)


def _listed_for_darkness() -> Darkness:
    """The table for a file that was saved without it."""
    return BOOK.defaults.darkness
