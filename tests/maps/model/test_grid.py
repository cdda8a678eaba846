import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps.model.grid import adjacent, bearing, in_front, lines, snap_centre, snap_corner, towards
from maps.model.map import Grid

points = st.tuples(st.floats(-8, 8), st.floats(-8, 8))


def test_squares_snap_from_their_offset():
    grid = Grid(cell=2, offset=(0.5, 0))
    assert (snap_centre(grid, (0.4, 3.9)), snap_corner(grid, (0.4, 3.9))) == ((-0.5, 3), (0.5, 4))


def test_no_grid_snaps_and_draws_nothing():
    grid = Grid(kind="none")
    assert snap_centre(grid, (0.3, 0.7)) == snap_corner(grid, (0.3, 0.7)) == (0.3, 0.7)
    assert lines(grid, (0, 0, 9, 9)).shape == (0, 4)


def test_hexes_in_rows_point_up_and_in_columns_sideways():
    assert snap_corner(Grid(kind="hex_rows"), (0, -0.4)) == pytest.approx((0, -(3**-0.5)))
    assert snap_corner(Grid(kind="hex_columns"), (0.4, 0)) == pytest.approx((3**-0.5, 0))


@given(st.sampled_from(["square", "hex_rows", "hex_columns"]), points)
def test_snapping_agrees_with_the_lines_drawn(kind, point):
    grid = Grid(kind=kind, cell=1.5, offset=(0.2, -0.7))
    drawn = lines(grid, (-10, -10, 10, 10))
    centre, corner = snap_centre(grid, point), snap_corner(grid, point)
    assert math.dist(centre, point) <= 1.5 / math.sqrt(2 if kind == "square" else 3) + 1e-9
    if kind == "square":
        assert np.isclose(drawn[:, 0], corner[0]).any()
        assert np.isclose(drawn[:, 1], corner[1]).any()
    else:
        assert np.isclose(np.hypot(*((drawn[:, :2] + drawn[:, 2:]) / 2 - centre).T), 0.75).sum() == 6
        assert math.dist(corner, point) == pytest.approx(np.hypot(*(drawn.reshape(-1, 2) - point).T).min())


@pytest.mark.parametrize(
    ("grid", "other", "expected"),
    [
        (Grid(kind="none"), (2.5, 1), True),
        (Grid(kind="none"), (2.6, 1), False),
        (Grid(cell=2), (3, 3), True),
        (Grid(cell=2), (5, 1), False),
        (Grid(cell=3), (4, 1), False),
    ],
)
def test_adjacent(grid, other, expected):
    assert adjacent(grid, (1, 1), other) == expected


def test_angles_run_clockwise_with_y_down():
    assert [bearing((1, 1), point) for point in ((2, 1), (1, 2), (1, 0))] == [0, 90, 270]
    assert towards((1, 1), 90, 2) == pytest.approx((1, 3))
    assert [in_front((1, 1), 90, point) for point in ((1, 2), (0, 1), (2, 1), (1, 0))] == [True, True, True, False]
