import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from desktop import theme
from desktop.app import application
from desktop.gm.window import Window
from tests.desktop.driver import Gm


@pytest.fixture
def gm(qtbot):
    """A GM at the real window, on the start page."""
    with theme.put_off(application()):
        window = Window()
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
