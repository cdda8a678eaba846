import math

import numpy as np
import pytest

from maps.base.errors import Refusal
from maps.formats.grid_fitting.alignment import (
    Alignment,
    from_corners,
    from_distance,
    guess_from_lines,
    map_from,
    nudge,
)
from maps.model.map import Floor, Grid, Map, Wall


def worst_miss(alignment, pitch, offset, squares):
    """How far, in pixels, any line of the alignment lies from a true one."""
    return max(
        abs(math.remainder(start + n * found - true_start, pitch))
        for found, start, true_start in zip(
            (alignment.pitch_x, alignment.pitch_y), alignment.offset, offset, strict=True
        )
        for n in range(squares + 1)
    )


def test_two_clicked_corners_do_not_drift_across_59_squares():
    far = round(23.3 + 59 * 69.42), round(11.6 + 40 * 69.42)
    alignment = from_corners(far, (23, 12), 59, 40)
    assert alignment.pitch_x == alignment.pitch_y
    assert worst_miss(alignment, 69.42, (23.3, 11.6), 59) < 1


def test_a_stretched_picture_gets_square_squares():
    map_ = map_from(from_corners((35, 20), (735, 820), 10, 10), (1400, 800), 2, "a.png")
    assert (map_.width, map_.height, map_.grid.offset) == (40, 20, (1, 0.5))


def test_a_known_distance():
    assert from_distance((110, 20), (410, 420), metres=10, cell=2) == Alignment(100, 100, (10, 20))


@pytest.mark.parametrize("arguments", [((5, 5), (5, 5), 3, 3), ((0, 0), (90, 90), 0, 0), ((0, 0), (90, 0), 3, 3)])
def test_corners_that_make_no_grid_are_refused(arguments):
    with pytest.raises(Refusal):
        from_corners(*arguments)


def ground(shape=(700, 4200)):
    grey = np.random.default_rng(1).normal(140, 8, shape)
    grey[100:600, 500:520] = grey[300:320, 200:1900] = 10
    return grey


@pytest.mark.parametrize(("pitch", "shade"), [(69.42, -25), (24.5, -60), (140, 30)])
def test_a_pictures_own_lines_give_the_grid(pitch, shade):
    grey = ground()
    across, down = (
        np.clip(1.25 - np.abs((np.arange(length) + 0.5 - start + pitch / 2) % pitch - pitch / 2), 0, 1)
        for length, start in ((4200, 23.3), (700, 11.6))
    )
    grey += shade * np.maximum(across, down[:, None])
    alignment = guess_from_lines(grey.clip(0, 255).astype(np.uint8))
    assert alignment.pitch_x == pytest.approx(pitch, abs=0.01)
    assert worst_miss(alignment, pitch, (23.3, 11.6), int(700 / pitch)) < 0.5


@pytest.mark.parametrize("grey", [ground(), np.zeros((300, 300)), np.zeros((56, 56)), np.zeros((3, 900))])
def test_no_lines_no_guess(grey):
    assert guess_from_lines(grey.astype(np.uint8)) is None


def test_a_nudge_moves_walls_by_hex_steps():
    map_ = Map(grid=Grid(kind="hex_columns", cell=2), floors=(Floor(walls=(Wall(a=(0, 5), b=(1, 5)),)),))
    assert nudge(map_, 1, -1).floors[0].walls[0].a == pytest.approx((math.sqrt(3), 3))
