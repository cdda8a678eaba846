"""The Select tool, the inspector and the Map tab."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QTabWidget

from maps.editing.outlines import prop_in, usual_box
from maps.editing.transforms import box_of
from maps.model.map import Label, Stairs
from rules.model.view import Mark
from tests.support.floors.floor_plans import area, prop, rectangle, wall, walls_round
from tests.support.ready.house import house

SHIFT = Qt.KeyboardModifier.ShiftModifier


def room():
    return [*walls_round(2, 2, 8, 6), area("ground", 2, 2, 8, 6)]


def test_click_shift_click_and_a_box_started_on_a_floor_texture(editor):
    editor.start(*room(), prop(3, 3, 4, 4), prop(5, 3, 6, 4))
    editor.click((5, 2.1))
    editor.click((3.5, 3.5), SHIFT)
    assert "1 wall, 1 prop" in editor.reads()
    editor.click((5.5, 2), SHIFT)
    assert "1 prop" in editor.reads().splitlines()
    editor.drag((7, 5), (2.6, 2.6))
    assert "2 props" in editor.reads().splitlines()
    editor.click((7, 5))
    assert "1 floor texture" in editor.reads()
    editor.key("Esc")
    editor.key("Del")
    assert editor.steps == 0


def test_a_room_is_moved_on_the_grid_nudged_and_turned_each_in_one_step(editor):
    editor.start(*room())
    editor.key("Ctrl+A")
    editor.drag((5, 2), (7, 4), (8.1, 4.9))
    assert editor.floor.areas[0].outline == rectangle(5, 5, 11, 9)
    editor.key("Right")
    editor.key("Shift+Up")
    assert editor.floor.areas[0].outline == rectangle(5.5, 4.95, 11.5, 8.95)
    editor.key("Shift+E")
    assert editor.lines()[0] == ((6.5, 3.95), (6.5, 9.95))
    assert editor.steps == 4


def test_escape_in_mid_drag_puts_it_back(editor):
    editor.start(prop(3, 3, 4, 4))
    editor.drag((3.5, 3.5), (9, 9), release=False)
    editor.key("Esc")
    editor.release((9, 9))
    assert editor.steps == 0


def test_dragging_a_corner_takes_the_joined_wall_and_the_floor_along(editor):
    editor.start(*room())
    editor.click((5, 2))
    editor.drag((8, 2), (10, 1))
    assert {((2, 2), (10, 1)), ((8, 6), (10, 1))} <= set(editor.lines())
    assert editor.floor.areas[0].outline == ((2, 2), (10, 1), (8, 6), (2, 6))


def test_a_double_click_makes_a_corner_to_drag(editor):
    editor.start(wall(2, 2, 8, 2))
    editor.double_click((5, 2))
    editor.drag((5, 2), (5, 5))
    assert editor.lines() == [((2, 2), (5, 5)), ((5, 5), (8, 2))]


def test_a_door_slides_along_its_wall(editor):
    editor.start(wall(2, 2, 4, 2), wall(4, 2, 5, 2, door="closed"), wall(5, 2, 9, 2))
    editor.drag((4.5, 2), (6.5, 3))
    assert editor.lines() == [((2, 2), (6, 2)), ((6, 2), (7, 2)), ((7, 2), (9, 2))]


def test_a_prop_turns_by_its_handle_and_stretches_by_a_corner(editor):
    editor.start(prop_in("dumpster", usual_box("dumpster", (10, 10), 0)))
    editor.click((10, 10))
    knob = next(each.at for each in editor.view.scene.figures if isinstance(each, Mark) and each.role == "draft")
    editor.drag(knob, (10.1, 14))
    assert editor.floor.props[0].facing == 90
    editor.drag((10.6, 11), (11, 13))
    box = box_of(editor.floor.props[0])
    assert (box.length, box.width) == pytest.approx((4, 1.6))


def test_copy_paste_duplicate_cut_and_delete(editor):
    editor.start(wall(2, 2, 4, 2), Label(at=(15, 15), text="keep"))
    editor.click((3, 2))
    editor.key("Ctrl+C")
    editor.hover((9.2, 8.9))
    editor.key("Ctrl+V")
    editor.key("Ctrl+D")
    assert editor.lines() == [((2, 2), (4, 2)), ((8, 9), (10, 9)), ((9, 10), (11, 10))]
    editor.key("Ctrl+X")
    editor.click((3, 2))
    editor.key("Ctrl+Shift+A")
    editor.key("Del")
    assert [type(thing) for thing in editor.floor.things()] == [Label]
    editor.hover((3, 5))
    editor.key("Ctrl+V")
    assert editor.lines() == [((2, 5), (4, 5))]


def test_many_walls_are_tagged_at_once(editor):
    editor.start(wall(2, 2, 4, 2, material="wood"), wall(2, 4, 4, 4, top=2), wall(2, 12, 4, 12))
    editor.drag((1, 1), (5, 5))
    assert editor.find("Height", QLineEdit).placeholderText() == "Mixed"
    editor.push("Low cover", editor.window.workspace.side)
    assert [(each.top, each.material) for each in editor.floor.walls] == [(1, "wood"), (1, "brick"), (None, "brick")]
    editor.pick("Material", "Steel")
    editor.fill("Bottom", "1.5")
    assert "The top (1 m) must be above the bottom (1.5 m)." in editor.reads()
    editor.key("Esc")
    editor.fill("Height", "full")
    editor.fill("Bottom", "1.5")
    editor.pick("Blocks", "One way")
    editor.pick("Door", "Locked")
    editor.push("Secret door")
    editor.push("Sight passes one such wall")
    editor.push("Has a window")
    editor.fill("Head", "2.5")
    traits = [(w.material, w.top, w.bottom, w.one_way, w.door, w.secret, w.limited) for w in editor.floor.walls]
    assert traits == [("steel", None, 1.5, 1, "locked", True, True)] * 2 + [("brick", None, 0, 0, None, False, False)]
    assert [each.window and each.window.head for each in editor.floor.walls] == [2.5, 2.5, None]
    assert editor.steps == 10


def test_the_inspector_follows_undo(editor):
    editor.start(prop(3, 3, 5, 4))
    editor.click((4, 3.5))
    editor.fill("Length", "6")
    assert editor.floor.props[0].outline == rectangle(1, 3, 7, 4)
    editor.key("Ctrl+Z")
    assert editor.find("Length", QLineEdit).text() == "2"


def test_gaps_are_marked_and_closed_one_or_all(editor):
    editor.start(*(each for y in (2, 6, 10) for each in (wall(2, y, 5, y), wall(5.2, y, 9, y))))
    assert editor.captions() == ["20 cm gap"] * 3
    editor.click((5.1, 6))
    assert editor.captions() == ["20 cm gap"] * 2
    editor.push("Close all")
    assert editor.captions() == []
    assert "None of 30 cm or less" in editor.reads()
    editor.key("Ctrl+Z")
    editor.push("Play")
    assert editor.captions() == []


def test_the_map_tab_changes_size_grid_and_ground(editor):
    editor.fill("Width", "0")
    assert "It must be a number from 1 to 1,000,000 m." in editor.reads()
    editor.fill("Width", "900000")
    assert "more than 10,000 cells across" in editor.reads()
    editor.fill("Width", "45")
    editor.push("The map scales with the cell")
    editor.fill("Cell", "1.5")
    editor.pick("Grid", "Hexes in rows")
    editor.pick("Ground", "Grass")
    on = editor.encounter.map
    assert (on.width, on.grid.cell, on.grid.kind, editor.floor.ground, editor.steps) == (
        45,
        1.5,
        "hex_rows",
        "grass",
        4,
    )


def test_a_map_brought_in_at_the_wrong_scale_is_put_right_by_its_cell(editor):
    editor.start(wall(2, 3, 6, 3))
    before = editor.encounter.map
    editor.fill("Cell", "2")
    on = editor.encounter.map
    assert (on.width, on.height, on.grid.cell, editor.lines()) == (40, 40, 2, [((4, 6), (12, 6))])
    editor.fill("Cell", "90000")
    assert "The map would be over 1,000 km across." in editor.reads()
    editor.key("Escape")
    editor.key("Ctrl+Z")
    assert editor.encounter.map == before


def test_floors_are_copied_renamed_and_removed(editor):
    editor.start(*room(), prop(3, 3, 4, 4))
    editor.push("Copy")
    assert (editor.floor.id, len(editor.floor.walls), editor.floor.props) == (2, 4, ())
    editor.fill("Name", "Ground floor")
    assert "Another floor has that name." in editor.reads()
    editor.fill("Name", "Attic")
    editor.push("Add")
    assert [floor.name for floor in editor.encounter.map.floors] == ["Ground floor", "Attic", "Floor 3"]
    editor.push("Remove")
    assert [floor.name for floor in editor.encounter.map.floors] == ["Ground floor", "Attic"]


def test_steps_pasted_on_another_floor_stay_steps(editor):
    editor.start(Stairs(outline=rectangle(2, 2, 4, 4), to_floor=1))
    editor.click((3, 3))
    editor.key("Ctrl+C")
    editor.choose("Map", "Add a floor")
    editor.key("Ctrl+V")
    assert [[each.to_floor for each in floor.stairs] for floor in editor.encounter.map.floors] == [[1], [2]]


def test_the_panel_goes_back_to_the_map_when_nothing_is_selected(editor):
    editor.start(prop(3, 3, 4, 4))
    tabs = editor.window.workspace.side.findChild(QTabWidget)
    editor.click((3.5, 3.5))
    assert tabs.tabText(tabs.currentIndex()) == "Selection"
    editor.click((12, 12))
    assert tabs.tabText(tabs.currentIndex()) == "Map"


def test_a_right_click_on_a_combatant_opens_its_menu(editor):
    editor.load(house())
    editor.click((8.5, 15.5), button=Qt.MouseButton.RightButton)
    editor.choose("Hiding")
    assert editor.encounter.combatant(3).hiding
