"""What an attack will do to its target, and how the attacker's other choices compare."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from maps.base.errors import Refusal
from rules.actions.fight import Act, Pass
from rules.dice.asking import Seeded
from rules.dice.odds import Odds
from rules.engine.apply import play, preview, turn_of
from rules.engine.orders import Order
from rules.engine.system import Outcome
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from rules.model.view import Harm

SAMPLES = 300
HARMS: tuple[Harm, ...] = get_args(Harm)

_BATCH = 10
_UNHARMED = Outcome("No harm", "unhurt")
_WORDS: dict[Harm, str] = {
    "unhurt": "Shaken",
    "light": "Lightly hurt",
    "serious": "Seriously hurt",
    "grave": "Gravely hurt",
    "out": "Out",
    "dead": "Dead",
}


@dataclass(frozen=True)
class Forecast:
    """The chance of each thing that an attack may do to its target."""

    outcomes: tuple[tuple[Outcome, float], ...]
    """The least harm first."""
    samples: int = 0
    """0 where the odds are exact."""

    @classmethod
    def of(cls, odds: Odds[Outcome], samples: int = 0) -> "Forecast":
        possible = (pair for pair in odds.items() if pair[1] > 1e-9)
        return cls(tuple(sorted(possible, key=lambda pair: HARMS.index(pair[0].harm))), samples)

    @property
    def harmless(self) -> bool:
        return all(outcome.harm == "unhurt" for outcome, _ in self.outcomes)

    @property
    def out(self) -> float:
        """The chance that the target is out of the fight."""
        return sum(chance for outcome, chance in self.outcomes if outcome.harm in ("out", "dead"))


@dataclass(frozen=True)
class Alternative:
    """Another way to attack the same target, with its chance to hit."""

    label: str
    order: Order
    to_hit: float
    encounter: Encounter
    """Things as they would stand when it is rolled."""
    chosen: bool = False
    """It is what the order that it is compared with already does."""
    aiming: Order | None = None
    """What must be done first, where it is not rolled in this go."""
    repeated: bool = False
    """It is several attacks, and `to_hit` is the chance of each."""


def forecasts(encounter: Encounter, order: Order, samples: int = SAMPLES) -> Iterator[Forecast]:
    """The exact odds for whoever would be hit first; or else ever better samples, so that a window can take
    its time over them. Nothing, for an order that falls on nobody."""
    shown = preview(encounter, order)
    if shown.refusal or not shown.targets or (target := shown.targets[0].target) is None:
        return
    if (exact := system_of(encounter).tactics.outcomes(encounter, order)) is not None:
        yield Forecast.of(exact)
    elif shown.chance is not None and shown.targets[0].line and not shown.free:
        yield from sampled(encounter, order, target, samples)


def sampled(encounter: Encounter, order: Order, target: int, samples: int) -> Iterator[Forecast]:
    """Samples an attack through the engine. It has dice of its own, so it tells nothing of the roll to come."""
    counts: Counter[Outcome] = Counter()
    # Where a go can hold several actions it is kept, or the saves of the next round would be counted too.
    order = order.but(then_move=bool(preview(encounter, order).goes_on))
    for number in range(1, samples + 1):
        try:
            counts[_resolved(encounter, order, target, f"sample {number}")] += 1
        except Refusal:
            return
        if number % _BATCH == 0 or number == samples:
            yield Forecast.of({outcome: count / number for outcome, count in counts.items()}, number)


def alternatives(encounter: Encounter, order: Order) -> list[Alternative]:
    """Each way to attack this order's target that can be taken, then the plain one after a go spent aiming."""
    tactics, who, target = system_of(encounter).tactics, encounter.find(order.actor), encounter.find(order.target)
    if who is None or target is None:
        return []
    attacks = tactics.attacks(encounter, who, target)
    if all(attack.action != order.action for _, attack in attacks):
        return []
    ways = [(label, attack, encounter) for label, attack in attacks]
    aim, aimed = tactics.aiming(encounter, who, target) or (None, None)
    if aimed:
        ways.append(("Aim first", attacks[0][1], aimed))
    found, choices = [], system_of(encounter).preview(encounter, order).choices
    for label, attack, state in ways:
        attack = attack.but(overrides=order.overrides, then_move=order.then_move)
        shown = system_of(state).preview(state, attack)
        if shown.chance is not None and not shown.refusal:
            aiming = None if state is encounter else aim
            chosen, repeated = not aiming and shown.choices == choices, "each" in shown.chance_of.split()
            found.append(Alternative(label, attack, shown.chance, state, chosen, aiming, repeated))
    return found


def _resolved(encounter: Encounter, order: Order, target: int, seed: str) -> Outcome:
    system, turn = system_of(encounter), turn_of(encounter)
    # An attack made at the same moment as others' lands only when they have finished too.
    others = tuple(who for who in turn.acting if who != order.actor) if turn and order.actor in turn.acting else ()
    waiting = [Pass(others)] if others else []
    after = play(encounter, *waiting, Act(order), dice=Seeded(seed), anyway=True)
    began, ended = (system.describe(state, state.combatant(target)) for state in (encounter, after))
    if (began.condition, began.wounds, began.track) == (ended.condition, ended.wounds, ended.track):
        return _UNHARMED
    return Outcome(_WORDS[ended.condition.harm], ended.condition.harm)
