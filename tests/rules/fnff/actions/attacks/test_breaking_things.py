import pytest

from maps.model.map import Window
from rules.engine.apply import preview
from tests.support.floors.floor_plans import prop, wall
from tests.support.fnff import (
    fight,
    log,
    luger,
    order,
    scar,
    sheet,
    shot,
    wait_for,
)
from tests.support.play import do


@pytest.mark.parametrize(
    ("thing", "seen"),
    [
        (wall(10, 9, 10, 11, door="closed", material="wood"), "The door gives way"),
        (wall(10, 9, 10, 11, door="closed", material="wood", secret=True), "The wall gives way"),
        (prop(10, 9, 11, 11), "The crate is wrecked"),
    ],
)
def test_what_breaks_is_told_for_onlookers_with_its_place(thing, seen):
    encounter = fight(scar("Hunting rifle"), luger(), things=[thing])
    encounter = do(encounter, order("break_something", thing=1, point=(10, 10)), 10, 30)
    assert [(event.effect, event.path) for event in encounter.log.events() if event.effect] == [(seen, ((10, 10),))]


def test_a_door_wears_down_and_then_hides_nobody():
    encounter = fight(scar(), luger(), things=[wall(10, 9, 10, 11, door="closed", material="wood")])
    encounter = do(encounter, order("break_something", thing=1, fire="one"), 1, 18)
    assert encounter.map.floor(1).walls[0].damage == 13
    assert preview(encounter, shot()).refusal
    mended = do(wait_for(encounter, 1), order("repair", thing=1, difficulty="easy"), 5, anyway=True)
    assert mended.map.floor(1).walls[0].damage == 0
    encounter = do(encounter, order("break_something", thing=1), 1, 7)
    assert not encounter.map.floor(1).walls
    assert not preview(encounter, shot()).refusal


def test_a_broken_wall_loses_a_metre():
    encounter = fight(scar("Hunting rifle"), luger(), things=[wall(10, 0, 10, 20, material="plasterboard")])
    encounter = do(encounter, order("break_something", thing=1, point=(10, 10)), 1, 17)
    assert [(piece.a[1], piece.b[1]) for piece in encounter.map.floor(1).walls] == [(0, 9.5), (10.5, 20)]


def test_a_broken_window_leaves_its_sill_and_lintel():
    encounter = fight(scar("Hunting rifle"), luger(), things=[wall(10, 9, 10, 11, window=Window())])
    encounter = do(encounter, order("break_something", thing=1), 1, 5)
    assert [(piece.bottom, piece.top, piece.window) for piece in encounter.map.floor(1).walls] == [
        (0, None, Window(sill=0.9, head=2.1, broken=True))
    ]


def test_a_prop_can_be_hacked_apart_but_hardly_kicked():
    encounter = fight(scar("Sword"), luger(), things=[prop(6, 9.5, 7, 10.5)])
    assert not do(encounter, order("break_something", thing=1), 5, 5, 13, 12).map.floor(1).props
    assert "is not harmed" in log(do(encounter, order("break_something", thing=1, technique="kick"), 5, 5, 12, 12))
    assert sheet(encounter, 1).weapon(encounter.rules).ready
