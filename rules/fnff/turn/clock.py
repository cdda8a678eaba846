"""The turn: three phases, each in order of REF."""

from itertools import groupby

from maps.base.caching import by_fields
from rules.battlefield.gunfire import zones
from rules.engine.turns import Slot, Turn
from rules.fnff.model.fight import (
    PHASES,
    CombatState,
    FnffCombatant,
    FnffEncounter,
    FnffStep,
    combat_state,
    fight_of,
    has_declared,
    update_combat_state,
)
from rules.fnff.model.saves import death_saves
from rules.fnff.turn.movement import gait_seen

_MOVES_ONLY = "moves only"


def acts_now(encounter: FnffEncounter, who: FnffCombatant) -> bool:
    """Whether this is one of the phases in which a combatant has an action. In an ambush only the ambushers do."""
    fight = fight_of(encounter)
    if fight.turn == 0:
        return who.id in fight.ambushers
    return fight.phase > PHASES - encounter.rules.phases.actions(who.character.ref)


@by_fields(2, "combatants", "fight", "rules")
def _line_up(encounter: FnffEncounter) -> list[tuple[tuple[int, ...], str]]:
    """Each slot of this phase, with its note."""
    prompt, delayed, movers = [], [], []
    for who in sorted(encounter.combatants, key=lambda who: -who.character.ref):
        state = combat_state(encounter, who.id)
        if state.stunned or who.character.out:
            continue
        if not acts_now(encounter, who):
            movers.append(who.id)
        elif state.delay:
            delayed.append(who.id)
        else:
            prompt.append(who)

    # The highest REF goes first, and equal REF is simultaneous.
    by_ref = groupby(prompt, key=lambda who: who.character.ref)
    slots = [(tuple(who.id for who in equals), f"REF {ref}") for ref, equals in by_ref]

    # Those with no action in this phase may still move, after the rest [house]. An option takes that away.
    if movers and fight_of(encounter).turn and not encounter.rules.options.move_only_when_acting:
        slots.append((tuple(movers), _MOVES_ONLY))

    # Whoever has delayed comes last.
    return slots + [((who,), "delayed") for who in delayed]


def _committed(state: CombatState) -> bool:
    return state.done or bool(state.action and not state.half)


def undeclared_equals(encounter: FnffEncounter, who: int) -> list[int]:
    """Those of equal REF, this combatant included, who have yet to say what they do."""
    slot = next((slot for slot, _ in _line_up(encounter) if who in slot), ())
    return [equal for equal in slot if not _committed(combat_state(encounter, equal))]


@by_fields(2, "combatants", "fight", "rules")
def turn(encounter: FnffEncounter) -> Turn:
    """The order of this phase, and whose go it is."""
    fight, line_up = fight_of(encounter), _line_up(encounter)
    unfinished = [slot for slot, _ in line_up if not all(combat_state(encounter, who).done for who in slot)]
    cutting_in = [slot for slot in unfinished if combat_state(encounter, slot[0]).delay == "now"]
    present = next(iter(cutting_in + unfinished), ())

    # A delayed go that has been claimed stands ahead of all who are still to come.
    line_up = sorted(
        line_up, key=lambda entry: (entry[0] in unfinished, entry[0] in unfinished and entry[0] != present)
    )
    slots = tuple(
        Slot(slot, "now" if slot == present else "waiting" if slot in unfinished else "done", note, note == _MOVES_ONLY)
        for slot, note in line_up
    )

    states = {who: combat_state(encounter, who) for who in present}
    # Whoever has declared waits for it to land before using the rest of a move.
    acting = tuple(
        who for who, state in states.items() if not (state.done or (_committed(state) and has_declared(encounter, who)))
    )
    if fight.turn == 0:
        return Turn(0, "Ambush", slots, acting)
    return Turn(fight.turn, f"Turn {fight.turn}", slots, acting, fight.phase, PHASES)


def end_lasting_actions(step: FnffStep, who: int) -> None:
    """Ends a dodge, a parry or suppressive fire, each of which lasts until the character's next action [house]."""
    state = combat_state(step.encounter, who)
    if state.guard or state.barrage:
        update_combat_state(step, who, guard="", barrage=None)
    zones.lift(step, who)


def end_go(step: FnffStep, who: int) -> None:
    """Ends a combatant's go. An action left unused ends what lasts until the next action, as a used one does."""
    state = combat_state(step.encounter, who)
    if not state.action and acts_now(step.encounter, step[who]):
        end_lasting_actions(step, who)
    update_combat_state(step, who, done=True, half="", gait=gait_seen(step[who], state.moved, step.encounter.rules))


def _carried_over(encounter: FnffEncounter, who: FnffCombatant) -> CombatState:
    """What a combatant takes into the next phase."""
    state = combat_state(encounter, who.id)

    # For an aim or a feint, only the phases in which the character acts count as "in a row" or "next" [house].
    had_no_action = not state.action and not acts_now(encounter, who)
    aiming = had_no_action or state.action == "aim"
    return CombatState(
        gait=state.gait,
        aim=state.aim if aiming else 0,
        mark=state.mark if aiming else None,
        feint=state.feint and (had_no_action or state.action == "feint"),
        guard=state.guard,
        stunned=max(state.stunned - 1, 0),
        held_by=state.held_by,
        passenger=state.passenger,
        barrage=state.barrage,
    )


def next_phase(step: FnffStep) -> None:
    """Moves the clock on by one phase."""
    encounter, fight = step.encounter, fight_of(step.encounter)

    # The dying make a death save at the end of each turn [1988].
    if fight.turn and fight.phase == PHASES:
        death_saves(step)

    new_turn = fight.turn == 0 or fight.phase == PHASES
    fight = fight.but(
        turn=fight.turn + new_turn,
        phase=1 if new_turn else fight.phase + 1,
        ambushers=(),
        footings={who.id: _carried_over(encounter, who) for who in encounter.combatants},
    )
    step.update_encounter(fight=fight)
    step.log("clock", f"Turn {fight.turn}, phase {fight.phase}.")
