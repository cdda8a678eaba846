import os

import pytest
from hypothesis import HealthCheck, settings

from desktop.app.startup import name_font_folder

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
name_font_folder()
# No test should keep the real screen awake.
os.environ.setdefault("WAKEPY_FAKE_SUCCESS", "1")
# No test should listen on a real network.
os.environ["ENFILADE_PHONE_ADDRESS"] = "127.0.0.1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps settings, the roster and recovery files away from those of whoever runs the tests."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ENFILADE_HOME", str(folder))
    return folder
