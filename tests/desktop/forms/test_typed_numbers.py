import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import widgets
from desktop.base import keyboard
from desktop.widgets import Number
from desktop.widgets.typed_numbers import read_number
from maps.base.errors import Refusal
from rules.engine.apply import new_encounter


@pytest.mark.parametrize(
    ("typed", "unit", "meant"),
    [
        ("109 cm", "in", 42.913386),
        ('43"', "in", 43),
        ("43”", "cm", 109.22),
        ("5 ft", "m", 1.524),
        ("5'", "m", 1.524),
        ("5' 6\"", "ft", 5.5),
        ("150CM", "m", 1.5),
        ("1,5\xa0m", "m", 1.5),
        ("−3", "", -3),
        ("\uff11\uff12", "", 12),
    ],
)
def test_a_typed_unit_is_converted(typed, unit, meant):
    assert read_number(typed, unit) == pytest.approx(meant)


@pytest.mark.parametrize("typed", ["12.5", "12,5", "1,000", "1.000", "1 2", "1/2", "1e3", "5 ft", "nan", "", "2²"])
def test_a_whole_number_is_never_guessed(typed):
    with pytest.raises(Refusal):
        read_number(typed, whole=True)


def retype(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def test_a_new_map_refuses_a_fraction_of_a_cell_and_converts_feet(gm):
    gm.key("Ctrl+N")
    page = gm.dialog()
    across = gm.find("Cells across", Number, page)
    retype(across, "12.5")
    QTest.keyClick(across, Qt.Key.Key_Return)
    QTest.keyClick(across, Qt.Key.Key_Tab)
    gm.push("Create", page)
    assert (across.text(), across.property("role")) == ("12.5", "refused")
    assert "Cells across: It must be a whole number." in gm.reads(page)
    retype(across, "10")
    gm.type("5 ft", gm.find("Length of a cell", Number, page))
    assert (gm.encounter.map.grid.cell, gm.encounter.map.width) == pytest.approx((1.524, 15.24))


def test_a_box_that_shows_its_unit_converts_another_or_keeps_the_text(qtbot):
    box = Number("Diagonal", 32, 3, 400, 1, "in", patient=True)
    qtbot.addWidget(box)
    for typed, shown in (("109 cm", "42.9 in"), ("3 cubits", "3 cubits in")):
        retype(box, typed)
        QTest.keyClick(box, Qt.Key.Key_Return)
        assert (box.text(), box.value()) == (shown, 42.9)


def test_enter_presses_the_button_that_tab_has_reached(gm):
    pressed = []
    gm.load(new_encounter("fnff"))
    box = widgets.ask(gm.window, "Which?", "", *((name, lambda name=name: pressed.append(name)) for name in "AB"))
    gm.settle()
    QTest.keyClick(box.focusWidget(), Qt.Key.Key_Tab)
    QApplication.processEvents()
    assert box.focusWidget().text() == "A"
    QTest.keyClick(box.focusWidget(), Qt.Key.Key_Return)
    assert pressed == ["A"]


def test_a_mac_has_its_own_signs_and_keeps_its_key_for_hide(monkeypatch):
    monkeypatch.setattr(keyboard, "ON_MAC", True)
    assert keyboard.local_shortcut("Ctrl+H") == "Ctrl+Shift+H"
    assert keyboard.with_local_keys("Ctrl+Z, Ctrl+H, Ctrl+drag, Ctrl lifts") == "⌘Z, ⇧⌘H, ⌘-drag, ⌘ lifts"
