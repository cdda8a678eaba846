import math
from random import Random

import numpy as np
import pytest
import shapely
from hypothesis import given

from maps.geometry.sweep import sight_outline
from maps.geometry.viewpoint import off_walls
from maps.model.grid import towards
from maps.model.map import Window
from maps.queries.sight import frame, sight, sight_within, view, view_in_parts
from tests.support.floors.floor_plans import (
    SIDE,
    area,
    awkward_spots,
    clutter,
    plan,
    prop,
    seeds,
    spot,
    tangle,
    wall,
    walls_round,
)
from tests.support.oracles.brute_force import Rays, holds, shadow_union, welded


def shows(shape, x, y):
    return bool(shapely.contains_xy(shape, x, y))


@given(seeds)
def test_solid_walls_agree_with_a_union_of_shadows(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 25))
    floor, segments = plan(*walls), [(a, b) for _, a, b in welded(walls)]
    for eye in awkward_spots(rng, walls):
        seen = sight(floor, eye)
        assert seen.is_valid
        assert (seen ^ shadow_union(segments, off_walls(floor, eye), SIDE, SIDE)).area < 1e-4


@pytest.mark.parametrize("limited", [False, True])
def test_taking_walls_in_rings_misses_none(limited):
    rng = Random(1)
    starts = [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(900)]
    walls = [wall(x, y, x + rng.uniform(-2, 2), y + rng.uniform(-2, 2), limited=limited) for x, y in starts]
    floor, rays = plan(*walls, side=100), Rays(plan().floor)
    rays.pieces = [(piece, piece.a, piece.b) for piece in walls]
    seen = sight(floor, (50, 50))
    for corner in shapely.get_coordinates(seen.buffer(-0.04))[::12]:
        assert rays.clear((50, 50), 1, corner, 1)
    for x, y in shapely.get_coordinates(seen.buffer(0.04, join_style="bevel"))[::12]:
        assert not (0 < x < 100 and 0 < y < 100 and rays.clear((50, 50), 1, (x, y), 1))


@given(seeds)
def test_heights_and_kinds_of_wall_agree_with_single_rays(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 14), varied=True)
    floor = plan(*walls, *clutter(rng))
    rays = Rays(floor.floor)
    for at in awkward_spots(rng, walls):
        if any(holds(smoke, at) for smoke in rays.smoke):
            continue
        eye, height = rng.choice([1.65, 1.0, 0.3]), rng.choice([1.65, 1.65, 1.0, 0.3])
        seen = sight(floor, at, eye, height)
        assert seen.is_valid
        assert view(floor, at, eye, rng.uniform(0, 360)).is_valid
        for point in (spot(rng) for _ in range(40)):
            clear = rays.clear(off_walls(floor, at), rays.ground(at) + eye, point, rays.ground(point) + height)
            assert shows(seen, *point) == clear or seen.boundary.distance(shapely.Point(point)) < 1e-3


def ring_of_walls(corners, **fields):
    return [wall(*corners[index - 1], *corner, **fields) for index, corner in enumerate(corners)]


@given(seeds)
def test_closed_rings_of_any_shape_agree_with_single_rays_from_inside_and_out(seed):
    rng, walls = Random(seed), []
    for _ in range(rng.randint(1, 4)):
        middle, angles = spot(rng), [rng.uniform(0, 360) for _ in range(rng.randint(3, 7))]
        # In order they make a ring that runs either way round; out of order, one that crosses itself.
        angles = rng.choice([sorted(angles), sorted(angles, reverse=True), angles])
        ring = ring_of_walls([towards(middle, angle, rng.uniform(1, 6)) for angle in angles])
        odd = rng.choice([{}, {}, {}, {"limited": True}, {"one_way": 1}, {"door": "open"}, {"top": 1.0}])
        walls += [ring[0].but(**odd), *ring[1:]]
    floor = plan(*walls)
    rays = Rays(floor.floor)
    for at in awkward_spots(rng, walls):
        seen = sight(floor, at)
        assert seen.is_valid
        for point in (spot(rng) for _ in range(30)):
            clear = rays.clear(off_walls(floor, at), 1.65, point, 1.65)
            assert shows(seen, *point) == clear or seen.boundary.distance(shapely.Point(point)) < 1e-3


@pytest.mark.parametrize("eye", [(60, 60), (3, 110), (119.5, 60)])
def test_sight_far_across_a_field_of_crates_agrees_with_a_union_of_shadows(eye):
    rng = Random(2)
    # The heap round the middle hides little, so most of what is seen comes from the later batches.
    middles = [(rng.uniform(61, 64), rng.uniform(61, 64), 0.5) for _ in range(30)]
    middles += [(rng.uniform(2, 118), rng.uniform(2, 118), rng.uniform(0.2, 1)) for _ in range(150)]
    crates = [[towards((x, y), x * y + 90 * n, size) for n in range(4)] for x, y, size in middles]
    walls = [piece for crate in crates for piece in ring_of_walls(crate)]
    ends = np.array([(*piece.a, *piece.b) for piece in walls]).T - np.array(eye * 2)[:, None]
    seen = sight_outline(ends, np.zeros(len(walls), bool), frame(eye, (0, 0, 120, 120))).shape(eye)
    assert seen.is_valid
    assert (seen ^ shadow_union([(piece.a, piece.b) for piece in walls], eye, 120, 120)).area < 1e-4


