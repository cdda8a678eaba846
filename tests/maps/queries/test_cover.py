import math
from random import Random

import numpy as np
import pytest
import shapely
from hypothesis import given

from maps.geometry.viewpoint import off_walls
from maps.model.body import EYE, HEIGHT, LOCATIONS, OUTLINE, STANCES, Body
from maps.model.map import Window
from maps.queries import cover
from maps.queries.cover import field_of_fire, from_blast, line_of_fire, lines_of_fire, sees
from tests.support.floors.floor_plans import area, awkward_spots, clutter, plan, prop, seeds, spot, tangle, wall
from tests.support.oracles.brute_force import Rays, holds

SHOOTER = Body((5, 10), id=1)
TARGET = Body((15, 10), facing=180, id=2)
LOW_WALL = wall(14.5, 5, 14.5, 15, top=1)
ALL, NOTHING = dict.fromkeys(LOCATIONS, 1.0), dict.fromkeys(LOCATIONS, 0.0)


def test_low_wall_hides_the_legs():
    line = line_of_fire(plan(LOW_WALL), SHOOTER, TARGET)
    assert (line.exposed["left_leg"], line.exposed["right_leg"], line.exposed["head"]) == (0, 0, 1)
    assert line.exposed["torso"] == pytest.approx((1.5 - 0.97) / 0.6, abs=0.03)
    assert [(obstacle.label, obstacle.material) for obstacle in line.obstacles] == [("low brick wall", "brick")]
    assert (line.distance, line.around_corner, line.from_behind, line.in_front) == (10, False, False, True)


@given(seeds)
def test_setting_aside_those_far_behind_walls_changes_nobody_who_is_seen(seed):
    rng = Random(seed)
    walls = tangle(rng, 25, varied=True)
    things, places = [*walls, *clutter(rng)], [at for _ in range(8) for at in awkward_spots(rng, walls)]
    viewer, *crowd = (Body(at, stance=rng.choice(STANCES), width=rng.choice([0.5, 0.5, 3])) for at in places)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cover, "_MANY_PAIRS", 0)
        quickly = sees(plan(*things), viewer, crowd)
    assert quickly == sees(plan(*things), viewer, crowd)


def test_prone_behind_a_low_wall_is_unseen():
    prone = Body(TARGET.at, "prone", id=2)
    assert line_of_fire(plan(LOW_WALL), SHOOTER, prone).exposed == NOTHING
    assert sees(plan(LOW_WALL), SHOOTER, [prone, TARGET]) == [False, True]


def test_own_cover_does_not_help_the_target():
    line = line_of_fire(plan(wall(5.5, 5, 5.5, 15, top=1)), SHOOTER, TARGET)
    assert (line.exposed, line.obstacles) == (ALL, ())


@pytest.mark.parametrize("shooter", [(5, 10), (5, 9.6), (14.6, 9.6)])
@pytest.mark.parametrize(
    "walls",
    [
        [wall(15.3, 0, 15.3, 20)],
        [wall(15.05, 0, 15.05, 20)],
        [wall(15.1, 0, 15.1, 10.1), wall(15.1, 10.1, 0, 10.1)],
        [wall(0, 9.5, 20, 9.5), wall(0, 10.5, 20, 10.5)],
    ],
)
def test_wall_behind_gives_no_cover(walls, shooter):
    assert line_of_fire(plan(*walls), Body(shooter), TARGET).exposed == ALL


def test_height_defeats_low_cover():
    line = line_of_fire(plan(LOW_WALL, area("raised", 0, 5, 5, 15, height=6)), SHOOTER, TARGET)
    assert line.exposed["left_leg"] == pytest.approx((0.9 - 0.65) / 0.9, abs=0.02)
    assert line.exposed["torso"] == 1
    assert line.distance == pytest.approx(math.hypot(10, 6))


def test_glass_hides_nothing():
    line = line_of_fire(plan(wall(7, 5, 7, 15, window=Window())), SHOOTER, TARGET)
    (pane,) = line.obstacles
    assert line.exposed == line.unshielded == pane.covers == ALL
    assert (pane.label, pane.material, pane.hides, pane.stops) == ("window", "glass", False, True)


def test_an_arm_does_not_show_through_a_wall():
    assert sees(plan(wall(0, 10.1, 20, 10.1)), Body((5, 10.5)), [TARGET]) == [False]


