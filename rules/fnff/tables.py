"""The rules in force: every number, with the label and the bounds that it has on the rules page."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from maps.body import Location
from maps.frozen import Frozen
from maps.library import MaterialName, TerrainName
from rules.fnff.gear import Armour, Handful, StoppingPower, Weapon
from rules.rulebook import Rulebook, must_rise

Column: TypeAlias = Literal["single", "burst", "full_auto", "closed_choke", "open_choke", "auto_shotgun"]
BANDS = ("point blank", "close", "medium", "long", "extreme")

_FOUR, _FIVE, _TEN = (Field(min_length=length, max_length=length) for length in (4, 5, 10))
ByBand: TypeAlias = Annotated[tuple[Annotated[int, Field(ge=-50, le=50)], ...], _FIVE]
Widths: TypeAlias = Annotated[tuple[Annotated[float, Field(ge=0.1, le=50)], ...], _FIVE]
Save: TypeAlias = Annotated[int, Field(ge=0, le=10)]


def _number(title: str, least: float = -50, most: float = 50) -> Any:
    return Field(title=title, ge=least, le=most)


class Options(Frozen):
    move_only_when_acting: bool = Field(title="Move only in phases where you act")
    combat_experience: bool = Field(title="Combat experience: the green and the nervous attack worse")
    margin_adds_damage: bool = Field(title="The margin of a hit adds to its damage")
    moving_halves_attack: bool = Field(title="A moving attacker's total is halved")
    aim_is_limited: bool = Field(title="Aim counts only a few phases")
    armour_wears: bool = Field(title="Pierced armour loses a point")
    short_run: bool = Field(title="The shorter run")
    die_after_halving: bool = Field(title="Halve first, then add the d10")
    universal_called_shot: bool = Field(title="Universal Called Shot Table, in place of halving")


class Creation(Frozen):
    pool: Handful = Field(title="Points for stats, and again for skills")
    least_pool: int = _number("Reroll a pool under", 0)
    martial_arts_cost: int = _number("Points for a level of Martial Arts", 1, 10)


class Phases(Frozen):
    all_from: int = _number("Least REF to act in all three phases", 0, 11)
    two_from: int = _number("Least REF to act in the second and third", 0, 11)

    def actions(self, ref: int) -> int:
        """In how many phases of a turn this REF acts. They are the last ones."""
        return 3 if ref >= self.all_from else 2 if ref >= self.two_from else 1


class Movement(Frozen):
    run: int = _number("Metres a turn for each point of MA", 1)
    short_run: int = _number("The same, with the shorter run", 1)
    leap_divisor: int = _number("A leap is the run divided by", 1)
    walk_percent: int = _number("Running is more than this % of the allowance", 0, 100)
    crouch_divisor: int = _number("Crouching divides speed by", 1)
    crawl_divisor: int = _number("Crawling divides speed by", 1)
    hurt_leg_divisor: int = _number("A Serious leg wound divides speed by", 1)
    vehicle: int = _number("Metres a phase for a vehicle", 1, 200)


class Tasks(Frozen):
    easy: int = _number("Easy", 0)
    average: int = _number("Average", 0)
    difficult: int = _number("Difficult", 0)
    very_difficult: int = _number("Very difficult", 0)
    nearly_impossible: int = _number("Nearly impossible", 0)
    notice: int = _number("Noticing a threat from behind", 0)
    aid: int = _number("Aid to the dying", 0)


class Modifiers(Frozen):
    aim: int = _number("Each phase of aim")
    aim_limit: int = _number("Phases of aim that count, when limited", 1)
    dodge: int = _number("Dodge")
    parry: int = _number("Parry")
    feint: int = _number("Feint")
    turning: int = _number("Turning to a threat")
    running: int = _number("Attacking at a run")
    green: int = _number("Combat experience: the penalty before COOL", 0)
    fights_a_point: int = _number("Firefights that take a point off it", 1)


class Bands(Frozen):
    close: int = _number("Close, as % of the weapon's range", 1, 1000)
    medium: int = _number("Medium", 1, 1000)
    long: int = _number("Long", 1, 1000)
    extreme: int = _number("Extreme", 1, 1000)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        must_rise(dict(self).values(), "each band must reach further than the one before")
        return self

    def edges(self, weapon_range: float) -> tuple[float, ...]:
        """Where each band after point blank ends."""
        return tuple(weapon_range * share / 100 for share in (self.close, self.medium, self.long, self.extreme))


class Ranges(Frozen):
    single: ByBand = Field(title="Single shot")
    burst: ByBand = Field(title="Burst")
    full_auto: ByBand = Field(title="Full auto")
    closed_choke: ByBand = Field(title="Closed choke")
    open_choke: ByBand = Field(title="Open choke")
    auto_shotgun: ByBand = Field(title="Auto shotgun")
    unaware: ByBand = Field(title="Extra, for an object or the unaware")


class Position(Frozen):
    prone: int = _number("Prone")
    cover: int = _number("Over cover")
    corner: int = _number("Behind a corner")
    running: int = _number("Running")
    hostage: int = _number("Behind a hostage")
    torso_hidden: int = _number("In cover with the torso hidden")
    least_hidden: int = _number("Cover counts from this % of the body hidden", 1, 100)


class Objects(Frozen):
    large: int = _number("Large")
    person: int = _number("The size of a person")
    small: int = _number("Small")
    tiny: int = _number("Tiny")
    moving: int = _number("Added if it is moving")


class Automatic(Frozen):
    burst: int = _number("Rounds in a burst", 2)
    width: float = _number("Width of suppression, in metres", 0.5)
    beyond: float = _number("Metres that it reaches past the aim point", 0)
    usual_rounds: int = _number("Rounds first offered for suppression", 1, 500)


class Patterns(Frozen):
    closed_choke: Widths = Field(title="Closed choke")
    open_choke: Widths = Field(title="Open choke")


class Grenades(Frozen):
    radius: float = _number("Radius, in metres", 0.5)
    full_within: float = _number("Damage is halved beyond, in metres", 0)
    throw: int = _number("Metres of range for each point of BODY", 1)
    scatter: Handful = Field(title="Metres that a miss scatters")


class Unarmed(Frozen):
    strike: Handful = Field(title="Strike")
    kick: Handful = Field(title="Kick")
    kick_accuracy: int = _number("A kick's accuracy")
    limb_break: Handful = Field(title="Break")
    throw: Handful = Field(title="Throw")
    stun: Handful = Field(title="Phases for which a throw stuns")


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
    head: int = _number("A hit to the head is multiplied by", 1, 10)
    bludgeoning_divisor: int = _number("Bludgeoning is divided by", 1)
    blade_divisor: int = _number("A blade divides modern armour by", 1)
    open_choke_dice: int = _number("Dice that an open choke loses", 0, 10)
    structure: int = _number("A thing's points, as a multiple of its stopping power", 1)
    body_stops: int = _number("Stopping power of someone in the way", 0, 200)


class Rules(Frozen):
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

    @model_validator(mode="after")
    def _every_body_has_a_type(self) -> Self:
        starts = [build.least for build in self.builds.values()]
        if min(starts) != 2 or len(set(starts)) < len(starts):
            raise ValueError("one body type must start at BODY 2, and no two at the same BODY")
        return self

    def build_name(self, body: int) -> str:
        return max((build.least, name) for name, build in self.builds.items() if build.least <= body)[1]

    def build(self, body: int) -> Build:
        return self.builds[self.build_name(body)]


BOOK = Rulebook.load("rules.fnff", Rules)
