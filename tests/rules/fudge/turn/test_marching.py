"""Armies on a river, and what a march costs in supply."""

import pytest

from maps.editing.transforms import turned
from rules.actions.movement import Move, cost_of
from rules.fudge.model.character import person
from rules.party.reach import reach_of
from tests.rules.fudge.test_examples import army
from tests.support.floors.floor_plans import area, map_of
from tests.support.fudge import allowance, ann, fight, foe, log
from tests.support.play import do
from tests.support.stage import with_value

START = (20, 10)
RIVER = area("terrain", 0, 8, 40, 12, terrain="river", flow=0)


def afloat(*things, sheet=None):
    fleet = sheet or with_value(army("Fair"), ("army", "boats"), True)
    return fight(ann(fleet, at=START), foe(army("Poor"), y=35), floor=map_of(*things).floors[0])


def cost(encounter, to):
    return cost_of(encounter, encounter.combatant(1), (START, to))


def test_a_river_is_quicker_downstream():
    encounter = afloat(RIVER)
    assert [cost(encounter, to) for to in ((23, 10), (17, 10), (20, 11))] == pytest.approx([3 / 1.2, 3 * 1.2, 1 / 1.2])
    assert cost(afloat(RIVER.but(flow=None)), (17, 10)) == pytest.approx(3 / 1.2)
    assert cost(afloat(*turned([RIVER], START, 180)), (17, 10)) == pytest.approx(3 / 1.2)


def test_the_reach_on_a_river_follows_its_flow():
    encounter = afloat(area("terrain", 0, 0, 40, 30, terrain="river", flow=0))
    left, _, right, _ = reach_of(encounter, encounter.combatant(1)).outline().bounds
    assert (20 - left, right - 20) == pytest.approx((6 / 1.2, 6 * 1.2), abs=0.15)


def test_the_flow_holds_back_no_wader_and_nobody_on_a_bridge():
    assert cost(afloat(RIVER, area("terrain", 15, 8, 25, 12, terrain="bridge")), (17, 10)) == pytest.approx(3 / 1.2)
    wading = afloat(RIVER, sheet=person())
    assert cost(wading, (17, 10)) == cost(wading, (23, 10))


def test_the_log_says_what_a_move_counts_as_where_the_ground_changes_that():
    start = afloat(area("terrain", 21, 0, 40, 20, terrain="forest"))
    moved = do(start, Move(1, ((24, 10),)))
    assert "Ann moves 4.0 m, which counts as 4.6 m." in log(moved)
    assert allowance(start).left - allowance(moved).left == pytest.approx(4.6)
    assert "Ann moves 4.0 m. " in log(do(afloat(), Move(1, ((24, 10),))))


def test_a_march_costs_supply_by_its_terrain():
    forest = area("terrain", 21, 0, 40, 20, terrain="forest")
    assert "The march costs 4.6 supply." in log(do(afloat(forest), Move(1, ((24, 10),)), anyway=True))
    assert "supply" not in log(do(afloat(sheet=person()), Move(1, ((24, 10),)), anyway=True))
