import json
import math

import pytest

from maps.base.errors import FileProblem
from maps.model.map import Wall, Window
from tests.maps.formats.builders import band, ends, new_scene, old_scene, picture, read, wall

FEET = {"distance": 5, "units": "ft"}


@pytest.mark.parametrize(
    ("scene", "start"),
    [
        (old_scene(), (1, 2)),
        (old_scene(padding=0), (6, 5)),
        (old_scene(padding=None, grid="100", width="2000", gridUnits="M"), (1, 2)),
        (old_scene(shiftX=30, shiftY=-10), (1.3, 1.9)),
        (new_scene(), (1, 2)),
        (new_scene(background={"offsetX": 30, "offsetY": -10}), (1.3, 1.9)),
        (new_scene(shiftX=30, shiftY=-10, levels=[{"_id": "a"}]), (1.3, 1.9)),
    ],
)
def test_the_corner_is_past_the_padding_less_the_shift(tmp_path, scene, start):
    imported = read(tmp_path, scene, cell=9)
    assert (imported.name, imported.map.width, imported.map.height) == ("Dock", 20, 10)
    assert ends(imported)[0][0] == start
    assert math.remainder(imported.map.grid.offset[0] - start[0], 1) == pytest.approx(0)


def test_a_grid_object_multiplies_where_a_number_divides(tmp_path):
    size, cells = next((s, n) for s in range(50, 200) for n in range(1, 40) if s * n * (1 / s) > n)
    shared = {"width": 4 * size * cells, "walls": [{"c": [size * (cells + 2), 500, size * (cells + 2), 600]}]}
    assert ends(read(tmp_path, old_scene(grid=size, **shared)))[0][0][0] == 2
    assert ends(read(tmp_path, new_scene({"size": size}, **shared)))[0][0][0] == 1


@pytest.mark.parametrize(
    ("units", "cell", "assumed"), [("ft", 1.524, False), ("Ft.", 1.524, False), ("km", 5000, False), ("sq", 1.5, True)]
)
def test_units(tmp_path, units, cell, assumed):
    scene = old_scene(gridDistance=5, gridUnits=units)
    imported = read(tmp_path, scene)
    assert (imported.map.grid.cell, imported.cell_assumed) == (cell, assumed)
    assert read(tmp_path, scene, cell=2).map.grid.cell == (2 if assumed else cell)


def test_grid_kinds(tmp_path):
    kinds = [read(tmp_path, new_scene({"type": number})).map.grid.kind for number in range(6)]
    assert kinds == ["none", "square", "hex_rows", "hex_rows", "hex_columns", "hex_columns"]


def test_new_hex_scenes_pad_by_whole_hex_steps(tmp_path):
    imported = read(tmp_path, new_scene({"type": 4}))
    assert ends(imported)[0][0] == pytest.approx((6 - 6 * math.sqrt(3) / 2, 2), abs=1e-5)
    assert any("nudge" in notice for notice in imported.notices)


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        ({"sense": 1}, {}),
        ({"sense": 2}, {"limited": True, "material": "clutter"}),
        ({"sense": 0}, {"material": "railing"}),
        ({"sense": 0, "sight": 20}, {}),
        ({"sense": 1, "sight": 0}, {"material": "railing"}),
        ({"sight": 10}, {"limited": True, "material": "clutter"}),
        ({"sight": 30}, {"window": Window()}),
        ({"sight": 40}, {}),
        ({"sight": 20, "move": 0}, {"material": "curtain"}),
        ({"door": 1, "ds": 1}, {"door": "open", "material": "wood"}),
        ({"door": 2, "ds": 2}, {"door": "locked", "secret": True, "material": "wood"}),
        ({"door": 1, "sight": 30}, {"door": "closed", "material": "glass"}),
        ({"door": 0, "ds": 1}, {}),
        ({"dir": 1}, {"one_way": -1}),
        ({"dir": 2}, {"one_way": 1}),
        ({"flags": {"wall-height": {"top": 1, "bottom": None}}}, {"top": 1}),
        ({"flags": {"wallHeight": {"wallHeightTop": 3, "wallHeightBottom": 2}}}, {"bottom": 2, "top": 3}),
    ],
)
def test_what_a_wall_means(tmp_path, fields, meaning):
    floor = read(tmp_path, new_scene(walls=[wall(**fields)])).map.floors[0]
    assert floor.walls == (Wall(id=1, a=(1, 2), b=(4, 2), **meaning),)


def test_it_says_what_it_left_out(tmp_path):
    scene = new_scene(walls=[wall(sight=0, move=0), "aWallId"], lights=[{}], tiles=[{}, {}])
    assert read(tmp_path, scene).notices[-1] == (
        "Left out: 1 wall open to both sight and movement, 1 wall with unreadable ends, 1 light with no reach, 2 tiles."
    )


