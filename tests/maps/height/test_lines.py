import math
from random import Random

import pytest
import shapely

from maps.editing import edits, heights
from maps.geometry.floor import floor_geometry
from maps.height.drops import floor_under
from maps.height.roofs import roof_of
from maps.height.side_view import side_view
from maps.height.stack import between
from maps.model.body import EYE, HEIGHT, OUTLINE, STANCES, Body
from maps.model.map import Floor, Lamp, Map, Prop, Wall
from maps.queries import paths
from maps.queries.cover import from_blast, line_of_fire, sees
from maps.queries.light import pool_of
from maps.queries.sight import sight
from rules.battlefield.lighting.light import lighting_on
from rules.engine.apply import new_encounter
from tests.support.floors.storeys import UPSTAIRS, YARD, box, gallery, two_storeys, walls_round, with_things
from tests.support.oracles.rays_in_space import Block


def unroofed(block):
    """The block's map, without the roofs of any rooms that its walls happen to make."""
    on = block.map
    for floor in on.floors:
        while not (roof := roof_of(on, floor.id)).is_empty:
            on = heights.switch_roof(on, floor.id, roof.representative_point().coords[0])
    return on


def in_the_clear(block, on, floor, margin):
    """A spot away from every wall and edge, where a figure need not tuck its arms in, and in no crate."""
    edges = [(a, b) for a, b, _, _ in block.upright] + [(wall.a, wall.b) for any_ in on.floors for wall in any_.walls]
    edges += [(side.a, side.b) for _, rings in block.level for ring in rings for side in walls_round(ring)]
    taken = shapely.MultiLineString(edges) | shapely.Polygon(on.floor(floor).props[0].outline)
    return next(spot for spot in iter(block.spot, None) if taken.distance(shapely.Point(spot)) > margin)


@pytest.mark.parametrize("seed", range(8))
def test_cover_between_floors_agrees_with_rays(seed):
    block = Block(random := Random(seed))
    on, shares = unroofed(block), set()
    for _ in range(25):
        start, end = random.sample([1, 2, 3], 2)
        shooter = Body(in_the_clear(block, on, start, 0.01), random.choice(STANCES), id=1)
        (x, y), at = shooter.at, in_the_clear(block, on, end, 0.3)
        target = Body(at, random.choice(STANCES), math.degrees(math.atan2(at[1] - y, at[0] - x)), id=2)
        line = line_of_fire(between(on, start, end), shooter, target)

        apart, squeeze = math.dist(at, shooter.at), HEIGHT[target.stance] / 1.8
        eye_z, feet = block.heights[start - 1] + EYE[shooter.stance], block.heights[end - 1]
        for location, (left, right, bottom, top) in OUTLINE.items():
            rays = [
                block.clear(
                    shooter.at,
                    eye_z,
                    (at[0] - across * (at[1] - y) / apart, at[1] + across * (at[0] - x) / apart),
                    feet + squeeze * (bottom + (top - bottom) * (row + 0.5) / 10),
                )
                for across in (-0.25, -0.15, -0.05, 0.05, 0.15, 0.25)
                for row in range(10)
                if left < across < right
            ]
            assert line.exposed[location] == pytest.approx(sum(rays) / len(rays), abs=0.11)
        assert line.distance == pytest.approx(math.hypot(apart, feet - block.heights[start - 1]))
        assert sees(between(on, start, end), shooter, [target]) == [line.seen]
        shares.add(line.hidden)
    assert len(shares) > 1


@pytest.mark.parametrize("seed", range(8))
def test_the_ground_seen_of_another_floor_agrees_with_rays(seed):
    block = Block(random := Random(seed))
    on, answers = unroofed(block), set()
    for start, end in ((1, 2), (2, 1), (3, 1), (1, 3), (3, 2)):
        eye, stance = in_the_clear(block, on, start, 0.01), random.choice(STANCES)
        seen = sight(between(on, start, end), eye, EYE[stance], 1.2)
        for point in (block.spot() for _ in range(100)):
            if not floor_geometry(on, end).standing.at(point):
                clear = block.clear(eye, block.heights[start - 1] + EYE[stance], point, block.heights[end - 1] + 1.2)
                assert shapely.intersects_xy(seen, *point) == clear
                answers.add(clear)
    assert answers == {True, False}


@pytest.mark.parametrize("seed", range(6))
def test_the_light_of_lamps_on_all_floors_agrees_with_rays(seed):
    block = Block(random := Random(seed))
    on, answers = unroofed(block), set()
    lamps = {
        floor: Lamp(at=in_the_clear(block, on, floor, 0.01), height=random.uniform(0.3, 2.5), bright=7, dim=13)
        for floor in (1, 2, 3)
    }
    night = on.but(floors=tuple(edits.add(floor.but(ambient="dark"), [lamps[floor.id]]) for floor in on.floors))
    for floor in lamps:
        light = lighting_on(new_encounter("fnff", night), floor)
        for point in (in_the_clear(block, on, floor, 0.01) for _ in range(40)):
            reaching = [
                math.dist(lamp.at, point)
                for own, lamp in lamps.items()
                if block.clear(lamp.at, block.heights[own - 1] + lamp.height, point, block.heights[floor - 1] + 1.2)
            ]
            nearest = min(reaching, default=math.inf)
            if abs(nearest - 13) > 0.1:
                assert light.level_at(point) == ("bright" if nearest <= 7 else "dim" if nearest <= 13 else "dark")
                answers.add(light.level_at(point))
    assert answers == {"bright", "dim", "dark"}


