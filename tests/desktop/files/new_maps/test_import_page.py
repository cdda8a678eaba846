"""The page after an import, and playing on what it gives."""

import pytest
from PySide6.QtWidgets import QListWidget

from rules.engine.apply import new_encounter
from tests.desktop.files.windows import choose_file, drop, enter, settle, written
from tests.maps.formats.builders import line, new_scene, picture, tower, uvtt, wall


def token(name, x, y, **more):
    return {"name": name, "x": x, "y": y, "width": 1, "height": 1} | more


def test_each_guess_is_changed_on_the_page(gm, tmp_path):
    bed = line((7, 3), (8, 3), (8, 5), (7, 5), (7, 3))
    drop(gm, written(tmp_path, "inn.dd2vtt", uvtt(objects_line_of_sight=[bed])))
    assert "1 window  ·  1 object" in gm.reads(gm.dialog())
    for answer in ("Waist high", "Doorways", "Night"):
        gm.push(answer, gm.dialog())
        settle(gm)
    assert "1 window" not in gm.reads(gm.dialog())
    gm.push("Open the map")
    floor = gm.floor
    assert (floor.ambient, floor.props[0].height, any(each.window for each in floor.walls)) == ("dark", 1, False)


@pytest.mark.parametrize(("use", "sign"), [("Floor above", 1), ("Floor below", -1)])
def test_a_map_dropped_on_an_open_one_may_be_another_floor(gm, tmp_path, use, sign):
    gm.load(before := new_encounter("fnff"))
    drop(gm, written(tmp_path, "attic.dd2vtt", uvtt()))
    gm.push(use)
    gm.push("Add the floor")
    settle(gm)
    assert (gm.floor.name, gm.floor.elevation * sign > 0, gm.floor.picture.width) == ("attic", True, 8)
    assert gm.floor.picture.name in gm.context.document.pictures
    gm.choose("Edit", "Undo")
    assert gm.encounter.map == before.map


def test_the_folder_of_pictures_is_named_once(gm, tmp_path):
    (maps := tmp_path / "Data" / "worlds" / "docks").mkdir(parents=True)
    for name in ("one", "two"):
        (maps / f"{name}.png").write_bytes(picture())
    drop(gm, written(tmp_path, "a.json", new_scene(background={"src": "worlds/docks/one.png"})))
    gm.push("Folder…")
    choose_file(gm, tmp_path / "Data")
    assert "not beside the file" not in gm.reads(gm.dialog())
    gm.push("Cancel")
    drop(gm, written(tmp_path, "b.json", new_scene(background={"src": "worlds/docks/two.png"})))
    enter(gm)
    assert list(gm.context.document.pictures.values()) == [picture()]


def test_a_click_selects_all_of_an_object(gm, tmp_path):
    sides = [[400, 400, 700, 400], [700, 400, 700, 700], [700, 700, 400, 400]]
    drop(gm, written(tmp_path, "car.json", new_scene(padding=0, walls=[wall(c=side, sight=10) for side in sides])))
    enter(gm)
    gm.click((5.5, 4))
    assert "3 walls" in gm.reads().splitlines()


def test_placeholders_of_one_name_are_given_a_sheet_together(gm, tmp_path):
    tokens = [token("Guard 1", 200, 200), token("Guard 2", 400, 200), token("Cook", 600, 200)]
    drop(gm, written(tmp_path, "yard.json", new_scene(padding=0, tokens=tokens)))
    enter(gm)
    gm.click((2.5, 2.5))
    gm.choose("People", "Give a sheet")
    sheets = gm.find("Sheets", QListWidget)
    sheets.setCurrentRow([sheets.item(row).text() for row in range(sheets.count())].index("Sniper"))
    gm.push("And to the 1 other of that name")
    gm.push("Give the sheet")
    skills = [(who.name, who.character.rifle) for who in gm.encounter.combatants]
    assert skills == [("Guard 1", 8), ("Guard 2", 8), ("Cook", 0)]


def test_a_scene_of_three_storeys_is_walked_from_bottom_to_top(gm, tmp_path):
    drop(gm, written(tmp_path, "tower.json", tower(tokens=[token("Ash", 200, 200, level="a", disposition=1)])))
    enter(gm)
    gm.push("Play")
    for stairs, floor in (((4.5, 2.5), "Loft"), ((7.5, 3.5), "Roof")):
        gm.drag(gm.named("Ash").at, stairs)
        gm.push("Stairs")
        assert gm.encounter.map.floor(gm.named("Ash").floor).name == gm.floor.name == floor
