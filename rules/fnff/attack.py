"""An attack: one total against each defence, its exact odds, and rolling it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from maps.body import Location
from maps.words import plural
from rules.asking import Roll
from rules.dice import D10
from rules.fnff.damage import Damage
from rules.fnff.defence import Defence
from rules.fnff.fight import Person, Play
from rules.fnff.pace import gait
from rules.fnff.situation import Situation
from rules.locations import CALLED_SHOT_LANDS
from rules.modifiers import Check, Modifier
from rules.odds import Odds

_HALVINGS = ("called", "moving")


@dataclass(frozen=True)
class Effort:
    """The attacker's side of the roll."""

    check: Check
    divisor: int = 1
    die_last: bool = False

    def total(self, die: int) -> int:
        if self.die_last:
            return self.check.total // self.divisor + die
        return (self.check.total + die) // self.divisor

    @property
    def totals(self) -> tuple[int, ...]:
        """Each is as likely as the others."""
        return tuple(map(self.total, D10.faces if self.check.dice else (0,)))


def _circumstances(now: Situation, in_front: bool, aimed: bool) -> list[Modifier]:
    table, options, state = now.rules.modifiers, now.rules.options, now.state
    aim = min(state.aim, table.aim_limit) if options.aim_is_limited else state.aim
    green = table.green - now.character.cool - now.character.firefights // table.fights_a_point
    found = []
    if aimed and aim:
        found.append(Modifier("aim", aim * table.aim, f"Aimed {plural(aim, 'phase')}"))
    if state.feint and state.action != "feint":
        found.append(Modifier("feint", table.feint, "After a feint"))
    if gait(state.moved, now.rules) == "running":
        found.append(Modifier("running", table.running, "Running"))
    if state.turned or not in_front:
        found.append(Modifier("turning", table.turning, "Turning round"))
    if options.combat_experience and green > 0:
        found.append(Modifier("experience", -green, "Combat experience"))
    if options.moving_halves_attack and state.moved:
        found.append(Modifier("moving", 0, "Moving", "÷2"))
    return found


def effort(
    now: Situation, skill: str, accuracy: int, in_front: bool, aimed: bool = False, called: bool = False
) -> Effort:
    options = now.rules.options
    check = Check.of(
        "attack",
        f"{now.who.name}'s attack",
        D10,
        now.character.adds("ref"),
        now.character.adds(skill),
        Modifier("accuracy", accuracy, "Accuracy") if accuracy else None,
        *_circumstances(now, in_front, aimed),
        Modifier("called", 0, "Called shot", "÷2") if called and not options.universal_called_shot else None,
    ).overruled(now.order.overrides)
    divisor = 2 ** sum(map(check.has, _HALVINGS))
    if divisor > 1:
        whole = check.total_shown if options.die_after_halving else f"({check.total_shown})"
        check = replace(check, shown=f"{whole} ÷ {divisor}")
    return Effort(check, divisor, options.die_after_halving)


def _totals(check: Check) -> range:
    return range(check.total + 1, check.total + 11) if check.dice else range(check.total, check.total + 1)


@lru_cache(maxsize=4096)
def _margins(attacks: tuple[int, ...], defences: range) -> Odds[int]:
    ways = Counter(max(attack - defence, 0) for attack in attacks for defence in defences)
    return {margin: number / ways.total() for margin, number in ways.items()}


def margins(attacks: tuple[int, ...], against: Check) -> Odds[int]:
    """By how much the attack wins. A miss or a tie is 0."""
    return _margins(attacks, _totals(against))


@dataclass(frozen=True)
class Attack:
    who: Person
    effort: Effort
    defences: tuple[Defence, ...]
    """Nearest first."""
    damage: Damage | None
    repeats: int = 1
    """Shots or blows, each with its own roll."""
    most: int = 1
    """Hits that one roll can put on one defender, at one for each point of margin."""
    rounds: int | None = None
    """Hits that one roll has to share among all the defenders, where that is a limit."""
    called: Location | None = None
    by_table: bool = False
    """The Universal Called Shot Table decides where a called hit lands."""

    def chances(self) -> list[float]:
        """For each defender, the chance that one roll hits."""
        if self.rounds is None or self.rounds > self.most * (len(self.defences) - 1):
            lands, attacks = CALLED_SHOT_LANDS if self.by_table else 1.0, self.effort.totals
            return [
                lands * sum(share * (1 - margins(attacks, check).get(0, 0.0)) for check, share in defence.cases)
                for defence in self.defences
            ]
        each = [self._while_rounds_last(total, self.rounds) for total in self.effort.totals]
        return [sum(column) / len(each) for column in zip(*each, strict=True)]

    def _while_rounds_last(self, total: int, rounds: int) -> list[float]:
        left, found = {rounds: 1.0}, []
        for defence in self.defences:
            after: defaultdict[int, float] = defaultdict(float)
            found.append(0.0)
            for check, share in defence.cases:
                for margin, likely in margins((total,), check).items():
                    for had, so_far in left.items():
                        hits = min(margin, self.most, had)
                        after[had - hits] += share * likely * so_far
                        found[-1] += share * likely * so_far if hits else 0.0
            left = after
        return found


@dataclass(frozen=True)
class Bout:
    """One attack roll against one defence."""

    defence: Defence
    attack: int
    against: int
    hits: int
    working: str

    @property
    def margin(self) -> int:
        return self.attack - self.against


def _working(check: Check, die: int) -> str:
    return f"{check.label}: {f'd10 {die}, ' if check.dice else ''}{check.reasons()}"


def contest(step: Play, attack: Attack, checks: Sequence[Check]) -> tuple[list[int], list[Bout]]:
    """Rolls the attack and the check that each defender uses, all at once. Returns its totals and how each went."""
    parties = [(attack.effort.check, attack.who.id)]
    parties += [
        (check, each.target.id if each.target else 0) for check, each in zip(checks, attack.defences, strict=True)
    ]
    rolls = [
        Roll(check.label + (", second" if repeat else ""), D10, who)
        for repeat in range(attack.repeats)
        for check, who in parties
        if check.dice
    ]
    dice = iter(step.roll_together(*rolls))
    totals, bouts = [], []
    for _ in range(attack.repeats):
        own, *theirs = (next(dice).total if check.dice else 0 for check, _ in parties)
        totals.append(attack.effort.total(own))
        left = attack.most * len(checks) if attack.rounds is None else attack.rounds
        for defence, check, die in zip(attack.defences, checks, theirs, strict=True):
            hits = max(min(totals[-1] - check.total - die, attack.most, left), 0)
            left -= hits
            working = f"{_working(attack.effort.check, own)}\n{_working(check, die)}"
            bouts.append(Bout(defence, totals[-1], check.total + die, hits, working))
    return totals, bouts
