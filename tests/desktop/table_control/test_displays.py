"""Qt takes its simulated displays at start-up, so the tests of each arrangement run in a process of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def display(name, x, width, height, scaling):
    place = {"x": x, "y": 0, "width": width, "height": height}
    return {"name": name, **place, "logicalDpi": round(96 * scaling), "logicalBaseDpi": 96}


@pytest.mark.parametrize(
    ("tests", "size", "scalings"),
    [("two_displays", (1920, 1080), [2]), ("scaled_displays", (3840, 2160), [1, 1.25, 1.5, 2])],
)
def test_on_simulated_displays(tmp_path, tests, size, scalings):
    tvs = [display(f"TV {each}", 1920 + 3840 * number, *size, each) for number, each in enumerate(scalings)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [display("Laptop", 0, 1920, 1080, 1), *tvs]}))
    # A colon ends the plugin's argument, so the path cannot hold a drive letter.
    platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", Path(__file__).with_name(f"{tests}.py")]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | platform, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
