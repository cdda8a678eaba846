import json
import struct

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QTableView

from desktop.forms.house_rules import keep_house_rules
from maps.editing import edits
from maps.formats.pictures import name_for
from maps.model.grid import snap_centre, snap_corner
from maps.model.map import Wall
from rules.fudge.model.house_rules import preset
from tests.desktop.files.windows import choose_file, drop, enter, fill, gridded, pick, settle, written
from tests.maps.formats.builders import new_scene, old_scene, picture, uvtt
from tests.support.driver import LEFT
from tests.support.ready.fights import mid_fight


def size(gm):
    return pytest.approx((gm.encounter.map.width, gm.encounter.map.height), abs=0.02)


def mark(gm, number, at):
    """Drags it to about there, and walks it the rest of the way with the arrow keys."""
    view = gm.find("Preview")
    start, end = (view.to_screen().map(QPointF(*each)).toPoint() for each in (view.marks[number], at))
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, pos=end)
    for axis, keys in enumerate([(Qt.Key.Key_Left, Qt.Key.Key_Right), (Qt.Key.Key_Up, Qt.Key.Key_Down)]):
        quarters = round((at[axis] - view.marks[number][axis]) * 4)
        assert abs(quarters) < 40
        for _ in range(abs(quarters)):
            QTest.keyClick(view, keys[quarters > 0])


def test_enter_makes_a_new_map(gm):
    gm.push("New map")
    enter(gm)
    assert size(gm) == (30, 20) and gm.view.isVisible() and not gm.context.document.unsaved


def test_a_new_map_takes_its_answers_and_the_house_rules(gm):
    keep_house_rules("fudge", house := preset("Death Munchkin"))
    gm.key("Ctrl+N")
    QTest.keyClicks(gm.find("Name"), "Roof")
    fill(gm, "Cells across", "10")
    fill(gm, "Length of a cell", "2,5")
    pick(gm, "Grid", "Hexes in rows")
    pick(gm, "Rules", "Fudge")
    gm.push("Create")
    now = gm.encounter
    assert (now.name, now.system, now.rules, now.map.grid.kind) == ("Roof", "fudge", house, "hex_rows")
    assert size(gm) == (25, 43.3)
    gm.choose("File", "New map")
    assert gm.find("Rules").currentText() == "Fudge"


def test_a_dropped_map_asks_only_for_its_square_and_says_what_was_left_out(gm, tmp_path):
    drop(gm, written(tmp_path, "dock.dd2vtt", uvtt(lights=[{}, {}])))
    text = gm.reads(gm.dialog())
    assert (
        "Length of a square" in text
        and "Left out: 2 lights with no reach." in text
        and "2 walls  ·  1 door  ·  1 window" in text
    )
    assert "Scene" not in text and "Picture" not in text
    gm.push("feet")
    enter(gm)
    assert gm.encounter.map.grid.cell == 1.524 and size(gm) == (12.19, 9.14)
    assert gm.context.document.unsaved and list(gm.context.document.pictures.values()) == [picture()]


def test_a_square_given_on_the_command_line_is_not_asked_for(gm, tmp_path):
    gm.window.files.start(str(written(tmp_path, "dock.dd2vtt", uvtt())), 2)
    settle(gm)
    assert "Length of a square" not in gm.reads(gm.dialog())
    enter(gm)
    assert size(gm) == (16, 12)


def test_a_database_asks_for_the_scene_and_its_picture(gm, tmp_path):
    scenes = old_scene(_id="a"), old_scene(_id="b", name="<b>Roof</b>", width=900, img="roof.png")
    gm.key("Ctrl+O")
    choose_file(gm, written(tmp_path, "scenes.db", "\n".join(map(json.dumps, scenes)).encode()))
    pick(gm, "Scene", "<b>Roof</b>")
    assert "“roof.png” is not beside the file" in gm.reads() and "Length of a square" not in gm.reads()
    gm.push("Choose the picture…")
    choose_file(gm, written(tmp_path, "other.png", picture()))
    gm.push("Open the map")
    assert gm.encounter.name == "<b>Roof</b>" and size(gm) == (9, 10)
    assert gm.floor.picture.name == name_for(picture())
    gm.window.files.choose_file()
    assert gm.dialog().directory().path() == tmp_path.as_posix() and "*.dd2vtt" in gm.dialog().nameFilters()[0]


