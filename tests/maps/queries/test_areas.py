import math

import pytest
import shapely

from maps.model.body import Body
from maps.model.map import Window
from maps.queries.areas import blast, caught, first_entry, scatter, spread, thing_at, wedge, within_sight
from tests.support.floors.floor_plans import area, plan, prop, rectangle, wall


def test_a_wedge_widens_to_the_aim_point_and_then_keeps_its_width():
    shape = wedge(plan(), (2, 10), (12, 10), 5, 4).shape
    assert (shape.area, *shape.bounds) == pytest.approx((25 + 20, 2, 7.5, 16, 12.5))


def test_a_spread_has_a_width_for_each_band():
    assert spread(plan(), (2, 10), (3, 10), [(5, 1), (10, 2)]).shape.area == pytest.approx(15)


@pytest.mark.parametrize(
    ("thing", "cuts"),
    [
        (wall(10, 0, 10, 20), True),
        (prop(10, 0, 11, 20, height=2), True),
        (area("raised", 10, 0, 11, 20), True),
        (wall(10, 0, 10, 20, top=1), False),
        (wall(10, 0, 10, 20, window=Window()), False),
        (wall(10, 0, 10, 20, door="open"), False),
        (wall(10, 0, 10, 20, material="curtain"), False),
        (area("smoke", 10, 0, 11, 20), False),
    ],
)
def test_what_cuts_a_template(thing, cuts):
    assert within_sight(plan(thing), (5, 5), rectangle(6, 4, 16, 6)).area == pytest.approx(8 if cuts else 20)


def test_fire_at_a_roof_reaches_the_roof():
    assert wedge(plan(area("raised", 10, 0, 20, 20)), (2, 10), (12, 10), 5, 4).shape.area == pytest.approx(45)


def test_a_blast_reaches_its_edge_and_not_behind_a_pillar():
    bodies = [Body(at) for at in ((10 + 6 * math.cos(1), 10 + 6 * math.sin(1)), (6, 10), (16.1, 10), (14, 10))]
    floor = plan(prop(7, 9, 8, 11, height=4))
    assert [blast(floor, (10, 10), 6).intersects(shapely.Point(body.at)) for body in bodies] == [1, 0, 0, 1]
    assert blast(floor, (10, 10), 6, pierced=["wood"]).contains(shapely.Point(6, 10))


def test_a_template_catches_only_a_part_that_shows_and_is_inside():
    """Both have one shoulder in the pattern, but the second has it behind a wall."""
    floor, shooter = plan(wall(14.5, 9.9, 14.5, 9.3)), Body((5, 10))
    bodies = [Body((15, 10.7)), Body((15, 9.3)), Body((15, 10.8))]
    assert caught(floor, shooter, spread(floor, shooter.at, (15, 10), [(20, 1)]), bodies) == bodies[:1]


def test_scatter_stops_short_of_walls_and_the_edge():
    floor = plan(wall(10, 0, 10, 20), wall(0, 7, 10, 7, top=1))
    assert scatter(floor, (5, 5), 0, 8) == pytest.approx((9.9, 5))
    assert scatter(floor, (5, 5), 90, 8) == pytest.approx((5, 13))
    assert scatter(floor, (5, 5), 180, 8) == pytest.approx((0.1, 5), abs=1e-4)
    assert scatter(floor, (5, 5), 0, 0) == (5, 5)


def test_first_entry_is_from_outside():
    zone = shapely.box(4, 0, 6, 10)
    assert first_entry([(0, 5), (2, 5), (9, 5)], zone) == ((4, 5), 1)
    assert first_entry([(0, 5), (4, 5), (9, 5)], zone) == ((4, 5), 0)
    assert first_entry([(5, 5), (5, 6), (9, 5)], zone) is None
    assert first_entry([(5, 5), (9, 5), (9, 5), (5, 5)], zone) == (pytest.approx((6, 5)), 2)


def test_thing_at_takes_the_nearest():
    floor = plan(wall(5, 0, 5, 9), prop(6, 4, 8, 6), area("smoke", 0, 0, 9, 9))
    found = [thing_at(floor, point, 0.6) for point in ((5.4, 5), (5.6, 5), (7, 5), (2, 2))]
    assert [thing and thing.id for thing in found] == [1, 2, 2, None]
