from rules.engine.apply import preview
from tests.support.floors.floor_plans import wall
from tests.support.fnff import (
    fight,
    loaded,
    log,
    luger,
    order,
    scar,
    wounds,
)
from tests.support.play import do


def test_a_grenade_that_misses_scatters_up_to_a_wall():
    encounter = fight(scar("Grenade"), luger(at=(23, 12)), luger(at=(25, 10)), things=[wall(24, 0, 24, 30)])
    encounter = do(encounter, order("throw_grenade", point=(20, 10)), 1, 1, 10, 3, 3, 25, 5, 1, 5)
    assert (wounds(encounter, 2), wounds(encounter, 3), loaded(encounter)) == ([("torso", "serious")], [], 2)
    assert "The brick wall is not harmed." in log(encounter)
    assert "it scatters 3.9 m" in log(encounter)


def test_an_area_with_nobody_in_it_says_so():
    assert "Nobody is in the way." in preview(fight(scar("Shotgun"), luger()), order("shoot", point=(5, 20))).notes
    encounter = do(fight(scar("Grenade", athletics=9), luger()), order("throw_grenade", point=(10, 20)), 10)
    assert "The blast catches nobody." in log(encounter)


def test_a_grenade_needs_a_hand_and_a_clear_throw():
    encounter = fight(scar("Knife", "Grenade"), luger(), things=[wall(10, 0, 10, 30)])
    assert len(preview(encounter, order("throw_grenade", point=(20, 10))).breaches) == 2
