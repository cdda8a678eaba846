import pytest

from desktop.projection.switchboard import Switchboard
from tests.rules.party.house import house


@pytest.fixture(autouse=True)
def _nothing_swallowed(caplog, monkeypatch):
    """The table logs its errors and carries on, which must not let a test pass."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    yield
    assert not [each.exc_text for each in caplog.get_records("call") if each.levelname == "ERROR"]


@pytest.fixture
def board(gm):
    """The house is open, in Play."""
    gm.load(house())
    gm.desk.set_mode("play")
    gm.settle()
    return gm.window.findChild(Switchboard)
