"""What a machine must have to build a download or to test under Wine. All that is missing is named at once."""

import os
import platform
import shutil
import sys
import sysconfig
from ctypes.util import find_library
from pathlib import Path

from desktop.app import startup
from maps.base.errors import Refusal

SYSTEMS = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}
FONTS = Path("/usr/share/fonts")
MINGW = "x86_64-w64-mingw32-"

_WINE_PROGRAMS = {"wine": "wine wine64", MINGW + "ld": "binutils-mingw-w64-x86-64", "micromamba": ""}
"""Each program with its packages in Debian and Ubuntu, where it has any."""


def this_system() -> str:
    return {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def makensis() -> str | None:
    """Finds the compiler of installers. On Windows, NSIS does not put itself on the path."""
    return shutil.which("makensis") or shutil.which("makensis", path=os.path.expandvars(r"%ProgramFiles(x86)%\NSIS"))


def wine_fonts() -> list[Path]:
    """Finds the fonts to give Wine, which has none that Qt can use off screen."""
    return [font for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf") for font in FONTS.rglob(name)]


def require_for_wine() -> None:
    _refuse_if_any("Testing under Wine", _missing_for_wine())


def require_for_package(system: str) -> None:
    if system == "windows":
        missing = {} if this_system() == "windows" else _missing_for_wine()
        if not makensis():
            missing["makensis (NSIS)"] = "nsis"
    elif system != this_system():
        raise Refusal(f"The download for {SYSTEMS[system]} can be built only on {SYSTEMS[system]}.")
    elif system == "macos":
        missing = _missing_programs({"hdiutil": "", "codesign": "", "lipo": ""})
    else:
        missing = _missing_for_linux()
    _refuse_if_any(f"Building the download for {SYSTEMS[system]}", missing)


def _missing_programs(programs: dict[str, str]) -> dict[str, str]:
    return {program: packages for program, packages in programs.items() if not shutil.which(program)}


def _missing_for_wine() -> dict[str, str]:
    if this_system() != "linux" or platform.machine() != "x86_64":
        raise Refusal("Enfilade's recipe for Wine works only on Linux, with an x86-64 processor.")
    missing = _missing_programs(_WINE_PROGRAMS)
    if not wine_fonts():
        missing["the font DejaVu Sans"] = startup.FONT_PACKAGE
    return missing


def _missing_for_linux() -> dict[str, str]:
    missing = _missing_programs({"objdump": "binutils"})
    missing |= startup.not_loading(startup.LIBRARIES | startup.X11_LIBRARIES)
    python = f"python3.{sys.version_info.minor}"
    if not (sysconfig.get_config_var("Py_ENABLE_SHARED") or find_library(python)):
        missing["Python as a shared library"] = f"lib{python}"
    return missing


def _refuse_if_any(task: str, missing: dict[str, str]) -> None:
    if not missing:
        return
    lines = [f"{task} needs what this machine lacks: {', '.join(missing)}."]
    packages = " ".join(filter(None, missing.values()))
    if packages and this_system() == "linux":
        lines.append(f"On Debian or Ubuntu, run: sudo apt-get install -y --no-install-recommends {packages}")
    if "micromamba" in missing:
        lines.append("micromamba fetches the Python for Windows. The Mamba project's manual says how to install it.")
    raise Refusal("\n".join(lines))
