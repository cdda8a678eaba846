"""The exact odds of how an attack leaves its target, through location, armour and the consciousness save."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from maps.body import Location
from maps.caching import by_identity
from rules.dice import D10
from rules.fnff import grenades, wounds
from rules.fnff.attack import Attack, margins
from rules.fnff.character import LEVELS, Character, Level
from rules.fnff.damage import Hit, blows
from rules.fnff.situation import Plan, Situation
from rules.fnff.tables import Build, Rules
from rules.locations import called_shot_odds, location_odds
from rules.odds import Odds, mapped, then, totals
from rules.system import Outcome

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
    found: defaultdict[Result, float] = defaultdict(float)
    for odds, share in cases:
        for result, chance in odds.items():
            found[result] += share * chance
    return tuple(found.items())


@by_identity(1)
def _counted(rules: Rules) -> dict[object, Odds[Result]]:
    """A rehearsal asks about the same few hits thousands of times."""
    return {}


def _results(hit: Hit, victim: Character, rules: Rules) -> Odds[Result]:
    known = _counted(rules)
    key = (hit.damage, hit.among, tuple(hit.cover.items()), hit.margin, victim.body, victim.armour)
    if key not in known:
        known[key] = _count_results(hit, victim, rules)
    return known[key]


def _count_results(hit: Hit, victim: Character, rules: Rules) -> Odds[Result]:
    def caused(spot: tuple[Location, ...], rolled: int) -> Result:
        return tuple((each.location, each.level) for each in blows(hit, spot, rolled, victim, rules) if each.level)

    spots = location_odds(hit.table(rules), hit.spots(rules))
    return then(spots, lambda spot: mapped(totals(hit.damage.dice), lambda rolled: caused(spot, rolled)))


@lru_cache(maxsize=32768)
def _suffer(victim: _Victim, result: Result, saves: tuple[int | None, ...]) -> Odds[_Victim]:
    if result is None or victim == _DEAD:
        return {victim: 1.0}
    had, outcome, awake = victim.wounds, max(victim.outcome, 1), 1.0
    for location, level in result:
        there, level = wounds.compounded((each for place, each in had if place == location), level)
        if level == "dead":
            return {_DEAD: 1.0}
        kept: list[tuple[Location, Level]] = [(location, each) for each in there if each != "flesh"]
        had = frozenset([*(each for each in had if each[0] != location), *kept])
        outcome, need = max(outcome, LEVELS.index(level) + 2), saves[LEVELS.index(level)]
        awake *= 1.0 if need is None else need / len(D10.faces)
    if outcome == _OUT or awake == 1.0:
        return {_Victim(had, outcome): 1.0}
    return {_Victim(had, outcome): awake, _Victim(had, _OUT): 1 - awake}


@lru_cache(maxsize=64)
def _after(start: _Victim, each: Results, times: int, saves: tuple[int | None, ...]) -> Odds[_Victim]:
    if not times:
        return {start: 1.0}
    found: defaultdict[_Victim, float] = defaultdict(float)
    for victim, so_far in _after(start, each, times - 1, saves).items():
        for result, chance in each:
            for after, likely in _suffer(victim, result, saves).items():
                found[after] += so_far * chance * likely
    return found


@lru_cache(maxsize=2048)
def _ending(start: _Victim, each: Results, times: int, saves: tuple[int | None, ...]) -> Odds[int]:
    return mapped(_after(start, each, times, saves), lambda victim: victim.outcome)


def _tally(
    character: Character, build: Build, blunt: bool, cases: Iterable[tuple[Results, int, float]]
) -> Odds[Outcome]:
    """Each case is the odds of one shot, how many such shots there are, and the chance of that case."""
    start = _Victim(frozenset((each.location, each.level) for each in character.wounds if each.level != "flesh"))
    saves = tuple(wounds.save_for(level, blunt, build) for level in LEVELS)
    found = [0.0] * len(_MILDEST_FIRST)
    for each, times, share in cases:
        for outcome, chance in _ending(start, each, times, saves).items():
            found[outcome] += share * chance
    return {outcome: chance for outcome, chance in zip(_MILDEST_FIRST, found, strict=True) if chance > 1e-12}


def _of_attack(attack: Attack, rules: Rules) -> Odds[Outcome] | None:
    defence, options = attack.defences[0], rules.options
    if defence.target is None:
        return None
    if attack.damage is None:
        chance = attack.chances()[0]
        return {MISS: 1 - chance, _HELD: chance}
    victim, hit = defence.target.character, Hit(defence.target.id, attack.damage, defence.among, defence.cover)
    cases = [(margins(attack.effort.totals, check), share) for check, share in defence.cases]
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

    if most > 1:
        each = _blend([(shot(1), 1.0)])
        ways = [(each, min(margin, most), share * chance) for odds, share in cases for margin, chance in odds.items()]
    else:
        ways = [
            (_blend((shot(m), chance) for m, chance in odds.items()), attack.repeats, share) for odds, share in cases
        ]
    return _tally(victim, rules.build(victim.body), hit.damage.kind == "bludgeoning", ways)


def _of_grenade(now: Situation, made: Plan) -> Odds[Outcome]:
    """A miss may scatter and still catch the target."""
    target = now.encounter.combatant(made.preview.prospects[0].target)
    missed: Odds[Result] = {None: 1.0}
    cases = [
        (_results(hit, target.character, now.rules) if hit else missed, share)
        for hit, share in grenades.fates(now, target.id, made.preview.chance or 0.0)
    ]
    return _tally(target.character, now.rules.build(target.character.body), False, [(_blend(cases), 1, 1.0)])


def outcomes(now: Situation, made: Plan) -> Odds[Outcome] | None:
    if made.preview.refusal or not made.preview.prospects:
        return None
    if now.order.action == "throw_grenade":
        return _of_grenade(now, made)
    return _of_attack(made.attack, now.rules) if made.attack else None
