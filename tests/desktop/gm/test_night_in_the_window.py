"""Lamps, switches, torches and flares, worked with the mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from desktop.gm.panel.card import Card
from maps.model.map import Lamp, Switch
from rules.engine.orders import SHOOT_LAMP, Order
from rules.engine.system_names import NAMES
from tests.support.ready.night import ADA, go_of, night, with_luck

pytestmark = pytest.mark.parametrize("system", NAMES)

RIGHT = Qt.MouseButton.RightButton
OVERHEAD, FUSE_BOX, GUARD_AT = (14, 8), (3, 3), (17, 10)


def yard(system, **more):
    encounter = night(system, Lamp(at=OVERHEAD, circuit="Mains"), Switch(at=FUSE_BOX, circuit="Mains"), **more)
    return go_of(encounter.but(map=encounter.map.but(width=24, height=16)), ADA)


def test_two_clicks_shoot_out_a_lamp(gm, system):
    start = yard(system, ada=(9, 10))
    order = Order(actor=ADA, action=SHOOT_LAMP, thing=1, floor=1, point=OVERHEAD)
    gm.load(start.but(seed=with_luck(start, order, lambda after: after.map.floors[0].lamps[0].broken).seed))
    gm.click(OVERHEAD)
    gm.push("Roll", gm.window.findChild(Card))
    assert gm.floor.lamps[0].broken
    gm.key("Ctrl+Z")
    assert gm.floor.lamps[0].shining


def test_the_fuse_box_and_the_time_of_day_change_the_card(gm, system):
    def card():
        gm.click(GUARD_AT)
        chance = gm.preview.chance
        gm.key("Esc")
        return chance

    gm.load(yard(system))
    lit = card()
    gm.click(FUSE_BOX)
    dark = card()
    gm.choose("Map", "Dusk")
    assert lit > card() > dark
    assert "In dim light" in gm.reads()


def test_right_clicks_break_a_lamp_and_light_a_torch(gm, system):
    gm.load(yard(system))
    gm.click(OVERHEAD, button=RIGHT)
    gm.choose("Broken")
    gm.click((5, 10), button=RIGHT)
    gm.choose("Light", "Torch")
    assert (gm.floor.lamps[0].broken, gm.named("Ada").light) == (True, "torch")


def test_the_sheet_gives_senses_and_something_to_throw(gm, system):
    gm.load(yard(system))
    gm.double_click((5, 10))
    QTest.keyClick(gm.find("Sight", QComboBox, gm.dialog()), Qt.Key.Key_End)
    gm.type("2", gm.find("Smoke grenades", QDoubleSpinBox, gm.dialog()))
    ada = gm.named("Ada")
    assert (ada.senses, ada.throwables.smoke) == ("thermal", 2)
    assert "Throw a smoke grenade" in [offer.label for offer in gm.context.system.offers(gm.encounter, ada)]


def test_the_lamps_come_on_with_the_night_and_follow_the_fuse_box(gm, system):
    gm.load(yard(system, ambient="bright"))
    lit, show = [], gm.view.show_scene
    gm.view.show_scene = lambda scene: (lit.append((scene.floor.ambient, bool(scene.glows))), show(scene))
    gm.choose("Map", "Night")
    assert ("dark", True) in lit and ("dark", False) not in lit
    gm.click(FUSE_BOX)
    assert not gm.view.scene.glows
