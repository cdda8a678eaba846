"""The numbers that the rules use, by topic. The bounds keep any house rule playable."""

from collections.abc import Sequence
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from maps.base.frozen import Frozen
from rules.fudge.model.ladder import GOOD, MEDIOCRE, Level
from rules.pages.fields import Bonus, Factor, Metres, Name, Penalty, Share, titled
from rules.pages.rulebook import must_rise

Blanks: TypeAlias = Annotated[int, Field(ge=1, le=12)]
Stops: TypeAlias = Annotated[int, Field(ge=0, le=50)]
VolleyDice: TypeAlias = Annotated[int, Field(ge=1, le=8)]


def rising(numbers: Sequence[float], what: str) -> None:
    """Refuses a column of numbers unless each is greater than the one before it."""
    must_rise(numbers, f"each {what} must be greater than the one before it")


class Roles(Frozen):
    """Which free-form trait the rules use for each purpose. Each may list several, with commas between."""

    initiative: Name
    agility: Name = titled("Difficulty To Be Hit")
    dodge: Name = titled("Dodging")
    unarmed: Name = titled("Unarmed and improvised")
    martial_arts: Name = titled(
        "Martial arts",
        "Any of these is formal training in unarmed combat.",
        default="Martial Arts, Martial Art, Karate, Kung Fu, Judo, Jujutsu, Aikido, Taekwondo, Boxing, Wrestling",
    )
    strength: Name
    capacity: Name = titled("Damage Capacity")
    running: Name
    perception: Name
    stealth: Name = titled("Hiding")
    grit: Name
    healing: Name
    climbing: Name = titled("Climbing", default="Climbing, Athletics, Agility")
    jumping: Name = titled("Jumping", default="Jumping, Acrobatics, Athletics, Agility")


class Grade(Frozen):
    """One level of a wound or morale track."""

    name: Name
    least: Annotated[int, Field(ge=1, le=99)] = titled("From")
    boxes: Annotated[int, Field(ge=1, le=10)]
    penalty: Penalty


def _ordered(grades: tuple[Grade, ...]) -> tuple[Grade, ...]:
    rising([grade.least for grade in grades], "level's start")
    return grades


Track: TypeAlias = Annotated[tuple[Grade, ...], Field(min_length=5, max_length=5), AfterValidator(_ordered)]


class Band(Frozen):
    """One row of the distance table (Firefight!, Distance Modifiers)."""

    name: Name
    metres: Annotated[float, Field(ge=0, le=100_000)] = titled("Up to, m")
    modifier: Annotated[int, Field(ge=-10, le=10)]


class Combat(Frozen):
    """The numbers for attack and defence, most of them from the Fudge SRD."""

    floor: Level = titled("An opposed roll must reach")
    unaware: Level = titled("To hit the unaware")
    long_shot: Level = titled(
        "A shot in the farthest band must reach",
        "A level less for each band nearer. Distance modifiers take its place.",
        default=GOOD,
    )
    long_reach: Metres = titled("A melee weapon listed as Mediocre reaches, m", default=2.5)
    whip_reach: Metres = titled("One listed as Fair, such as a whip, reaches, m", default=4.0)
    notice: Level = titled("To notice an attack from behind")
    unseen: Penalty = titled("Defence against the unseen")
    hard_to_dodge: Penalty = titled("Defence against guns and bows")
    outnumbered: Penalty = titled("Each foe after the first")
    all_out_skill: Bonus = titled("All-out offence: skill")
    all_out_damage: Bonus = titled("All-out offence: damage")
    all_out_opening: Bonus = titled("All-out offence: the foe's damage")
    all_out_defence: Bonus = titled("All-out defence")
    widest_stance: Annotated[int, Field(ge=1, le=4)] = titled("Widest stance")
    light_cover_from: Share = titled("Light cover: share hidden")
    light_cover: Penalty
    heavy_cover_from: Share = titled("Heavy cover: share hidden")
    heavy_cover: Penalty
    off_hand: Penalty = titled("Off hand, with opposed rolls")
    extra_action: Penalty = titled("Each extra action")
    improvised_initiative: Penalty = titled("Improvised weapon: initiative")
    against_improvised: Bonus = titled("Against an improvised weapon, simultaneous rounds")
    technique: Bonus = titled("Special technique: damage")
    fumble_blanks: Blanks = titled("Blanks to fumble")
    break_blanks: Blanks = titled("Blanks to break")
    broken: Penalty = titled("Broken weapon: damage")


