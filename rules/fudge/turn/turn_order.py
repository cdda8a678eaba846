"""The order of goes in a round, and the actions that fit in one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from maps.base.caching import by_fields
from rules.engine.orders import Choice, Order, count
from rules.engine.turns import Slot, Turn
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, combat_state, pacing, update_combat_state
from rules.fudge.model.ladder import word
from rules.fudge.model.wounds import is_out

RELOADING = "reload"
"""The one action that takes a whole round (Firefight!, Ammunition)."""
_MOST_ACTIONS = 12
"""From Legendary, more than this is a sure failure whatever is tried."""
_TITLES = {"alternating": "Round {}", "simultaneous": "Round {}, simultaneous", "story": "Story element {}"}


@dataclass
class Moment:
    """One place in the order of a round, with all who act at once in it."""

    note: str
    turns: dict[int, int] = field(default_factory=dict)
    """Which of its turns this is for each, counting from 0."""
    waiting: list[int] = field(default_factory=list)


def takes_turns(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a combatant has turns: it is not out, nor an army in the backdrop."""
    army = who.character.army
    return not (army and army.backdrop) and not is_out(who.character, encounter.rules)


def turns_of(encounter: FudgeEncounter, who: FudgeCombatant) -> int:
    """How many turns a combatant has in a round. The very quick have extra ones (Death Munchkin)."""
    quick = encounter.rules.options.extra_turns and pacing(encounter) == "alternating" and not who.character.army
    return who.character.turns if quick else 1


class _Rank(NamedTuple):
    """What orders the turns of a round. The greatest goes first, and those of equal rank act at once."""

    seized: bool = False
    place: int = 0
    earlier_turn: int = 0
    contests: tuple[int, ...] = ()
    earlier_id: int = 0


def _rank(encounter: FudgeEncounter, who: FudgeCombatant, number: int) -> _Rank:
    """The rank of one of a combatant's turns, counting from 0."""
    rules, state = encounter.rules, combat_state(encounter, who.id)
    seized = state.seized == number

    # In simultaneous rounds and story elements, initiative orders nobody (Fudge SRD).
    if pacing(encounter) != "alternating":
        return _Rank(seized)

    # Every extra turn comes at initiative −3 (Death Munchkin).
    place = state.place + (rules.to_be_hit.extra_turn if number else 0)

    # Those who are tied either roll a contest or act at once (Firefight!, Initiative).
    if rules.options.ties == "contest":
        return _Rank(seized, place, -number, state.contests, -who.id)
    return _Rank(seized, place, -number)


def _note(encounter: FudgeEncounter, rank: _Rank) -> str:
    """What the turn strip says of a moment."""
    if rank.seized:
        return "acts first"
    if pacing(encounter) != "alternating":
        return ""
    return word(rank.place) + (", extra turn" if rank.earlier_turn else "")


@by_fields(2, "combatants", "fight", "rules")
def moments(encounter: FudgeEncounter) -> list[Moment]:
    """The whole round, in order."""
    by_rank: dict[_Rank, Moment] = {}
    for who in encounter.combatants:
        if not takes_turns(encounter, who):
            continue
        gone = combat_state(encounter, who.id).gone
        for number in range(turns_of(encounter, who)):
            rank = _rank(encounter, who, number)
            moment = by_rank.get(rank) or by_rank.setdefault(rank, Moment(_note(encounter, rank)))
            moment.turns[who.id] = number
            if gone <= number:
                moment.waiting.append(who.id)
    return [by_rank[rank] for rank in sorted(by_rank, reverse=True)]


def present(round_: list[Moment]) -> Moment | None:
    """The first moment of the round in which someone has yet to act. It is None once the round is over."""
    return next((moment for moment in round_ if moment.waiting), None)


@by_fields(2, "combatants", "fight", "rules")
def turn(encounter: FudgeEncounter) -> Turn:
    """The round as the turn strip shows it, and whose go it is."""
    round_ = moments(encounter)
    current, number = present(round_), encounter.fight.round if encounter.fight else 0
    slots = tuple(
        Slot(tuple(moment.turns), "now" if moment is current else "waiting" if moment.waiting else "done", moment.note)
        for moment in round_
    )
    return Turn(number, _TITLES[pacing(encounter)].format(number), slots, tuple(current.waiting) if current else ())


def is_acting(encounter: FudgeEncounter, who: int) -> bool:
    """Whether it is this combatant's go."""
    current = present(moments(encounter))
    return current is not None and who in current.waiting


def has_turn_to_spare(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a turn of this round is still to come, and untouched."""
    state = combat_state(encounter, who.id)
    untouched = not (state.moved or state.used)
    return untouched and state.gone < turns_of(encounter, who) and takes_turns(encounter, who)


def end_go(step: FudgeStep, who: int) -> None:
    """Ends a combatant's go, and clears what it moved and did in it."""
    gone = min(combat_state(step.encounter, who).gone + 1, turns_of(step.encounter, step[who]))
    update_combat_state(step, who, gone=gone, begun=False, moved=0.0, ran=False, used=0)


def may_hurry(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether it may take several actions in a go. Only major characters may (Firefight!, Multiple Actions)."""
    character = who.character
    return encounter.rules.options.multiple_actions and not (character.minor or character.army)


def actions_choice(encounter: FudgeEncounter, who: FudgeCombatant, order: Order) -> Choice | None:
    """The card's choice of how many actions to take, which is declared with the first. A run is one of them."""
    state = combat_state(encounter, who.id)
    if state.used or not may_hurry(encounter, who) or pacing(encounter) == "story" or order.action == RELOADING:
        return None
    least = 1 + state.ran
    return count(order, "actions", "Actions", (least, _MOST_ACTIONS), least)


def actions_left(encounter: FudgeEncounter, who: FudgeCombatant) -> int:
    """How many actions a combatant has left in this go."""
    state = combat_state(encounter, who.id)
    return (state.actions if may_hurry(encounter, who) else 1) - state.used - state.ran


def spend(step: FudgeStep, order: Order) -> None:
    """Uses up an action, and the go with the last of them."""
    who = order.actor
    spent = max(1, actions_left(step.encounter, step[who])) if order.action == RELOADING else 1
    update_combat_state(step, who, used=combat_state(step.encounter, who).used + spent, acted=True)
    if actions_left(step.encounter, step[who]) <= 0 and not order.then_move:
        end_go(step, who)
