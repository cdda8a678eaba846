"""Wound tracks: filling them, spilling upward, and what the wounds do to a character."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from maps.body import ARMS, LEGS, Location, spoken
from rules.asking import Option
from rules.fudge.character import DEAD, HURT, INCAPACITATED, NEAR_DEATH, SCRATCH, Character, Wound
from rules.fudge.fight import Play
from rules.fudge.settings import Rules
from rules.fudge.tables import Grade
from rules.view import Harm

HARM: tuple[Harm, ...] = ("unhurt", "light", "serious", "grave", "out", "out", "dead")
"""By wound level."""
BROKEN = 5

_BOXES = attrgetter("boxes")
_TAKEN = attrgetter("level", "location")


def grade_for(track: Sequence[Grade], amount: int) -> int:
    """The level that this much damage reaches; 0 for none."""
    return sum(amount >= grade.least for grade in track)


def boxes_of(track: Sequence[Grade]) -> tuple[int, ...]:
    return tuple(map(_BOXES, track))


def spilled(boxes: Sequence[int], filled: Counter[int], level: int) -> int:
    """The first level from this one up that has a free box. Past the top, one more than the track has."""
    while level <= len(boxes) and filled[level] >= boxes[level - 1]:
        level += 1
    return level


def is_limb(rules: Rules, location: Location) -> bool:
    """Whether a wound here hinders only what uses that limb."""
    return rules.options.locational and location in (*ARMS, *LEGS)


@dataclass(frozen=True)
class Condition:
    wounds: tuple[Wound, ...]
    vital: int
    """The worst level on the single track, or on those of the head and torso."""
    limbs: Mapping[Location, int]

    def useless(self, limb: Location) -> bool:
        return self.limbs.get(limb, 0) >= INCAPACITATED

    @property
    def lame(self) -> bool:
        return any(map(self.useless, LEGS))

    @property
    def harm(self) -> Harm:
        return HARM[max([self.vital, *(min(level, INCAPACITATED - 1) for level in self.limbs.values())])]


_WHOLE = Condition((), 0, {})


@lru_cache(maxsize=4096)
def _tally(taken: tuple[tuple[int, Location], ...], boxes: tuple[int, ...], locational: bool) -> Condition:
    tracks: defaultdict[Location, Counter[int]] = defaultdict(Counter)
    wounds, vital = [], 0
    limbs: dict[Location, int] = {}
    for level, location in taken:
        filled = tracks[location if locational else "torso"]
        level = spilled(boxes, filled, level)
        if locational and location in (*ARMS, *LEGS):
            level = min(level, NEAR_DEATH)
            limbs[location] = max(limbs.get(location, 0), level)
        else:
            vital = max(vital, level)
        filled[level] += 1
        wounds.append(Wound(level=level, location=location))
    return Condition(tuple(wounds), vital, limbs)


def _tallied(rules: Rules, wounds: Iterable[Wound]) -> Condition:
    return _tally(tuple(map(_TAKEN, wounds)), boxes_of(rules.wounds), rules.options.locational)


def poured(rules: Rules, wounds: Iterable[Wound]) -> tuple[Wound, ...]:
    """The wounds in the boxes that they take on the tracks now in force."""
    return _tallied(rules, wounds).wounds


def condition(character: Character, rules: Rules) -> Condition:
    return _tallied(rules, character.wounds) if character.wounds else _WHOLE


def is_out(character: Character, rules: Rules) -> bool:
    if character.army:
        return BROKEN in character.army.marks
    return condition(character, rules).vital >= INCAPACITATED


def name_of(rules: Rules, level: int) -> str:
    return "Dead" if level == DEAD else rules.wounds[level - 1].name


def wound_options(rules: Rules) -> tuple[Option, ...]:
    return tuple(Option(str(level), name_of(rules, level)) for level in range(SCRATCH, DEAD + 1))


def penalty_of(rules: Rules, level: int) -> int:
    return rules.wounds[min(level, NEAR_DEATH) - 1].penalty if level else 0


def hindrance(character: Character, rules: Rules, using: Iterable[Location] = ()) -> tuple[int, str]:
    """The worst penalty on something that uses these limbs, and its cause."""
    if not character.wounds:
        return 0, ""
    state = condition(character, rules)
    found = [(penalty_of(rules, state.vital), name_of(rules, state.vital))] if state.vital else []
    for limb, level in state.limbs.items():
        label = f"{spoken(limb).capitalize()} {name_of(rules, level)}"
        if limb in using:
            found.append((penalty_of(rules, level), label))
        elif level == NEAR_DEATH:
            found.append((rules.injury.maimed, label))
    return min(found, default=(0, ""))


def one_shot(character: Character, rules: Rules) -> bool:
    return character.minor and rules.options.one_shot


def stepped_down(level: int, hits: int) -> list[int]:
    """Each further hit of a volley wounds one level less, but never less than a Scratch."""
    return [max(SCRATCH, level - number) for number in range(hits)] if level else []


def after_hits(character: Character, rules: Rules, levels: Sequence[int], location: Location) -> tuple[Wound, ...]:
    """The new wounds that a successful attack leaves, spilled into free boxes."""
    if one_shot(character, rules):
        return (Wound(level=INCAPACITATED),)
    added = [Wound(level=level, location=location) for level in levels]
    return poured(rules, (*character.wounds, *added))[len(character.wounds) :]


def described(rules: Rules, wound: Wound) -> str:
    where = f" ({spoken(wound.location)})" if rules.options.locational else ""
    return name_of(rules, wound.level) + where


def set_wounds(step: Play, who: int, wounds: tuple[Wound, ...]) -> None:
    """Whoever can no longer stand falls."""
    rules, character = step.encounter.rules, step[who].character.but(wounds=wounds)
    falls = is_out(character, rules) or condition(character, rules).lame
    step.amend(who, character=character, stance="prone" if falls else step[who].stance)


def inflict(step: Play, who: int, levels: Sequence[int], location: Location) -> tuple[str, str]:
    """Records a successful attack. Gives what it did in the GM's words, and as an onlooker would tell it."""
    rules, victim = step.encounter.rules, step[who]
    added = after_hits(victim.character, rules, levels, location)
    set_wounds(step, who, (*victim.character.wounds, *added))
    if one_shot(victim.character, rules):
        return "Out", f"{victim.name} is Out"
    if not added:
        return "no wound", f"{victim.name} is hit, but unhurt"
    worst = max(added, key=lambda wound: wound.level)
    state = name_of(rules, worst.level) if worst.level >= HURT else "scratched"
    whose = f"{victim.name}'s {spoken(location)}" if is_limb(rules, location) else victim.name
    return ", ".join(described(rules, wound) for wound in added), f"{whose} is {state}"
