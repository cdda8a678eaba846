import pytest

from maps.base.errors import Refusal
from maps.base.limits import OPEN_FLOORS
from maps.editing import edits, floors, heights, scaling, transforms
from maps.height.levels import level_of, levels, open_to
from maps.height.roofs import roof_of
from maps.height.slabs import open_air, slab_of
from maps.model.map import Floor, Map
from tests.support.floors.storeys import UPSTAIRS, YARD, box, gallery, two_storeys, walls_round, with_things


def tower(count):
    return Map(floors=tuple(Floor(id=number, name=f"Floor {number}") for number in range(1, count + 1)))


def test_floors_are_3_m_apart_and_shut_off_unless_the_map_says_otherwise():
    on = floors.with_way_between(tower(3), "stairs", box(1, 1, 3, 2), {1, 2})
    assert [(level.elevation, level.top) for level in levels(on)] == [(0, 3), (3, 6), (6, 9)]
    assert open_to(on, 2) == () and open_air(on, 2).is_empty


def test_a_cellar_leaves_the_other_floors_where_they_were():
    on = heights.with_elevation(tower(3), 2, -2.5)
    assert [(level.id, level.elevation, level.top) for level in levels(on)] == [(2, -2.5, 0), (1, 0, 6), (3, 6, 9)]
    with pytest.raises(Refusal, match="Floor 3 is at 6 m"):
        heights.with_elevation(on, 1, 5.9)


@pytest.mark.parametrize(("ceiling", "top"), [(2.0, 2.0), (2.74, 3.0), (6.0, 6.0)])
def test_a_ceiling_just_under_the_next_floor_reaches_it(ceiling, top):
    assert level_of(heights.with_ceiling(tower(2), 1, ceiling), 1).top == top


@pytest.mark.parametrize(("kind", "opening"), [("stairs", 2), ("ladder", 2), ("lift", 0)])
def test_stairs_cut_an_opening_only_in_a_slab_that_says_so(kind, opening):
    on = heights.with_stairwells(floors.with_way_between(tower(2), kind, box(1, 1, 3, 2), {1, 2}), 2, True)
    assert open_air(on, 2).area == opening


def test_a_slab_is_cut_painted_scaled_and_saved():
    on = heights.paint_slab(heights.cut_slab(two_storeys(), UPSTAIRS, box(4, 4, 6, 6)), UPSTAIRS, box(10, 8, 12, 12))
    assert slab_of(on, UPSTAIRS).area == pytest.approx(128 - 4 + 8)
    assert open_air(on, UPSTAIRS).area == pytest.approx(1000 - 132)
    assert slab_of(scaling.scaled(on, (2, 2)), UPSTAIRS).area == pytest.approx(4 * 132)
    assert Map.model_validate_json(on.model_dump_json()) == on
    assert open_to(heights.paint_slab(on, UPSTAIRS, box(-1, -1, 60, 60)), YARD) == ()


def test_the_lowest_floor_is_always_whole():
    with pytest.raises(Refusal, match="no floor below"):
        heights.cut_slab(two_storeys(), YARD, box(4, 4, 6, 6))
    assert slab_of(floors.without_floor(two_storeys(), YARD), UPSTAIRS).area == 1000


def test_a_small_room_under_the_sky_has_a_roof_and_the_gm_can_switch_any():
    on = with_things(two_storeys(), YARD, *walls_round(box(20, 2, 24, 6)), *walls_round(box(30, 2, 45, 12)))
    assert roof_of(on, YARD).area == pytest.approx(16)
    switched = heights.switch_roof(heights.switch_roof(on, YARD, (21, 3)), YARD, (31, 3))
    assert roof_of(switched, YARD).area == pytest.approx(150)
    assert heights.switch_roof(heights.switch_roof(switched, YARD, (22, 4)), YARD, (40, 5)) == on
    with pytest.raises(Refusal, match="floor above covers"):
        heights.switch_roof(on, YARD, (5, 5))


def test_a_room_that_goes_on_upwards_has_no_roof():
    assert roof_of(heights.cut_slab(two_storeys(), UPSTAIRS, box(2, 2, 10, 18)), YARD).is_empty
    assert roof_of(with_things(gallery(), YARD, *walls_round(box(2, 2, 12, 12))), YARD).is_empty


def test_a_lift_moves_on_every_floor_that_it_serves():
    on = floors.with_way_between(tower(4), "lift", box(1, 1, 3, 3), {1, 3, 4})
    moved = floors.with_stairs_paired(on, edits.replace(on.floor(1), transforms.moved(on.floor(1).stairs, 5, 0)))
    assert [{lift.outline for lift in floor.stairs} for floor in moved.floors] == [
        {box(6, 1, 8, 3)} if floor.id != 2 else set() for floor in on.floors
    ]


def test_too_many_open_floors_are_refused():
    on = tower(OPEN_FLOORS + 1)
    for floor_id in range(2, OPEN_FLOORS + 1):
        on = heights.cut_slab(on, floor_id, box(1, 1, 2, 2))
    with pytest.raises(Refusal, match=f"At most {OPEN_FLOORS} floors in a row"):
        heights.cut_slab(on, OPEN_FLOORS + 1, box(1, 1, 2, 2))
