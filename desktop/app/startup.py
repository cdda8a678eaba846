"""Checks made before Qt starts, since Qt aborts where it cannot run. The launcher uses them too, before anything is
installed, so this needs only the standard library."""

import builtins
import ctypes
import os
import shutil
import socket
import sys
from importlib.util import find_spec
from pathlib import Path

from maps.base.errors import Refusal

LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""What Qt needs from Linux, each with its package in Debian and Ubuntu."""
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}
FONT_PACKAGE = "fonts-dejavu-core"

_WITHOUT_A_WINDOW = "Commands such as info and export work without one; see --help."


def require_qt(window: bool) -> None:
    """Checks that Qt can run here.

    Raises a `Refusal` where Qt would abort. Without a window, it has Qt draw off screen.
    """
    if not window:
        _go_offscreen()
    if sys.platform != "linux":
        return
    platform = _platform()
    if missing := missing_libraries():
        raise Refusal(how_to_install(missing))
    if platform == "xcb" and not _x11_answers():
        raise Refusal(f"The display {os.environ['DISPLAY']} cannot be reached, so no window can open.")
    if platform is None:
        raise Refusal(f"There is no display to open a window on. {_WITHOUT_A_WINDOW}")
    if not _has_plugin(platform):
        raise Refusal(f"Qt has no platform called “{platform}”. Unset QT_QPA_PLATFORM.")
    if platform in ("xcb", "wayland"):
        os.environ.setdefault("QT_QPA_PLATFORM", "wayland;xcb" if platform == "wayland" else platform)


def drop_qt_import_hook() -> None:
    """Takes away PySide's hook on imports, which serves only `from __feature__ import`. Call it after importing Qt.

    The hook reads and keeps the source of every module that is imported, and slows each later import statement.
    """
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _go_offscreen() -> None:
    if not os.environ.get("QT_QPA_PLATFORM", "").startswith("offscreen"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    name_font_folder()


def name_font_folder() -> None:
    """Tells Qt where Windows keeps its fonts. Off screen it does not look for them, and would draw no text."""
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", r"C:\Windows"), "Fonts")))


def _platform() -> str | None:
    """The first of the platforms asked for that has somewhere to draw."""
    for entry in (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").split(";"):
        name = entry.partition(":")[0].lower()
        if name.startswith("wayland"):
            if _wayland_answers():
                return "wayland"
        elif name != "xcb" or os.environ.get("DISPLAY"):
            return name
    return None


def missing_libraries() -> dict[str, str]:
    """The libraries that Qt needs for the display at hand and that do not load, each with its package."""
    if sys.platform != "linux":
        return {}
    for_display = {"xcb": X11_LIBRARIES, "wayland": WAYLAND_LIBRARIES}.get(_platform() or "", {})
    return not_loading(LIBRARIES | for_display)


def not_loading(libraries: dict[str, str]) -> dict[str, str]:
    """Returns those of the libraries that do not load, each with its package."""
    return {library: package for library, package in libraries.items() if not _loads(library)}


def lacks_fonts() -> bool:
    folders = (Path("/usr/share/fonts"), Path("/usr/local/share/fonts"))
    return sys.platform == "linux" and not any(any(folder.rglob("*.[ot]t[fc]")) for folder in folders)


def how_to_install(missing: dict[str, str]) -> str:
    if shutil.which("apt-get"):
        command = "sudo apt-get update && sudo apt-get install -y " + " ".join(missing.values())
    elif shutil.which("dnf"):
        command = "sudo dnf install -y " + " ".join(f"'{library}()(64bit)'" for library in missing)
    else:
        return f"Qt needs system libraries that are missing. Install the packages that hold {', '.join(missing)}."
    return f"Qt needs system libraries that are missing. Install them with: {command}"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_plugin(platform: str) -> bool:
    spec = find_spec("PySide6")
    folder = Path(spec.origin if spec and spec.origin else "").parent / "Qt" / "plugins" / "platforms"
    plugins = [plugin.stem for plugin in folder.glob("*.so")]
    # A distribution's own PySide6 keeps its plugins elsewhere.
    return not plugins or any(plugin.partition("-")[0] == "libq" + platform for plugin in plugins)


def _x11_answers() -> bool:
    """Connects just as Qt will, so that a display that refuses us counts as out of reach."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _wayland_answers() -> bool:
    if sys.platform != "linux" or not (name := os.environ.get("WAYLAND_DISPLAY")):
        return False
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        except OSError:
            return False
    return True
