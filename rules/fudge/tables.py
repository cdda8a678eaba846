"""The numbers that the rules use, by topic. The bounds keep any house rule playable."""

from collections.abc import Sequence
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from maps.frozen import Frozen
from rules.fudge.fields import Bonus, Factor, Metres, Name, Penalty, Share, titled
from rules.fudge.ladder import Level
from rules.rulebook import must_rise

Blanks: TypeAlias = Annotated[int, Field(ge=1, le=12)]
VolleyDice: TypeAlias = Annotated[int, Field(ge=1, le=8)]


def rising(numbers: Sequence[float], what: str) -> None:
    must_rise(numbers, f"each {what} must be greater than the one before it")


class Roles(Frozen):
    initiative: Name
    agility: Name = titled("Difficulty To Be Hit")
    dodge: Name = titled("Dodging")
    unarmed: Name = titled("Unarmed and improvised")
    strength: Name
    capacity: Name = titled("Damage Capacity")
    running: Name
    perception: Name
    stealth: Name = titled("Hiding")
    grit: Name
    healing: Name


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
    name: Name
    metres: Annotated[float, Field(ge=0, le=100_000)] = titled("Up to, m")
    modifier: Annotated[int, Field(ge=-10, le=10)]


class Combat(Frozen):
    floor: Level = titled("An opposed roll must reach")
    unaware: Level = titled("To hit the unaware")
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


class ToBeHit(Frozen):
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

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        rising([self.graze_scratch, self.graze_hurt], "graze result")
        rising([self.heals_one, self.heals_two, self.heals_three], "healing result")
        return self


class Movement(Frozen):
    run: Metres = titled("A Fair runner covers, m")
    per_level: Annotated[float, Field(ge=1, le=3)] = titled("Each level multiplies that by")
    free: Share = titled("Share that leaves the action free")
    crawl: Share = titled("Share when crawling")


class Battles(Frozen):
    march: Annotated[float, Field(ge=0.1, le=1000)] = titled("Squares an army covers on plains")
    contact: Annotated[float, Field(ge=0, le=1000)] = titled("Squares between armies that can fight")
    under_half: Penalty = titled("Morale: veterans under a half")
    under_quarter: Penalty = titled("Morale: veterans under a quarter")


class Going(Frozen):
    """What one terrain does to movement."""

    cost: Annotated[float, Field(ge=0.1, le=100)] = titled("A metre costs a person")
    speed: Level = titled("An army's speed")
    afloat: bool = titled("Needs boats", default=False)
    closed: bool = titled("Closed to armies", default=False)
