"""What one weapon does to one foe at each distance, on open ground by day.

The rule system is asked once for each pair of sheets. The answers depend on nothing else, so keeping them changes no
result.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from maps.base.arrays import Floats
from maps.base.caching import by_identity
from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.model.body import ARMS, LOCATIONS, Location, Stance
from maps.model.facts import LineOfFire, Obstacle, share_of_body
from maps.model.map import Grid, Map
from rules.battlefield.distances import ARMS_LENGTH
from rules.dice.asking import Seeded
from rules.engine.protocols.options import WORTH, Armament, Estimate
from rules.engine.step import Step
from rules.engine.systems import system_named, system_of
from rules.model.encounter import Combatant, Encounter

_Prelude: TypeAlias = Callable[[Step], Encounter | None]

_HAND_TO_HAND = 3
"""A weapon that reaches no more than this many bases, or two arm's lengths, is for fighting hand to hand."""
_USUAL_DEFENCE = 0.8
"""The share of the harm that a defence is taken to leave, where that hangs on dice or has not been tried."""
_MOST_KEPT = 4096
_RELOAD = 0.6
"""What the action to reload costs, as a share of this one. It is less, as the fight may be over by then."""
_SHOWING = tuple(
    {location: float(location in showing) for location in LOCATIONS}
    for showing in (("head",), ("head", "torso", *ARMS))
)
_SHARES = tuple(map(share_of_body, _SHOWING))


def rate(estimate: Estimate) -> float:
    """What an attack is worth, with an action to reload allowed for each magazine that it empties.

    It is rounded, so that the order in which a process adds up the odds cannot break a tie.
    """
    return round(estimate.harm / (1 + _RELOAD * estimate.spends), 9)


class Matchup:
    """The harm of one action, in each band of distance. What changes that harm is tried out when first asked for."""

    def __init__(self, empty: Encounter, who: Combatant, foe: Combatant) -> None:
        self._empty, self._who, self._foe = empty, who, foe
        rings = system_of(empty).rings(empty.but(combatants=(who,)), who)
        self.edges = tuple(sorted({ARMS_LENGTH, *(ring.radius for ring in rings)}))
        """Where each band ends, in metres."""
        lines = [LineOfFire(edge * 0.999, adjacent=edge <= ARMS_LENGTH) for edge in self.edges]
        bands = [self._ways(line) for line in lines]
        self.harms = (*(max(map(rate, band), default=0.0) for band in bands), 0.0)
        """For each band, and a 0 for beyond the last."""
        self.best = max(self.harms)
        self.reach = max((edge for edge, band in zip(self.edges, bands, strict=True) if band), default=0.0)
        """The furthest at which an attack can be made at all."""
        self.melee = self.reach <= max(_HAND_TO_HAND * who.size, 2 * ARMS_LENGTH)

        # All else is tried at one distance only: the best that is not point blank.
        usual = max(range(1, len(lines)), key=self.harms.__getitem__, default=0)
        self._line, self._usual = lines[usual], self.harms[usual]

    def at(self, metres: float) -> float:
        return self.harms[bisect_left(self.edges, metres)]

    def over(self, metres: Floats) -> Floats:
        """`at` for many distances."""
        return np.asarray(np.take(self.harms, np.searchsorted(self.edges, metres)))

    def through_cover(self, shown: Floats | float) -> Floats:
        """The share of the harm that is left when this share of its target shows."""
        return np.asarray(np.interp(shown, (0, 1e-3, *_SHARES, 1), (0, self.in_cover[0], *self.in_cover, 1)))

    @cached_property
    def in_cover(self) -> tuple[float, ...]:
        """The share of the harm that is left when each of `_SHOWING` is all that shows of its target."""
        return tuple(self._share(_behind_a_wall(self._line, part)) for part in _SHOWING)

    @cached_property
    def prone_helps(self) -> bool:
        """Whether its target is harder to hit when lying down."""
        return self._share(self._line, "prone") < 1

    @cached_property
    def in_dim_light(self) -> float:
        """The harm to a dimly lit target, as a share of the usual. The next four are shares too."""
        return self._share(replace(self._line, light="dim"))

    @cached_property
    def from_behind(self) -> float:
        return self._share(replace(self._line, from_behind=True))

    @cached_property
    def from_the_dark(self) -> float:
        return self._share(replace(self._line, from_the_dark=True))

    @cached_property
    def after_a_run(self) -> float:
        return self._share(self._line, first=_running)

    @cached_property
    def against_a_defence(self) -> float:
        """For a target who spends its go on defence."""
        tried = [] if self.melee else self._ways(self._line, first=_defending)
        return self._share_of(tried) if tried else _USUAL_DEFENCE

    def _share(self, line: LineOfFire, stance: Stance = "standing", first: _Prelude | None = None) -> float:
        return 1.0 if self.melee else self._share_of(self._ways(line, stance, first))

    def _share_of(self, tried: list[Estimate]) -> float:
        # It can be more than the whole: cover that shows only the head sends every hit there.
        return min(max(max(map(rate, tried), default=0.0) / max(self._usual, 1e-9), 0.02), 3.0)

    def _ways(self, line: LineOfFire, stance: Stance = "standing", first: _Prelude | None = None) -> list[Estimate]:
        system = system_of(self._empty)
        target = self._foe.but(id=2, side=2, at=(line.distance, 0.0), facing=180.0, stance=stance)
        state = self._empty.but(combatants=(self._who, target))
        ready = first(Step(state.but(fight=system.fight_type()), Seeded("trial"))) if first else state
        return list(system.tactics.estimates(ready, self._who, target, line)) if ready else []


