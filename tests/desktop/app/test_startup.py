import os
import socket
import sys

import pytest

from desktop.app import startup
from maps.base.errors import Refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display or Qt's libraries.")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.setattr(os, "environ", {"PATH": os.environ["PATH"]})


def test_commands_draw_off_screen_whatever_was_asked_for():
    os.environ["QT_QPA_PLATFORM"] = "xcb"
    startup.require_qt(window=False)
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen"


@pytest.mark.parametrize("window", [True, False])
def test_offscreen_options_are_kept(window):
    os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screens.json"
    startup.require_qt(window)
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen:configfile=screens.json"


@pytest.mark.parametrize(
    ("platform", "cause"),
    [("", "no display"), ("xcb", "no display"), ("wayland", "no display"), ("x11", "no platform")],
)
def test_no_window_can_open(tmp_path, platform, cause):
    os.environ |= {"QT_QPA_PLATFORM": platform, "WAYLAND_DISPLAY": str(tmp_path / "gone")}
    with pytest.raises(Refusal, match=cause):
        startup.require_qt(window=True)


def test_a_display_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(startup, "X11_LIBRARIES", {})
    monkeypatch.setattr(startup, "_x11_answers", lambda: False)
    os.environ["DISPLAY"] = ":7"
    with pytest.raises(Refusal, match="The display :7 cannot be reached"):
        startup.require_qt(window=True)


def test_wayland_is_used_where_it_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(startup, "WAYLAND_LIBRARIES", {})
    monkeypatch.chdir(tmp_path)
    os.environ["WAYLAND_DISPLAY"] = "wayland-0"
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind("wayland-0")
        compositor.listen()
        startup.require_qt(window=True)
    assert os.environ["QT_QPA_PLATFORM"] == "wayland;xcb"


@pytest.mark.parametrize(
    ("manager", "line"),
    [("apt-get", "apt-get install -y libabsent1$"), ("dnf", "dnf install -y 'libabsent.so.1"), ("", "libabsent.so.1")],
)
def test_missing_libraries_get_the_line_that_installs_them(monkeypatch, manager, line):
    monkeypatch.setitem(startup.LIBRARIES, "libabsent.so.1", "libabsent1")
    monkeypatch.setattr(startup.shutil, "which", lambda name: name == manager)
    with pytest.raises(Refusal, match=line):
        startup.require_qt(window=False)
