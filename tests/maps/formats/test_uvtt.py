import base64
import json

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from maps.base import limits
from maps.base.errors import FileProblem, Refusal
from maps.editing import edits
from maps.formats.imported import Draft
from maps.formats.pictures import name_for
from maps.formats.uvtt import write_uvtt
from maps.model.body import EYE
from maps.model.map import Area, Floor, Grid, Label, Map, Prop, Wall, Window
from tests.maps.formats.builders import ends, line, picture, portal, read, uvtt


def test_walls_are_measured_from_the_origin_and_never_closed(tmp_path):
    imported = read(tmp_path, uvtt(), cell=2)
    assert (imported.map.width, imported.map.height, imported.map.grid.cell) == (16, 12, 2)
    assert ends(imported) == [((2, 2), (8, 2)), ((8, 2), (8, 6)), ((8, 6), (8, 8)), ((2, 2), (2, 4))]
    assert imported.pictures == {name_for(picture()): picture()}
    assert imported.map.floors[0].picture.width == 16
    assert (imported.kind, imported.cell_assumed, imported.notices) == ("uvtt", False, ())


def test_a_square_is_assumed_aloud(tmp_path):
    imported = read(tmp_path, uvtt())
    assert imported.cell_assumed and imported.map.grid.cell == 1.5 and "1.5 m" in imported.notices[0]


@pytest.mark.parametrize("cell", [0, -1, float("nan"), float("inf"), 1e9])
def test_an_impossible_square_is_refused(tmp_path, cell):
    with pytest.raises(Refusal, match="square"):
        read(tmp_path, uvtt(), cell=cell)


def test_a_closed_portal_is_a_door_and_an_open_one_a_window(tmp_path):
    *_, door, window = read(tmp_path, uvtt()).map.floors[0].walls
    assert (door.door, door.material, window.door) == ("closed", "wood", None)
    assert window.window.sill < EYE["crouching"] < EYE["standing"] < window.window.head


def test_arkenforge_draws_a_door_as_a_ring_and_walls_as_objects(tmp_path):
    sides = [((4, 3), (5, 3)), ((5, 3.2), (4, 3.2)), ((5, 3.2), (5, 3)), ((4, 3), (4, 3.2))]
    document = uvtt(
        software="ArkenForge",
        line_of_sight=[],
        objects_line_of_sight=[line((3, 3), (4, 3))],
        portals=[portal(*side, closed=False) for side in sides],
    )
    wall, door, *jambs = read(tmp_path, document, cell=1).map.floors[0].walls
    assert (wall.a, wall.b, wall.door) == ((1, 2), (2, 2), None)
    assert ({door.a, door.b}, door.door) == ({(2, 2.1), (3, 2.1)}, "open")
    assert [jamb.door for jamb in jambs] == [None, None]


def test_a_small_room_keeps_its_four_doors(tmp_path):
    sides = [((4, 3), (5, 3)), ((5, 3), (5, 4)), ((5, 4), (4, 4)), ((4, 4), (4, 3))]
    imported = read(tmp_path, uvtt(line_of_sight=[], portals=[portal(*side) for side in sides]))
    assert [wall.door for wall in imported.map.floors[0].walls] == ["closed"] * 4


def test_walls_are_clipped_and_the_rest_accounted_for(tmp_path):
    crossing, on_the_edge, outside = line((0, 3), (20, 3)), line((2, 1), (2, 7)), line((0, 0), (1, 0))
    lines = [crossing, on_the_edge, outside, line((3, 3), (3, 3)), line((3, 3), (float("nan"), 3))]
    imported = read(tmp_path, uvtt(line_of_sight=lines, portals=None, lights=[{}, {}]), cell=1)
    assert ends(imported) == [((0, 2), (8, 2)), ((0, 0), (0, 6))]
    assert imported.notices == (
        "Left out: 1 wall off the map, 1 wall of no length, 1 wall with unreadable ends, 2 lights with no reach.",
    )


POINTS = st.tuples(st.integers(-6, 14), st.integers(-6, 12))


