"""An attack: one total against each defence, its exact odds, and rolling it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from maps.base.words import plural
from maps.model.body import Location
from rules.battlefield.destruction.breakage import StruckThing
from rules.battlefield.gunfire.locations import CALLED_SHOT_LANDS
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier
from rules.dice.notation import D10
from rules.dice.odds import Odds
from rules.firefight.combat.ammunition import rounds_that_hit
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.tasks import rulings_on_attack
from rules.firefight.turn import aim
from rules.firefight.turn.pace import fast_pace
from rules.fnff.combat.defence import Defence
from rules.fnff.combat.facing import has_turned_to_attack, turning_round
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, FnffStep
from rules.fnff.model.house_rules import Rules
from rules.fnff.turn.movement import gait

_HALVINGS = ("called", "moving")


@dataclass(frozen=True)
class AttackCheck:
    """One side of the roll. Only the attacker's is ever divided."""

    check: Check
    divisor: int = 1
    die_last: bool = False

    def total(self, die: int) -> int:
        """The attack total with this face on the d10. A halved total is rounded down [1988].

        A called shot at 14, with a 7 on the die:

        >>> check = Check.of("attack", "Attack", D10, Modifier("skill", 14, "REF and Pistol"))
        >>> AttackCheck(check, divisor=2).total(7)
        10
        """
        if self.die_last:
            return self.check.total // self.divisor + die
        return (self.check.total + die) // self.divisor

    @property
    def totals(self) -> tuple[int, ...]:
        """Every total that the attack can come to, each as likely as the others."""
        return tuple(map(self.total, D10.faces if self.check.dice else (0,)))


def phases_counted(phases: int, rules: Rules) -> int:
    """How many phases of an aim count. An option counts three at most [1988]."""
    return min(phases, rules.modifiers.aim_limit) if rules.options.aim_is_limited else phases


def _aim(situation: Situation) -> Modifier:
    """Aiming is +2 for each phase in a row, against its mark alone."""
    encounter, state = situation.encounter, situation.state
    if state.mark and not aim.covers(encounter, state.mark, situation.target, situation.spot):
        return Modifier("other_mark", 0, f"Aim was at {aim.name_of(encounter, state.mark)}", "lost")
    phases = phases_counted(state.aim, situation.rules)
    return Modifier("aim", phases * situation.rules.modifiers.aim, f"Aimed {plural(phases, 'phase')}")


def _circumstances(situation: Situation, in_front: bool, aimed: bool) -> list[Modifier]:
    """The modifiers that come from what the attacker has been doing."""
    table, options, state = situation.rules.modifiers, situation.rules.options, situation.state
    found = [_aim(situation)] if aimed and state.aim else []

    # Feint: +2 to the next phase's attack.
    if state.feint and state.action != "feint":
        found.append(Modifier("feint", table.feint, "After a feint"))

    # Running: -3 [house].
    if gait(state.moved, situation.rules) == "running":
        found.append(Modifier("running", table.running, fast_pace(situation.who)))

    # Facing: turning to someone behind costs -2 for the phase.
    if has_turned_to_attack(situation, in_front):
        found.append(turning_round(situation.rules))

    # Combat experience, an option: -(12 - COOL - half the firefights) [1988], and never a bonus.
    green = table.green - situation.character.cool - situation.character.firefights // table.fights_a_point
    if options.combat_experience and green > 0:
        found.append(Modifier("experience", -green, "Combat experience"))

    # An option halves a moving attacker's total [1988].
    if options.moving_halves_attack and state.moved:
        found.append(Modifier("moving", 0, "Moving", "÷2"))
    return found


def attack_check(
    situation: Situation, skill: str, accuracy: int, in_front: bool, aimed: bool = False, called: bool = False
) -> AttackCheck:
    """The attacker's side of the roll: d10 + REF + skill + accuracy, and whatever the circumstances add."""
    options = situation.rules.options
    check = Check.of(
        "attack",
        f"{situation.who.name}'s attack",
        D10,
        situation.character.adds("ref"),
        situation.character.adds(skill),
        Modifier("accuracy", accuracy, "Accuracy") if accuracy else None,
        *_circumstances(situation, in_front, aimed),
        *rulings_on_attack(situation, skill),
        Modifier("called", 0, "Called shot", "÷2") if called and not options.universal_called_shot else None,
    ).overruled(situation.order.overrides)

    # A called location halves the total [1988]. With the option for moving as well, it is quartered.
    divisor = 2 ** sum(map(check.has, _HALVINGS))
    if divisor > 1:
        whole = check.total_shown if options.die_after_halving else f"({check.total_shown})"
        check = replace(check, shown=f"{whole} ÷ {divisor}")
    return AttackCheck(check, divisor, options.die_after_halving)


def _totals(check: Check) -> range:
    return range(check.total + 1, check.total + 11) if check.dice else range(check.total, check.total + 1)


@lru_cache(maxsize=4096)
def _margins(attacks: tuple[int, ...], defences: range) -> Odds[int]:
    ways = Counter(max(attack - defence, 0) for attack in attacks for defence in defences)
    return {margin: number / ways.total() for margin, number in ways.items()}


def margins(attacks: tuple[int, ...], against: Check) -> Odds[int]:
    """The odds of each margin by which an attack wins. It must beat the defence, so a tie is 0, like a miss.

    14 + d10 against 11 + d10 hits 72 times in 100:

    >>> defence = Check.of("defence", "Defence", D10, Modifier("skill", 11, "REF, Athletics and range"))
    >>> round(1 - margins(tuple(14 + die for die in D10.faces), defence)[0], 2)
    0.72
    """
    return _margins(attacks, _totals(against))


