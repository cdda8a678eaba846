"""The tool that finds walls in a picture, worked with the mouse and keys."""

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from maps.model.map import Picture
from rules.engine.apply import new_encounter
from rules.engine.system_names import FIRST_SYSTEM
from tests.support.floors.floor_plans import map_of
from tests.support.floors.painted_plans import f1, painted


@pytest.fixture
def plan(editor):
    """A painted building is open, and the tool is in hand."""
    plan, buffer = painted("stone", 7), QBuffer()
    plan.image.save(buffer, "JPEG", 95)
    blank = map_of().but(width=plan.width, height=plan.height)
    floor = blank.floors[0].but(picture=Picture(name="plan.jpg", width=plan.width, height=plan.height))
    editor.load(new_encounter(FIRST_SYSTEM, blank.but(floors=(floor,))), {"plan.jpg": bytes(buffer.data())})
    editor.view.setFocus()
    editor.push("Find the picture's walls")
    return plan


def shown(editor, role="found wall"):
    return sum(figure.shape.length for figure in editor.view.scene.figures if figure.role == role)


def test_a_stroke_and_enter_make_walls_and_doors_as_one_step_of_undo(editor, plan):
    editor.drag((3, 2.05), (7, 1.95))
    assert "doors found" in editor.reads()
    assert shown(editor) > 100
    assert not editor.floor.walls

    editor.key("Return")
    assert f1(editor.lines(lambda wall: not wall.door), plan.walls) > 0.95
    assert f1(editor.lines(lambda wall: wall.door == "closed"), plan.doors) > 0.9
    assert not shown(editor)
    editor.key("Ctrl+Z")
    assert not editor.floor.walls


def test_a_stroke_that_looks_like_the_floor_adds_itself_and_no_clutter(editor, plan):
    editor.drag((3, 2), (7, 2))
    whole = shown(editor)
    assert "looks like the floor" not in editor.reads()
    editor.drag((3.5, 9.5), (6.5, 9.5))
    assert whole + 2.5 < shown(editor) < whole + 6
    assert "looks like the floor" in editor.reads()
    editor.key("Backspace")
    assert shown(editor) == whole
    assert "looks like the floor" not in editor.reads()


def test_a_click_leaves_a_wall_out_and_another_brings_it_back(editor, plan):
    editor.drag((3, 2), (7, 2))
    whole = shown(editor)
    editor.click((8.5, 2))
    assert shown(editor) == pytest.approx(whole - 3, abs=0.1)
    editor.click((9, 2))
    assert shown(editor) == whole

    editor.click((2, 8.5))
    assert shown(editor) == pytest.approx(whole + 1)  # The door is walled up first.
    editor.click((2, 8.5))
    editor.push("Add these walls")
    assert ((2, 8), (2, 9)) not in editor.lines()
    assert ((3, 5), (4, 5)) in editor.lines()


def test_the_slider_takes_fewer_and_backspace_and_escape_take_back(editor, plan):
    editor.drag((3, 2), (7, 2))
    usual = shown(editor)
    QTest.keyClick(editor.find("Fewer or more walls", QSlider), Qt.Key.Key_Home)
    editor.settle()
    assert shown(editor) < usual

    editor.view.setFocus()
    editor.key("Backspace")
    assert not shown(editor)
    editor.click((3, 12))
    assert shown(editor) > 5
    editor.key("Escape")
    assert not shown(editor)
    assert not editor.floor.walls


def test_a_floor_with_no_picture_says_so(editor):
    editor.view.setFocus()
    editor.key("Shift+W")
    editor.drag((3, 2), (7, 2))
    assert "no picture to find walls in" in editor.reads()


def test_the_slider_works_on_the_last_stroke_and_leaves_the_earlier_ones(editor, plan):
    editor.drag((3, 2), (7, 2))
    slider, whole = editor.find("Fewer or more walls"), shown(editor)
    slider.setValue(1)
    editor.settle()
    editor.drag((12, 2), (16, 2))
    assert slider.value() == 0
    slider.setValue(slider.minimum())
    editor.settle()
    assert shown(editor) == pytest.approx(whole, rel=0.02)
    editor.push("Take back the last stroke")
    assert slider.value() == 1
