import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from maps.editing.outlines import prop_in, usual_box
from rules.battlefield.fires import fires_on
from rules.engine.system_names import NAMES
from tests.support.stage import staged

pytestmark = pytest.mark.parametrize("system", NAMES)


def hurt(gm):
    system = gm.context.system
    return [who.id for who in gm.encounter.combatants if system.condition(gm.encounter, who).harm != "unhurt"]


def fill(gm, name, text):
    gm.type(text, gm.find(name, QLineEdit))


def test_damage_is_typed_for_all_the_selected_and_nonsense_is_refused(gm, system):
    gm.load(staged(system, theirs=((15.5, 5.5), (15.5, 7.5)), begun=True))
    gm.drag((14, 4), (17, 9), modifiers=Qt.KeyboardModifier.ShiftModifier)
    gm.key("D")
    fill(gm, "Damage", "lots")
    assert "not a dice roll" in gm.reads(gm.dialog())
    fill(gm, "Damage", "2d6+40")
    assert (gm.dialog(), hurt(gm)) == (None, [2, 3])


def test_the_blast_tool_says_whom_it_would_catch_and_a_click_sets_it_off(gm, system):
    gm.load(staged(system, begun=True))
    gm.key("Shift+B")
    fill(gm, "Damage", "60")
    gm.hover((14, 6))
    assert "It catches Theirs 1" in [figure.label for figure in gm.view.scene.figures]
    gm.click((14, 6))
    assert hurt(gm) == [2]
    gm.key("Ctrl+Z")
    assert not hurt(gm)


def test_a_click_on_a_barrel_blows_it_up_and_a_right_click_puts_its_fire_out(gm, system):
    gm.load(staged(system, prop_in("fuel_barrel", usual_box("fuel_barrel", (10, 15), 0)), begun=True))
    gm.key("Shift+B")
    gm.click((10, 15))
    assert (gm.floor.props, len(fires_on(gm.floor))) == ((), 1)
    gm.key("Shift+B")
    gm.click((10, 15), button=Qt.MouseButton.RightButton)
    assert not fires_on(gm.floor)


def test_a_ruling_for_an_area_is_made_shown_on_the_card_and_lifted(gm, system):
    gm.load(staged(system, theirs=((6.5, 5.5),), begun=True))
    other = gm.encounter.combatant(3 - gm.selected.id)
    gm.key("Shift+R")
    fill(gm, "Reason", "<b>Mud</b>")
    fill(gm, "Modifier", "-2")
    picker = gm.find("To")
    picker.setCurrentText("Attacks")
    picker.activated.emit(picker.currentIndex())
    gm.drag((3, 3), (9, 9))
    gm.push("Make it stand")
    assert "<b>Mud</b>: -2 to attacks\nfor those in its area, to the end of the fight" in gm.reads()

    gm.click(other.at)
    assert ("<b>Mud</b>", -2) in [(each.label, each.value) for each in gm.preview.checks[0].modifiers]
    gm.key("Esc")
    gm.push("Lift <b>Mud</b>")
    assert not gm.encounter.rulings
    assert "Standing rulings" not in gm.reads()