def test_floors_with_whole_slabs_are_asked_one_by_one():
    on = Map(floors=(Floor(id=1), Floor(id=2)))
    assert between(on, 2, 2) is floor_geometry(on, 2)
    assert between(house := two_storeys(), UPSTAIRS, UPSTAIRS) is floor_geometry(house, UPSTAIRS)


def test_obstacles_are_named_with_their_floor():
    on = with_things(two_storeys(), YARD, Prop(kind="car", outline=box(28, 9, 29.5, 11)))
    guard = Body((29.7, 10), id=3, floor=YARD)
    line = line_of_fire(between(on, UPSTAIRS, YARD), Body((9.5, 10), id=1), Body((30, 10), id=2), [guard])
    assert [(thing.label, thing.floor) for thing in line.obstacles] == [
        ("window", UPSTAIRS),
        ("car", YARD),
        ("someone", YARD),
    ]


def test_a_roof_hides_whoever_is_under_it_until_it_is_switched_off():
    on = with_things(gallery(), YARD, *walls_round(box(6.5, 4, 18, 16)))
    sniper, target = Body((5.5, 10), id=1), Body((15, 10), id=2)
    line = line_of_fire(between(on, UPSTAIRS, YARD), sniper, target)
    assert not line.seen and [thing.kind for thing in line.obstacles] == ["roof"]
    assert floor_under(on, UPSTAIRS, (15, 10), roofs_hold=True) == UPSTAIRS
    assert line_of_fire(between(heights.switch_roof(on, YARD, (15, 10)), UPSTAIRS, YARD), sniper, target).hidden == 0


def test_a_tree_comes_up_through_open_air_but_a_pillar_stops_at_the_slab():
    on = heights.paint_slab(gallery(), UPSTAIRS, box(20, 0, 30, 20))
    tree, pillar = Prop(kind="tree", outline=box(12, 9, 13, 11), height=8), Prop(outline=box(2, 4, 4, 5), height=8)
    geometry = between(with_things(on, YARD, tree, pillar), UPSTAIRS, UPSTAIRS)
    assert sees(geometry, Body((3, 10)), [Body((25, 10)), Body((3, 1))]) == [False, True]


def test_a_slab_is_cover_from_a_blast():
    under, beside = (from_blast(between(gallery(), YARD, UPSTAIRS), (x, 10), [Body((5, 10))])[0] for x in (4, 10))
    assert not any(under.unshielded.values()) and under.obstacles[0].kind == "slab"
    assert beside.unshielded["head"] == 1


def test_light_spills_over_the_edge_of_a_gallery_but_not_under_it():
    lit = pool_of(between(gallery(), UPSTAIRS, YARD), Lamp(at=(5, 10))).ground
    assert [shapely.intersects_xy(lit, x, 10) for x in (5, 6.5, 7, 12, 14)] == [False, False, True, True, False]


def test_nobody_walks_on_open_air():
    geometry = floor_geometry(heights.cut_slab(Map(floors=(Floor(id=1), Floor(id=2))), 2, box(8, 4, 12, 16)), 2)
    assert paths.route(geometry, (5, 10), (10, 10), {}) is None
    assert paths.length_of(paths.route(geometry, (5, 10), (15, 10), {}).points) > 17


def test_the_side_view_cuts_the_house_along_the_shot():
    view = side_view(between(two_storeys(), UPSTAIRS, YARD), Body((9.5, 10)), Body((29.5, 10)))
    assert (view.length, view.shooter_feet, view.eye, view.target_feet, view.target_head) == (20, 3, 4.65, 0, 1.8)
    assert [
        (thing.label, round(thing.end, 2), round(thing.bottom, 2), round(thing.top, 2)) for thing in view.things
    ] == [
        ("floor", 0.5, 3, 3),
        ("brick wall", 0.5, 0, 3),
        ("brick wall", 0.5, 3, 3.9),
        ("window", 0.5, 3.9, 5.1),
        ("brick wall", 0.5, 5.1, 5.65),
    ]


def test_a_door_downstairs_leaves_alone_the_light_between_two_upper_floors():
    door, lamp = Wall(a=(9, 8), b=(9, 12), door="closed"), Lamp(at=(7, 10), bright=7, dim=13)
    on = Map(width=20, height=20, floors=(edits.add(Floor(), [door]), Floor(id=2), Floor(id=3)))
    for floor in (2, 3):
        on = heights.cut_slab(on, floor, box(8, 8, 12, 12))
    opened = on.with_floor(edits.replace(on.floors[0], [on.floors[0].walls[0].but(door="open")]))
    pools = {floor: [pool_of(between(each, 3, floor), lamp).ground for each in (on, opened)] for floor in (1, 2)}
    assert pools[2][0] is pools[2][1]
    assert not pools[2][0].is_empty
    assert pools[1][0] is not pools[1][1]