def test_the_walls_of_a_hex_scene_are_nudged_on_the_page_and_from_the_menu(gm, tmp_path):
    drop(gm, written(tmp_path, "hex.json", new_scene({"type": 2})))
    x, y = gm.find("Preview").scene.floor.walls[0].a
    gm.push("Nudge right")
    enter(gm)
    assert gm.floor.walls[0].a == (x + 1, y)
    gm.choose("Map", "Nudge the walls")
    gm.push("Nudge down")
    assert gm.floor.walls[0].a == pytest.approx((x + 1, y + 0.866), abs=0.001)


def test_two_corners_and_a_count_do_not_drift_across_59_squares(gm, tmp_path):
    drop(gm, gridded(tmp_path / "street.png", (4200, 900)))
    mark(gm, 0, (31.5, 17.25))
    mark(gm, 1, (31.5 + 59 * 69.42, 17.25 + 12 * 69.42))
    fill(gm, "Cells across", "59")
    gm.push("Open the map")
    map_ = gm.encounter.map
    metres = map_.width / 4200
    for squares in (0, 30, 59):
        crossing = (31.5 + squares * 69.42) * metres, (17.25 + 12 * 69.42) * metres
        assert snap_corner(map_.grid, crossing) == pytest.approx(crossing, abs=0.3 * metres)


@pytest.mark.parametrize(
    ("kind", "step", "next_row"), [("Hexes in rows", 50, (25, 43.3)), ("Hexes in columns", 43.3, (43.3, 25))]
)
def test_hexes_are_aligned_by_their_centres(gm, tmp_path, kind, step, next_row):
    drop(gm, gridded(tmp_path / "moor.png", (800, 600)))
    pick(gm, "Grid", kind)
    mark(gm, 0, (70, 130))
    mark(gm, 1, (70 + 12 * step, 130))
    fill(gm, "Cells across", "12")
    enter(gm)
    centre = (70 + next_row[0]) * 1.5 / 50, (130 + next_row[1]) * 1.5 / 50
    assert size(gm) == (24, 18) and snap_centre(gm.encounter.map.grid, centre) == pytest.approx(centre, abs=0.02)


def test_the_magnifiers_keep_out_of_the_way_of_a_scale_bar_in_the_corner(gm, tmp_path):
    drop(gm, gridded(tmp_path / "plan.png", (800, 600)))
    view = gm.find("Preview")
    corner = view.to_screen().map(QPointF(30, 560))
    assert view.loupes()[0].contains(corner)
    mark(gm, 0, (30, 560))
    mark(gm, 1, (400, 560))
    assert not any(box.contains(corner) for box in view.loupes())


def test_a_known_distance_sets_the_scale(gm, tmp_path):
    drop(gm, gridded(tmp_path / "plan.png", (800, 600)))
    gm.push("Known distance")
    mark(gm, 0, (100, 100))
    mark(gm, 1, (400, 500))
    fill(gm, "Distance between the marks", "25")
    enter(gm)
    assert size(gm) == (40, 30)


@pytest.mark.parametrize(
    ("name", "pitch", "source", "width"), [("inn.jpg", 40, "own lines", 30), ("inn 16x12.png", None, "name", 24)]
)
def test_the_page_starts_from_a_guess(gm, tmp_path, name, pitch, source, width):
    drop(gm, gridded(tmp_path / name, (800, 600), pitch, (11, 23)))
    assert f"a guess from the picture's {source}" in gm.reads()
    enter(gm)
    assert size(gm) == (width, width * 0.75)
    assert gm.encounter.map.grid.offset == pytest.approx((11 / 40 * 1.5, 23 / 40 * 1.5) if pitch else (0, 0), abs=0.02)


