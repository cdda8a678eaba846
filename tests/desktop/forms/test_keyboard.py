"""Every form works by keyboard alone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from desktop.gm.panel.card import Card
from desktop.gm.panel.side_panel import SidePanel
from desktop.widgets import Number
from tests.support.fnff import loaded
from tests.support.ready.in_the_window import THEIRS, firefight
from tests.support.stage import staged

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTabBar)


def out_of_reach(form):
    """The controls on show that Tab never comes to. Of a row of which one is on, the arrow keys reach the rest."""
    form.activateWindow()
    QApplication.processEvents()
    reached = []
    while (focus := form.window().focusWidget()) not in reached[1:] and len(reached) < 2000:
        reached.append(focus)
        QTest.keyClick(focus or form, Qt.Key.Key_Tab)
    groups = {each.group() for each in reached if isinstance(each, QAbstractButton)} - {None}

    def is_part(widget):
        parent = widget.parentWidget()
        return parent is not None and (isinstance(parent, CONTROLS) or is_part(parent))

    return [
        f"{type(each).__name__} {each.accessibleName()}"
        for each in form.findChildren(QWidget)
        if isinstance(each, CONTROLS) and not isinstance(each, QHeaderView) and not is_part(each)
        if each.isVisible() and each.isEnabled() and each not in reached
        if not (isinstance(each, QAbstractButton) and each.group() in groups)
    ]


FORMS = (
    "New map…",
    "Nudge the walls…",
    "Sides and who rolls…",
    "Sheet…",
    "Rules…",
    "Export a picture…",
    "Export for printing…",
    "Roster…",
    "Give a sheet…",
    "Deal damage…",
    "Seats…",
    "Set up the display…",
    "Rehearse the fight…",
)


def tab_to(gm, name):
    gm.view.setFocus()
    for _ in range(200):
        gm.key("Tab")
        focus = QApplication.focusWidget()
        if (focus.accessibleName() or getattr(focus, "text", str)()).startswith(name):
            return focus
    raise AssertionError(f"Tab never comes to {name!r}")


def suppressing(gm):
    gm.load(firefight(weapon="Submachine gun"))
    gm.take_offer(gm.encounter.combatant(1), "suppress")
    gm.click(THEIRS)
    return gm.window.findChild(Card).findChildren(Number)[-1]


def retype(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def test_tab_comes_to_every_control_of_every_dialog_and_escape_closes_it(gm):
    gm.load(firefight())
    gm.select(1)
    for name in FORMS:
        next(command for command in gm.window.commands if command.label == name).run()
        gm.settle()
        assert out_of_reach(gm.dialog()) == [], name
        gm.key("Esc")
        assert gm.dialog() is None, name


def test_tab_comes_to_every_option_of_every_tool_and_to_the_tabs_of_prep(gm):
    gm.load(staged("fnff"))
    gm.key("Ctrl+1")
    for tool in gm.window.tools:
        gm.context.use(tool)
        gm.settle()
        gm.view.setFocus()
        assert out_of_reach(gm.window.findChild(SidePanel)) == [], tool.name


def test_the_card_keeps_the_keyboards_place_when_a_modifier_is_switched(gm):
    gm.load(firefight())
    gm.click(THEIRS)
    name, chance = gm.preview.checks[0].modifiers[0].label, gm.preview.chance
    assert out_of_reach(gm.window.findChild(Card)) == []
    tab_to(gm, name)
    gm.key("Space")
    assert gm.preview.chance < chance
    gm.key("Space")
    assert gm.preview.chance == chance


@pytest.mark.parametrize("roll", [lambda gm: gm.push(gm.preview.button), lambda gm: gm.key("Return")])
def test_roll_is_refused_while_a_number_is_red(gm, roll):
    retype(rounds := suppressing(gm), "lots")
    gm.view.setFocus()
    before = gm.encounter
    roll(gm)
    assert gm.encounter is before
    assert (rounds.property("role"), rounds.hasFocus()) == ("refused", True)
    assert "It must be a whole number." in gm.reads()


def test_roll_takes_a_number_that_was_typed_and_not_entered(gm):
    retype(suppressing(gm), "7")
    gm.push(gm.preview.button)
    assert loaded(gm.encounter) == 23


def test_a_tool_draws_nothing_while_one_of_its_numbers_is_red(gm):
    gm.load(staged("fnff"))
    gm.key("Ctrl+1")
    gm.key("K")
    retype(height := gm.find("Height", QLineEdit), "waist")
    gm.drag((2, 2), (6, 2))
    assert not gm.floor.walls
    assert "the box that is red" in gm.reads()
    retype(height, "4 ft")
    gm.drag((2, 2), (6, 2))
    assert [wall.top for wall in gm.floor.walls] == pytest.approx([1.2192])
