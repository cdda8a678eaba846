import base64
import json
import zlib

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from maps.model.map import Map
from maps.queries.fog import GroundBitmap, contains, contains_each, pixel_for, with_shapes, without_shapes

PIXEL = 0.05
ROOM = shapely.box(1, 1, 9, 5)

points = st.tuples(st.floats(-5, 15), st.floats(-5, 15))
shapes = st.lists(points, min_size=3, max_size=8).map(lambda outline: shapely.make_valid(shapely.Polygon(outline)))


@given(st.lists(shapes, max_size=3), shapes)
def test_fog_agrees_with_shapely_at_every_pixel_centre(added, removed):
    fog = without_shapes(with_shapes(GroundBitmap(), added, PIXEL), [removed], PIXEL)
    centres = (np.random.default_rng(1).integers(-110, 310, (1500, 2)) + 0.5) * PIXEL
    expected = np.zeros(len(centres), bool)
    on_an_edge = np.zeros(len(centres), bool)
    for shape in [*added, removed]:
        for part in shapely.get_parts(shapely.get_parts(shape)):
            if isinstance(part, shapely.Polygon):
                expected[shapely.contains_xy(part, *centres.T)] = shape is not removed
                on_an_edge |= shapely.dwithin(part.boundary, shapely.points(centres), 1e-6)
    assert (contains_each(fog, centres) == expected)[~on_an_edge].all()


def test_a_hole_stays_unseen():
    fog = with_shapes(GroundBitmap(), [ROOM - shapely.box(3, 2, 4, 3)], PIXEL)
    assert contains(fog, (2, 2))
    assert not contains(fog, (3.5, 2.5))


def test_no_more_than_a_sliver_leaks_past_a_slanting_wall():
    room = shapely.Polygon([(0, 0), (20, 7.3), (0, 15)])
    beyond = shapely.get_coordinates(room.buffer(0.04).exterior.segmentize(0.01))
    assert not contains_each(with_shapes(GroundBitmap(), [room], pixel_for(Map())), beyond).any()


def test_what_changes_nothing_gives_back_the_same_fog():
    fog = with_shapes(GroundBitmap(), [ROOM], PIXEL)
    assert with_shapes(fog, [shapely.box(2, 2, 3, 3), shapely.Polygon()], PIXEL) is fog
    assert without_shapes(fog, [shapely.box(20, 20, 30, 30)], PIXEL) is fog


def test_snapshots_share_the_tiles_that_did_not_change():
    before = with_shapes(GroundBitmap(), [ROOM], PIXEL)
    after = with_shapes(before, [shapely.box(8, 5, 9, 6)], PIXEL)
    assert after.tiles[0] is before.tiles[0]
    assert after.tiles[1] != before.tiles[1]


def test_rubbing_everything_out_leaves_nothing_to_save():
    assert without_shapes(with_shapes(GroundBitmap(), [ROOM], PIXEL), [ROOM], PIXEL) == GroundBitmap()


def test_a_resized_map_keeps_what_was_seen():
    fog = with_shapes(with_shapes(GroundBitmap(), [ROOM], PIXEL), [shapely.box(300, 300, 310, 310)], 0.2)
    assert contains_each(fog, [(2, 2), (305, 305), (9.5, 2)]).tolist() == [True, True, False]


@pytest.mark.parametrize(("width", "pixel"), [(5, 0.05), (100, 0.05), (200, 0.1), (5000, 3.2)])
def test_pixels_grow_with_the_map(width, pixel):
    assert pixel_for(Map(width=width, height=5)) == pytest.approx(pixel)


def test_a_shape_far_beyond_any_map_costs_no_more_than_the_map():
    fog = with_shapes(GroundBitmap(), [shapely.box(-1e6, 0, 1e6, 1)], PIXEL)
    assert len(fog.tiles) < 50
    assert not contains(fog, (9e5, 0.5))


def test_fog_is_saved_compactly_and_comes_back_the_same():
    fog = with_shapes(GroundBitmap(), [shapely.Point(15, 10).buffer(9)], PIXEL)
    saved = fog.model_dump_json()
    assert len(saved) < 5000
    assert GroundBitmap.model_validate_json(saved) == GroundBitmap.model_validate(json.loads(saved)) == fog


def packed(data):
    return base64.b64encode(data).decode()


@pytest.mark.parametrize(
    "bits",
    ["", "é", "not base64!", packed(b"not zlib"), packed(zlib.compress(bytes(2048))[:-3])]
    + [packed(zlib.compress(bytes(size))) for size in (2047, 2049, 5_000_000)],
    ids=range(8),
)
def test_damaged_fog_is_refused(bits):
    with pytest.raises(ValidationError, match="the remembered ground is damaged"):
        GroundBitmap.model_validate_json(json.dumps({"tiles": [{"column": 0, "row": 0, "bits": bits}]}))


def test_too_many_tiles_are_refused_before_any_is_unpacked():
    with pytest.raises(ValidationError, match="more remembered ground than any map has"):
        GroundBitmap.model_validate({"tiles": [{}] * 10_000})
