from itertools import pairwise

import pytest

from maps.editing.gaps import close, gaps
from maps.geometry.floor import floor_geometry
from maps.model.grid import towards
from maps.model.map import Map
from maps.queries.rooms import room_at
from maps.queries.sight import sight
from tests.support.floors.floor_plans import plan, wall, walls_round


@pytest.mark.parametrize(("width", "found"), [(0, 0), (0.02, 0), (0.05, 1), (0.29, 1), (0.4, 0)])
def test_a_gap_is_three_to_thirty_centimetres(width, found):
    floor = plan(wall(10, 0, 10, 10), wall(10, 10 + width, 10, 20))
    assert [gap.at for gap in gaps(floor)] == [pytest.approx((10, 10 + width / 2))] * found


@pytest.mark.parametrize(
    "walls",
    [
        [wall(10, 0, 10, 10), wall(10, 10.2, 10, 20)],
        [wall(10, 0, 10, 10, door="closed"), wall(10.1, 10.1, 10, 20, door="closed")],
        [wall(10, 0, 10, 9.8), wall(9, 10, 11, 10), wall(10, 10.1, 10, 20)],
    ],
)
def test_closing_gaps_stops_the_leak(walls):
    floor = plan(*walls)
    closed = floor_geometry(Map(width=20, height=20, floors=(close(floor.floor, gaps(floor)),)), 1)
    assert any(sight(floor, (9.5, y)).bounds[2] > 12 for y in (9.9, 10.05))
    assert all(sight(closed, (9.5, y)).bounds[2] < 10.2 for y in (9.9, 10.05))
    assert gaps(closed) == []


def test_a_thin_pillar_and_an_empty_floor_have_no_gaps():
    assert gaps(plan(*walls_round(5, 5, 5.2, 5.2))) == gaps(plan()) == []


def test_the_end_of_a_fine_curve_is_no_gap():
    curve = [towards((10, 10), angle, 1) for angle in range(0, 180, 5)]
    assert gaps(plan(*(wall(*a, *b) for a, b in pairwise(curve)))) == []


def test_a_room_ends_at_full_walls_doors_and_the_edge():
    floor = plan(
        wall(8, 0.02, 8, 4),
        wall(8, 4, 8, 5, door="open"),
        wall(8, 5.02, 8, 10),
        wall(0, 10, 8, 10),
        wall(4, 0, 4, 10, top=1),
    )
    assert [room_at(floor, at).area for at in ((2, 2), (15, 15), (-1, 2))] == pytest.approx([80, 320, 0])


def test_a_room_leaves_out_the_rooms_inside_it():
    assert room_at(plan(*walls_round(5, 5, 10, 10)), (1, 1)).area == pytest.approx(375)
    assert room_at(plan(), (1, 1)).area == 400
