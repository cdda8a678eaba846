import gc
import weakref
from random import Random

from hypothesis import given

from maps.editing import edits
from maps.geometry.floor import floor_geometry, uncached_floor_geometry
from maps.geometry.walls import ends_of, ends_of_floor
from maps.model.map import Label, Prop
from maps.queries.sight import sight
from tests.support.floors.floor_plans import area, clutter, map_of, plan, seeds, tangle, wall


def listed(floor):
    panels = floor.panels
    return sorted(zip(panels.numbers.T.tolist(), panels.flags.tolist(), panels.owner.tolist(), strict=True))


@given(seeds)
def test_a_derived_geometry_equals_one_prepared_from_nothing(seed):
    rng = Random(seed)
    walls = tangle(rng, 30, varied=True)
    rng.shuffle(walls)
    map = map_of(*walls[:20], *clutter(rng))
    floor_geometry(map, 1)
    for spare in walls[20:]:
        floor = map.floor(1)
        old = rng.choice(floor.walls)
        changes = [
            edits.add(floor, [spare]),
            edits.add(floor, clutter(rng)),
            edits.remove(floor, [old.id]),
            floor.but(walls=(*floor.walls[1:], floor.walls[0])),
            edits.replace(floor, [old.but(door="open")]),
            edits.replace(floor, [old.but(a=spare.a)]),
        ]
        map = map.with_floor(rng.choice(changes))
        assert listed(floor_geometry(map, 1)) == listed(uncached_floor_geometry(map, 1))
        assert ends_of_floor(map.floor(1).walls).tolist() == ends_of(map.floor(1).walls).tolist()


def test_two_versions_of_a_floor_are_kept_side_by_side():
    closed = map_of(wall(10, 0, 10, 20, door="closed"))
    opened = closed.with_floor(edits.replace(closed.floor(1), [closed.floor(1).walls[0].but(door="open")]))
    first, second = floor_geometry(closed, 1), floor_geometry(opened, 1)
    assert floor_geometry(closed, 1) is first
    assert floor_geometry(opened, 1) is second
    assert [round(sight(geometry, (5, 5)).area) for geometry in (first, second)] == [200, 400]


def test_a_label_keeps_the_answers_and_a_new_size_does_not():
    map = map_of(wall(10, 0, 10, 5))
    seen = sight(floor_geometry(map, 1), (5, 5))
    labelled = map.with_floor(edits.add(map.floor(1), [Label(at=(1, 1), text="Bar")]))
    assert floor_geometry(labelled, 1).floor is labelled.floor(1)
    assert sight(floor_geometry(labelled, 1), (5, 5)) is seen
    assert sight(floor_geometry(map.but(width=40), 1), (5, 5)).bounds[2] > 39


def test_old_geometry_is_let_go_without_the_collector():
    first = floor_geometry(map_of(wall(1, 1, 2, 2)), 1)
    sight(first, (5, 5))
    panels = weakref.ref(first.panels)
    del first
    gc.disable()
    try:
        for x in range(20):
            floor_geometry(map_of(wall(x, 1, 2, 2)), 1)
        assert panels() is None
    finally:
        gc.enable()


def test_the_highest_ground_counts():
    floor = plan(area("raised", 2, 2, 6, 6, height=5), area("raised", 0, 0, 10, 10, height=1))
    assert [floor.elevation(point) for point in ((3, 3), (6, 6), (8, 8), (12, 12))] == [5, 5, 1, 0]


def test_things_with_no_size_or_a_twisted_outline_do_no_harm():
    flat, twisted = ((1, 1), (2, 2), (3, 3)), ((8, 8), (10, 10), (10, 8), (8, 10))
    seen = sight(plan(wall(3, 3, 3, 3), Prop(outline=flat), Prop(outline=twisted, height=3)), (2, 9), 1.65, 0.3)
    assert seen.is_valid
    assert 300 < seen.area < 400
