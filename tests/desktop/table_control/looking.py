from PySide6.QtTest import QTest

from desktop.canvas.frame import channels


def pixels(gm, commands):
    """The brightness of each pixel of the table's window."""
    gm.settle()
    image = commands.controller.display.window.grab().toImage()
    return channels(image)[..., :3].max(axis=2)


def back_to_the_map(gm):
    """A window manager would do this when a dialog closes."""
    gm.settle()
    gm.window.activateWindow()
    assert QTest.qWaitForWindowActive(gm.window)
    gm.view.setFocus()
