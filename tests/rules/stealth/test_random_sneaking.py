"""The raid, played at random under every rule system."""

from random import Random

from rules.actions.fight import Begin, Finish
from rules.actions.lights import UseSwitch
from rules.actions.movement import Move
from rules.actions.prep import SwitchSystem
from rules.actions.stealth.guards import MakeNoise
from rules.actions.stealth.triggers import ConfirmTrigger
from rules.engine.apply import apply, play, turn_of
from rules.model.briefing import Spot
from rules.party.reach import way
from rules.party.sight import party
from rules.planning.patrols import LetTimePass
from rules.planning.suggestion import suggest
from rules.samples import SAMPLES
from rules.saving.layout import JsonLayout
from tests.support.ready.guards import states


def something(state, random):
    anywhere, who = (random.uniform(0, 36), random.uniform(0, 25)), random.choice(party(state))
    if due := [trigger.id for trigger in state.triggers if trigger.state == "due"]:
        return ConfirmTrigger(due[0])
    if state.fight:
        acting = turn_of(state).acting
        assert not any(state.combatant(who).sits_out for who in acting)
        suggestion = acting and random.random() < 0.8 and suggest(state, state.combatant(acting[0]))
        return suggestion.go if suggestion else Finish()
    noise = MakeNoise(random.choice(["scuffle", "crash"]), Spot(floor=random.choice([1, 2]), at=anywhere))
    switch = UseSwitch(1, state.map.floors[0].switches[0].id)
    others = [noise, switch, Begin(), Move(who.id, way(state, who, anywhere)[1:])]
    return LetTimePass() if random.random() < 0.6 else random.choice(others)


def played(system, seed, actions):
    state, random = play(SAMPLES["raid"].build().but(seed=seed), SwitchSystem(system)), Random(seed)
    for _ in range(actions):
        action = something(state, random)
        # Guards must never need the GM's leave.
        state = apply(state, action, anyway=not isinstance(action, LetTimePass)).encounter
    return state


def test_guards_break_no_rule_and_leave_a_state_that_saves(system):
    state = played(system, 1, 25)
    assert set(states(state)) != {"unaware"}
    assert JsonLayout().text(state)
