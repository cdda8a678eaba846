import math
from itertools import pairwise
from random import Random

import pytest
import shapely
from hypothesis import given, settings

from maps.model.map import Stairs, Window
from maps.queries.paths import blocked, cut, price, reach, route
from tests.support.floors.floor_plans import area, plan, prop, rectangle, seeds, spot, tangle, wall, walls_round
from tests.support.oracles.brute_force import crossing, welded

WEST, EAST = (5, 10), (15, 10)


def test_reach_in_the_open_is_a_circle():
    within = reach(plan(), (10, 10), 6, {})
    assert [within.outline().area, within.outline(3).area] == pytest.approx([36 * math.pi, 9 * math.pi], rel=0.005)
    assert within.route((16, 10)).points == ((10, 10), (16, 10))
    assert within.route((16.01, 10)) is None
    assert within.outline(0).is_empty


def test_reach_hugs_the_walls_of_a_closed_room():
    outline = reach(plan(*walls_round(2, 2, 8, 8), prop(4, 4, 5, 5)), (3, 3), 30, {}).outline()
    assert outline.bounds == pytest.approx((2, 2, 8, 8), abs=0.02)
    assert outline.area == pytest.approx(35, abs=0.3)


@pytest.mark.parametrize(
    ("fields", "passes"),
    [
        ({}, False),
        ({"door": "closed"}, False),
        ({"door": "open"}, True),
        ({"window": Window()}, False),
        ({"top": 1}, False),
        ({"bottom": 2}, True),
        ({"material": "railing"}, False),
        ({"material": "curtain"}, True),
        ({"limited": True}, False),
        ({"one_way": 1}, False),
        ({"one_way": -1}, True),
    ],
)
def test_what_a_walker_passes(fields, passes):
    floor = plan(wall(10, 0, 10, 20, **fields))
    assert (route(floor, WEST, EAST, {}) is not None) == passes
    assert blocked(floor, [WEST, EAST]) != passes
    assert reach(floor, WEST, 12, {}).outline().contains(shapely.Point(EAST)) == passes


@pytest.mark.parametrize("side", [20, 100])
@pytest.mark.parametrize("door", [3, 3.07, 3.13, 3.2])
def test_a_way_passes_a_narrow_door_and_keeps_clear_of_its_posts(door, side):
    floor = plan(wall(10, 0, 10, door), wall(10, door + 0.7, 10, side), side=side)
    way = reach(floor, WEST, side, {}).route(EAST)
    assert way.cost == pytest.approx(2 * math.dist(WEST, (10, door + 0.5)), rel=0.03 if side == 20 else 0.1)
    assert shapely.LineString(way.points).distance(shapely.Point(10, door + 0.7)) > 0.1
    assert len(way.points) <= 4


def test_nobody_gets_through_a_wall_by_stopping_on_it():
    floor = plan(wall(10, 0, 10, 20))
    for start, goal in ((WEST, EAST), (EAST, WEST)):
        assert not (route(floor, start, (10, 10), {}) and route(floor, (10, 10), goal, {}))


def test_one_walks_out_of_a_prop_and_not_into_it():
    floor = plan(prop(4, 9, 6, 11))
    assert route(floor, WEST, EAST, {}).cost == 10
    assert route(floor, EAST, WEST, {}) is None
    assert route(floor, EAST, (6, 10), {}) is None


def test_a_cliff_needs_stairs():
    roof, stairs = area("raised", 10, 0, 20, 20), Stairs(outline=rectangle(8, 2, 10, 4), to_floor=1)
    assert route(plan(roof), WEST, EAST, {}) is None
    assert route(plan(roof), EAST, WEST, {}) is None
    assert route(plan(roof, stairs), WEST, EAST, {}).cost == pytest.approx(2 * math.hypot(5, 6), rel=0.03)
    assert route(plan(roof.but(height=1), area("raised", 8, 0, 10, 20, height=0.5)), WEST, EAST, {}).cost == 10


def test_rough_ground_is_crossed_or_skirted_whichever_is_cheaper():
    floor = plan(area("terrain", 9, 6, 11, 14))
    assert route(floor, WEST, EAST, {"rubble": 1.5}).cost == pytest.approx(11)
    assert route(floor, WEST, EAST, {"rubble": 3}).cost == pytest.approx(2 + 2 * math.hypot(4, 4), rel=0.03)
    assert price(floor, [WEST, EAST], {"rubble": 3}) == pytest.approx(14)
    assert price(floor, [WEST, EAST], {"water": 3}) == 10


def test_an_army_takes_the_bridge_and_goes_further_by_road():
    river = area("terrain", 4000, 0, 4010, 9000, terrain="river")
    bridge = area("terrain", 3950, 3000, 4050, 3020, terrain="bridge")
    road = area("terrain", 900, 0, 1100, 9000, terrain="road")
    costs = {"river": math.inf, "road": 0.5}
    assert route(plan(river, side=9000), (3000, 2000), (5000, 2000), costs) is None
    way = route(plan(river, bridge, side=9000), (3000, 2000), (5000, 2000), costs)
    assert way.cost == pytest.approx(2000 * math.sqrt(2), rel=0.04)
    outline = reach(plan(road, side=9000), (1000, 4000), 1000, costs).outline()
    assert outline.bounds[3] == pytest.approx(6000, rel=0.01)


def test_cut_keeps_what_the_cost_pays_for():
    floor, costs = plan(area("terrain", 9, 0, 11, 20)), {"rubble": 2}
    way = route(floor, WEST, EAST, costs)
    part = cut(floor, way, 6, costs)
    assert (*part.points[-1], part.cost, part.length) == pytest.approx((10, 10, 6, 5))
    assert cut(floor, way, 12, costs) == way
    assert cut(floor, way, 0, costs).length == 0


def test_there_is_no_way_off_the_map_but_one_back():
    assert route(plan(), WEST, (-1, 10), {}) is None
    assert route(plan(), (-1, 10), WEST, {}).cost == 6


@settings(max_examples=20)
@given(seeds)
def test_ways_cross_no_wall_and_agree_with_the_outline(seed):
    rng = Random(seed)
    walls, start, costs = tangle(rng, rng.randint(1, 8)), spot(rng), {"rubble": rng.choice([1, 2])}
    floor, pieces = plan(*walls, area("terrain", 6, 6, 12, 14)), welded(walls)
    within = reach(floor, start, 14, costs)
    outline = within.outline()
    assert outline.is_valid
    for to in (spot(rng) for _ in range(12)):
        way = within.route(to)
        if outline.boundary.distance(shapely.Point(to)) > 0.5:
            assert (way is not None) == outline.contains(shapely.Point(to))
        if way:
            assert not any(crossing(*leg, a, b) for leg in pairwise(way.points) for _, a, b in pieces)
            assert not blocked(floor, way.points)
            assert way.cost == pytest.approx(price(floor, way.points, costs))
