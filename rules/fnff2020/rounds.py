"""Beginning a fight, moving from round to round, and ending it."""

from rules.battlefield import distances
from rules.battlefield.gunfire import zones
from rules.firefight.actions.ambush import roll_ambush
from rules.firefight.turn import aim
from rules.firefight.turn.pace import note_poses
from rules.fnff2020.actions.attacks.hand_to_hand import keep_choking
from rules.fnff2020.model import saves, wound_track
from rules.fnff2020.model.fight import FightState, Fnff2020Combatant, Fnff2020Step, combat_state, update_combat_state
from rules.fnff2020.turn import initiative


def begin(step: Fnff2020Step) -> None:
    """Starts a fight. A hider who beats an opponent's Awareness goes first, and has +5 against them for the round."""
    fooled_by = roll_ambush(step)
    step.update_encounter(fight=FightState())
    for who in step.encounter.combatants:
        if surprised := tuple(watcher for watcher, hiders in fooled_by.items() if who.id in hiders):
            update_combat_state(step, who.id, ambushing=True, surprises=surprised)
    step.log("clock", "Round 1.")


def _end_what_cannot_last(step: Fnff2020Step, who: Fnff2020Combatant) -> None:
    """Ends an aim, a dodge, suppressive fire or a hold that can no longer be kept up."""
    encounter, state = step.encounter, combat_state(step.encounter, who.id)
    if who.character.out and (state.aim or state.dodging or state.suppression or state.gait != "still"):
        initiative.end_lasting_actions(step, who.id)
        update_combat_state(step, who.id, aim=0, mark=None, gait="still")
    aim.lose_if_spoilt(step, who, spent=False)

    # Whoever has been floored is running no longer.
    if state.gait == "running" and who.stance == "prone" and who.riding is None:
        update_combat_state(step, who.id, gait="still")

    # A hold needs an able holder next to the one held, who neither moves nor keeps up suppressive fire.
    if state.held_by is not None:
        holder = encounter.find(state.held_by)
        if not (holder and not holder.character.out and distances.adjacent(encounter, holder, who)):
            update_combat_state(step, who.id, held_by=None)
        elif state.gait != "still" or state.suppression:
            update_combat_state(step, who.id, gait="still", suppression=None)
            zones.lift(step, who.id)


def _bring_up_to_date(step: Fnff2020Step) -> None:
    for who in step.encounter.combatants:
        _end_what_cannot_last(step, who)
    initiative.roll_initiative(step)


def _next_round(step: Fnff2020Step, fight: FightState) -> None:
    states = {
        who.id: initiative.carried_over(combat_state(step.encounter, who.id)) for who in step.encounter.combatants
    }
    step.update_encounter(fight=FightState(round=fight.round + 1, footings=states))
    step.log("clock", f"Round {fight.round + 1}.")
    saves.saves_of_the_round(step)
    keep_choking(step)


def settle(step: Fnff2020Step) -> None:
    """Brings the fight up to date after any change. The clock stands still when nobody is left whose go could come."""
    _bring_up_to_date(step)
    while not (turn := initiative.turn(step.encounter)).acting and turn.slots and (fight := step.encounter.fight):
        _next_round(step, fight)
        _bring_up_to_date(step)
    note_poses(step, turn)


def finish(step: Fnff2020Step) -> None:
    """Ends a fight. Jams are cleared, and the stunned come round if any roll could save them."""
    rules = step.encounter.rules
    for who in step.encounter.combatants:
        character = who.character
        if any(weapon.jammed for weapon in character.weapons):
            step.update_character(who.id, weapons=tuple(weapon.but(jammed=0) for weapon in character.weapons))
        if character.state == "stunned":
            recovers = wound_track.stun_save(character.level("body"), character.damage, rules) >= 1
            step.update_character(who.id, state="awake" if recovers else "unconscious")
