"""What rough ground costs, against shapely's own cutting."""

import numpy as np
import pytest
import shapely

from maps.geometry.movement import Terrain, fence


def rough(shape):
    return Terrain(((3.0, shape),), fence(np.empty((0, 4))))


@pytest.mark.parametrize("seed", range(10))
def test_a_leg_pays_for_just_the_metres_that_lie_on_rough_ground(seed):
    random = np.random.default_rng(seed)
    blobs = shapely.buffer(shapely.points(random.uniform(0, 30, (12, 2))), random.uniform(1, 5, 12), quad_segs=3)
    shape = shapely.union_all(blobs[:8]) - shapely.union_all(blobs[8:])
    a, b = random.uniform(0, 30, (2, 200, 2))
    legs = shapely.linestrings(np.stack((a, b), axis=1))
    expected = shapely.length(legs) + 2 * shapely.length(shapely.intersection(legs, shape))
    assert rough(shape).prices(a, b) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("a", "b", "cost"),
    [
        pytest.param((-1, 0), (5, 0), 2 + 4 * 3, id="along the edge"),
        pytest.param((-1, 1), (1, -1), 8**0.5, id="touching a corner"),
        pytest.param((-1, -1), (5, 5), (2 + 4 * 3) * 2**0.5, id="through two corners"),
        pytest.param((-2, 2), (0, 2), 2, id="ending on the edge"),
        pytest.param((0, 2), (0, 2), 0, id="standing on the edge"),
    ],
)
def test_a_leg_at_the_edge_of_rough_ground(a, b, cost):
    prices = rough(shapely.box(0, 0, 4, 4)).prices(np.array([a], float), np.array([b], float))
    assert prices == pytest.approx([cost])