class Gunplay(Frozen):
    """The numbers for firearms (Firefight!) and explosives (house defaults)."""

    empty_blanks: Blanks = titled("Blanks to come up empty")
    jam_blanks: Blanks = titled("Blanks to jam")
    burst: VolleyDice = titled("Burst: volley dice")
    full_auto: VolleyDice = titled("Full auto: volley dice")
    spray_width: Metres = titled("Width of a spray, m")
    suppression_rounds: Annotated[int, Field(ge=1, le=999)] = titled("Rounds that suppression uses")
    covering_defence: Penalty = titled("Holding at gunpoint: defence against others")
    covering_initiative: Bonus = titled("Holding at gunpoint: initiative")
    standoff_levels: Bonus = titled("Levels slower that may still draw")
    blast_difficulty: Level = titled("To land an explosive on a spot")
    blast_falloff: Penalty = titled("Blast: each full third of the radius")
    scatter: Metres = titled("Scatter for each level missed, m")


class Darkness(Frozen):
    """What poor light does to a roll (house defaults)."""

    dim: Penalty = titled("Attacking someone in dim light")
    unseen: Penalty = titled("Attacking someone unseen in the dark")
    hiding_dim: Bonus = titled("Hiding in dim light")
    hiding_dark: Bonus = titled("Hiding in the dark")
    lamp: Level = titled("To hit a lamp", "Distance adds to it, as for any shot.")


class Stopping(Frozen):
    """The defence factor of each material, against a blast or a shot that is fired through it (house defaults).

    The defaults are here, and not in `data/`, because older files lack this table.
    """

    brick: Stops = 10
    block: Stops = titled("Concrete block", default=4)
    stone: Stops = 12
    plasterboard: Stops = 2
    wood: Stops = 2
    heavy_wood: Stops = 6
    steel: Stops = 8
    car_body: Stops = 4
    engine_block: Stops = 14
    tree: Stops = titled("Tree trunk", default=12)
    glass: Stops = 0
    railing: Stops = 4
    curtain: Stops = 0
    body: Stops = titled("Someone in the way", default=2)
    structure: Annotated[int, Field(ge=1, le=50)] = titled("A thing's points, as a multiple of its factor", default=3)


class ToBeHit(Frozen):
    """The modifiers to the Difficulty To Be Hit, and the price of extra turns (Death Munchkin)."""

    grabbing: Factor = titled("Grabbing someone")
    half_move: Factor = titled("Attacker made a half move")
    half_move_from: Metres = titled("A half move is more than, m")
    unseen: Factor = titled("Cannot see the attacker")
    unaware: Factor = titled("Unaware of the attack")
    far_from: Metres = titled("Far is from, m")
    far: Factor = titled("Attacker is far")
    doubling: Factor = titled("Each doubling of that distance")
    off_hand: Factor = titled("Attack with the off hand")
    extra_turn: Penalty = titled("Extra turn: initiative")
    extra_turn_speed: Share = titled("Extra turns: share of speed")


class Injury(Frozen):
    """The numbers for grazes, called attacks and healing."""

    graze_scratch: Factor = titled("A graze scratches from")
    graze_hurt: Factor = titled("A graze hurts from")
    called_limb: Bonus = titled("Margin to call a limb")
    called_head: Bonus = titled("Margin to call the head")
    called_torso: Bonus = titled("Margin to call the torso")
    maimed: Penalty = titled("A limb Near Death: everything")
    heals_one: Level = titled("Heals one level")
    heals_two: Level = titled("Heals two levels")
    heals_three: Level = titled("Heals three levels")
    weeks: Annotated[int, Field(ge=1, le=52)] = titled("Weeks of rest for a level")
    fall: Factor = titled("Damage factor for each 3 m of a fall", default=2)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        rising([self.graze_scratch, self.graze_hurt], "graze result")
        rising([self.heals_one, self.heals_two, self.heals_three], "healing result")
        return self


class Movement(Frozen):
    """The numbers for running, crawling and jumping."""

    run: Metres = titled("A Fair runner covers, m")
    per_level: Annotated[float, Field(ge=1, le=3)] = titled("Each level multiplies that by")
    free: Share = titled("Share that leaves the action free")
    crawl: Share = titled("Share when crawling")
    leap: Metres = titled("A jump down may carry sideways, m", default=3.0)


class Battles(Frozen):
    """The numbers for armies (Fudge Battles)."""

    march: Annotated[float, Field(ge=0.1, le=1000)] = titled("Squares an army covers on plains")
    contact: Annotated[float, Field(ge=0, le=1000)] = titled("Squares between armies that can fight")
    upstream: Level = titled("Speed up a river", "Where the map says which way it flows.", default=MEDIOCRE)
    supply: Annotated[float, Field(ge=0, le=1000)] = titled(
        "Supply for a square of plains", "Slower ground costs more. 0 shows no supply cost.", default=1.0
    )
    under_half: Penalty = titled("Morale: veterans under a half")
    under_quarter: Penalty = titled("Morale: veterans under a quarter")


class TerrainEffect(Frozen):
    """What one terrain does to movement."""

    cost: Annotated[float, Field(ge=0.1, le=100)] = titled("A metre costs a person")
    speed: Level = titled("An army's speed")
    afloat: bool = titled("Needs boats", default=False)
    closed: bool = titled("Closed to armies", default=False)