@given(seeds)
def test_sight_within_a_radius_is_sight_cut_to_a_circle(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 14), varied=True)
    floor = plan(*walls, *clutter(rng))
    for at in awkward_spots(rng, walls):
        radius, eye, height = rng.choice([0.5, 3, 8, 40]), rng.choice([1.65, 2.5]), rng.choice([1.65, 0.3])
        lit, seen = sight_within(floor, at, radius, eye, height), sight(floor, at, eye, height)
        inner, outer = (shapely.Point(off_walls(floor, at)).buffer(radius * share, 64) for share in (0.998, 1.001))
        assert lit.is_valid
        assert ((seen & inner) - lit).area < 1e-3
        assert (lit - (seen & outer)).area < 1e-3


def test_nothing_is_seen_within_no_radius():
    assert sight_within(plan(), (5, 5), 0).is_empty


@given(seeds)
def test_the_parts_of_a_view_make_up_the_view(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 10), varied=True)
    floor, at, facing = plan(*walls, *clutter(rng)), spot(rng), rng.choice([None, 70])
    assert (shapely.union_all(view_in_parts(floor, at, 1.0, facing)) ^ view(floor, at, 1.0, facing)).area < 1e-6


@pytest.mark.parametrize("eye", [(10, 7), (10, 10), (10, 0), (10, 20)])
def test_an_eye_on_a_wall_sees_one_side(eye):
    assert sight(plan(wall(10, 0, 10, 10), wall(10, 10, 10, 20)), eye).area == pytest.approx(200)


@pytest.mark.parametrize(("crack", "leaks"), [(0.029, False), (0.03, False), (0.04, True)])
def test_ends_within_three_centimetres_are_welded(crack, leaks):
    floor = plan(wall(10, 0, 10, 10), wall(10, 10 + crack, 10, 20))
    assert (sight(floor, (9, 10)).area > 200.001) == leaks


@pytest.mark.parametrize(
    ("fields", "seen"),
    [
        ({}, False),
        ({"door": "locked"}, False),
        ({"door": "open"}, True),
        ({"window": Window()}, True),
        ({"top": 1.2}, True),
        ({"bottom": 2.0}, True),
        ({"material": "railing"}, True),
        ({"material": "curtain"}, False),
        ({"one_way": 1}, False),
        ({"one_way": -1}, True),
        ({"limited": True}, True),
    ],
)
def test_what_sight_passes(fields, seen):
    assert shows(sight(plan(wall(10, 0, 10, 20, **fields)), (5, 5)), 15, 5) == seen


def test_sight_goes_into_a_wood_and_not_through_it():
    seen = sight(plan(*walls_round(8, 2, 12, 8, limited=True)), (2, 5))
    assert shows(seen, 11, 5)
    assert not shows(seen, 13, 5)


def test_facing_keeps_the_front_half():
    assert sight(plan(), (5, 8), facing=90).bounds == pytest.approx((0, 8, 20, 20))


def test_inside_smoke_one_sees_two_metres():
    assert sight(plan(area("smoke", 2, 2, 18, 18)), (10, 10)).area == pytest.approx(math.pi * 4, rel=0.02)


def test_an_eye_off_the_map_sees_only_the_map():
    assert sight(plan(), (-5, 30)).area == pytest.approx(400)


def test_the_view_shows_a_wall_and_nothing_behind_it():
    assert view(plan(*walls_round(5, 5, 15, 9)), (6, 6), 1.65).bounds == pytest.approx((4.88, 4.88, 15.12, 9.12))


def test_the_view_shows_the_whole_of_what_blocks_it():
    floor = plan(prop(8, 4, 10, 6, height=2), prop(14, 4.5, 15, 5.5, height=2), area("raised", 2, 12, 8, 18))
    shown = view(floor, (2, 5), 1.65)
    assert shows(shown, 9.9, 5)
    assert shows(shown, 5, 17)
    assert not shows(shown, 10.2, 5)
    assert not shows(shown, 14.5, 5)


def test_a_prop_that_pokes_through_a_wall_does_not_show_the_next_room():
    assert view(plan(wall(10, 0, 10, 20), prop(8, 4, 14, 6, height=2)), (2, 5), 1.65).bounds[2] == pytest.approx(10.12)


def test_the_roof_that_one_stands_on_is_not_shown_whole():
    shown = view(plan(area("raised", 0, 0, 20, 20), prop(8, 4, 10, 6, height=2)), (2, 5), 1.65)
    assert not shows(shown, 12, 5)


def test_a_pile_of_walls_is_shut_with_welds_in_step_with_its_size():
    rng = Random(0)
    starts = [(10 + rng.uniform(0.001, 0.01), 10 + rng.uniform(0.001, 0.01)) for _ in range(300)]
    floor = plan(*(wall(x, y, x + rng.uniform(-1, 1), 20 * (n % 2)) for n, (x, y) in enumerate(starts)))
    assert len(floor.panels) < 10 * len(starts)
    assert max(sight(floor, (5, 10 + step / 1000)).bounds[2] for step in range(10)) < 11.1


def test_a_view_of_two_crossing_walls_is_valid_however_geos_widens_it():
    first = wall(28.36980536827256, 74.79058791091471, 27.009942075275788, 75.38009979218174)
    second = wall(28.129339175321398, 74.86860007339352, 29.457741858547056, 75.40452439468545)
    floor, eye = plan(first, second, side=100), (30.934412624829875, 71.18384991541637)
    shown, seen = view(floor, eye, 1.65), sight(floor, eye)
    assert shown.is_valid and (seen - shown).area < 1e-9 and not shows(shown, 27.9, 75.6)
