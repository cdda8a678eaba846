import pytest

from maps.base.errors import Refusal
from maps.model.map import Lamp
from rules.actions.combatants import SetSides
from rules.actions.fight import Begin, Pass, Restart
from rules.actions.movement import Move, UseDoor
from rules.actions.prep import SwitchSystem
from rules.actions.stealth.triggers import ConfirmTrigger, RemoveTrigger, SetTrigger, SkipTrigger
from rules.engine.apply import turn_of
from rules.engine.systems import system_of
from rules.model.triggers import Trigger
from rules.planning.patrols import LetTimePass
from rules.saving import saves
from tests.support.floors.floor_plans import rectangle, wall
from tests.support.ready.guards import ADA, OTHER, caught, guard, guarded, states, with_luck
from tests.support.ready.night import go_of


def due(encounter):
    return [trigger.id for trigger in encounter.triggers if trigger.state == "due"]


def with_backup(system, *things, **more):
    state = guarded(system, *things, guards=[guard(system), guard(system, "Backup", (60, 60)).but(watch=None)])
    return with_luck(state, SetTrigger(Trigger(brings=(OTHER,), **more)))


def test_an_alarm_waits_for_the_gm_and_then_brings_reinforcements_and_lights(system):
    state = with_backup(system, Lamp(at=(5, 5), on=False, circuit="Yard"), circuit="Yard")
    assert state.find(OTHER) is None
    state = caught(state, Move(ADA, ((5, 5),)))
    assert (due(state), state.find(OTHER), state.map.floors[0].lamps[0].on) == ([1], None, False)
    state = caught(state, Begin(), ConfirmTrigger(1))
    assert (due(state), state.reserves, state.map.floors[0].lamps[0].on) == ([], (), True)
    assert states(state) == ["alert", "alert"]
    assert OTHER in turn_of(go_of(state, OTHER)).acting
    assert [who.id for who in with_luck(state, Restart()).reserves] == [OTHER]


def test_a_skipped_trigger_does_nothing_and_stays_quiet():
    state = caught(with_backup("fudge"), Move(ADA, ((5, 5),)), SkipTrigger(1), LetTimePass())
    assert (due(state), state.find(OTHER)) == ([], None)


def test_a_turn_comes_due_when_it_begins(system):
    state = with_luck(with_backup(system, cause="turn", turn=2), Begin())
    while turn_of(state).number < 2:
        assert not due(state)
        state = with_luck(state, Pass(turn_of(state).acting))
    assert due(state) == [1]


def test_an_area_counts_the_party_passing_through_but_no_guard():
    state = guarded("fudge", ambient="dark", guards=[guard("fudge", patrol=((20, 10), (20, 30)))])
    state = with_luck(state, SetTrigger(Trigger(cause="area", area=rectangle(18, 11, 30, 13))), LetTimePass())
    assert not due(state)
    assert due(with_luck(state, Move(ADA, ((25, 20),)))) == [1]


def test_a_door_counts_when_opened_but_not_for_a_patrol():
    things = wall(0, 12, 19, 12), wall(19, 12, 21, 12, door="closed"), wall(21, 12, 70, 12)
    state = guarded("fudge", *things, ambient="dark", guards=[guard("fudge", patrol=((20, 10), (20, 30)))])
    door = state.map.floors[0].walls[1].id
    state = with_luck(state, SetTrigger(Trigger(cause="door", door=door)))
    assert due(with_luck(state, UseDoor(1, door, "open"))) == [1]
    walked = with_luck(state, LetTimePass())
    assert (walked.map.floors[0].walls[1].door, due(walked)) == ("open", [])


def test_those_who_wait_are_never_lost(system, tmp_path):
    state = with_luck(with_backup(system), LetTimePass())
    assert with_luck(state, RemoveTrigger(1)).combatant(OTHER).at == (60, 60)
    saves.save(saves.Saved(state), tmp_path / "raid.enfilade")
    assert saves.load(tmp_path / "raid.enfilade").encounter.model_dump() == state.model_dump()
    switched = with_luck(state, SwitchSystem("fnff" if system == "fudge" else "fudge"), Restart(), ConfirmTrigger(1))
    assert isinstance(switched.combatant(OTHER).character, system_of(switched).character_type)
    with pytest.raises(Refusal, match="Backup is on that side"):
        with_luck(state.without([2]).but(setup=None), SetSides(state.sides[:1]))
