"""Finding walls in pictures that are painted here, so that their walls are known."""

import math
from functools import cache

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from maps.base.errors import Refusal
from maps.model.map import Wall
from maps.tracing.proposal import RoomClick, WallStroke, proposed
from maps.tracing.straightening import straightened
from maps.tracing.tracer import likeness
from tests.support.floors.painted_plans import PIXELS, STYLES, PaintedPlan, f1, painted, raster_and_stroke
from tests.support.floors.worn_plans import worn

pytestmark = pytest.mark.usefixtures("qapp")


def lines(walls):
    return [(wall.a, wall.b) for wall in walls]


@cache
def stroked(style):
    plan = painted(style, 7)
    raster, stroke = raster_and_stroke(plan)
    return plan, raster, WallStroke(likeness(raster, stroke))


@pytest.mark.parametrize("style", STYLES)
def test_one_stroke_finds_the_walls_in_few_pieces(style):
    plan, raster, stroke = stroked(style)
    found = proposed(raster, [stroke])
    assert f1(lines(found.walls), plan.walls) > 0.95
    assert len(found.walls) <= 2 * len(plan.walls)


@pytest.mark.parametrize("style", ["hatched", "solid blue", "hollow", "skewed scan", "lamplit", "cavern"])
def test_one_stroke_serves_on_pictures_that_are_not_clean(style):
    plan = worn(style, 7)
    raster, stroke = raster_and_stroke(plan)
    found = proposed(raster, [WallStroke(likeness(raster, stroke))])
    assert f1(lines(found.walls), plan.walls) > 0.9
    assert len(found.walls) <= 3 * len(plan.walls)


@pytest.mark.parametrize("style", ["hatched", "solid blue"])
def test_a_narrow_passage_is_not_taken_for_a_thick_wall(style):
    plan = worn(style, 2)
    raster, _ = raster_and_stroke(plan)
    found = proposed(raster, [WallStroke(likeness(raster, ((21.9, 6.5), (21.9, 10.5))))])
    assert f1(lines(found.walls), plan.walls) > 0.9


@pytest.mark.parametrize("style", ["ink", "thick ink", "scan"])
def test_walls_and_doors_close_every_room_and_lie_on_the_grid(style):
    plan, raster, stroke = stroked(style)
    found = proposed(raster, [stroke])
    assert f1(lines(found.doors), plan.doors) > 0.95

    def rooms(segments):
        return len(shapely.get_parts(shapely.MultiLineString(segments).buffer(0.02))[0].interiors)

    assert rooms(lines(found.walls + found.doors)) == rooms(plan.walls + plan.doors)
    assert {end for door in found.doors for end in (door.a, door.b)} == {end for door in plan.doors for end in door}


def test_a_wall_that_the_edge_of_the_picture_cuts_in_half_serves_as_well():
    plan = painted("stone", 7)
    moved = [tuple((x - 2, y) for x, y in wall) for wall in plan.walls]
    cut = plan.image.copy(QRect(2 * PIXELS, 0, 24 * PIXELS, 18 * PIXELS))
    raster, _ = raster_and_stroke(PaintedPlan(cut, moved, [], 24, 18))
    assert f1(lines(proposed(raster, [WallStroke(likeness(raster, ((0.03, 3), (0.05, 7))))]).walls), moved) > 0.9


