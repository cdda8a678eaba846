"""What an attack will do to its target, and how the attacker's other choices compare."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from maps.errors import Refusal
from rules.actions.fight import Act, Pass
from rules.asking import Seeded
from rules.encounter import Encounter
from rules.engine import play, preview, turn_of
from rules.odds import Odds
from rules.orders import Order
from rules.system import Outcome
from rules.systems import system_of
from rules.view import Harm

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
    outcomes: tuple[tuple[Outcome, float], ...]
    """The least harm first."""
    samples: int = 0
    """0 where the odds are exact."""

    @classmethod
    def of(cls, odds: Odds[Outcome], samples: int = 0) -> "Forecast":
        possible = (each for each in odds.items() if each[1] > 1e-9)
        return cls(tuple(sorted(possible, key=lambda each: HARMS.index(each[0].harm))), samples)

    @property
    def harmless(self) -> bool:
        return all(outcome.harm == "unhurt" for outcome, _ in self.outcomes)

    @property
    def out(self) -> float:
        """The chance that the target is out of the fight."""
        return sum(chance for outcome, chance in self.outcomes if outcome.harm in ("out", "dead"))


@dataclass(frozen=True)
class Alternative:
    label: str
    order: Order
    to_hit: float
    encounter: Encounter
    """Things as they would stand when it is rolled."""
    chosen: bool = False
    """It is what the order that it is compared with already does."""
    aiming: Order | None = None
    """What must be done first, where it is not rolled in this go."""


def forecasts(encounter: Encounter, order: Order, samples: int = SAMPLES) -> Iterator[Forecast]:
    """The exact odds for whoever would be hit first; or else ever better samples, so that a window can take
    its time over them. Nothing, for an order that falls on nobody."""
    shown = preview(encounter, order)
    if shown.refusal or not shown.prospects or (target := shown.prospects[0].target) is None:
        return
    if (exact := system_of(encounter).tactics.outcomes(encounter, order)) is not None:
        yield Forecast.of(exact)
    elif shown.chance is not None and shown.prospects[0].line and not shown.free:
        yield from sampled(encounter, order, target, samples)


def sampled(encounter: Encounter, order: Order, target: int, samples: int) -> Iterator[Forecast]:
    """Through the engine, with dice of its own: it tells nothing of the roll that is to come."""
    counts: Counter[Outcome] = Counter()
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
    aim, aimed = tactics.aiming(encounter, who) or (None, None)
    if aimed:
        ways.append(("Aim first", attacks[0][1], aimed))
    found, now = [], system_of(encounter).preview(encounter, order).choices
    for label, attack, state in ways:
        attack = attack.but(overrides=order.overrides, then_move=order.then_move)
        shown = system_of(state).preview(state, attack)
        if shown.chance is not None and not shown.refusal:
            aiming = None if state is encounter else aim
            found.append(Alternative(label, attack, shown.chance, state, not aiming and shown.choices == now, aiming))
    return found


def _resolved(encounter: Encounter, order: Order, target: int, seed: str) -> Outcome:
    system, turn = system_of(encounter), turn_of(encounter)
    # An attack made at the same moment as others' lands only when they have finished too.
    others = tuple(each for each in turn.acting if each != order.actor) if turn and order.actor in turn.acting else ()
    waiting = [Pass(others)] if others else []
    after = play(encounter, *waiting, Act(order.but(then_move=False)), dice=Seeded(seed), anyway=True)
    was, now = (system.status(state, state.combatant(target)) for state in (encounter, after))
    if (was.harm, was.wounds, was.track) == (now.harm, now.wounds, now.track):
        return _UNHARMED
    return Outcome(_WORDS[now.harm], now.harm)
