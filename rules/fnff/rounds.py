"""Beginning a fight, moving its clock on, and ending it."""

from rules.battlefield import distances
from rules.battlefield.gunfire import zones
from rules.engine.turns import Turn
from rules.firefight.actions import ambush
from rules.firefight.turn import aim
from rules.firefight.turn.pace import note_poses
from rules.fnff.actions.declared_attacks import land_together
from rules.fnff.model.fight import (
    FightState,
    FnffEncounter,
    FnffStep,
    combat_state,
    fight_of,
    has_declared,
    update_combat_state,
)
from rules.fnff.turn import clock


def begin(step: FnffStep) -> None:
    """Starts a fight, with an ambush if anyone is hiding."""
    fooled_by = ambush.roll_ambush(step)

    # Ambush: a hider who beats any opponent has a free phase before turn 1, in which those beaten are unaware of it.
    unnoticed = {hider for hiders in fooled_by.values() for hider in hiders}
    ambushers = tuple(who.id for who in step.encounter.combatants if who.id in unnoticed)
    step.update_encounter(fight=FightState(turn=0 if ambushers else 1, ambushers=ambushers))
    for watcher, hiders in fooled_by.items():
        update_combat_state(step, watcher, unaware_of=tuple(hiders))
    step.log("clock", "Ambush: a free phase before turn 1." if ambushers else "Turn 1, phase 1.")


def _end_what_cannot_last(step: FnffStep) -> None:
    """Ends the aims, guards, suppressive fire and holds that can no longer be kept up."""
    encounter = step.encounter
    for who in encounter.combatants:
        state = combat_state(encounter, who.id)

        # Those who are out or stunned keep up nothing.
        if (state.stunned or who.character.out) and (state.aim or state.feint or state.gait != "still"):
            update_combat_state(step, who.id, aim=0, mark=None, feint=False, gait="still")
        if (state.guard or state.barrage) and (state.stunned or who.character.out):
            clock.end_lasting_actions(step, who.id)

        # An aim that has been declared lands as it was.
        if not has_declared(encounter, who.id):
            aim.lose_if_spoilt(step, who, spent=state.action not in ("", "aim") and not state.half)

        # Whoever has been floored is running no longer.
        if state.gait == "running" and who.stance == "prone" and who.riding is None:
            update_combat_state(step, who.id, gait="still")

        # A hold needs an able holder next to the one held, who counts as standing still.
        if state.held_by is not None:
            holder = encounter.find(state.held_by)
            able = holder and not (holder.character.out or combat_state(encounter, holder.id).stunned)
            if not (holder and able and distances.adjacent(encounter, holder, who)):
                update_combat_state(step, who.id, held_by=None)
            else:
                _hold_still(step, who.id)


def _hold_still(step: FnffStep, who: int) -> None:
    """Someone who is held neither moves nor keeps up suppressive fire."""
    state = combat_state(step.encounter, who)
    if state.gait != "still" or state.barrage:
        update_combat_state(step, who, gait="still", barrage=None)
        zones.lift(step, who)


def settle(step: FnffStep) -> None:
    """Brings the fight up to date after any change: attacks land, and the clock moves on to the next go."""
    if fight_of(step.encounter).declared:
        land_together(step)
    _end_what_cannot_last(step)
    while _phase_is_over(step.encounter, turn := clock.turn(step.encounter)):
        clock.next_phase(step)
        _end_what_cannot_last(step)
    note_poses(step, turn)


def _phase_is_over(encounter: FnffEncounter, turn: Turn) -> bool:
    """Whether all have had their go. The clock stands still when there is nobody left whose go could come."""
    if turn.acting or fight_of(encounter).declared:
        return False
    return fight_of(encounter).turn == 0 or not all(who.character.out for who in encounter.combatants)


def finish(step: FnffStep) -> None:
    """Ends a fight. With the combat experience option, each survivor counts one more firefight."""
    if step.encounter.rules.options.combat_experience:
        for who in step.encounter.combatants:
            if not who.character.dead:
                step.update_character(who.id, firefights=who.character.firefights + 1)
