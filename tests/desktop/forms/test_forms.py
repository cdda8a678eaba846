"""Sheets, the rules page and the sides, with mouse and key events."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenu

from desktop.forms.form import Form
from desktop.forms.house_rules import house_rules
from rules.actions.combatants import ReplaceCombatant
from rules.samples import SAMPLES
from tests.support.driver import LEFT
from tests.support.stage import staged


def turn_to(gm, page):
    titles = gm.dialog().findChild(Form).titles
    index = next(index for index in range(titles.count()) if titles.tabText(index) == page)
    QTest.mouseClick(titles, LEFT, pos=titles.tabRect(index).center())
    gm.settle()


def retype(gm, name, text):
    gm.type(text, gm.find(name, QLineEdit, gm.dialog()))


@pytest.fixture
def sheet(gm):
    gm.load(staged("fnff", begun=True))
    gm.double_click((5.5, 5.5))
    return gm.dialog()


def test_a_sheet_changes_the_combatant_at_once_and_undo_takes_it_back(gm, sheet):
    before = gm.named("Ours 1")
    retype(gm, "REF", "10")
    retype(gm, "Conditions", "on fire, , drunk")
    assert (gm.named("Ours 1").character.ref, gm.named("Ours 1").conditions) == (10, ("on fire", "drunk"))
    while gm.context.document.game.history.can_undo:
        gm.context.document.game.undo()
    gm.settle()
    assert gm.find("REF", QLineEdit, sheet).text() == str(before.character.ref)


@pytest.mark.parametrize(("typed", "reason"), [("11", "at most 10"), ("fast", "whole number"), (" ", "whole number")])
def test_a_bad_value_is_refused_where_it_is_typed(gm, sheet, typed, reason):
    before = gm.encounter
    retype(gm, "REF", typed)
    assert reason in gm.reads(sheet)
    assert gm.find("REF", QLineEdit, sheet).property("role") == "refused"
    assert gm.encounter is before


def test_a_sheet_closes_when_its_combatant_goes(gm, sheet):
    gm.load(staged("fudge"))
    assert gm.dialog() is None


def test_a_house_rule_is_marked_kept_as_a_default_and_reset(gm):
    gm.load(staged("fnff", begun=True))
    printed = gm.encounter.rules
    gm.key("Ctrl+R")
    turn_to(gm, "Attacks")
    field = next(each for each in gm.dialog().findChild(Form).fields if each.entry.kind == "number")
    gm.type(str(int(field.widget.text()) + 1), field.widget)
    changed = gm.encounter.rules
    assert changed != printed
    assert field.widget.property("role") == "changed"
    assert field.entry.source in field.widget.toolTip()
    gm.push("Save as my default")
    gm.push("Reset these")
    assert (gm.encounter.rules, house_rules("fnff")) == (printed, changed)


def test_the_same_map_is_switched_to_the_other_system(gm):
    gm.load(before := staged("fnff"))
    gm.key("Ctrl+R")
    gm.push("Fudge")
    gm.push("Firefight!")
    assert (gm.encounter.system, gm.encounter.map) == ("fudge", before.map)
    assert gm.encounter.rules != gm.context.system.default_rules()


@pytest.mark.parametrize("sample", ["nightclub", "warehouse"])
def test_every_page_of_the_rules_and_of_a_sheet_opens_and_fits(gm, sample):
    gm.load(SAMPLES[sample].build())
    for keys in ("Ctrl+R", "Ctrl+I"):
        gm.window.activateWindow()
        gm.settle()
        gm.key(keys)
        form = gm.dialog().findChild(Form)
        for page in range(form.titles.count()):
            turn_to(gm, form.titles.tabText(page))
            assert gm.dialog().width() <= 1280
            assert [each for each in form.findChildren(QComboBox) if each.width() < each.sizeHint().width()] == []
        gm.push("Close")


def test_a_side_is_added_and_one_that_is_in_use_stays(gm):
    gm.load(staged("fnff"))
    gm.choose("People", "Sides and who rolls")
    gm.push("Add a side")
    gm.push("Throws real dice")
    gm.push("Remove this side")
    assert [(side.emblem, side.throws_dice) for side in gm.encounter.sides] == [
        ("circle", True),
        ("diamond", False),
        ("square", False),
    ]
    assert "Ours 1 is on that side" in gm.reads()


def test_a_size_takes_a_comma_and_is_not_rounded_by_passing_through_it(gm, sheet):
    size = gm.find("Size", QAbstractSpinBox, sheet)
    gm.type("1,5", size)
    assert gm.named("Ours 1").size == 1.5
    gm.context.perform(ReplaceCombatant(gm.named("Ours 1").but(size=1.2192)))
    gm.settle()
    QTest.keyClick(size, Qt.Key.Key_Tab)
    assert (size.text(), gm.named("Ours 1").size) == ("1.22 m", 1.2192)


def test_a_long_list_of_additions_folds_to_fit_a_laptop(gm):
    gm.load(staged("fudge", begun=True))
    gm.double_click((5.5, 5.5))
    turn_to(gm, "Gear")
    before = len(gm.named("Ours 1").character.weapons)
    gm.push("Add", gm.dialog())
    menu = QApplication.activePopupWidget()
    assert menu.sizeHint().height() < 720
    gm.choose("More", menu.findChild(QMenu).actions()[0].text())
    assert len(gm.named("Ours 1").character.weapons) == before + 1