def apart(walls):
    return [each | {"c": [600, 500 + 20 * row, 900, 500 + 20 * row]} for row, each in enumerate(walls)]


def tops(imported):
    return {floor.name: [wall.top for wall in floor.walls] for floor in imported.map.floors}


def test_height_bands_become_floors(tmp_path):
    walls = [band(20, None), band(None, 9), band(10, 19), band(None, None), band(10, 12.5), band(-10, -1)]
    assert list(tops(read(tmp_path, new_scene(FEET, walls=apart(walls)))).items()) == [
        ("Basement 1", [None, None, None]),
        ("Ground floor", [None, None]),
        ("Floor 1", [None, None, 0.762]),
        ("Floor 2", [None, None]),
    ]


def test_walls_of_several_heights_are_not_storeys(tmp_path):
    walls = [band(0, 2.5), band(0, 10), band(0, 20), band(-999, 999), band(7, None)]
    assert tops(read(tmp_path, new_scene(FEET, walls=apart(walls)))) == {
        "Ground floor": [0.762, 3.048, 6.096, None, None]
    }


def test_levels_become_floors_with_their_own_pictures(tmp_path):
    (tmp_path / "roof.png").write_bytes(picture())
    levels = [
        {"_id": "up", "name": "Roof", "elevation": {"bottom": 4, "top": None}, "background": {"src": "a/roof.png"}},
        {"_id": "down", "name": "Street", "elevation": {"bottom": 0, "top": 4}, "background": {"src": "a/street.png"}},
    ]
    imported = read(tmp_path, new_scene(levels=levels, walls=[wall(levels=[]), wall(levels=["up"], sight=10)]))
    floors = [(floor.name, len(floor.walls), bool(floor.picture)) for floor in imported.map.floors]
    assert floors == [("Street", 1, False), ("Roof", 2, True)]
    assert imported.missing_picture == "street.png"


def test_too_many_floors_are_refused(tmp_path):
    with pytest.raises(FileProblem, match="more than 100 floors"):
        read(tmp_path, new_scene(walls=[band(3 * n, 3 * n + 2) for n in range(300)]))


@pytest.mark.parametrize("name", ["Old Dock.webp", "old dock.JPG", "Old%20Dock.webp", "map.png", "art/Old Dock.webp"])
def test_the_picture_is_found_beside_the_scene(tmp_path, name):
    (tmp_path / "art").mkdir()
    (tmp_path / name).write_bytes(picture())
    imported = read(tmp_path, old_scene(img="art/Old%20Dock.webp"))
    assert (list(imported.pictures.values()), imported.missing_picture) == ([picture()], None)
    assert (imported.map.floors[0].picture.width, imported.map.floors[0].picture.height) == (20, 10)


@pytest.mark.parametrize(
    "reference", ["../private.png", "..%2Fprivate.png", "..\\private.png", "{}/private.png", "a\0"]
)
def test_a_scene_never_reads_outside_its_folder(tmp_path, reference):
    (tmp_path / "private.png").write_bytes(picture())
    (tmp_path / "scenes").mkdir()
    assert read(tmp_path / "scenes", old_scene(img=reference.format(tmp_path))).pictures == {}


def test_nor_through_a_link(tmp_path, link):
    (tmp_path / "private.png").write_bytes(picture())
    (tmp_path / "scenes").mkdir()
    link(tmp_path / "scenes" / "dock.png", tmp_path / "private.png")
    assert read(tmp_path / "scenes", old_scene(img="dock.png")).pictures == {}


def test_a_database_holds_the_last_state_of_each_scene(tmp_path):
    lines = [
        old_scene(_id="a"),
        old_scene(_id="b", name="Gone"),
        old_scene(_id="c", name="Bar", width=500),
        old_scene(_id="a", width=3000),
        {"_id": "b", "$$deleted": True},
    ]
    data = "\r\n".join([*map(json.dumps, lines), '{"name": "Cut']).encode()
    first = read(tmp_path, data, "scenes.db")
    assert (first.name, first.map.width, first.other_scenes) == ("Dock", 30, ("Bar",))
    assert "1 damaged line" in first.notices[-1]
    assert read(tmp_path, data, "scenes.db", scene="Bar").map.width == 5
    with pytest.raises(FileProblem, match="no scene called “Gone”"):
        read(tmp_path, data, "scenes.db", scene="Gone")


def test_a_walls_key_does_not_make_a_scene(tmp_path):
    with pytest.raises(FileProblem, match=r"map\.json: it is not a Universal VTT map"):
        read(tmp_path, {"walls": [wall()], "width": 10, "height": 10})