def test_marks_that_make_no_grid_cannot_be_accepted(gm, tmp_path):
    drop(gm, gridded(tmp_path / "plan.png", (800, 600)))
    fill(gm, "Cells across", "0")
    enter(gm)
    assert "Count the squares" in gm.reads(gm.dialog())


def test_a_picture_that_is_cut_off_says_so(gm, tmp_path):
    drop(gm, written(tmp_path, "cut.png", picture(400, 300)[:60]))
    fill(gm, "Cells across", "5")
    assert "damaged or cut off" in gm.reads(gm.dialog())


def test_a_picture_dropped_on_a_map_becomes_the_floors_after_asking(gm, tmp_path):
    gm.load(before := mid_fight().encounter)
    drop(gm, path := gridded(tmp_path / "night.png", (500, 450)))
    assert gm.encounter is before
    gm.push("This floor")
    assert gm.floor.picture == before.map.floors[0].picture.but(name=name_for(path.read_bytes()))
    gm.context.document.game.undo()
    assert gm.encounter is before


def test_a_picture_of_another_shape_is_aligned_under_the_walls(gm, tmp_path):
    gm.load(before := mid_fight().encounter)
    gm.choose("Map", "Set the picture")
    choose_file(gm, gridded(tmp_path / "wide.png", (800, 400), 40, (10, 10)))
    enter(gm)
    laid = gm.floor.picture
    assert (*laid.at, laid.width, laid.height) == pytest.approx((-0.25, -0.25, 20, 10), abs=0.02)
    assert gm.floor.walls == before.map.floors[0].walls and gm.encounter.map.grid == before.map.grid


def test_aligning_again_keeps_the_walls_on_the_picture(gm, tmp_path):
    drop(gm, gridded(tmp_path / "inn 20x15.png", (800, 600)))
    enter(gm)
    gm.context.edit_floor(edits.add(gm.floor, [Wall(a=(15, 0), b=(15, 22.5))]), "draw")
    gm.choose("Map", "Align the grid")
    fill(gm, "Length of a cell", "3")
    enter(gm)
    assert size(gm) == (60, 45) and gm.floor.walls[0].b == pytest.approx((30, 45))


@pytest.mark.parametrize(("carried", "rex"), [(True, (2, 6)), (False, (1, 3))])
def test_aligning_in_mid_fight_moves_everyone_or_only_the_picture(gm, tmp_path, carried, rex):
    gm.load(mid_fight().encounter)
    drop(gm, gridded(tmp_path / "dock.png", (1000, 900)))
    gm.push("This floor")
    gm.choose("Map", "Align the grid")
    if not carried:
        gm.push("Walls and tokens stay on the picture")
    fill(gm, "Cells across", str(2 * round(gm.find("Cells across", QAbstractSpinBox).value())))
    enter(gm)
    assert gm.named("Rex").at == pytest.approx(rex) and gm.floor.picture.width == pytest.approx(20)
    assert gm.floor.walls[0].a == pytest.approx((rex[0], 2 * rex[1]))


def test_a_dropped_spreadsheet_goes_to_the_roster_import(gm, tmp_path):
    gm.load(before := mid_fight().encounter)
    drop(gm, written(tmp_path, "gang.csv", b"Name,INT,REF,COOL,MA,BODY,Pistol,Athletics\nVex,6,8,7,6,7,4,3\n"))
    assert gm.dialog().findChild(QTableView).model().rowCount() == 1 and gm.encounter is before


HUGE = picture()[:16] + struct.pack(">II", 40_000, 40_000) + picture()[24:]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.dd2vtt", json.dumps(uvtt()).encode()[:200], "cut off"),
        ("new.enfilade", b"PK\x03\x04", "cut off or damaged"),
        ("notes.json", b"Rex owes Ivy", "not a Universal VTT map"),
        ("huge.dd2vtt", HUGE, "40,000 × 40,000 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_leaves_the_encounter_alone(gm, tmp_path, name, content, cause):
    gm.load(before := mid_fight().encounter)
    drop(gm, written(tmp_path, name, content))
    assert name in gm.reads(gm.dialog()) and cause in gm.reads(gm.dialog())
    gm.push("OK")
    assert gm.encounter is before and gm.dialog() is None
