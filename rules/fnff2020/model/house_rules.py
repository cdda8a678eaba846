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
from rules.firefight.model.die import CheckDie
from rules.firefight.model.gear import Handful, StoppingPower
from rules.firefight.model.house_rules import Bands, ByBand, Difficulties, Grenades, Shadows, Supplies, Widths
from rules.fnff2020.model.gear import Armour, Weapon
from rules.pages.fields import Factor, titled
from rules.pages.rulebook import Rulebook, must_rise
from rules.stealth.house_rules import GuardRules

Fumble: TypeAlias = Literal["nothing", "drops", "wild", "may_jam", "hits_self", "hits_friend"]

_TEN = Field(min_length=10, max_length=10)
_OPEN_D10 = CheckDie(open_ended=True, one_fails=True)


class Round(Frozen):
    """What it costs to hurry."""

    further_action: Factor = titled("Each action after the first")
    fast_draw: Factor = titled("A fast draw, to initiative")
    fast_draw_to_hit: Factor = titled("A fast draw, to hit")


class Movement(Frozen):
    """Speeds, and what divides them."""

    free: int = titled("Metres for each point of MA that take no action", ge=0, le=50)
    run: int = titled("Metres of a run for each point of MA", ge=1, le=50)
    leap_divisor: int = titled("A leap is the run divided by", ge=1, le=50)
    crouch_divisor: int = titled("Crouching divides speed by", ge=1, le=50)
    crawl_divisor: int = titled("Crawling divides speed by", ge=1, le=50)
    vehicle: int = titled("Metres a round for a vehicle", ge=1, le=500)


class Ranges(Frozen):
    """All that depends on the range band."""

    to_hit: ByBand = titled("The number to meet")
    burst: ByBand = titled("A burst adds")
    full_auto: ByBand = titled("Full auto adds, for each ten rounds")
    telescopic: ByBand = titled("A telescopic sight adds")
    shotgun_dice: ByBand = titled("A shotgun's dice change by")


class Patterns(Frozen):
    """The width of a shotgun's pattern in each band, in metres."""

    shotgun: Widths = titled("Shotgun")


class Modifiers(Frozen):
    """What the attacker's doings and gear add to an attack."""

    ambush: Factor = titled("From ambush, for a round")
    aim: Factor = titled("Each round of aim")
    aim_limit: int = titled("Rounds of aim that count", ge=1, le=50)
    aim_margin: float = titled("Metres round a door, window or corner that an aim covers", ge=0, le=50)
    called: Factor = titled("Called location")
    running: Factor = titled("Running")
    two_weapons: Factor = titled("Two weapons")
    blinded: Factor = titled("Blinded")
    turning: Factor = titled("Turning to face the target")
    hip: Factor = titled("A long gun from the hip")
    laser: Factor = titled("Laser sight")
    smartgun: Factor = titled("Smartgun, with the link")


class Targets(Frozen):
    """What the target adds to an attack."""

    immobile: Factor = titled("Immobile")
    large: Factor = titled("Large")
    small: Factor = titled("Small")
    tiny: Factor = titled("Tiny")
    fast_from: int = titled("Fast: moving, with a REF of at least", ge=0, le=50)
    fast: Factor = titled("Fast")
    faster_from: int = titled("Faster: with a REF of at least", ge=0, le=50)
    faster: Factor = titled("Faster")
    fastest_from: int = titled("Fastest: with a REF of at least", ge=0, le=50)
    fastest: Factor = titled("Fastest")
    silhouetted: Factor = titled("Silhouetted")
    dim: Factor = titled("In dim light")
    unseen: Factor = titled("Unseen")
    dodging: Factor = titled("Dodging, hand to hand")


class Automatic(Frozen):
    """Bursts, full auto and suppression."""

    burst: int = titled("Rounds in a burst", ge=2, le=50)
    burst_die: Handful = titled("A burst's hits are")
    burst_divisor: int = titled("divided, rounding up, by", ge=1, le=50)
    rounds_a_step: int = titled("Rounds for each step of full auto's modifier", ge=1, le=500)
    least_hits: int = titled("Least hits when full auto meets its number", ge=1, le=50)
    least_width: int = titled("Least width of suppression, in metres", ge=1, le=50)
    beyond: float = titled("Metres that it reaches past the aim point", ge=0, le=50)
    suppression_hits: Handful = titled("Rounds taken on failing against it")


class Jams(Frozen):
    """The highest d10 on which each kind of gun jams."""

    very_reliable: int = titled("Very reliable", ge=0, le=10)
    standard: int = titled("Standard", ge=0, le=10)
    unreliable: int = titled("Unreliable", ge=0, le=10)
    rounds: Handful = titled("Rounds to clear it")


