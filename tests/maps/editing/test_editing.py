"""The geometry behind the editor: snapping, picking, openings, transforms and floors."""

import math
import random

import pytest
import shapely
from hypothesis import given

from maps.base.errors import Refusal
from maps.editing import edits, floors, openings, tagging, transforms
from maps.editing.outlines import TurnedBox, circle, dragged_box, prop_in
from maps.editing.picking import alike, points_of, thing_index
from maps.editing.snapping import Snap, snap, snap_middle
from maps.model.map import Grid, Label, Stairs, Window
from tests.support.floors.floor_plans import area, map_of, prop, rectangle, seeds, spot, tangle, wall, walls_round


def floor_of(*things):
    return map_of(*things).floors[0]


def spans(floor):
    return sorted((*sorted((piece.a, piece.b)), bool(piece.door or piece.window)) for piece in floor.walls)


@pytest.mark.parametrize(
    ("point", "fineness", "expected"),
    [
        ((8.1, 7.8), "half", Snap((8, 8), "grid")),
        ((8.45, 7.8), "half", Snap((8.5, 8), "half grid")),
        ((8.45, 7.8), "whole", Snap((8, 8), "grid")),
        ((8.45, 7.8), "off", Snap((8.45, 7.8))),
        ((2.1, 3.2), "half", Snap((2.2, 3.3), "wall end")),
        ((4.1, 3.2), "half", Snap((4, 3.3), "wall")),
        ((4.1, 3.2), "off", Snap((4.1, 3.3), "wall")),
    ],
)
def test_wall_ends_come_before_walls_and_walls_before_the_grid(point, fineness, expected):
    assert snap(floor_of(wall(2.2, 3.3, 6.2, 3.3)), Grid(), point, 0.2, fineness) == expected


def test_snapping_follows_an_offset_grid_hexes_and_no_grid():
    assert snap(floor_of(), Grid(cell=1.5, offset=(0.2, 0.1)), (3.3, 1.5), 0.2).at == (3.2, 1.6)
    assert snap(floor_of(), Grid(kind="hex_rows"), (2.1, 0.1), 0.2) == Snap((2, 0), "half grid")
    assert snap(floor_of(), Grid(kind="none"), (2.1, 0.1), 0.2) == Snap((2.1, 0.1))
    assert snap_middle(Grid(), (2.1, 3.9), "whole").at == (2.5, 3.5)


@given(seeds)
def test_the_wall_picked_is_the_nearest_in_reach(seed):
    rng = random.Random(seed)
    floor, point = floor_of(*tangle(rng, 30)), spot(rng)
    apart = {w.id: shapely.LineString([w.a, w.b]).distance(shapely.Point(point)) for w in floor.walls if w.a != w.b}
    picked = thing_index(floor).wall_at(point, 1.0)
    assert (apart[picked.id] if picked else 1.0) == pytest.approx(min(1.0, *apart.values()), abs=1e-5)


def test_picking_reaches_whatever_lies_under_something_larger():
    floor = floor_of(
        area("terrain", 2, 2, 4, 4), area("ground", 0, 0, 9, 9), prop(5, 5, 6, 6), Label(at=(8, 8), text="Cellar")
    )
    picked = [thing_index(floor).thing_at(at, 0.1) for at in ((3, 3), (1, 1), (5.5, 5.5), (8.2, 8), (15, 15))]
    assert [thing and thing.id for thing in picked] == [1, 2, 3, 4, None]
    assert [thing.id for thing in thing_index(floor).things_in((1.5, 1.5), (5.2, 5.2))] == [1, 3]


def test_alike_tells_doors_from_walls_and_low_from_full():
    floor = floor_of(wall(0, 0, 1, 0), wall(1, 0, 2, 0, door="open"), wall(2, 0, 3, 0, top=1), wall(3, 0, 4, 0))
    assert [thing.id for thing in alike(floor, floor.walls[:1])] == [1, 4]


def test_a_room_built_against_another_leaves_the_door_between_them_open():
    floor = floor_of(wall(4, 0, 4, 1), wall(4, 1, 4, 2, door="open"), wall(4, 2, 4, 3))
    built = openings.build(floor, wall(0, 0, 0, 0), ((4, 5), (4, -1)))
    assert spans(built) == sorted([*spans(floor), ((4, -1), (4, 0), False), ((4, 3), (4, 5), False)])
    assert openings.build(built, wall(0, 0, 0, 0), ((4, 0), (4, 4))) is built


def test_a_full_wall_may_be_built_along_a_low_one():
    assert len(openings.build(floor_of(wall(0, 0, 4, 0, top=1)), wall(0, 0, 0, 0), ((0, 0), (4, 0))).walls) == 2


