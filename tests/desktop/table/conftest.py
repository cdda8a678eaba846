import pytest


@pytest.fixture(autouse=True)
def nothing_swallowed(caplog, monkeypatch):
    """The table logs its errors and carries on, which must not let a test pass."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    yield
    assert not [record.exc_text for record in caplog.get_records("call") if record.levelname == "ERROR"]
