"""The order of goes in a round, and the actions that fit in one."""

from dataclasses import dataclass, field

from rules.fudge.fight import Fighter, Fray, Play, footing, pacing, refoot
from rules.fudge.ladder import word
from rules.fudge.wounds import is_out
from rules.orders import Choice, Order, count
from rules.turns import Slot, Turn

_MOST_ACTIONS = 12
"""From Legendary, more than this is a sure failure whatever is tried."""
_TITLES = {"alternating": "Round {}", "simultaneous": "Round {}, simultaneous", "story": "Story element {}"}


@dataclass
class Moment:
    """Those who act at once."""

    note: str
    turns: dict[int, int] = field(default_factory=dict)
    """Which of its turns this is for each, counting from 0."""
    waiting: list[int] = field(default_factory=list)


def takes_turns(encounter: Fray, who: Fighter) -> bool:
    army = who.character.army
    return not (army and army.backdrop) and not is_out(who.character, encounter.rules)


def turns_of(encounter: Fray, who: Fighter) -> int:
    quick = encounter.rules.options.extra_turns and pacing(encounter) == "alternating" and not who.character.army
    return who.character.turns if quick else 1


def moments(encounter: Fray) -> list[Moment]:
    """The whole round, in order."""
    rules, in_order = encounter.rules, pacing(encounter) == "alternating"
    apart = in_order and rules.options.ties == "contest"
    found: dict[tuple[bool, int, int, tuple[int, ...], int], Moment] = {}
    for who in encounter.combatants:
        if not takes_turns(encounter, who):
            continue
        standing = footing(encounter, who.id)
        for number in range(turns_of(encounter, who)):
            place = standing.place + (rules.to_be_hit.extra_turn if number else 0) if in_order else 0
            seized = standing.seized == number
            key = (seized, place, -number, standing.contests if apart else (), -who.id if apart else 0)
            note = "acts first" if seized else word(place) + (", extra turn" if number else "") if in_order else ""
            moment = found.setdefault(key, Moment(note))
            moment.turns[who.id] = number
            if standing.gone <= number:
                moment.waiting.append(who.id)
    return [found[key] for key in sorted(found, reverse=True)]


def present(round_: list[Moment]) -> Moment | None:
    return next((moment for moment in round_ if moment.waiting), None)


def turn(encounter: Fray) -> Turn:
    round_ = moments(encounter)
    now, number = present(round_), encounter.fight.round if encounter.fight else 0
    slots = tuple(
        Slot(tuple(each.turns), "now" if each is now else "waiting" if each.waiting else "done", each.note)
        for each in round_
    )
    return Turn(number, _TITLES[pacing(encounter)].format(number), slots, tuple(now.waiting) if now else ())


def is_acting(encounter: Fray, who: int) -> bool:
    now = present(moments(encounter))
    return now is not None and who in now.waiting


def has_turn_to_spare(encounter: Fray, who: Fighter) -> bool:
    """Whether a turn of this round is still to come, and untouched."""
    standing = footing(encounter, who.id)
    untouched = not (standing.moved or standing.used)
    return untouched and standing.gone < turns_of(encounter, who) and takes_turns(encounter, who)


def end_go(step: Play, who: int) -> None:
    gone = min(footing(step.encounter, who).gone + 1, turns_of(step.encounter, step[who]))
    refoot(step, who, gone=gone, begun=False, moved=0.0, ran=False, used=0)


def may_hurry(encounter: Fray, who: Fighter) -> bool:
    """Whether it may take several actions in a go."""
    character = who.character
    return encounter.rules.options.multiple_actions and not (character.minor or character.army)


def actions_choice(encounter: Fray, who: Fighter, order: Order) -> Choice | None:
    """How many actions it takes is declared with the first. A run is one of them."""
    standing = footing(encounter, who.id)
    if standing.used or not may_hurry(encounter, who) or pacing(encounter) == "story":
        return None
    least = 1 + standing.ran
    return count(order, "actions", "Actions", (least, _MOST_ACTIONS), least)


def actions_left(encounter: Fray, who: Fighter) -> int:
    standing = footing(encounter, who.id)
    return (standing.actions if may_hurry(encounter, who) else 1) - standing.used - standing.ran


def spend(step: Play, order: Order) -> None:
    """Uses up an action, and the go with the last of them."""
    who = order.actor
    refoot(step, who, used=footing(step.encounter, who).used + 1, acted=True)
    if actions_left(step.encounter, step[who]) <= 0 and not order.then_move:
        end_go(step, who)