def test_a_door_cuts_doubled_walls_and_runs_over_their_joints():
    floor = floor_of(wall(0, 0, 3, 0), wall(6, 0, 3, 0, one_way=1), wall(0, 0, 6, 0))
    span = openings.span_at(floor, floor.walls[0], 3, 1)
    cut = openings.cut(floor, floor.walls[0], span, door="closed")
    before, after = ((0, 0), (2.5, 0), False), ((3.5, 0), (6, 0), False)
    assert spans(cut) == [before, before, ((2.5, 0), (3.5, 0), True), after, after]
    assert [(piece.a, piece.b) for piece in cut.walls if piece.one_way] == [((6, 0), (3.5, 0))]


def test_a_door_keeps_inside_its_wall_and_off_its_neighbour():
    floor = floor_of(wall(0, 0, 3, 0), wall(3, 0, 4, 0, window=Window()), wall(9, 9, 9.6, 9))
    assert openings.span_at(floor, floor.walls[0], 0.1, 1) == (0, 1)
    assert openings.span_at(floor, floor.walls[0], 2.9, 1) == (2, 3)
    assert openings.span_at(floor, floor.walls[2], 0.3, 1) == pytest.approx((0, 0.6))


@given(seeds)
def test_cutting_a_slanted_wall_leaves_no_crack(seed):
    rng = random.Random(seed)
    floor = floor_of(wall(*spot(rng), *spot(rng)))
    (whole,) = floor.walls
    span = openings.span_at(floor, whole, rng.uniform(0, math.dist(whole.a, whole.b)), 1)
    pieces = openings.cut(floor, whole, span, door="closed").walls
    merged = shapely.line_merge(shapely.MultiLineString([(piece.a, piece.b) for piece in pieces]))
    assert {merged.coords[0], merged.coords[-1]} == {whole.a, whole.b}
    assert merged.length == pytest.approx(math.dist(whole.a, whole.b))


def test_a_door_slides_no_further_than_its_wall():
    floor = floor_of(wall(0, 0, 2, 0), wall(2, 0, 3, 0, door="closed"), wall(6, 0, 3, 0))
    slid = edits.replace(floor, openings.slid(floor, floor.walls[1], 50))
    assert spans(slid) == [((0, 0), (4.95, 0), False), ((4.95, 0), (5.95, 0), True), ((5.95, 0), (6, 0), False)]


def test_a_round_room_has_a_side_facing_each_way():
    outline = shapely.Polygon(circle((5, 5), 3, 1))
    assert outline.bounds == pytest.approx((2, 2, 8, 8))


def test_a_dragged_car_lies_the_long_way_and_a_line_keeps_the_usual_width():
    assert dragged_box("car", (0, 0), (2, 5), 0) == TurnedBox((1, 2.5), pytest.approx(5), pytest.approx(2), 90)
    assert dragged_box("bar", (0, 0), (6, 0), 0) == TurnedBox((3, 0), 6, 0.8, 0)


def test_turning_there_and_back_changes_nothing():
    things = [*walls_round(1, 1, 5, 3), prop(6, 6, 7, 9)]
    there = transforms.turned(things, transforms.middle_of(things), 15)
    back = transforms.turned(there, transforms.middle_of(there), -15)
    assert there[-1].facing == 15
    for old, new in zip(things, back, strict=True):
        assert max(map(math.dist, points_of(old), points_of(new))) < 1e-5


def test_a_turned_prop_stays_a_rectangle_when_a_corner_is_dragged():
    floor = floor_of(prop_in("car", TurnedBox((5, 5), 4, 2, 30)))
    fixed, _, corner, _ = transforms.handles_of(floor.props[0])
    (car,) = transforms.reshaped(floor, floor.props, corner, TurnedBox(fixed, 0, 0, 30).point(6, 3))
    assert shapely.Polygon(car.outline).area == pytest.approx(18, abs=1e-4)
    assert car.outline[0] == pytest.approx(fixed, abs=1e-5)


def test_stairs_move_and_go_at_both_ends():
    on = floors.with_new_floor(map_of(), floor_of())
    drawn = edits.add(on.floors[0], [Stairs(outline=rectangle(1, 1, 2, 4), to_floor=2)])
    on = floors.with_stairs_paired(on, drawn)
    on = floors.with_stairs_paired(on, edits.replace(on.floors[1], transforms.moved(on.floors[1].stairs, 3, 0)))
    ends = [(flight.outline, flight.to_floor) for floor in on.floors for flight in floor.stairs]
    assert ends == [(rectangle(4, 1, 5, 4), 2), (rectangle(4, 1, 5, 4), 1)]
    assert floors.with_stairs_paired(on, edits.remove(on.floors[0], {1})).floors[1].stairs == ()
    assert floors.without_floor(on, 2).floors[0].stairs == ()
    with pytest.raises(Refusal, match="at least one floor"):
        floors.without_floor(map_of(), 1)


def test_presets_leave_nothing_of_what_the_wall_was():
    odd = wall(0, 0, 1, 0, id=7, material="glass", door="locked", secret=True, limited=True, one_way=1, bottom=2)
    assert tagging.PRESETS[0].apply(odd) == wall(0, 0, 1, 0, id=7)
    assert tagging.PRESETS[1].apply(odd.but(material="stone")) == wall(0, 0, 1, 0, id=7, top=1, material="stone")
