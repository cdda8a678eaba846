"""The turn: three phases, each in order of REF."""

from itertools import groupby

from rules import zones
from rules.fnff import wounds
from rules.fnff.fight import PHASES, Firefight, Footing, Person, Play, fight_of, footing, has_declared, refoot
from rules.fnff.pace import gait
from rules.turns import Slot, Turn

_MOVES_ONLY = "moves only"


def acts_now(encounter: Firefight, who: Person) -> bool:
    """Whether this is one of the phases in which it has an action."""
    fight = fight_of(encounter)
    if fight.turn == 0:
        return who.id in fight.ambushers
    return fight.phase > PHASES - encounter.rules.phases.actions(who.character.ref)


def _line_up(encounter: Firefight) -> list[tuple[tuple[int, ...], str]]:
    """Each slot of this phase, with its note."""
    prompt, delayed, movers = [], [], []
    for each in sorted(encounter.combatants, key=lambda each: -each.character.ref):
        state = footing(encounter, each.id)
        if state.stunned or each.character.out:
            continue
        if not acts_now(encounter, each):
            movers.append(each.id)
        elif state.delay:
            delayed.append(each.id)
        else:
            prompt.append(each)
    by_ref = groupby(prompt, key=lambda each: each.character.ref)
    slots = [(tuple(each.id for each in equals), f"REF {ref}") for ref, equals in by_ref]
    if movers and fight_of(encounter).turn and not encounter.rules.options.move_only_when_acting:
        slots.append((tuple(movers), _MOVES_ONLY))
    return slots + [((who,), "delayed") for who in delayed]


def _committed(state: Footing) -> bool:
    return state.done or bool(state.action and not state.half)


def undeclared_equals(encounter: Firefight, who: int) -> list[int]:
    """Those in its slot, itself included, who have yet to say what they do."""
    slot = next((slot for slot, _ in _line_up(encounter) if who in slot), ())
    return [each for each in slot if not _committed(footing(encounter, each))]


def turn(encounter: Firefight) -> Turn:
    fight, line_up = fight_of(encounter), _line_up(encounter)
    unfinished = [slot for slot, _ in line_up if not all(footing(encounter, who).done for who in slot)]
    cutting_in = [slot for slot in unfinished if footing(encounter, slot[0]).delay == "now"]
    now = next(iter(cutting_in + unfinished), ())
    # A delayed go that has been claimed stands ahead of all who are still to come.
    line_up.sort(key=lambda each: (each[0] in unfinished, each[0] in unfinished and each[0] != now))
    slots = tuple(
        Slot(slot, "now" if slot == now else "waiting" if slot in unfinished else "done", note, note == _MOVES_ONLY)
        for slot, note in line_up
    )
    states = {who: footing(encounter, who) for who in now}
    # Whoever has declared waits for it to land before using the rest of a move.
    acting = tuple(
        who for who, state in states.items() if not (state.done or (_committed(state) and has_declared(encounter, who)))
    )
    if fight.turn == 0:
        return Turn(0, "Ambush", slots, acting)
    return Turn(fight.turn, f"Turn {fight.turn}", slots, acting, fight.phase, PHASES)


def is_waiting(encounter: Firefight, who: int) -> bool:
    """Whether it has delayed a go that has yet to come."""
    state = footing(encounter, who)
    return state.delay == "waiting" and not state.done and who not in turn(encounter).acting


def lapse(step: Play, who: int) -> None:
    """Ends what lasts until a character's next action."""
    state = footing(step.encounter, who)
    if state.guard or state.barrage:
        refoot(step, who, guard="", barrage=None)
    zones.lift(step, who)


def end_go(step: Play, who: int) -> None:
    state = footing(step.encounter, who)
    if not state.action and acts_now(step.encounter, step[who]):
        lapse(step, who)
    refoot(step, who, done=True, half="", gait=gait(state.moved, step.encounter.rules))


def _carried_over(encounter: Firefight, who: Person) -> Footing:
    state = footing(encounter, who.id)
    had_no_action = not state.action and not acts_now(encounter, who)
    return Footing(
        gait=state.gait,
        aim=state.aim if had_no_action or state.action == "aim" else 0,
        feint=state.feint and (had_no_action or state.action == "feint"),
        guard=state.guard,
        stunned=max(state.stunned - 1, 0),
        held_by=state.held_by,
        passenger=state.passenger,
        barrage=state.barrage,
    )


def next_phase(step: Play) -> None:
    now, fight = step.encounter, fight_of(step.encounter)
    if fight.turn and fight.phase == PHASES:
        wounds.death_saves(step)
    new_turn = fight.turn == 0 or fight.phase == PHASES
    fight = fight.but(
        turn=fight.turn + new_turn,
        phase=1 if new_turn else fight.phase + 1,
        ambushers=(),
        footings={each.id: _carried_over(now, each) for each in now.combatants},
    )
    step.change(fight=fight)
    step.tell("clock", f"Turn {fight.turn}, phase {fight.phase}.")
