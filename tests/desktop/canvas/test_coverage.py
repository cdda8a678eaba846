"""The fog's scan lines, against shapely's areas."""

import random

import numpy as np
import pytest
import shapely

from desktop.canvas.frame import Frame
from desktop.canvas.layers.coverage import spans_of, uncovered


def covered(shapes, frame):
    levels = uncovered(spans_of(shapes, frame), frame, 255)
    return 1 - levels[: frame.height, : frame.width] / 255


@pytest.mark.parametrize("seed", range(6))
def test_each_pixel_is_as_clear_as_the_sights_cover_it(seed):
    chance, frame = random.Random(seed), Frame(64, 45, (30, 20), 5.3, seed % 4, 1)

    def blob(reach):
        return shapely.MultiPoint([[chance.uniform(-reach, reach) for _ in "xy"] for _ in range(4)]).convex_hull

    sights = [blob(12) - blob(3) for _ in range(4)]
    union, (y, x) = shapely.transform(shapely.union_all(sights), frame.pixels), np.mgrid[:45, :64]
    truth, found = shapely.area(shapely.box(x, y, x + 1, y + 1) & union), covered(sights, frame)
    assert abs(found - truth).max() <= 0.4 and abs(found - truth).mean() < 0.01
    assert not found[truth == 0].any()
    assert (covered(sights[::-1], frame) == found).all()


def test_an_edge_that_is_all_but_level_lets_no_light_past_its_ends():
    sight = shapely.Polygon([(100, 900.25 - 1e-13), (110, 900.25 + 1e-13), (105, 905)])
    columns = np.flatnonzero(covered([sight], Frame(200, 1000, (0, 0), 1, 0, 1)).any(axis=0))
    assert (columns[0], columns[-1]) == (100, 109)


def test_sights_off_the_screen_clear_nothing_and_one_all_round_it_clears_all():
    frame = Frame(32, 32, (0, 0), 1, 0, 1)
    assert not covered([shapely.box(40, 0, 50, 30), shapely.box(0, -9, 30, -1)], frame).any()
    assert covered([shapely.box(-1e6, -1e6, 1e6, 1e6)], frame).all()
