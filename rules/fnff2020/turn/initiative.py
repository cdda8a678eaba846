"""Initiative, which is rolled each round, and whose go it is."""

from rules.battlefield.gunfire import zones
from rules.dice.asking import Roll
from rules.dice.notation import D10
from rules.engine.turns import Slot, Turn
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import (
    CombatState,
    Fnff2020Combatant,
    Fnff2020Encounter,
    Fnff2020Step,
    combat_state,
    update_combat_state,
)
from rules.fnff2020.model.house_rules import Rules
from rules.fnff2020.turn.movement import gait


def bonus(character: Character, rules: Rules) -> int:
    """What is added to the d10: REF, Combat Sense and any cyberware."""
    wired = sum(piece.initiative for piece in character.cyberware)
    return character.current("ref", rules) + character.level("combat_sense") + wired


def roll_initiative(step: Fnff2020Step) -> None:
    """Rolls for all who are up and have none for this round, as a newcomer has not."""
    encounter = step.encounter
    due = [who for who in encounter.combatants if not who.character.out]
    if not (due := [who for who in due if combat_state(encounter, who.id).initiative is None]):
        return

    # A newcomer does not break into a go that is under way.
    for up in turn(encounter).acting:
        if (state := combat_state(encounter, up)).actions or state.moved:
            update_combat_state(step, up, delay="now")

    asked = (
        Roll(
            f"{who.name}'s initiative",
            D10,
            who.id,
            purpose="initiative",
            modifier=bonus(who.character, encounter.rules),
        )
        for who in due
    )
    totals = [rolled.total + rolled.modifier for rolled in step.roll_together(*asked)]
    for who, total in zip(due, totals, strict=True):
        update_combat_state(step, who.id, initiative=total)
    ranked = sorted(zip(due, totals, strict=True), key=lambda entry: -entry[1])
    step.log("clock", f"Initiative: {', '.join(f'{who.name} ({total})' for who, total in ranked)}.")


def _score(state: CombatState, rules: Rules) -> int:
    """A fast draw is +3 to initiative."""
    return (state.initiative or 0) + state.fast_draw * rules.round.fast_draw


def turn(encounter: Fnff2020Encounter) -> Turn:
    """The order of this round, and whose go it is."""
    rules, number = encounter.rules, encounter.fight.round if encounter.fight else 1
    states = {who.id: combat_state(encounter, who.id) for who in encounter.combatants if not who.character.out}

    # The highest initiative goes first, and of equals the higher REF. An ambush comes before them all [house].
    def rank(who: Fnff2020Combatant) -> tuple[object, ...]:
        state = states[who.id]
        place = 0 if state.done else 1 if state.delay == "now" else 2
        waits = state.delay == "waiting"
        return (place, waits, not state.ambushing, -_score(state, rules), -who.character.level("ref"), who.id)

    order = [who.id for who in sorted((who for who in encounter.combatants if who.id in states), key=rank)]
    acting = tuple(who for who in order if not states[who].done)[:1]
    slots = tuple(
        Slot(
            (who,),
            "now" if who in acting else "done" if states[who].done else "waiting",
            "waiting" if states[who].delay == "waiting" else f"Initiative {_score(states[who], rules)}",
        )
        for who in order
    )
    return Turn(number, f"Round {number}", slots, acting)


def end_lasting_actions(step: Fnff2020Step, who: int) -> None:
    """Ends a dodge or suppressive fire, each of which lasts until the character next acts in a later round [house]."""
    state = combat_state(step.encounter, who)
    if state.dodging or state.suppression:
        update_combat_state(step, who, dodging=False, suppression=None)
    zones.lift(step, who)


def end_go(step: Fnff2020Step, who: int) -> None:
    """Ends a combatant's go. One that is left unused ends what lasted from the round before, as an action does."""
    state = combat_state(step.encounter, who)
    if not state.action:
        end_lasting_actions(step, who)
    update_combat_state(step, who, done=True, other_gun=False, gait=gait(state.moved, step.encounter.rules))


def carried_over(state: CombatState) -> CombatState:
    """What a combatant takes into the next round. An aim counts only for rounds in a row."""
    aiming = state.action == "aim"
    return CombatState(
        gait=state.gait,
        aim=state.aim if aiming else 0,
        mark=state.mark if aiming else None,
        held_by=state.held_by,
        passenger=state.passenger,
        dodging=state.dodging,
        grip=state.grip,
        suppression=state.suppression,
    )