class Unarmed(Frozen):
    """The damage of each unarmed attack."""

    strike: Handful = titled("Strike", "Half a d6, rounded up.")
    kick: Handful = titled("Kick")
    throw: Handful = titled("Throw")
    throw_save: Factor = titled("The stun save after a throw")
    choke: Handful = titled("Choke, each round")


class Build(Frozen):
    """A body type."""

    least: int = Field(ge=2, le=30)
    modifier: Factor
    """The body type modifier, or BTM, which is added to the damage of each wound."""
    melee: Factor


class Layering(Frozen):
    """One row of the table for two layers of armour."""

    up_to: StoppingPower
    bonus: int = Field(ge=0, le=50)


class Layers(Frozen):
    """How armour is worn, and how it wears."""

    most: int = titled("Layers that can be worn on a location", ge=1, le=10)
    most_hard: int = titled("Of which hard", ge=1, le=10)
    wear: int = titled("Points lost where it is pierced", ge=0, le=50)
    bonus_limited: bool = titled("A layer adds no more than it would stop alone", "Or a pane would add 5 to leather.")


class Damages(Frozen):
    """What multiplies, divides or stops damage."""

    head: int = titled("What gets through to the head is multiplied by", ge=1, le=10)
    piercing_armour: int = titled("A piercing round divides armour by", ge=1, le=50)
    piercing_damage: int = titled("and what gets through by", ge=1, le=50)
    blade_divisor: int = titled("A blade divides soft armour by", ge=1, le=50)
    maims_over: int = titled("A limb or the head is lost to more than", ge=1, le=500)
    limb_useless: int = titled("A cyberlimb is useless at", ge=1, le=500)
    limb_destroyed: int = titled("and destroyed at", ge=1, le=500)
    structure: int = titled("A thing's points, as a multiple of its stopping power", ge=1, le=50)
    body_stops: int = titled("Stopping power of someone in the way", ge=0, le=200)
    fall: Handful = titled("Damage for each 3 m of a fall")


class Wounds(Frozen):
    """The wound track."""

    boxes: int = titled("Boxes in each step", ge=1, le=10)
    serious: Factor = titled("Serious, to REF")
    critical_divisor: int = titled("Critical divides REF, INT and COOL by", ge=1, le=10)
    mortal_divisor: int = titled("Mortal divides them by", ge=1, le=10)
    stun_step: int = titled("The stun save falls, for each step past Light, by", ge=0, le=10)
    heals: int = titled("Points healed in a day", ge=1, le=50)


class Rules(Frozen):
    """Every table, as the GM has set it for an encounter."""

    round: Round
    movement: Movement
    terrain: Mapping[TerrainName, Annotated[float, Field(ge=1, le=20)]]
    tasks: Difficulties
    bands: Bands
    ranges: Ranges
    patterns: Patterns
    modifiers: Modifiers
    targets: Targets
    automatic: Automatic
    fumbles: Annotated[tuple[Fumble, ...], _TEN]
    jams: Jams
    grenades: Grenades
    unarmed: Unarmed
    darkness: Shadows
    locations: Annotated[tuple[Location, ...], _TEN]
    builds: Annotated[Mapping[str, Build], Field(min_length=1)]
    layering: tuple[Layering, ...]
    layers: Layers
    damage: Damages
    wounds: Wounds
    stopping: Mapping[MaterialName, StoppingPower]
    weapons: Mapping[str, Weapon]
    armour: Mapping[str, Armour]
    fire: FireRules = FireRules()
    light: LightRules = LightRules()
    guards: GuardRules = GuardRules()
    falls: FallRules = FallRules()
    supplies: Supplies = Supplies()

    GO: ClassVar[str] = "round"
    """The stretch of time in which each has one go."""

    @model_validator(mode="after")
    def _tables_are_in_order(self) -> Self:
        must_rise((row.up_to for row in self.layering), "each difference must be greater than the one before")
        must_rise((build.least for build in self.builds.values()), "each body type must start at a higher BODY")
        return self

    @property
    def die(self) -> CheckDie:
        """The die of a check: a 10 is rolled again and added, and a 1 fails."""
        return _OPEN_D10

    @property
    def head_before_armour(self) -> int:
        """What a hit to the head is multiplied by before it meets armour. Here it is doubled only afterwards."""
        return 1

    @property
    def toughness(self) -> Toughness:
        """What things stop, and what breaks them."""
        return Toughness(self.stopping, self.damage.body_stops, self.damage.structure)

    def build(self, body: int) -> Build:
        """The body type that this BODY gives.

        >>> BOOK.defaults.build(8).modifier, BOOK.defaults.build(12).melee
        (-3, 4)
        """
        builds = sorted(self.builds.values(), key=lambda build: build.least)
        return next((build for build in reversed(builds) if build.least <= body), builds[0])


BOOK = Rulebook.load("rules.fnff2020", Rules)