def test_black_lines_on_nothing_are_found():
    plan = painted("ink", 7)
    bare = QImage(plan.image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    bare.fill(0)
    with QPainter(bare) as painter:
        for (x0, y0), (x1, y1) in np.multiply(plan.walls, PIXELS).round().astype(int).tolist():
            for x, y in np.linspace((x0, y0), (x1, y1), 200).astype(int).tolist():
                painter.fillRect(x - 5, y - 5, 10, 10, "black")
    raster, stroke = raster_and_stroke(PaintedPlan(bare, plan.walls, []))
    assert f1(lines(proposed(raster, [WallStroke(likeness(raster, stroke))]).walls), plan.walls) > 0.95


def test_a_second_stroke_adds_a_second_style_and_a_stroke_that_says_no_takes_it_away():
    stone, timber = painted("stone", 7), painted("timber", 7)
    both = stone.image.copy()
    with QPainter(both) as painter:
        painter.drawImage(0, 12 * PIXELS, timber.image, 0, 12 * PIXELS)
    raster, _ = raster_and_stroke(PaintedPlan(both, stone.walls, []))
    top, bottom = (likeness(raster, ((4, y), (8, y))) for y in (2, 16))

    def finds_the_bottom(*clues):
        return shapely.MultiLineString(lines(proposed(raster, clues).walls)).distance(shapely.Point(17.5, 16)) < 0.2

    assert not finds_the_bottom(WallStroke(top))
    assert finds_the_bottom(WallStroke(top), WallStroke(bottom))
    assert not finds_the_bottom(WallStroke(top), WallStroke(bottom), WallStroke(bottom, is_wall=False))


def test_fewer_takes_less_wall_and_more_takes_more():
    _, raster, stroke = stroked("timber")
    fewer, usual, more = (
        sum(math.dist(wall.a, wall.b) for wall in proposed(raster, [stroke], more=more).walls) for more in (-1, 0, 1)
    )
    assert fewer < usual < more


def test_walls_that_stand_already_are_not_found_again():
    plan, raster, stroke = stroked("ink")
    first = proposed(raster, [stroke])
    again = proposed(raster, [stroke], first.walls + first.doors)
    assert (again.walls, again.doors) == ((), ())

    rest = proposed(raster, [stroke], [Wall(a=(5, 2), b=(12, 2))]).walls
    assert shapely.MultiLineString(lines(rest)).distance(shapely.Point(6.5, 2)) > 0.4
    assert {(5, 2), (12, 2)} <= {end for line in lines(rest) for end in line}
    assert f1([*lines(rest), ((5, 2), (12, 2))], plan.walls) > 0.95


def test_a_click_walls_a_cave():
    plan, raster, _ = stroked("dark rock")
    inside = max(shapely.polygonize([shapely.LineString(wall) for wall in plan.walls]).geoms, key=shapely.area)
    found = proposed(raster, [RoomClick(shapely.maximum_inscribed_circle(inside).coords[0])])
    assert f1(lines(found.walls), plan.walls) > 0.95


def test_a_click_walls_a_room_and_not_the_furniture_against_its_wall():
    plan = painted("stone", 1)
    raster, _ = raster_and_stroke(plan)
    found = proposed(raster, [RoomClick((3, 3))])
    assert f1(lines(found.walls), [((2, 2), (7, 2)), ((7, 2), (7, 6)), ((7, 6), (2, 6)), ((2, 6), (2, 2))]) > 0.95


def test_a_dab_and_a_click_off_the_picture_are_refused_in_words():
    _, raster, _ = stroked("ink")
    with pytest.raises(Refusal, match="for a square or more"):
        likeness(raster, ((4, 2), (4.1, 2)))
    with pytest.raises(Refusal, match="inside a room"):
        proposed(raster, [RoomClick((-3, 4))])
    with pytest.raises(Refusal, match="outside the picture"):
        likeness(raster, ((-9, 2), (-4, 2)))


@pytest.mark.parametrize(("tip", "doors"), [((5.6, 0.6), 0), ((5, 0.8), 1)])
def test_a_stub_makes_a_doorway_only_if_it_stands_square(tip, doors):
    near, far = ([(0, 0), (5, 0)], [(5, 0), (10, 0)]), [(0, 2), (10, 2)]
    traces = [np.linspace(*ends, 40) for ends in (*near, far, [(5, 0), tip])]
    assert len(straightened(traces, snap=False)[1]) == doors


@pytest.mark.parametrize(("others", "ends_at"), [((2.05, 4.95), 8.5), ((2.3, 4.7), 8.62)])
def test_walls_are_snapped_only_in_a_plan_that_was_drawn_to_the_grid(others, ends_at):
    traces = [np.linspace((0, y), (10, y), 40) for y in (*others, 8.62)]
    assert max(a[1] for a, _ in straightened(traces, snap=True)[0]) == ends_at
