"""Wound tracks: filling them, spilling upward, and what the wounds do to a character."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter

from maps.base.caching import by_identity
from maps.base.words import listed
from maps.model.body import ARMS, LEGS, Location, spoken
from rules.dice.asking import Option
from rules.fudge.model.character import DEAD, HURT, INCAPACITATED, NEAR_DEATH, SCRATCH, Character, Wound
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.tables import Grade
from rules.model.view import Harm

HARM: tuple[Harm, ...] = ("unhurt", "light", "serious", "grave", "out", "out", "dead")
"""By wound level."""
BROKEN = 5
"""The last level of an army's morale track."""

_BOXES = attrgetter("boxes")
_TAKEN = attrgetter("level", "location")


def grade_for(track: Sequence[Grade], amount: int) -> int:
    """The level of a track that this much damage reaches, or 0 for none (Fudge SRD).

    >>> from rules.fudge.model.house_rules import preset
    >>> rules = preset()
    >>> [name_of(rules, grade_for(rules.wounds, damage)) for damage in (2, 3, 5, 7, 9)]
    ['Scratch', 'Hurt', 'Very Hurt', 'Incapacitated', 'Near Death']
    """
    return sum(amount >= grade.least for grade in track)


def boxes_of(track: Sequence[Grade]) -> tuple[int, ...]:
    """How many boxes each level of a track has."""
    return tuple(map(_BOXES, track))


def spilled(boxes: Sequence[int], filled: Counter[int], level: int) -> int:
    """The first level from this one up that has a free box. Past the top, it is one more than the track has.

    A full level spills upward (Fudge SRD), so a fourth Scratch is a Hurt:

    >>> spilled((3, 1, 1, 1, 1), Counter({SCRATCH: 3}), SCRATCH) == HURT
    True
    """
    while level <= len(boxes) and filled[level] >= boxes[level - 1]:
        level += 1
    return level


def is_limb(rules: Rules, location: Location) -> bool:
    """Whether a wound here hinders only what uses that limb."""
    return rules.options.locational and location in (*ARMS, *LEGS)


@dataclass(frozen=True)
class WoundState:
    """A character's wounds, each in the box that it fills, and the worst of them on each track."""

    wounds: tuple[Wound, ...]
    vital: int
    """The worst level on the single track, or on those of the head and torso."""
    limbs: Mapping[Location, int]
    """The worst level on the track of each wounded limb."""

    def useless(self, limb: Location) -> bool:
        """Whether this limb is Incapacitated or worse."""
        return self.limbs.get(limb, 0) >= INCAPACITATED

    @property
    def lame(self) -> bool:
        """Whether a leg is useless."""
        return any(map(self.useless, LEGS))

    @cached_property
    def harm(self) -> Harm:
        """How badly hurt the character looks. A limb alone never puts anyone out."""
        return HARM[max([self.vital, *(min(level, INCAPACITATED - 1) for level in self.limbs.values())])]


_UNWOUNDED = WoundState((), 0, {})


@lru_cache(maxsize=4096)
def _tally(taken: tuple[tuple[int, Location], ...], boxes: tuple[int, ...], locational: bool) -> WoundState:
    """Checks a box for each wound, in the order that they were taken."""
    tracks: defaultdict[Location, Counter[int]] = defaultdict(Counter)
    wounds, vital = [], 0
    limbs: dict[Location, int] = {}
    for level, location in taken:
        # Locational wounds (Wounds and options): each location has its own track.
        filled = tracks[location if locational else "torso"]
        level = spilled(boxes, filled, level)

        # A limb's track ends at Near Death: no wound to it kills.
        if locational and location in (*ARMS, *LEGS):
            level = min(level, NEAR_DEATH)
            limbs[location] = max(limbs.get(location, 0), level)
        else:
            vital = max(vital, level)

        filled[level] += 1
        wounds.append(Wound(level=level, location=location))
    return WoundState(tuple(wounds), vital, limbs)


@by_identity(128)
def _tallied(rules: Rules, wounds: tuple[Wound, ...]) -> WoundState:
    return _tally(tuple(map(_TAKEN, wounds)), boxes_of(rules.wounds), rules.options.locational)


def poured(rules: Rules, wounds: Iterable[Wound]) -> tuple[Wound, ...]:
    """The wounds in the boxes that they take on the tracks now in force."""
    return _tallied(rules, tuple(wounds)).wounds


def wound_state(character: Character, rules: Rules) -> WoundState:
    """The character's wounds on the tracks that are in force."""
    return _tallied(rules, character.wounds) if character.wounds else _UNWOUNDED


