import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from desktop.app.launch import application
from desktop.base import theme
from desktop.base.scheduler import scheduler
from desktop.gm.window import MainWindow
from tests.support.driver import Gm


@pytest.fixture
def gm(qtbot):
    """A GM at the real window, on the start page."""
    with theme.without_style_sheet(application()):
        window = MainWindow()
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    driver = Gm(window)
    yield driver
    driver.settle()
    window.close_now()
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def held_clock(qapp):
    """The app's scheduler, with its clock held at 0 so that only `advance` and `Gm.wait` move it."""
    with scheduler().clock_held(0):
        yield scheduler()
