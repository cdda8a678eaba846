"""Run by test_displays.py, with a laptop and a TV."""

import numpy as np
import pytest
import wakepy
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from desktop.canvas.frame import channels
from desktop.table.renderer import table_image
from desktop.table.window import TableWindow
from desktop.table_control.hardware import table_display
from desktop.table_control.hardware.table_display import TableDisplay
from rules.scenes.table import table_scene
from tests.desktop.table_control.looking import back_to_the_map, pixels


@pytest.fixture
def live(gm, commands):
    """From the cable to play: T, the diagonal, Go live."""
    gm.key("T")
    assert commands.setup.screen() is gm.window.screen()
    QTest.keyClicks(commands.setup.diagonal, "43")
    gm.push("Go live", commands.setup)
    back_to_the_map(gm)
    return commands


def test_from_the_cable_to_play(gm, live):
    window, document = live.controller.display.window, gm.context.document
    assert window.screen().name() == "TV 2" and window.isFullScreen()
    assert window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert gm.find("Table: live")
    assert wakepy.modecount() == 1
    export = table_image(table_scene(gm.encounter, 1), document.decoded, window.pixels, document.framing, 43)
    assert np.array_equal(pixels(gm, live), channels(export)[..., :3].max(axis=2))
    assert TableDisplay(gm.window, document.decoded).profile == live.controller.display.profile

    gm.choose("Table", "Close the table")
    assert wakepy.modecount() == 0
    gm.key("T")
    assert live.setup is None
    assert not pixels(gm, live).any()


def test_pulling_the_cable_and_plugging_it_back_in(gm, live, qapp, monkeypatch):
    gm.begin_fight()
    before = pixels(gm, live)
    with monkeypatch.context() as patch:
        patch.setattr(table_display, "plugged_in", lambda: {"Laptop": gm.window.screen()})
        qapp.screenRemoved.emit(qapp.screens()[1])
        assert not [each for each in qapp.topLevelWidgets() if isinstance(each, TableWindow) and each.isVisible()]
        gm.settle()
        assert gm.find("Table: lost") and "Plug it back in" in gm.reads()
        gm.key("O")
        gm.key("O")
    qapp.screenAdded.emit(qapp.screens()[1])
    gm.settle()
    assert live.controller.display.window.screen().name() == "TV 2"
    assert np.array_equal(pixels(gm, live), before)


def test_the_gms_window_is_never_covered(gm, live):
    laptop, tv = QGuiApplication.screens()
    gm.window.move(tv.geometry().center())
    gm.settle()
    assert live.controller.display.window is None
    gm.window.move(laptop.geometry().topLeft())
    gm.settle()
    assert live.controller.display.window.screen().name() == "TV 2"
