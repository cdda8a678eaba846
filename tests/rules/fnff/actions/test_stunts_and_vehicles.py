import pytest

from rules.actions.movement import Move
from rules.engine.apply import preview, turn_of
from tests.support.floors.floor_plans import prop, wall
from tests.support.fnff import (
    defence_of,
    fight,
    log,
    luger,
    metres_left,
    order,
    person,
    scar,
    sheet,
    shot,
    until,
)
from tests.support.play import do


@pytest.mark.parametrize(("die", "at", "stance"), [(6, (8, 10), "standing"), (5, (5, 10), "prone")])
def test_a_leap_clears_a_low_wall_or_ends_in_a_fall(die, at, stance):
    encounter = fight(scar(ma=6), luger(), things=[wall(6, 0, 6, 20, top=0.9)])
    assert preview(encounter, order("leap", point=(9, 10))).breaches == ("That is 4 m, and Scar leaps 3 m.",)
    assert preview(encounter, order("leap", point=(8, 10))).chance == 0.5
    who = do(encounter, order("leap", point=(8, 10)), die).combatant(1)
    assert (who.at, who.stance) == (at, stance)


def test_failed_stunts_are_a_fall_and_a_drop():
    encounter = fight(scar(), luger())
    assert do(encounter, order("acrobatics", difficulty="difficult"), 10).combatant(1).stance == "prone"
    assert do(encounter, order("acrobatics", difficulty="easy"), 1).combatant(1).stance == "standing"
    assert sheet(do(encounter, order("juggle", what="weapon"), 1), 1).weapon(encounter.rules) is None


def test_a_task_roll_takes_no_go():
    encounter = do(fight(scar(), luger()), order("task", actor=2, stat="ref", skill="athletics"), 5)
    assert "Luger succeeds at a task.\n15 against 15" in log(encounter)
    assert turn_of(encounter).acting == (1,)


def test_a_vehicle_carries_its_riders_and_covers_them():
    car = prop(3, 11, 7.4, 12.8, kind="car", material="car_body")
    encounter = fight(scar(), person("Koch", (4, 10), ref=8), luger("Light pistol", at=(25, 20)), things=[car])
    encounter = until(do(do(encounter, order("mount")), order("mount", actor=2)), 1)
    assert (metres_left(encounter, 1), metres_left(encounter, 2)) == (30, 0)
    assert defence_of(encounter, shot(1, actor=3))["cover"] == 2
    (x, y), seat = encounter.combatant(1).at, encounter.combatant(2).at
    encounter = do(encounter, Move(1, ((x + 25, y),)))
    assert encounter.combatant(2).at == pytest.approx((seat[0] + 25, seat[1]))
    who = do(encounter, order("dismount")).combatant(1)
    assert who.riding is None
    assert who.at[1] < 11
