import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.files.windows import another_window


@pytest.fixture
def other(gm):
    """A second copy of the app, or the next one to start."""
    driver = another_window()
    yield driver
    driver.settle()
    driver.window.close_now()
    driver.window.deleteLater()


@pytest.fixture(autouse=True)
def qts_own_file_dialogs(qapp):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