def is_out(character: Character, rules: Rules) -> bool:
    """Whether a person is Incapacitated or worse, or an army is Broken."""
    if character.army:
        return BROKEN in character.army.marks
    return bool(character.wounds) and _tallied(rules, character.wounds).vital >= INCAPACITATED


def name_of(rules: Rules, level: int) -> str:
    """The name of a wound level, such as "Very Hurt"."""
    return "Dead" if level == DEAD else rules.wounds[level - 1].name


def wound_options(rules: Rules) -> tuple[Option, ...]:
    """The wound levels, as options to choose from."""
    return tuple(Option(str(level), name_of(rules, level)) for level in range(SCRATCH, DEAD + 1))


def penalty_of(rules: Rules, level: int) -> int:
    """The penalty that a wound of this level gives."""
    return rules.wounds[min(level, NEAR_DEATH) - 1].penalty if level else 0


def hindrance(character: Character, rules: Rules, using: Iterable[Location] = ()) -> tuple[int, str]:
    """The wound penalty on something that uses these limbs, and its cause.

    With locational wounds, a Hurt arm hinders shooting but not running:

    >>> from rules.fudge.model.house_rules import preset
    >>> winged = Character(wounds=(Wound(level=HURT, location="right_arm"),))
    >>> hindrance(winged, preset(locational=True), ARMS), hindrance(winged, preset(locational=True), LEGS)
    ((-1, 'Right arm Hurt'), (0, ''))
    """
    if not character.wounds:
        return 0, ""
    state = wound_state(character, rules)

    # A wound on the single track, or to the head or torso, hinders everything.
    penalties = [(penalty_of(rules, state.vital), name_of(rules, state.vital))] if state.vital else []

    # A wounded limb hinders what uses it (Wounds and options). Near Death, it hinders all else a little.
    for limb, level in state.limbs.items():
        label = f"{spoken(limb).capitalize()} {name_of(rules, level)}"
        if limb in using:
            penalties.append((penalty_of(rules, level), label))
        elif level == NEAR_DEATH:
            penalties.append((rules.injury.maimed, label))

    # Only the worst penalty counts (Fudge SRD).
    return min(penalties, default=(0, ""))


def one_shot(character: Character, rules: Rules) -> bool:
    """Whether any hit puts this character out (Firefight!, The One Shot Rule)."""
    return character.minor and rules.options.one_shot


def stepped_down(level: int, hits: int) -> list[int]:
    """The wound levels that the hits of a volley leave (Firefight!).

    Each further hit wounds one level less, but never less than a Scratch. Four hits from Very Hurt (3) are:

    >>> stepped_down(3, hits=4)
    [3, 2, 1, 1]
    """
    return [max(SCRATCH, level - number) for number in range(hits)] if level else []


def after_hits(character: Character, rules: Rules, levels: Sequence[int], location: Location) -> tuple[Wound, ...]:
    """The new wounds that a successful attack leaves, spilled into free boxes."""
    if one_shot(character, rules):
        return (Wound(level=INCAPACITATED),)
    added = [Wound(level=level, location=location) for level in levels]
    return poured(rules, (*character.wounds, *added))[len(character.wounds) :]


def described(rules: Rules, wound: Wound) -> str:
    """A wound in words, with its location if each has a track: "Hurt (left arm)"."""
    where = f" ({spoken(wound.location)})" if rules.options.locational else ""
    return name_of(rules, wound.level) + where


def are_full(levels: Sequence[str]) -> str:
    """Says which levels of a track had no box left: "Scratch and Hurt are full"."""
    return f"{listed(levels)} {'is' if len(levels) == 1 else 'are'} full"


def set_wounds(step: FudgeStep, who: int, wounds: tuple[Wound, ...]) -> None:
    """Replaces a combatant's wounds. Whoever can no longer stand falls prone, and a new wound may be treated."""
    rules, before = step.encounter.rules, step[who].character
    character = before.but(wounds=wounds)
    if Counter(wounds) - Counter(before.wounds):
        character = character.but(treated=False, days_rested=0)
    falls = is_out(character, rules) or wound_state(character, rules).lame
    step.update_combatant(who, character=character, stance="prone" if falls else step[who].stance)


def inflict(step: FudgeStep, who: int, levels: Sequence[int], location: Location) -> tuple[str, str]:
    """Records a successful attack, and returns what it did: first for the GM, then as an onlooker sees it."""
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
    told = ", ".join(described(rules, wound) for wound in added)

    # Otherwise the damage would not seem to match the wound.
    earned = zip(levels, added, strict=True)
    if spilled := sorted({full for level, wound in earned for full in range(level, wound.level)}):
        told += f", as {are_full([name_of(rules, level) for level in spilled])}"
    return told, f"{whose} is {state}"
