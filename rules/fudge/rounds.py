"""The clock: beginning a fight, keeping it in step with the GM's changes, and moving it on."""

from rules.battlefield.perception import floors_reached
from rules.fudge.actions import battles
from rules.fudge.actions.attacks import grappling, gunpoint, suppressive_fire
from rules.fudge.actions.declared_attacks import land_together
from rules.fudge.combat import awareness
from rules.fudge.model.fight import (
    CombatState,
    Declared,
    FightState,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    pacing,
    update_combat_state,
)
from rules.fudge.turn import initiative
from rules.fudge.turn.turn_order import Moment, moments, present, turn


def begin(step: FudgeStep) -> None:
    """Starts a fight. `settle` then finds its pacing and initiative."""
    step.update_encounter(fight=FightState())
    step.log("clock", "The fight begins.")


def finish(step: FudgeStep) -> None:
    """Ends what lasts only for a fight: suppression stops, and Ammo Dice (Firefight!) go back to the GM."""
    for who in step.encounter.combatants:
        suppressive_fire.cease(step, who.id)
        weapons = step[who.id].character.weapons
        if any(carried.shots for carried in weapons):
            step.update_character(who.id, weapons=tuple(carried.but(shots=0) for carried in weapons))


def settle(step: FudgeStep) -> None:
    """Moves the clock on after an action, until somebody has a go or nobody can."""
    while fight := step.encounter.fight:
        _follow_options(step, fight)
        suppressive_fire.fire_on_those_who_show(step)
        _end_what_cannot_last(step)

        # Alternating turns (SRD): everyone has a place by initiative, newcomers too.
        if pacing(step.encounter) == "alternating":
            initiative.take_places(step)
            if step.encounter.rules.options.ties == "contest":
                initiative.break_ties(step)

        # Declared attacks land before the next go begins, and the round ends when no go is left.
        whole_round = moments(step.encounter)
        if due := _attacks_due(step.encounter, whole_round):
            land_together(step, due)
        elif moment := present(whole_round):
            _begin_goes(step, moment)
            return
        elif whole_round and (fight := step.encounter.fight):
            _next_round(step, fight)
        else:
            return


def _update_fight(step: FudgeStep, **changes: object) -> None:
    if step.encounter.fight:
        step.update_encounter(fight=step.encounter.fight.but(**changes))


def _follow_options(step: FudgeStep, fight: FightState) -> None:
    """Starts initiative afresh when the pacing, or the way to find initiative, has changed."""
    options = step.encounter.rules.options
    set_by = (options.pacing, options.initiative, options.agile_initiative)
    if fight.set_by == set_by:
        return
    states = {who: state.but(rolled=None, contests=()) for who, state in fight.footings.items()}
    _update_fight(step, set_by=set_by, footings=states)
    initiative.take_places(step)

    # Pacing by initiative (Wounds and Options): a tie gives simultaneous rounds, and a win alternating turns.
    _update_fight(step, pacing=initiative.choose_pacing(step) if options.pacing == "by_initiative" else options.pacing)


def _end_what_cannot_last(step: FudgeStep) -> None:
    """Ends any suppression, gunpoint or grab that its owner can no longer keep up."""
    for zone in step.encounter.zones:
        owner = step.encounter.find(zone.owner)
        in_reach = owner is not None and zone.floor in floors_reached(step.encounter, owner.floor)
        if owner is None or not in_reach or not suppressive_fire.can_keep_up(step.encounter, owner):
            suppressive_fire.cease(step, zone.owner)

    for who in step.encounter.combatants:
        state = combat_state(step.encounter, who.id)
        if state.hold and not gunpoint.still_holds(step.encounter, who, state.hold):
            update_combat_state(step, who.id, hold=None)
        if state.grabbing is not None and not grappling.still_holds(step.encounter, who):
            update_combat_state(step, who.id, grabbing=None)


def _attacks_due(encounter: FudgeEncounter, whole_round: list[Moment]) -> list[Declared]:
    """The declared attacks of every moment in which nobody is still choosing."""
    open_turns = {who_and_turn for moment in whole_round if moment.waiting for who_and_turn in moment.turns.items()}
    due: list[Declared] = []
    for who in encounter.combatants:
        declared = combat_state(encounter, who.id).declared
        if declared and (who.id, declared[0].turn) not in open_turns:
            due += declared
    return due


def _begin_goes(step: FudgeStep, moment: Moment) -> None:
    """Ends what lasted until a combatant's next turn: suppression, a tactic, a dodge and the cost of many actions."""
    for who in moment.waiting:
        if not combat_state(step.encounter, who).begun:
            suppressive_fire.cease(step, who)
            # A door, smoke or darkness may have hidden it without anyone's moving.
            awareness.lose_track_of(step, who)
            update_combat_state(step, who, begun=True, tactic=0, guard=None, actions=1)


def _next_round(step: FudgeStep, fight: FightState) -> None:
    options = step.encounter.rules.options
    reroll = options.initiative == "each_round" and fight.pacing == "alternating"
    here = {who.id for who in step.encounter.combatants}
    states = {who: _carried_over(state, reroll) for who, state in fight.footings.items() if who in here}

    # A battle as a backdrop (Battles): the armies roll once in so many rounds of the skirmish.
    if options.backdrop_every and fight.round % options.backdrop_every == 0:
        battles.roll_backdrop(step)

    _update_fight(step, round=fight.round + 1, footings=states)
    step.log("clock", f"{turn(step.encounter).title}.")


def _carried_over(state: CombatState, reroll: bool) -> CombatState:
    """A combatant's state at the start of the next round."""
    new_round = {"forced": None, "seized": None, "gone": 0, "acted": False, "actions": 1}
    gunplay = {"braved": (), "cowed": (), "unseen_by": (), "shooting_ended": None}
    new_turn = {"begun": False, "moved": 0.0, "ran": False, "used": 0}
    new_initiative = {"rolled": None, "contests": ()} if reroll else {}
    return state.but(**new_round, **gunplay, **new_turn, **new_initiative)