@pytest.mark.parametrize(("facing", "hidden", "shown"), [(180, "right_arm", "left_arm"), (0, "left_arm", "right_arm")])
def test_a_corner_hides_one_side(facing, hidden, shown):
    line = line_of_fire(plan(wall(14, 0, 14, 10)), SHOOTER, Body(TARGET.at, facing=facing))
    assert (line.exposed[hidden], line.exposed[shown], line.exposed["torso"], line.around_corner) == (0, 1, 0.5, True)


def test_smoke_hides_and_shields_nothing():
    line = line_of_fire(plan(area("smoke", 8, 8, 12, 12)), SHOOTER, TARGET)
    assert (line.exposed, line.unshielded, [obstacle.kind for obstacle in line.obstacles]) == (NOTHING, ALL, ["smoke"])


def test_low_smoke_hides_more_from_a_low_eye():
    floor = plan(area("smoke", 8, 8, 18, 12, height=1.2))
    assert [sees(floor, Body(SHOOTER.at, stance), [TARGET]) for stance in ("standing", "prone")] == [[True], [False]]


def test_a_hostage_hides_and_nobody_hides_himself():
    hostage = Body((14.5, 10), "crouching", id=3)
    line = line_of_fire(plan(), SHOOTER, TARGET, [SHOOTER, TARGET, hostage, Body((16, 10), id=4)])
    assert [(obstacle.kind, obstacle.id) for obstacle in line.obstacles] == [("body", 3)]
    assert line.exposed["left_leg"] < 0.05
    assert (line.exposed["head"], line.around_corner) == (1, False)
    assert lines_of_fire(plan(), SHOOTER, [hostage, TARGET], [SHOOTER, TARGET, hostage])[0].exposed == ALL


@pytest.mark.parametrize(("kind", "height", "torso"), [("car", 1.0, 0.85), ("van", 2.2, 0.5)])
def test_a_vehicle_covers_its_rider_who_sees_out(kind, height, torso):
    floor = plan(prop(13, 9, 17, 11, kind=kind, height=height))
    line = line_of_fire(floor, SHOOTER, TARGET)
    assert (line.exposed["left_leg"], line.exposed["torso"], line.exposed["head"]) == (0, torso, 1)
    assert [obstacle.label for obstacle in line.obstacles] == [kind]
    assert line_of_fire(floor, TARGET, SHOOTER).exposed == ALL


def test_obstacles_come_nearest_first_and_keep_a_secret():
    floor = plan(wall(12, 0, 12, 20, door="closed", secret=True), prop(8, 9, 9, 11, height=2))
    assert [obstacle.label for obstacle in line_of_fire(floor, SHOOTER, TARGET).obstacles] == ["crate", "brick wall"]


def test_a_blast_is_measured_from_the_ground():
    (line,) = from_blast(plan(wall(5.5, 5, 5.5, 15, top=1)), SHOOTER.at, [TARGET])
    assert line.unshielded == NOTHING


def test_facing_only_misses_those_behind():
    assert sees(plan(), SHOOTER, [TARGET, Body((1, 10))], facing_only=True) == [True, False]


def test_two_on_one_spot_see_each_other():
    line = line_of_fire(plan(wall(5, 0, 5, 20)), SHOOTER, Body(SHOOTER.at, id=2))
    assert (line.exposed, line.distance, line.adjacent) == (ALL, 0, True)


def test_someone_on_a_roof_is_not_adjacent_to_the_street():
    assert not line_of_fire(plan(area("raised", 0, 5, 5, 15)), SHOOTER, Body((6, 10))).adjacent


def shares_by_rays(rays, eye, eye_z, target):
    """A ray to the middle of each 10 by 6 cm patch of each location."""
    (x, y), apart = target.at, math.dist(eye, target.at)
    right_x, right_y = (eye[1] - y) / apart, (x - eye[0]) / apart
    if (x - eye[0]) * math.cos(math.radians(target.facing)) + (y - eye[1]) * math.sin(math.radians(target.facing)) < 0:
        right_x, right_y = -right_x, -right_y
    ground, squeeze = rays.ground(target.at), HEIGHT[target.stance] / 1.8
    return {
        location: np.mean(
            [
                rays.clear(eye, eye_z, (x + across * right_x, y + across * right_y), ground + up * squeeze)
                for across in np.arange(left + 0.05, right, 0.1).tolist()
                for up in np.arange(bottom + 0.03, top, 0.06).tolist()
            ]
        )
        for location, (left, right, bottom, top) in OUTLINE.items()
    }