@dataclass(frozen=True, eq=False)
class ArmedSheet:
    """A sheet with one weapon in hand. All combatants who are alike share one."""

    figure: Combatant
    range: Encounter
    """An empty map under the same rules."""
    _matchups: "dict[ArmedSheet, Matchup]" = field(default_factory=dict)

    def against(self, foe: "ArmedSheet") -> Matchup:
        if foe not in self._matchups:
            self._matchups[foe] = Matchup(self.range, self.figure, foe.figure)
        return self._matchups[foe]

    @cached_property
    def walk(self) -> float:
        """The metres that it can go and still attack with no penalty."""
        return _walk(self.range, self.figure)


@dataclass(frozen=True)
class Weapon:
    """An armament, with the profile of its bearer when holding it."""

    armament: Armament
    profile: ArmedSheet


class _Known:
    """The profiles met so far under one set of rules."""

    def __init__(self, system: str, rules: Frozen, grid: Grid) -> None:
        self._range: Encounter = Encounter.model_construct(system=system, rules=rules, map=Map(grid=grid))
        self._profiles: dict[tuple[str, float], ArmedSheet] = {}
        self._weapons: dict[tuple[int, int, float], tuple[Frozen, tuple[Weapon, ...]]] = {}

    def weapons(self, who: Combatant) -> tuple[Weapon, ...]:
        # The sheet is kept beside the answer, so that its identity is not given to another.
        key = id(who.character), who.id, who.size
        if (known := self._weapons.get(key)) is None:
            if len(self._weapons) > _MOST_KEPT:
                self._weapons = {}
            armaments = system_of(self._range).tactics.armaments(who, self._range.rules)
            known = who.character, tuple(Weapon(each, self._profile(each.sheet, who.size)) for each in armaments)
            self._weapons[key] = known
        return known[1]

    def _profile(self, sheet: Frozen, size: float) -> ArmedSheet:
        key = sheet.model_dump_json(), size
        if key not in self._profiles:
            self._profiles[key] = ArmedSheet(Combatant(id=1, name="", character=sheet, size=size), self._range)
        return self._profiles[key]


_known = by_identity(2)(_Known)


def weapons_of(encounter: Encounter, who: Combatant) -> tuple[Weapon, ...]:
    """Each weapon that a combatant could fight with. The first is in hand."""
    return _known(encounter.system, encounter.rules, encounter.map.grid).weapons(who)


def profile_of(encounter: Encounter, who: Combatant) -> ArmedSheet:
    """A combatant's profile with what it has in hand."""
    return weapons_of(encounter, who)[0].profile


def hurt(encounter: Encounter, who: Combatant) -> float:
    """How far it is on the way to being out of the fight, from 0 to 1."""
    return WORTH[system_of(encounter).condition(encounter, who).harm]


def _walk(empty: Encounter, who: Combatant) -> float:
    system = system_named(empty.system)
    return system.allowance(empty.but(combatants=(who,), fight=system.fight_type()), who).free


def _behind_a_wall(line: LineOfFire, showing: dict[Location, float]) -> LineOfFire:
    wall = Obstacle("wall", 0, "wall", "brick", True, True, {place: 1 - share for place, share in showing.items()})
    return replace(line, exposed=showing, unshielded=showing, obstacles=(wall,))


def _running(step: Step) -> Encounter | None:
    """Things as they stand once the attacker has run as far as it can. None if that has used up its go."""
    before, who, system = step.encounter, step[1], system_of(step.encounter)
    system.moved(step, who.id, system.allowance(before, who).left)
    spent = system.tactics.has_action(before, who) and not system.tactics.has_action(step.encounter, who)
    return None if spent else step.encounter


def _defending(step: Step) -> Encounter | None:
    """Things as they stand once the target has spent its go on defence. None if it cannot, or dice decide it."""
    system = system_of(step.encounter)
    if (order := system.tactics.ploy(step.encounter, step[2], "defend", step[1])) is None:
        return None
    try:
        system.perform(step, order)
    except Refusal:
        return None
    return None if step.rolled else step.encounter
