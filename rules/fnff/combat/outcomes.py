"""The exact odds of how an attack leaves its target, through location, armour and the consciousness save."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from maps.base.caching import by_identity
from maps.model.body import Location
from rules.battlefield.gunfire.locations import called_shot_odds, location_odds
from rules.dice.notation import D10
from rules.dice.odds import Odds, mapped, then, totals
from rules.engine.protocols.options import WORTH
from rules.engine.system import Outcome
from rules.firefight.combat.hits import Hit
from rules.fnff.combat.attack import Attack, margins
from rules.fnff.combat.damage import blows
from rules.fnff.model import wounds
from rules.fnff.model.character import LEVELS, Character, Level
from rules.fnff.model.house_rules import Build, Rules
from rules.fnff.model.saves import save_for

_MOST_HITS = 3
"""With more, there are too many ways for wounds to add up to count while the pointer moves."""

MISS, NO_HARM = Outcome("Miss", "unhurt"), Outcome("No harm", "unhurt")
_HELD = Outcome("Held", "unhurt")
OUT, DEAD = Outcome("Out cold", "out"), Outcome("Dead", "dead")
_WOUNDED = {level: Outcome(wounds.named(level), wounds.HARM[level]) for level in LEVELS}
_MILDEST_FIRST = (MISS, NO_HARM, *(_WOUNDED[level] for level in LEVELS[:-1]), OUT, DEAD)

Result: TypeAlias = tuple[tuple[Location, Level], ...] | None
"""The wounds that one shot or blow causes. None is a miss."""
Results: TypeAlias = tuple[tuple[Result, float], ...]


class _Victim(NamedTuple):
    wounds: frozenset[tuple[Location, Level]]
    """Only those that can add up."""
    outcome: int = 0
    """A place in _MILDEST_FIRST."""


_OUT, _DEAD = _MILDEST_FIRST.index(OUT), _Victim(frozenset(), _MILDEST_FIRST.index(DEAD))


def _blend(cases: Iterable[tuple[Odds[Result], float]]) -> Results:
    """The odds of one shot's result, over several cases that each have a chance."""
    found: defaultdict[Result, float] = defaultdict(float)
    for odds, share in cases:
        for result, chance in odds.items():
            found[result] += share * chance
    return tuple(found.items())


@by_identity(1)
def _counted(rules: Rules) -> dict[object, Odds[Result]]:
    """The results already counted under these rules. A rehearsal asks about the same few hits thousands of times."""
    return {}


def _results(hit: Hit, victim: Character, rules: Rules) -> Odds[Result]:
    known = _counted(rules)
    key = (hit.damage, hit.among, tuple(hit.cover.items()), hit.margin, hit.rerolled, victim.body, victim.armour)
    if key not in known:
        known[key] = _count_results(hit, victim, rules)
    return known[key]


def harm_of_hit(hit: Hit, victim: Character, rules: Rules) -> float:
    """What one hit is worth to the tactics, through armour and the save. Earlier wounds are left out."""
    return _harm(
        tuple(_results(hit, victim, rules).items()),
        tuple(save_for(level, hit.damage.kind == "bludgeoning", rules.build(victim.body)) for level in LEVELS),
    )


@lru_cache(maxsize=1024)
def _harm(one_shot: Results, saves: tuple[int | None, ...]) -> float:
    endings = _ending(_Victim(frozenset()), one_shot, 1, saves)
    return round(sum(WORTH[_MILDEST_FIRST[ending].harm] * chance for ending, chance in endings.items()), 9)


def _count_results(hit: Hit, victim: Character, rules: Rules) -> Odds[Result]:
    def caused(spot: tuple[Location, ...], rolled: int) -> Result:
        if not set(spot) & set(hit.among):
            return None
        return tuple((blow.location, blow.level) for blow in blows(hit, spot, rolled, victim, rules) if blow.level)

    spots = location_odds(hit.table(rules), hit.spots(rules))
    return then(spots, lambda spot: mapped(totals(hit.damage.dice), lambda rolled: caused(spot, rolled)))


