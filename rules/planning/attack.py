"""What a combatant does from where it stands: reload if it must, or else make its best attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules import ground
from rules.actions.movement import Face
from rules.encounter import Combatant, Encounter
from rules.engine import preview
from rules.orders import Order, Preview
from rules.systems import system_of
from rules.view import Harm

_CONSIDERED = 4
_WORTH: dict[Harm, float] = {"unhurt": 0, "light": 0.1, "serious": 0.35, "grave": 0.6, "out": 1, "dead": 1}


@dataclass(frozen=True)
class Deed:
    label: str
    order: Order
    chance: float | None = None
    """To hit."""
    turning: tuple[Face, ...] = ()
    """It turns to a target that is behind it."""


def best_deed(encounter: Encounter, who: Combatant, foes: Sequence[Combatant], first: int | None = None) -> Deed | None:
    """Only what breaks no rule and would hit no friend. It tries `first`, then the nearest foes."""
    tactics = system_of(encounter).tactics
    if (order := tactics.upkeep(encounter, who)) and _allowed(shown := preview(encounter, order)):
        return Deed(shown.title, order)
    near = [each for each in foes if each.floor == who.floor]
    near.sort(key=lambda each: (each.id != first, ground.apart(each, who.at)))
    for foe in near[:_CONSIDERED]:
        turned = who if ground.in_front(who, foe.at) else who.but(facing=ground.heading(who, foe.at))
        state = encounter if turned is who else encounter.with_combatants(turned)
        if ground.line(state, turned, foe).seen and (deeds := list(_attacks(state, turned, foe))):
            best = deeds[0] if len(deeds) == 1 else _deadliest(state, deeds)
            return best if turned is who else replace(best, turning=(Face(who.id, turned.facing),))
    return None


def _allowed(shown: Preview) -> bool:
    return not (shown.refusal or shown.breaches or any(each.friend for each in shown.prospects))


def _attacks(encounter: Encounter, who: Combatant, foe: Combatant) -> Iterator[Deed]:
    for label, order in system_of(encounter).tactics.attacks(encounter, who, foe):
        shown = preview(encounter, order)
        if _allowed(shown) and shown.chance != 0:
            yield Deed(label, order, shown.chance)


def _deadliest(encounter: Encounter, deeds: Sequence[Deed]) -> Deed:
    """By the harm to be expected where that is known for all of them, and else by the chance to hit."""
    odds = [system_of(encounter).tactics.outcomes(encounter, deed.order) for deed in deeds]
    worth = [sum(_WORTH[outcome.harm] * chance for outcome, chance in each.items()) for each in odds if each]
    if len(worth) < len(deeds):
        worth = [deed.chance or 0 for deed in deeds]
    # Rounded, so that the order in which a process adds up the odds cannot break a tie.
    return max(zip(deeds, worth, strict=True), key=lambda each: round(each[1], 9))[0]
