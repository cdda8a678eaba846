import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from rules.engine.system_names import NAMES
from tests.support.floors.floor_plans import wall
from tests.support.stage import staged

SHIFT, CTRL, RIGHT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.RightButton
OURS = (3.5, 3.5), (3.5, 5.5), (3.5, 7.5)


@pytest.fixture(params=NAMES)
def system(request):
    return request.param


def places(gm):
    return [who.at for who in gm.encounter.combatants]


def edit_menu(gm):
    menu = next(menu for menu in gm.window.findChildren(QMenu) if menu.title() == "&Edit")
    menu.aboutToShow.emit()
    shown = [action.text() for action in menu.actions() if action.isEnabled()]
    menu.aboutToHide.emit()
    return shown


def test_a_box_selects_several_and_each_key_acts_on_all_as_one_step(gm, system):
    gm.load(staged(system, ours=OURS))
    gm.drag((2, 2), (5, 6.4))
    gm.drag((3.5, 3.5), (6.5, 4.5))
    assert places(gm) == [(6.5, 4.5), (6.5, 6.5), (3.5, 7.5), (15.5, 5.5)]
    for key in "EHC":
        gm.key(key)
    assert [(who.facing, who.hiding, who.stance) for who in gm.encounter.combatants[:3]] == [
        *[(45, True, "crouching")] * 2,
        (0, False, "standing"),
    ]
    gm.key("Del")
    assert [who.name for who in gm.encounter.combatants] == ["Ours 3", "Theirs 1"]
    assert "Undo: remove 2 combatants" in edit_menu(gm)
    for _ in range(5):
        gm.key("Ctrl+Z")
    assert places(gm)[:3] == list(OURS)
    assert "Redo: place 2 combatants" in edit_menu(gm)


@pytest.mark.parametrize("mode", ["Ctrl+1", "Ctrl+2"])
def test_shift_adds_and_takes_out_and_a_plain_click_keeps_one(gm, mode):
    gm.load(staged("fnff", ours=OURS))
    gm.key(mode)
    for at in (*OURS, OURS[1]):
        gm.click(at, SHIFT)
    assert [who.id for who in gm.context.chosen] == [1, 3]
    gm.click(OURS[0])
    assert [who.id for who in gm.context.chosen] == [1]


def test_a_box_begun_with_ctrl_takes_the_walls_and_not_the_people(gm):
    gm.load(staged("fnff", wall(4.5, 3, 4.5, 6), ours=OURS))
    gm.drag((2, 2), (6, 9), modifiers=CTRL)
    gm.key("Del")
    assert (len(gm.floor.walls), len(gm.encounter.combatants)) == (0, 4)


def test_the_party_walks_round_a_wall_together_and_nobody_ends_beyond_one(gm, system):
    gm.load(staged(system, wall(6, 0, 6, 9), wall(6, 6, 14, 6), ours=OURS))
    gm.key("Ctrl+2")
    gm.drag((2, 2), (5, 9), modifiers=SHIFT)
    gm.drag((3.5, 3.5), (9.5, 2.5))
    first, second, third, _ = places(gm)
    assert (first, second) == ((9.5, 2.5), (9.5, 4.5))
    assert third[1] < 6
    assert 0.6 < math.dist(first, third) < 2
    assert all(len(event.path) > 2 for event in gm.encounter.log.events())
    assert "Undo: move together" in edit_menu(gm)


def test_the_menu_on_one_of_several_acts_on_all(gm):
    gm.load(staged("fnff", ours=OURS))
    gm.drag((2, 2), (5, 6.4))
    gm.click(OURS[0], button=RIGHT)
    gm.choose("Side", "Opposition")
    assert [who.side for who in gm.encounter.combatants] == [2, 2, 1, 2]


def test_one_move_is_taken_back_from_the_menu_after_another(gm, system):
    gm.load(staged(system, ours=OURS))
    gm.key("Ctrl+2")
    gm.drag(OURS[0], (6.5, 3.5))
    gm.drag(OURS[1], (6.5, 5.5))
    gm.click((6.5, 3.5), button=RIGHT)
    gm.choose("Take back Ours 1's move")
    assert places(gm)[:2] == [OURS[0], (6.5, 5.5)]
    assert "Undo: take back Ours 1's move" in edit_menu(gm)