@given(seeds)
def test_cover_agrees_with_single_rays(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 10), varied=True)
    floor = plan(*walls, *clutter(rng))
    rays = Rays(floor.floor)
    for at in awkward_spots(rng, walls):
        shooter, target = Body(at, rng.choice(STANCES)), Body(spot(rng), rng.choice(STANCES), rng.uniform(0, 360))
        touches = shapely.dwithin(floor.panels.lines, shapely.Point(target.at), 0.3).any()
        rides = any(holds(prop, target.at) for prop in rays.props)
        if not touches and not rides and not any(holds(smoke, at) for smoke in rays.smoke):
            expected = shares_by_rays(rays, off_walls(floor, at), rays.ground(at) + EYE[shooter.stance], target)
            assert line_of_fire(floor, shooter, target).exposed == pytest.approx(expected, abs=0.11)


@given(seeds)
def test_batches_and_fields_agree_with_single_lines(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 20), varied=rng.random() < 0.7)
    floor, stance = plan(*walls, *clutter(rng)), rng.choice(STANCES)
    shooter = Body(rng.choice(awkward_spots(rng, walls)), id=-1)
    points = [spot(rng) for _ in range(300)]
    facing = [math.degrees(math.atan2(shooter.at[1] - y, shooter.at[0] - x)) for x, y in points]
    targets = [Body(point, stance, facing[i], id=i) for i, point in enumerate(points)]
    lines, field = lines_of_fire(floor, shooter, targets), field_of_fire(floor, shooter, np.array(points), stance)
    assert field.exposed.tolist() == [list(line.exposed.values()) for line in lines]
    assert field.around_corner.tolist() == [line.around_corner for line in lines]
    assert field.distance == pytest.approx([line.distance for line in lines])
    assert sees(floor, shooter, targets) == [line.seen for line in lines]
    crowd = targets[:15]
    for target, line in zip(crowd, lines_of_fire(floor, shooter, crowd, crowd), strict=True):
        assert line_of_fire(floor, shooter, target, crowd) == line


@given(seeds)
def test_one_figure_at_a_time_agrees_with_many_together(seed):
    rng = Random(seed)
    walls = tangle(rng, rng.randint(1, 20), varied=rng.random() < 0.7)
    floor, places = plan(*walls, *clutter(rng)), [at for _ in range(8) for at in awkward_spots(rng, walls)]
    crowd = [Body(at, rng.choice(STANCES), width=rng.choice([0.6, 0.6, 3])) for at in places]
    for viewer in crowd[:5]:
        shares = [1 - line.hidden for line in lines_of_fire(floor, viewer, crowd)]
        assert [cover.share_shown(floor, viewer, body) for body in crowd] == pytest.approx(shares)
        singly = [cover.unshielded_points(floor, viewer, [body])[0].tolist() for body in crowd]
        assert singly == [points.tolist() for points in cover.unshielded_points(floor, viewer, crowd)]


@given(seeds)
def test_both_stances_at_once_agree_with_a_field_for_each(seed):
    rng = Random(seed)
    floor, shooter = plan(*tangle(rng, rng.randint(1, 20), varied=True), *clutter(rng)), Body(spot(rng))
    points = np.array([at for _ in range(300) if not floor.standing.at(at := spot(rng))])
    _, (standing, crouching) = cover.standing_and_crouching(floor, shooter, points)
    assert standing.tolist() == field_of_fire(floor, shooter, points, "standing").exposed.tolist()
    # A crouched head is six rows high, and each edge of what hides it may be a row out.
    error = np.abs(crouching - field_of_fire(floor, shooter, points, "crouching").exposed)
    assert error[:, [LOCATIONS.index("head"), LOCATIONS.index("torso")]].max() < 2 / 6
    assert error.mean() < 0.02


def test_nobody_to_look_at():
    assert lines_of_fire(plan(), SHOOTER, []) == sees(plan(), SHOOTER, []) == []
    assert field_of_fire(plan(), SHOOTER, np.empty((0, 2)), "prone").exposed.shape == (0, 6)