@dataclass(frozen=True)
class Bystander:
    """Someone between a shot and its target, who may be hit [house]."""

    defence: Defence
    """How a round comes at them. They do not roll."""
    bonus: Mapping[str, int]
    """What their body adds to each of the target's checks, by its key."""
    fired_through: bool

    def hits(self, check: Check, margin: int, most: int) -> int:
        """The rounds that hit them, when the attack beats the target's check by this margin.

        A round that is fired through them hits them first. A shot that misses only by their bonus hits them instead.
        """
        if margin > 0:
            return min(margin, most) if self.fired_through else 0
        return rounds_that_hit(margin + self.bonus.get(check.key, 0), most)


@dataclass(frozen=True)
class Attack:
    """An attack that is ready to roll: the attacker's check, each defence that meets it, and what a hit does."""

    who: FnffCombatant
    to_hit: AttackCheck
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
    bystanders: tuple[Bystander, ...] = ()
    panes: tuple[StruckThing, ...] = ()
    """The glass that it breaks on the way."""

    def chances(self) -> list[float]:
        """For each defender, the chance that one roll hits."""
        if any(defence.shielded_by for defence in self.defences):
            by_total = [self._past_those_nearer(total) for total in self.to_hit.totals]
            return [sum(column) / len(by_total) for column in zip(*by_total, strict=True)]

        # With rounds enough for all, nobody's chance depends on anybody else's.
        if self.rounds is None or self.rounds > self.most * (len(self.defences) - 1):
            lands, attacks = CALLED_SHOT_LANDS if self.by_table else 1.0, self.to_hit.totals
            return [
                lands * sum(share * (1 - margins(attacks, check).get(0, 0.0)) for check, share in defence.cases)
                for defence in self.defences
            ]

        by_total = [self._while_rounds_last(total, self.rounds) for total in self.to_hit.totals]
        return [sum(column) / len(by_total) for column in zip(*by_total, strict=True)]

    def chance_on(self, bystander: Bystander) -> float:
        """The chance that one roll hits someone in the way."""
        chance = 0.0
        for check, share in self.defences[0].cases:
            ways = [attack - against for attack in self.to_hit.totals for against in _totals(check)]
            chance += share * sum(bystander.hits(check, margin, self.most) > 0 for margin in ways) / len(ways)
        return chance

    def _past_those_nearer(self, total: int) -> list[float]:
        """For each defender, the chance that a shell with this total hits, and has not hit someone who shields them."""
        sheltered: dict[frozenset[int], float] = {frozenset(): 1.0}
        found = []
        for place, defence in enumerate(self.defences):
            fails = sum(share * (1 - margins((total,), check).get(0, 0.0)) for check, share in defence.cases)
            later = enumerate(self.defences[place + 1 :], place + 1)
            behind = {index for index, other in later if defence.target and defence.target.id in other.shielded_by}
            after: defaultdict[frozenset[int], float] = defaultdict(float)
            found.append(0.0)
            for places, so_far in sheltered.items():
                hit = 0.0 if place in places else so_far * fails
                found[-1] += hit
                after[places - {place}] += so_far - hit
                if hit:
                    after[places | behind] += hit
            sheltered = after
        return found

    def _while_rounds_last(self, total: int, rounds: int) -> list[float]:
        """For each defender, the chance that this total hits before those nearer have used up the rounds."""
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
class OpposedRoll:
    """One attack roll against one defence."""

    defence: Defence
    attack: int
    against: int
    hits: int
    working: str
    check: Check
    """The check that the defender used."""
    shield: str = ""
    """The name of someone nearer who took the shell."""

    @property
    def margin(self) -> int:
        """By how much the attack beat the defence."""
        return self.attack - self.against


def _working(check: Check, die: int) -> str:
    return f"{check.label}: {f'd10 {die}, ' if check.dice else ''}{check.reasons()}"


def roll_attack(step: FnffStep, attack: Attack, checks: Sequence[Check]) -> tuple[list[int], list[OpposedRoll]]:
    """Rolls the attack and the check that each defender uses, all at once. Returns its totals and how each went."""
    parties = [(attack.to_hit, attack.who.id)]
    parties += [
        (AttackCheck(check), defence.target.id if defence.target else 0)
        for check, defence in zip(checks, attack.defences, strict=True)
    ]
    rolls = [
        Roll(
            side.check.label + (", second" if repeat else ""),
            D10,
            who,
            purpose="attack" if who == attack.who.id else "defence",
            modifier=side.total(0) if side.die_last else side.check.total,
            divisor=1 if side.die_last else side.divisor,
        )
        for repeat in range(attack.repeats)
        for side, who in parties
        if side.check.dice
    ]
    dice = iter(step.roll_together(*rolls))

    totals, opposed_rolls = [], []
    for _ in range(attack.repeats):
        own, *theirs = (next(dice).total if side.check.dice else 0 for side, _ in parties)
        totals.append(attack.to_hit.total(own))

        # The attack must beat the defence. In automatic fire one round hits for each point of margin, up to the rounds
        # fired, and those nearest take them first.
        left = attack.most * len(checks) if attack.rounds is None else attack.rounds
        struck: dict[int, str] = {}
        for defence, check, die in zip(attack.defences, checks, theirs, strict=True):
            # Someone hit by a shell shields those behind him from it [house].
            shield = next((name for who, name in struck.items() if who in defence.shielded_by), "")
            hits = 0 if shield else rounds_that_hit(totals[-1] - check.total - die, min(attack.most, left))
            left -= hits
            if hits and defence.target:
                struck[defence.target.id] = defence.name
            working = f"{_working(attack.to_hit.check, own)}\n{_working(check, die)}"
            opposed_rolls.append(OpposedRoll(defence, totals[-1], check.total + die, hits, working, check, shield))
    return totals, opposed_rolls
