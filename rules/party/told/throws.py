"""What the players are told of their own dice: which are wanted, and what came of them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from rules.dice.asking import Question
from rules.dice.handfuls import handfuls
from rules.dice.notation import Rolled
from rules.model.events import Event
from rules.model.seats import DiceWanted, Throw

_TOLD = ("attack", "defence", "save", "skill")
_MOST = 2


def dice_wanted(questions: Mapping[str, Question], who: int) -> tuple[DiceWanted, ...]:
    """The dice that these questions ask of one combatant's player."""
    return tuple(
        DiceWanted(
            dice=handful.dice.replace("1d", "d") if roll.dice.count == 1 else handful.dice,
            purpose=roll.purpose,
            wanted=roll.wanted,
        )
        for handful in handfuls(questions)
        if (roll := handful.rolls[0]).who == who
    )


def throws_of(who: int, events: Sequence[Event], seen: Collection[int], retold: Callable[[str], str]) -> list[Throw]:
    """The last few of a player's rolls in an action, each with what the party saw come of it."""
    # The app also rolls for them against those whom they do not know of, and that must not show.
    took_part = any(
        (event.actor == who and (event.act or event.kind == "roll")) or (event.target == who and event.effect)
        for event in events
    )
    alike: dict[str, list[Rolled]] = {}
    for rolled in (rolled for event in events for rolled in event.rolls):
        if rolled.who == who and rolled.purpose in _TOLD and (took_part or rolled.made is not None):
            alike.setdefault(rolled.wanted, []).append(rolled)

    throws = []
    for wanted, rolls in list(alike.items())[-_MOST:]:
        made = None if rolls[0].made is None else all(rolled.made for rolled in rolls)
        outcome = retold(_outcome(who, rolls[0], events, seen)) if made is None else "Made it" if made else "Failed"
        fell = (f"{rolled.total:+}" if rolled.sides == "F" and rolled.total else str(rolled.total) for rolled in rolls)
        throws.append(Throw(fell=tuple(fell), wanted=wanted, outcome=outcome, made=made))
    return throws


def _outcome(who: int, rolled: Rolled, events: Sequence[Event], seen: Collection[int]) -> str:
    if rolled.purpose != "attack":
        own = [event for event in events if event.target == who and event.effect]
        return next((event.effect for event in own if event.kind == "attack"), own[0].effect if own else "")

    # A fall says more than a hit, and a hit more than a miss.
    caused = [event for event in _following(who, events) if event.effect and event.target in seen]
    best = max(caused, key=lambda each: (each.kind != "attack", bool(each.strike and each.strike.hits)), default=None)
    return best.effect if best else ""


def _following(attacker: int, events: Sequence[Event]) -> Iterator[Event]:
    """An attacker's attacks and what follows from them, where several land at once."""
    latest = None
    for event in events:
        latest = event.actor if event.kind == "attack" and event.actor is not None else latest
        if latest == attacker and event.target != attacker:
            yield event