@lru_cache(maxsize=32768)
def _suffer(victim: _Victim, result: Result, saves: tuple[int | None, ...]) -> Odds[_Victim]:
    """The odds of how one result leaves a victim, once wounds have added up and saves are rolled."""
    if result is None or victim == _DEAD:
        return {victim: 1.0}
    had, outcome, awake = victim.wounds, max(victim.outcome, 1), 1.0
    for location, level in result:
        there, level = wounds.compounded((old for place, old in had if place == location), level)
        if level == "dead":
            return {_DEAD: 1.0}
        kept: list[tuple[Location, Level]] = [(location, old) for old in there if old != "flesh"]
        had = frozenset([*(wound for wound in had if wound[0] != location), *kept])
        outcome, need = max(outcome, LEVELS.index(level) + 2), saves[LEVELS.index(level)]
        awake *= 1.0 if need is None else need / len(D10.faces)
    if outcome == _OUT or awake == 1.0:
        return {_Victim(had, outcome): 1.0}
    return {_Victim(had, outcome): awake, _Victim(had, _OUT): 1 - awake}


@lru_cache(maxsize=64)
def _after(start: _Victim, one_shot: Results, times: int, saves: tuple[int | None, ...]) -> Odds[_Victim]:
    """The odds of how this many shots leave a victim."""
    if not times:
        return {start: 1.0}
    found: defaultdict[_Victim, float] = defaultdict(float)
    for victim, so_far in _after(start, one_shot, times - 1, saves).items():
        for result, chance in one_shot:
            for after, likely in _suffer(victim, result, saves).items():
                found[after] += so_far * chance * likely
    return found


@lru_cache(maxsize=2048)
def _ending(start: _Victim, one_shot: Results, times: int, saves: tuple[int | None, ...]) -> Odds[int]:
    return mapped(_after(start, one_shot, times, saves), lambda victim: victim.outcome)


def _tally(
    character: Character, build: Build, blunt: bool, cases: Iterable[tuple[Results, int, float]]
) -> Odds[Outcome]:
    """The odds of each outcome. A case is the odds of one shot, the number of such shots, and its own chance."""
    start = _Victim(frozenset((wound.location, wound.level) for wound in character.wounds if wound.level != "flesh"))
    saves = tuple(save_for(level, blunt, build) for level in LEVELS)
    found = [0.0] * len(_MILDEST_FIRST)
    for one_shot, times, share in cases:
        for outcome, chance in _ending(start, one_shot, times, saves).items():
            found[outcome] += share * chance
    return {outcome: chance for outcome, chance in zip(_MILDEST_FIRST, found, strict=True) if chance > 1e-12}


def attack_outcomes(attack: Attack, rules: Rules) -> Odds[Outcome] | None:
    """The odds of how an attack leaves its first target. None where there are too many ways to count."""
    defence, options = attack.defences[0], rules.options
    if defence.target is None:
        return None
    if attack.damage is None:
        chance = attack.chances()[0]
        return {MISS: 1 - chance, _HELD: chance}

    victim, hit = defence.target.character, Hit(defence.target.id, attack.damage, defence.among, defence.cover)
    cases = [(margins(attack.to_hit.totals, check), share) for check, share in defence.cases]
    most = min(attack.most, max(margin for odds, _ in cases for margin in odds))
    several = most * attack.repeats > 1
    if most * (1 + hit.damage.split) > _MOST_HITS or (several and options.armour_wears):
        return None
    if most > 1 and options.margin_adds_damage:
        return None

    places: Odds[Location | None] = {attack.called: 1.0}
    if attack.called and attack.by_table:
        places = called_shot_odds(attack.called, defence.among)

    @lru_cache
    def landing(margin: int) -> Odds[Result]:
        scored = replace(hit, margin=margin)
        if attack.called is None:
            return _results(scored, victim, rules)
        return then(places, lambda at: _results(replace(scored, among=(at,)), victim, rules) if at else {None: 1.0})

    def shot(margin: int) -> Odds[Result]:
        return landing(margin if options.margin_adds_damage else 0) if margin else {None: 1.0}

    # Automatic fire is one roll with a hit for each point of margin. Other shots each have their own roll.
    if most > 1:
        one_round = _blend([(shot(1), 1.0)])
        ways = [
            (one_round, min(margin, most), share * chance) for odds, share in cases for margin, chance in odds.items()
        ]
    else:
        ways = [
            (_blend((shot(margin), chance) for margin, chance in odds.items()), attack.repeats, share)
            for odds, share in cases
        ]
    return _tally(victim, rules.build(victim.body), hit.damage.kind == "bludgeoning", ways)


def blast_outcomes(hits: Iterable[tuple[Hit | None, float]], victim: Character, rules: Rules) -> Odds[Outcome]:
    """The odds of how a blast leaves someone, given each hit that it may deal (or None) with its chance."""
    missed: Odds[Result] = {None: 1.0}
    cases = [(_results(hit, victim, rules) if hit else missed, share) for hit, share in hits]
    return _tally(victim, rules.build(victim.body), False, [(_blend(cases), 1, 1.0)])
