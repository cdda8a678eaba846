"""What a map's file holds beyond its walls: tiles, storeys, stairs, objects and things drawn twice."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from maps.base.errors import FileProblem
from maps.editing.objects import whole_object
from maps.formats import Choices
from maps.formats.grid_fitting.alignment import guess_from_lines
from maps.height.slabs import slab_of
from maps.model.library import MATERIALS
from tests.maps.formats.builders import ends, line, new_scene, picture, portal, read, tower, uvtt, wall

SQUARE = ((4, 3), (5, 3), (5, 5), (4, 5), (4, 3))


def tile(name, x, y, width, height, **more):
    return {"texture": {"src": f"modules/docks/maps/{name}"}, "x": x, "y": y, "width": width, "height": height} | more


def filled(colour):
    Image.new("RGB", (100, 100), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def ring(x, y, **fields):
    corners = [(x, y), (x + 100, y), (x + 100, y + 100), (x, y + 100)]
    return [wall(c=[*a, *b], **fields) for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)]


def test_ground_of_several_tiles_is_put_together_in_place(tmp_path):
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.png").write_bytes(filled(colour))
    tiles = [tile("red.png", 0, 0, 1000, 1000), tile("blue.png", 1000, 0, 1000, 1000)]
    imported = read(tmp_path, new_scene(padding=0, tiles=tiles))
    ground = imported.map.floors[0].picture
    assert (ground.at, ground.width, ground.height) == ((0, 0), 20, 10)
    image = Image.open(io.BytesIO(imported.pictures[ground.name])).convert("RGB")
    assert [np.argmax(image.getpixel((image.width * part // 4, 50))) for part in (1, 3)] == [0, 2]


@pytest.mark.parametrize("place", ["folder", "zip"])
def test_a_picture_is_found_by_its_path_in_a_folder_or_a_zip(tmp_path, place):
    (elsewhere := tmp_path / "Data" / "modules" / "docks" / "maps").mkdir(parents=True)
    (elsewhere / "yard.png").write_bytes(picture())
    with zipfile.ZipFile(tmp_path / "docks.zip", "w") as module:
        module.writestr("docks/maps/yard.png", picture())
    (beside := tmp_path / "exports").mkdir()
    scene = new_scene(padding=0, tiles=[tile("yard.png", 0, 0, 2000, 1000)])
    assert read(beside, scene).missing_picture == "yard.png"
    named = Choices(pictures=tmp_path / ("Data" if place == "folder" else "docks.zip"))
    assert list(read(beside, scene, choices=named).pictures.values()) == [picture()]


def test_levels_keep_their_names_and_are_joined_by_their_stairs(tmp_path):
    imported = read(tmp_path, tower(initialLevel="b"))
    floors = [(floor.name, floor.elevation, [way.to_floor for way in floor.stairs]) for floor in imported.map.floors]
    assert floors == [("Yard", 0, [2]), ("Loft", 3, [1, 3]), ("Roof", 6, [2])]
    assert (imported.first_floor, imported.left_out) == (2, ())


def test_storeys_of_the_levels_module_get_their_tiles_names_and_stairs(tmp_path):
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.png").write_bytes(filled(colour))
    low, high = ({"rangeBottom": bottom, "rangeTop": bottom + 3} for bottom in (0, 4))
    scene = new_scene(
        padding=0,
        walls=[wall(flags={"wall-height": {"bottom": bottom, "top": bottom + 3}}) for bottom in (0, 4)],
        tiles=[
            tile("red.png", 0, 0, 2000, 1000, flags={"levels": low}),
            tile("blue.png", 300, 100, 600, 600, flags={"levels": high}),
        ],
        drawings=[
            {
                "x": 400,
                "y": 200,
                "shape": {"type": "r", "width": 100, "height": 100},
                "flags": {"levels": {"drawingMode": 2, **low}},
            }
        ],
        flags={"levels": {"sceneLevels": [["0", "3", "Yard"], ["4", "7", "Loft"]]}},
    )
    floors = read(tmp_path, scene).map.floors
    assert [(floor.name, floor.picture.at, floor.picture.width, len(floor.stairs)) for floor in floors] == [
        ("Yard", (0, 0), 20, 1),
        ("Loft", (3, 1), 6, 1),
    ]


def test_a_top_level_with_no_walls_roofs_the_building_and_not_the_street(tmp_path):
    scene = tower()
    scene["walls"] = [each | {"levels": ["a", "b"]} for each in scene["walls"]]
    assert slab_of(read(tmp_path, scene).map, 3).bounds == pytest.approx((1, 1, 9, 5), abs=0.3)


@pytest.mark.parametrize(("answer", "width"), [(None, 100), ("usual", 30)])
def test_squares_of_five_metres_in_a_building_are_doubted(tmp_path, answer, width):
    imported = read(tmp_path, new_scene({"distance": 5}, walls=[wall(door=1)]), choices=Choices(squares=answer))
    assert (imported.map.width, "squares" in {guess.topic for guess in imported.guesses}) == (width, True)
    assert "squares" not in {guess.topic for guess in read(tmp_path, new_scene({"distance": 5})).guesses}


@pytest.mark.parametrize(("answer", "height"), [(None, 2), ("low", 1)])
def test_an_objects_outline_is_one_wooden_prop(tmp_path, answer, height):
    bed = uvtt(line_of_sight=[], portals=[], objects_line_of_sight=[line(*SQUARE)])
    floor = read(tmp_path, bed, choices=Choices(objects=answer)).map.floors[0]
    assert (floor.walls, [(prop.material, prop.height) for prop in floor.props]) == ((), [("wood", height)])


def test_a_ring_of_terrain_walls_hides_stops_nothing_and_is_picked_whole(tmp_path):
    walls = [*ring(600, 500, sight=10, move=20), *ring(900, 500, sight=10, move=20), *ring(700, 600, sight=20)]
    floor = read(tmp_path, new_scene(walls=walls)).map.floors[0]
    material = MATERIALS[floor.walls[0].material]
    assert material.hides and not material.stops
    assert set(whole_object(floor, floor.walls[1])) == set(floor.walls[:4])
    assert whole_object(floor, floor.walls[8]) == [floor.walls[8]]


def test_a_wall_that_stops_no_movement_can_be_walked_through(tmp_path):
    [veil] = read(tmp_path, new_scene(walls=[wall(sight=30, move=0)])).map.floors[0].walls
    assert (veil.material, veil.window) == ("curtain", None)


@pytest.mark.parametrize(("answer", "windows"), [(None, 1), ("doorways", 0)])
def test_an_open_portal_is_a_window_or_a_doorway(tmp_path, answer, windows):
    imported = read(tmp_path, uvtt(), choices=Choices(portals=answer))
    assert imported.found.get("window", 0) == windows


def test_a_repeated_wall_is_one_and_a_door_is_cut_out_of_it(tmp_path):
    drawn = uvtt(line_of_sight=[line((4, 1), (4, 7))] * 22, portals=[portal((4, 3), (4, 4))])
    assert ends(read(tmp_path, drawn, cell=1)) == [((2, 0), (2, 2)), ((2, 3), (2, 6)), ((2, 2), (2, 3))]


@pytest.mark.parametrize(("grid_from", "sure"), [(0, True), (12, False)])
def test_planks_do_not_outvote_the_grid_unless_the_guess_says_it_is_unsure(grid_from, sure):
    grey = np.full((640, 640), 130, np.uint8)
    grey[::2, grid_from::64] = grey[::64, ::2] = 90
    grey[:, 36::64] = grey[:, 37::64] = 30
    guess = guess_from_lines(grey)
    assert guess.sure is sure
    assert not sure or guess.offset[0] < 1


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("000005.ldb", b"\x01\x02", "Export Data"),
        ("inn.dungeondraft_map", {"header": {}, "world": {}}, "Universal VTT"),
        ("notes.json", {"name": "Notes", "pages": []}, "journal"),
    ],
)
def test_a_near_miss_is_named_with_what_to_do(tmp_path, name, content, told):
    with pytest.raises(FileProblem, match=told):
        read(tmp_path, content, name)