@given(st.lists(st.tuples(POINTS, POINTS), min_size=20))
def test_clipping_agrees_with_shapely(segments):
    for a, b in segments:
        expected = shapely.LineString([a, b]).intersection(shapely.box(0, 0, 8, 6))
        clipped = Draft(None).on_map(a, b, (8, 6))
        assert bool(clipped) == (expected.length > 0)
        assert not clipped or shapely.LineString(clipped).hausdorff_distance(expected) < 1e-5


def quoted(value):
    if isinstance(value, dict):
        return {key: quoted(item) for key, item in value.items()}
    return [quoted(item) for item in value] if isinstance(value, list) else str(value)


SAVED = {
    "byte-order mark": lambda: json.dumps(uvtt()).encode("utf-8-sig"),
    "UTF-16": lambda: json.dumps(uvtt(), indent=2).replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 unmarked": lambda: json.dumps(uvtt()).encode("utf-16-be"),
    "numbers as text": lambda: quoted(uvtt()),
    "nulls": lambda: uvtt(format=None, lights=None, objects_line_of_sight=None, software=None),
    "data URL": lambda: uvtt(image="data:image/png;base64," + uvtt()["image"].rstrip("=")),
    "broken lines": lambda: uvtt(image=base64.encodebytes(picture()).decode()),
    "no map size": lambda: uvtt(resolution={"map_origin": {"x": 2, "y": 1}, "pixels_per_grid": 5}),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_reads_the_same(tmp_path, way):
    assert read(tmp_path, SAVED[way](), "map.PNG") == read(tmp_path, uvtt(), "map.dd2vtt")


@pytest.mark.parametrize(("image", "missing"), [("", "map"), (None, "map"), ("C:\\maps\\inn.png", "inn.png")])
def test_a_missing_picture_is_named_and_can_be_supplied(tmp_path, image, missing):
    imported = read(tmp_path, uvtt(image=image))
    assert (imported.missing_picture, imported.pictures, len(ends(imported))) == (missing, {}, 4)
    (tmp_path / "other.png").write_bytes(picture())
    assert read(tmp_path, uvtt(image=image), picture=tmp_path / "other.png") == read(tmp_path, uvtt())


def test_too_many_walls_are_refused(tmp_path):
    with pytest.raises(FileProblem, match="more than 250,000 walls"):
        read(tmp_path, uvtt(line_of_sight=[[0] * (limits.WALLS + 2)]))


@pytest.fixture
def drawn():
    square = ((5, 5), (6, 5), (6, 6), (5, 6))
    things = [
        Wall(a=(1, 1), b=(4, 1), material="steel", limited=True),
        Wall(a=(4, 1), b=(5, 1), door="locked"),
        Wall(a=(5, 1), b=(6, 1), door="closed", secret=True),
        Wall(a=(6, 1), b=(7, 1), window=Window(sill=0.5)),
        Wall(a=(1, 3), b=(4, 3), top=1),
        Wall(a=(1, 4), b=(4, 4), material="railing"),
        Prop(outline=square, height=4),
        Prop(outline=square, height=1),
        Area(kind="smoke", outline=square),
    ]
    return Map(width=10, height=8, grid=Grid(cell=2, offset=(0.5, 0)), floors=(edits.add(Floor(), things),))


def test_an_export_imports_again_whole_but_for_the_notes(tmp_path, drawn):
    noted = drawn.with_floor(edits.add(drawn.floors[0], [Label(at=(1, 1), text="Ambush")]))
    data = write_uvtt(noted, 1, picture(), 8)
    imported = read(tmp_path, data, cell=7)
    assert imported.map.with_floor(imported.map.floors[0].but(picture=None)) == drawn
    assert (list(imported.pictures.values()), imported.notices) == ([picture()], ())
    assert b"Ambush" not in data


def test_an_export_changed_elsewhere_is_read_as_other_programs_read_it(tmp_path, drawn):
    document = json.loads(write_uvtt(drawn, 1, picture(), 8))
    del document["line_of_sight"][0]
    imported = read(tmp_path, document, cell=2)
    secret_door, door, window = imported.map.floors[0].walls
    assert (secret_door.a, secret_door.door, len(imported.map.floors[0].props), door.door) == (
        (5, 1),
        None,
        1,
        "closed",
    )
    assert window.window and imported.map.grid == drawn.grid
    assert "has changed" in imported.notices[0]
