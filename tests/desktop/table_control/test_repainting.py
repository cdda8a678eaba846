"""Both windows repaint only what changes. What is left on the display must be what a whole repaint would give."""

from PySide6.QtGui import QGuiApplication, QImage

from desktop.table_control.hardware.displays import WINDOW
from tests.support.driver import LEFT


def test_a_drag_leaves_nothing_behind_on_either_display(gm, commands):
    controller = commands.controller
    gm.begin_fight()
    controller.display.open(WINDOW)
    controller.go_live()
    # Off screen, a display shows whichever window is on top.
    windows = gm.window, controller.display.window
    windows[1].move(gm.window.width() + 100, 0)
    gm.press(gm.named("Ada").at)
    frames = []
    for at in ((8, 2), (2, 2), (7, 12), (2, 17)):
        gm.hover(at, held=LEFT)
        shown = [_plain(QGuiApplication.primaryScreen().grabWindow(each.winId())) for each in windows]
        assert shown == [_plain(each.grab()) for each in windows]
        frames.append(shown)
    assert frames[0][0] != frames[1][0] and frames[0][1] != frames[1][1]
    gm.key("Esc")


def _plain(pixmap):
    return pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
